#include "libmap/formats/server/rgn.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "libmap/core/binary.hpp"
#include "libmap/core/limits.hpp"
#include "libmap/core/text.hpp"
#include "libmap/formats/losses.hpp"
#include "libmap/formats/server/rectangles.hpp"

namespace libmap::server {
namespace {

constexpr std::string_view rgn_magic = "TRGN";
constexpr std::uint32_t rgn_version = 1;
constexpr std::uint32_t record_size = 256;
constexpr std::size_t script_size = 64;
constexpr std::size_t target_size = 64;
constexpr std::size_t label_size = 88;
constexpr int farthest_side = 500'000'000;  // So that a width, and a side plus it, fit an int.

enum RecordFlag : std::uint16_t {
    has_id = 1,
    has_landing = 2,
    continues = 4,  // A further rectangle of the region before.
    covers_map = 8,
    is_point = 16,
    is_ignored = 32,
};

struct Record {
    CellRect cells;
    std::uint16_t flags = 0;
    Region region;  ///< Without its shape.
};

int read_side(BinaryReader& in) {
    const auto side = in.read<std::int32_t>();
    if (side < -farthest_side || side > farthest_side) {
        in.fail(fmt::format("the coordinate {} is far outside any map", side));
    }
    return side;
}

std::string read_text_field(BinaryReader& in, std::size_t size) {
    const auto field = in.take(size);
    const auto text = field.substr(0, field.find('\0'));
    if (text.size() == size || !is_valid_utf8(text)) {
        in.fail("the text that ends here is not UTF-8 followed by a zero byte");
    }
    return std::string(text);
}

Record read_record(BinaryReader& in) {
    Record record;
    Region& region = record.region;
    record.cells.x = read_side(in);
    record.cells.y = read_side(in);
    record.cells.width = read_side(in) - record.cells.x;
    record.cells.height = read_side(in) - record.cells.y;
    const auto id = in.read<std::int64_t>();
    region.object = in.read<std::int32_t>();
    const auto kind = in.read<std::uint16_t>();
    if (kind > static_cast<int>(RegionKind::start)) {
        in.fail(fmt::format("{} is no kind of region", kind));
    }
    region.kind = static_cast<RegionKind>(kind);
    record.flags = in.read<std::uint16_t>();
    const CellPos landing{read_side(in), read_side(in)};
    region.script = read_text_field(in, script_size);
    region.target.map = read_text_field(in, target_size);
    region.name = read_text_field(in, label_size);

    if (record.flags & has_id) region.id = id;
    if (record.flags & has_landing) region.target.cell = landing;
    if (record.flags & is_ignored) region.properties.push_back({"ignore", "true", "bool"});
    region.whole_map = (record.flags & covers_map) != 0;
    return record;
}

/// Checks the header against the file's length, and returns the number of records.
std::size_t read_rgn_header(BinaryReader& in, const std::string& name) {
    if (in.remaining() == 0) throw Error({name}, "the file is empty");
    if (in.take(std::min(in.remaining(), rgn_magic.size())) != rgn_magic) {
        throw Error({name}, "not a Tilewright region file: it does not start with TRGN");
    }
    if (const auto version = in.read<std::uint32_t>(); version != rgn_version) {
        in.fail(fmt::format("the file has version {}, and this release reads version {}", version,
                            rgn_version));
    }
    const std::size_t count = in.read<std::uint32_t>();
    if (const auto size = in.read<std::uint32_t>(); size != record_size) {
        in.fail(fmt::format("records have {} bytes, not {}", record_size, size));
    }
    limits::objects.check(static_cast<std::int64_t>(count), {name});
    if (in.remaining() != count * record_size) {
        in.fail(fmt::format("the file is {}: it has {} bytes for {} of {} each",
                            in.remaining() < count * record_size ? "cut off" : "too long",
                            in.remaining(), counted(count, "record"), record_size));
    }
    return count;
}

std::vector<Region> decode_regions(std::string_view bytes, const std::string& name) {
    BinaryReader in(bytes, name);
    const std::size_t count = read_rgn_header(in, name);
    std::vector<Region> regions;
    regions.reserve(count);
    std::vector<CellRect> rectangles;  // Of the last region.
    const auto close_region = [&] {
        if (rectangles.size() > 1) regions.back().shape = shape_of_rectangles(rectangles);
        rectangles.clear();
    };
    for (std::size_t i = 0; i < count; ++i) {
        Record record = read_record(in);
        if (!(record.flags & continues)) {
            close_region();
            record.region.place = {name};
            record.region.shape = record.flags & is_point
                                      ? Shape{.position = cell_centre({}, record.cells.corner())}
                                      : shape_of({}, record.cells);
            regions.push_back(std::move(record.region));
        } else if (regions.empty()) {
            in.fail("the first record cannot continue a region");
        }
        rectangles.push_back(record.cells);
    }
    close_region();
    return regions;
}

void append_text_field(std::string& out, const Region& region, std::string_view what,
                       std::string_view text, std::size_t size) {
    if (text.size() >= size) {
        throw Error(region.place,
                    fmt::format("the {} of {} has {} bytes, and a .rgn file has room for {}", what,
                                describe(region), text.size(), size - 1));
    }
    if (text.find('\0') != std::string_view::npos || !is_valid_utf8(text)) {
        throw Error(region.place,
                    fmt::format("the {} of {} is not plain UTF-8 text", what, describe(region)));
    }
    out.append(text).append(size - text.size(), '\0');
}

void append_record(std::string& out, const Scene& scene, const Region& region, CellRect cells,
                   bool first) {
    const CellPos origin = cell_bounds(scene).corner();
    // A landing given in tiles is taken to lead to a map that is built like this one.
    const auto landing = region.target.landing(scene.projection.cells_per_tile);
    const bool point = region.shape.kind == ShapeKind::point && !region.whole_map;
    for (const int side : {cells.x - origin.x, cells.y - origin.y, cells.right() - origin.x,
                           cells.bottom() - origin.y}) {
        append_binary<std::int32_t>(out, std::clamp(side, -farthest_side, farthest_side));
    }
    append_binary<std::int64_t>(out, region.id.value_or(0));
    append_binary<std::int32_t>(out, region.object);
    append_binary(out, static_cast<std::uint16_t>(region.kind));
    append_binary<std::uint16_t>(
        out, (region.id ? has_id : 0) | (landing ? has_landing : 0) | (first ? 0 : continues) |
                 (region.whole_map ? covers_map : 0) | (point ? is_point : 0) |
                 (region.ignored() ? is_ignored : 0));
    for (const int value : {landing.value_or(CellPos{}).x, landing.value_or(CellPos{}).y}) {
        append_binary<std::int32_t>(out, std::clamp(value, -farthest_side, farthest_side));
    }
    append_text_field(out, region, "script", region.script, script_size);
    append_text_field(out, region, "target map", region.target.map, target_size);
    append_text_field(out, region, "name", region.name, label_size);
}

bool same_but_for_place(Region stored, const Region& region) {
    stored.place = region.place;
    return stored == region;
}

Match match_rgn(const Probe& probe) {
    if (probe.head.starts_with(rgn_magic)) return Match::by_content;
    return probe.extension == ".rgn" ? Match::by_name : Match::no;
}

Scene read_rgn(const Input& input) {
    Scene scene;
    read_regions(scene, input.path, input.name(), input.bytes);
    scene.bounds = bounds_of_content(scene);
    return scene;
}

std::vector<FileContent> write_rgn(const Scene& scene, const Output& output) {
    return {{output.path, encode_regions(scene)}};
}

}  // namespace

void read_regions(Scene& scene, const Path& path, const std::string& name, const Bytes& bytes) {
    scene.regions = decode_regions(bytes.view(), name);
    scene.sources.push_back({"rgn", path, bytes});
}

Bytes encode_regions(const Scene& scene) {
    if (const Source* source = find_source(scene, "rgn")) {
        const auto stored = decode_regions(source->bytes.view(), utf8(source->path));
        if (std::equal(stored.begin(), stored.end(), scene.regions.begin(), scene.regions.end(),
                       same_but_for_place)) {
            return source->bytes;
        }
    }
    std::string records;
    for (const Region& region : scene.regions) {
        bool first = true;
        for (const CellRect cells : rectangles_of(scene, region)) {
            append_record(records, scene, region, cells, first);
            first = false;
        }
        limits::objects.check(static_cast<std::int64_t>(records.size() / record_size),
                              region.place);
    }
    std::string out(rgn_magic);
    append_binary(out, rgn_version);
    append_binary(out, static_cast<std::uint32_t>(records.size() / record_size));
    append_binary(out, record_size);
    return Bytes(out + records);
}

}  // namespace libmap::server

const libmap::Format libmap::rgn_format{
    .name = "rgn",
    .extension = ".rgn",
    .match = server::match_rgn,
    .read = server::read_rgn,
    .write = server::write_rgn,
    .carries = Carries{.cells = false, .regions = true},
};
