#include "libmap/formats/server/map_file.hpp"

#include <fmt/core.h>

#include "libmap/core/binary.hpp"
#include "libmap/core/limits.hpp"
#include "libmap/core/text.hpp"
#include "libmap/formats/losses.hpp"
#include "libmap/formats/server/cell_rows.hpp"
#include "libmap/formats/server/rgn.hpp"

namespace libmap::server {
namespace {

constexpr std::string_view map_magic = "MAPU";

// A unit, read as one little-endian number. Its two lowest bits are `no_walking` and `no_flying`.
using Unit = std::uint32_t;
constexpr Unit height_bits = 0x00FF0000;
constexpr Unit foreign_bits = 0xFF00FFFC;  // Other flags and the reserved byte.

/// A `.map` file, cut into its parts.
struct MapParts {
    std::string_view flag;  ///< Four bytes, or two in the packed header.
    std::int64_t width = 0;
    std::int64_t height = 0;
    std::string_view units;

    std::uint64_t expected_length() const {
        return flag.size() + 8 + static_cast<std::uint64_t>(width * height) * sizeof(Unit);
    }
    bool fits(std::uint64_t length) const {
        return width > 0 && height > 0 && expected_length() == length;
    }
    bool plausible() const {
        return width > 0 && height > 0 && std::max(width, height) <= limits::side.most;
    }
};

MapParts split_map(std::string_view bytes, std::size_t flag_size) {
    if (bytes.size() < flag_size + 8) return {};
    const auto sizes = bytes.substr(flag_size);
    return {bytes.substr(0, flag_size), value_at<std::int32_t>(sizes, 0),
            value_at<std::int32_t>(sizes, 1), bytes.substr(flag_size + 8)};
}

/// Units have four bytes, so the length tells a header of 10 from one of 12.
std::size_t flag_size_for(std::uint64_t length) { return length % 4 == 2 ? 2 : 4; }

[[noreturn]] void explain_misfit(std::string_view bytes, const Place& place) {
    const bool has_magic = bytes.starts_with(map_magic);
    if (has_magic && bytes.size() < 12) throw Error(place, "the file is cut off in its header");
    MapParts parts = split_map(bytes, 4);
    if (!has_magic && !parts.plausible()) parts = split_map(bytes, 2);
    if (!has_magic && !parts.plausible()) {
        throw Error(place,
                    "not a map: it starts with neither MAPU nor \"type octile\", and has no sizes "
                    "that fit its length");
    }
    if (parts.width <= 0 || parts.height <= 0) {
        throw Error(place, fmt::format("a map cannot have {}x{} cells", parts.width, parts.height));
    }
    limits::side.check(std::max(parts.width, parts.height), place);
    throw Error(place,
                fmt::format("the file is {}: {}x{} cells take {} bytes, and it has {}",
                            bytes.size() < parts.expected_length() ? "cut off" : "too long",
                            parts.width, parts.height, parts.expected_length(), bytes.size()));
}

void read_heights(std::string_view row, std::span<std::int8_t> heights) {
    std::array<std::uint8_t, 64> bytes{};
    for (std::size_t x = 0; x < heights.size(); x += 64) {
        const std::size_t count = std::min(heights.size() - x, bytes.size());
        narrow_values<Unit>(row.substr(x * sizeof(Unit)), count, bytes,
                            [](Unit unit) { return unit >> 16; });
        std::memcpy(&heights[x], bytes.data(), count);
    }
}

/// Fills in the cells. Returns whether any unit has bits that a cell has no field for.
bool read_units(std::string_view units, Cells& cells) {
    Unit anywhere = 0;
    for (int y = 0; y < cells.bounds().height; ++y) {
        const auto row = units.substr(sizeof(Unit) * y * cells.bounds().width);
        const Unit in_row = read_row<Unit>(row, y, cells, [](Unit unit) { return unit; });
        if (in_row & height_bits) read_heights(row, cells.edit_heights().row(y));
        anywhere |= in_row;
    }
    return (anywhere & foreign_bits) != 0;
}

void append_units(std::string& out, const Cells& cells, const MapParts& old) {
    const CellRect bounds = cells.bounds();
    std::vector<Unit> row(bounds.width);
    out.reserve(out.size() + bounds.area() * sizeof(Unit));
    for (int y = 0; y < bounds.height; ++y) {
        const auto walk = cells.walk_blocked().row(bounds.y + y);
        const auto fly = cells.fly_blocked().row(bounds.y + y);
        for (std::size_t x = 0; x < row.size(); ++x) {
            row[x] = (walk[x / 64] >> x % 64 & 1) | (fly[x / 64] >> x % 64 & 1) << 1;
        }
        if (!cells.heights().empty()) {
            const auto heights = cells.heights().row(bounds.y + y);
            for (std::size_t x = 0; x < row.size(); ++x) {
                row[x] |= Unit{static_cast<std::uint8_t>(heights[x])} << 16;
            }
        }
        if (!old.units.empty() && y < old.height) {
            const auto old_row = old.units.substr(y * old.width * sizeof(Unit));
            const auto kept = std::min<std::size_t>(row.size(), old.width);
            for (std::size_t x = 0; x < kept; ++x) {
                row[x] |= value_at<Unit>(old_row, x) & foreign_bits;
            }
        }
        out.append(reinterpret_cast<const char*>(row.data()), row.size() * sizeof(Unit));
    }
}

/// The file that the scene came from, of which only the header is kept unless units hold more.
MapParts stored_map(const Scene& scene) {
    const Source* source = find_source(scene, "map");
    if (!source) return {map_magic};
    const auto bytes = source->bytes.view();
    MapParts parts = split_map(bytes, flag_size_for(bytes.size()));
    if (!parts.fits(bytes.size())) parts.units = {};
    return parts.flag.empty() ? MapParts{map_magic} : parts;
}

Path regions_path(Path map) { return map.replace_extension(".rgn"); }

std::vector<Path> map_companions(const Path& map) {
    if (map == "-" || extension_of(map) == ".rgn") return {};
    const auto found = find_ignoring_case(regions_path(map));
    return found ? std::vector{*found} : std::vector<Path>{};
}

Match match_map(const Probe& probe) {
    if (probe.head.starts_with(map_magic)) return Match::by_content;
    if (probe.extension != ".nav" &&
        split_map(probe.head, flag_size_for(probe.length)).fits(probe.length)) {
        return Match::by_length;
    }
    return probe.extension == ".map" ? Match::by_name : Match::no;
}

Scene read_map(const Input& input) {
    const auto bytes = input.bytes.view();
    const MapParts parts = split_map(bytes, flag_size_for(bytes.size()));
    if (!parts.fits(bytes.size())) explain_misfit(bytes, {input.name()});
    Scene scene = scene_of_cells(parts.width, parts.height, {input.name()});
    const bool keep_units = read_units(parts.units, scene.cells);
    const Bytes header(std::string(bytes.substr(0, bytes.size() - parts.units.size())));
    scene.sources.push_back({"map", input.path, keep_units ? input.bytes : header});
    for (const Path& regions : map_companions(input.path)) {
        input.journal.files.push_back(regions);
        read_regions(scene, regions, utf8(regions), read_file(regions));
    }
    return scene;
}

std::vector<FileContent> write_map(const Scene& scene, const Output& output) {
    const Cells& cells = require_cells(scene);
    const MapParts old = stored_map(scene);
    std::string out(old.flag);
    append_binary<std::int32_t>(out, cells.bounds().width);
    append_binary<std::int32_t>(out, cells.bounds().height);
    append_units(out, cells, old);
    std::vector<FileContent> files{{output.path, Bytes(std::move(out))}};

    // A region file that is already there gets emptied: left alone, it would bring its regions
    // back.
    const auto present = map_companions(output.path);
    const bool came_with_one = find_source(scene, "rgn") && output.path != "-";
    if (!scene.regions.empty() || !present.empty() || came_with_one) {
        const Path path = present.empty() ? regions_path(output.path) : present.front();
        if (path == output.path) {
            throw Error({utf8(path)}, "a map cannot take the name of its own region file");
        }
        files.push_back({path, encode_regions(scene)});
    }
    return files;
}

}  // namespace

void note_foreign_bits(const Scene& scene, std::string_view format, const Output& output) {
    const std::string_view units = stored_map(scene).units;
    std::size_t count = 0;
    for (std::size_t i = 0; i < units.size() / sizeof(Unit); ++i) {
        if ((value_at<Unit>(units, i) & foreign_bits) != 0) ++count;
    }
    if (count == 0) return;
    note_loss(output,
              fmt::format("the {} format drops the reserved bytes and unknown flag bits of {}",
                          format, counted(count, "cell")));
}

}  // namespace libmap::server

const libmap::Format libmap::map_format{
    .name = "map",
    .extension = ".map",
    .match = server::match_map,
    .read = server::read_map,
    .companions = server::map_companions,
    .write = server::write_map,
    .carries = Carries{.water = true, .low_roof = true, .heights = true, .regions = true},
    .note_source_losses = server::note_foreign_bits,
};
