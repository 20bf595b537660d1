#include "libmap/edit/deltas.hpp"

#include <bit>

namespace libmap::editing {
namespace {

Cell unpacked(std::uint64_t bits) {
    return {(bits & 1) != 0, (bits & 2) != 0, static_cast<std::int8_t>(bits >> 8),
            static_cast<int>(bits >> 32), static_cast<std::uint8_t>(bits >> 16)};
}

std::uint32_t bits_of(Rgba pixel) { return std::bit_cast<std::uint32_t>(pixel); }

TilesetUse with_sheet(const TilesetUse& use, Picture sheet) {
    auto tileset = std::make_shared<Tileset>(*use.tileset);
    tileset->sheet = std::move(sheet);
    return {use.first_id, std::move(tileset)};
}

}  // namespace

std::uint64_t packed(Cell cell) {
    return std::uint64_t{static_cast<std::uint32_t>(cell.roof)} << 32 |
           std::uint64_t{cell.barred} << 16 |
           std::uint64_t{static_cast<std::uint8_t>(cell.height)} << 8 | (cell.fly_blocked ? 2 : 0) |
           (cell.walk_blocked ? 1 : 0);
}

void flip_cells(Cells& cells, const std::vector<FlippedRun>& runs) {
    for (const FlippedRun& run : runs) {
        for (const CellPos at : CellRect{run.x, run.y, run.length, 1}) {
            cells.set(at, unpacked(packed(cells[at]) ^ run.bits));
        }
    }
}

void flip_tiles(TileGrid& tiles, const std::vector<FlippedRun>& runs) {
    for (const FlippedRun& run : runs) {
        for (const TilePos at : TileRect{run.x, run.y, run.length, 1}) {
            tiles[at].bits ^= static_cast<std::uint32_t>(run.bits);
        }
    }
}

Cells reframed(const Cells& cells, CellRect bounds) {
    Cells copy(bounds);
    for (const CellPos at : intersect(bounds, cells.bounds())) {
        copy.walk_blocked().set(at, cells.walk_blocked()[at]);
        copy.fly_blocked().set(at, cells.fly_blocked()[at]);
    }
    if (!cells.barred().empty()) copy.edit_barred() = reframed(cells.barred(), bounds);
    if (!cells.heights().empty()) copy.edit_heights() = reframed(cells.heights(), bounds);
    if (!cells.roofs().empty()) copy.edit_roofs() = reframed(cells.roofs(), bounds);
    return copy;
}

TilesetSwap::TilesetSwap(std::size_t index, TilesetUse other, const Tileset& present)
    : index_(index), other_(std::move(other)) {
    if (!present.sheet.embedded() || !other_.tileset->sheet.embedded()) return;
    const Image& a = present.sheet.pixels();
    const Image& b = other_.tileset->sheet.pixels();
    both_ = unite(a.bounds(), b.bounds());
    runs_ = flipped_runs(
        both_, [&](PixelPos at) { return bits_of(a.value_or(at)) ^ bits_of(b.value_or(at)); });
    hold(other_);
}

void TilesetSwap::operator()(Scene& scene) {
    TilesetUse& present = scene.tilesets[index_];
    if (both_.empty()) return std::swap(present, other_);
    Image pixels = reframed(present.tileset->sheet.pixels(), both_);
    for (const FlippedRun& run : runs_) {
        for (const PixelPos at : PixelRect{run.x, run.y, run.length, 1}) {
            pixels[at] =
                std::bit_cast<Rgba>(bits_of(pixels[at]) ^ static_cast<std::uint32_t>(run.bits));
        }
    }
    const TilesetUse restored = with_sheet(other_, Picture::embed(reframed(pixels, other_bounds_)));
    hold(present);
    present = restored;
}

void TilesetSwap::hold(const TilesetUse& use) {
    other_bounds_ = use.tileset->sheet.pixels().bounds();
    other_ = with_sheet(use, {});
}

}  // namespace libmap::editing
