#pragma once

#include <array>
#include <cstdlib>
#include <string>
#include <vector>

#include "libmap/core/limits.hpp"
#include "libmap/layouts/import.hpp"

namespace libmap::layouts {

inline constexpr Limit sheet_tile_limit{65'536, "tiles in a sheet"};

/// The mean colour at each position of a `WangId`, close to the tile's border; then in its middle.
using Swatches = std::array<Rgba, 9>;

/// A picture, cut into tiles that are numbered as Tiled numbers them.
class CutSheet {
public:
    /// Throws an `Error` if the picture cannot be read, or holds too many tiles.
    CutSheet(const Picture& picture, const SheetOptions& options);

    /// With no terrains yet.
    const Tileset& tileset() const { return tileset_; }
    TileRect bounds() const { return bounds_; }
    int count() const { return tileset_.tile_count; }
    /// Whether no pixels are left over, beyond the margin and the spacing.
    bool is_whole() const { return whole_; }

    int number_at(TilePos tile) const { return tile.y * bounds_.width + tile.x; }
    TilePos place_of(int tile) const { return {tile % bounds_.width, tile / bounds_.width}; }
    int steps_between(int a, int b) const {
        const TilePos way = place_of(a) - place_of(b);
        return std::abs(way.x) + std::abs(way.y);
    }
    const Image& operator[](int tile) const { return tiles_[tile]; }
    const Swatches& swatches(int tile) const { return swatches_[tile]; }
    bool is_blank(int tile) const { return blank_[tile]; }

    Place place() const { return {utf8(tileset_.sheet.path())}; }
    [[noreturn]] void refuse(const std::string& cause) const { throw Error(place(), cause); }

private:
    Tileset tileset_;
    TileRect bounds_;
    bool whole_ = false;
    std::vector<Image> tiles_;
    std::vector<Swatches> swatches_;
    std::vector<bool> blank_;
};

/// The mean colour of a part of a picture. Clear pixels count, and make it paler.
Rgba mean_of(const Image& image, PixelRect part);

/// A terrain whose icon is this tile, and whose colour in Tiled is the tile's.
Terrain terrain_like(std::string name, const Image& plain, int icon);

/// Marks the piece that stands alone. It has the Wang id of plain ground, so Tiled's brush is told
/// never to pick it.
void mark_lone(TileInfo& info);

}  // namespace libmap::layouts
