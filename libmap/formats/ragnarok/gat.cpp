// The client's .gat: a header, then each cell's four corner heights and its type.

#include <fmt/core.h>

#include <algorithm>

#include "libmap/core/binary.hpp"
#include "libmap/core/limits.hpp"
#include "libmap/formats/losses.hpp"
#include "libmap/formats/ragnarok/cell_types.hpp"
#include "libmap/formats/ragnarok/ragnarok.hpp"

namespace libmap::ragnarok {
namespace {

constexpr std::string_view gat_magic = "GRAT\x01\x02";  // The last two bytes are its version.
constexpr std::size_t gat_header_size = 14;
constexpr std::size_t gat_cell_size = 20;
constexpr std::size_t gat_heights_size = 16;

std::size_t gat_offset(Size size, CellPos cell) {
    return gat_header_size + (std::size_t{1} * cell.y * size.width + cell.x) * gat_cell_size;
}

Match match_gat(const Probe& probe) {
    if (probe.head.starts_with(gat_magic.substr(0, 5))) return Match::by_content;
    return probe.extension == ".gat" ? Match::by_name : Match::no;
}

Scene read_gat(const Input& input) {
    Scene scene = scene_of_types(gat_types(input.bytes.view(), input.name()), {input.name()});
    scene.sources.push_back({"gat", input.path, input.bytes});
    return scene;
}

std::vector<FileContent> write_gat(const Scene& scene, const Output& output) {
    const CellTypes before = stored_types(scene);
    const CellTypes types = types_of(scene, before, output);
    const Source* source = find_source(scene, "gat");
    const std::string_view old = source != nullptr ? source->bytes.view() : gat_magic;
    const CellRect kept = source != nullptr ? CellRect::of(before.size) : CellRect{};

    std::string out(old.substr(0, gat_magic.size()));
    append_binary<std::int32_t>(out, types.size.width);
    append_binary<std::int32_t>(out, types.size.height);
    for (std::size_t i = 0; const CellPos cell : CellRect::of(types.size)) {
        if (kept.contains(cell)) {
            out += old.substr(gat_offset(before.size, cell), gat_cell_size);
        } else {
            out.append(gat_cell_size, '\0');
        }
        out[gat_offset(types.size, cell) + gat_heights_size] = types.values[i++];
    }
    if (source != nullptr) out += old.substr(gat_offset(before.size, {0, before.size.height}));
    return {{output.path, Bytes(std::move(out))}};
}

void note_gat_losses(const Scene& scene, std::string_view other, const Output& output) {
    const Source* source = find_source(scene, "gat");
    if (source == nullptr) return;
    note_lost_types(scene, gat_format, other, output);
    const std::string_view bytes = source->bytes.view();
    for (std::size_t at = gat_header_size; at < bytes.size(); at += gat_cell_size) {
        if (bytes.substr(at, gat_heights_size).find_first_not_of('\0') == std::string_view::npos)
            continue;
        note_loss(output, fmt::format("the {} format drops the heights of cells' corners", other));
        return;
    }
}

}  // namespace

CellTypes gat_types(std::string_view bytes, const std::string& file) {
    BinaryReader reader(bytes, file);
    reader.take(gat_magic.size());
    const Size size{reader.read<std::int32_t>(), reader.read<std::int32_t>()};
    if (CellRect::of(size).empty())
        reader.fail(fmt::format("a map cannot have {}x{} cells", size.width, size.height));
    limits::side.check(std::max(size.width, size.height), {file});
    const std::string_view cells = reader.take(CellRect::of(size).area() * gat_cell_size);
    CellTypes types{size, std::string(CellRect::of(size).area(), '\0')};
    // Later clients keep flags in the higher bytes of a type.
    for (std::size_t i = 0; i < types.values.size(); ++i)
        types.values[i] = cells[i * gat_cell_size + gat_heights_size];
    return types;
}

}  // namespace libmap::ragnarok

const libmap::Format libmap::gat_format{
    .name = "gat",
    .extension = ".gat",
    .match = ragnarok::match_gat,
    .read = ragnarok::read_gat,
    .write = ragnarok::write_gat,
    .carries = ragnarok::carried_by_types,
    .note_source_losses = ragnarok::note_gat_losses,
};
