#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "libmap/tiling/placed_art.hpp"

// Many corner sets leave one side of their transitions without a terrain. That side is either
// clear, for a layer below to show through, or drawn as a base ground whose own tiles are in no
// set.

namespace libmap::tiling {

/// The colours in some part of the art, by how often they occur.
class ColourSample {
public:
    /// Adds the pixels around a corner of a tile, or all of them.
    void add_corner(const Projection& projection, const PlacedArt& art, int corner);
    void add_tile(const Projection& projection, const PlacedArt& art);
    void add(const ColourSample& other);

    bool empty() const { return solid_ + clear_ == 0; }
    bool is_opaque() const { return solid_ >= least_pixels && solid_ >= 9 * clear_; }
    bool is_clear() const { return clear_ >= least_pixels && clear_ > solid_; }
    /// From 0 to 1: how much of the one has the other's colours, in the same shares.
    double likeness(const ColourSample& other) const;
    /// The share of its pixels whose colours are rare or absent in `other`.
    double share_unlike(const ColourSample& other) const;

private:
    /// Four corners' worth. Fewer are an oversight in the tagging.
    static constexpr std::uint32_t least_pixels = 256;

    std::uint32_t count_of(int colour) const;
    void add_pixel(Rgba pixel);

    std::map<int, std::uint32_t> counts_;  ///< By colour, at four bits a channel.
    std::uint32_t solid_ = 0;
    std::uint32_t clear_ = 0;
};

/// What a corner set's transitions show where they have no terrain; with `terrain`, only those of
/// the terrain with that number.
ColourSample sample_no_terrain(const Projection& projection, const Tileset& tileset,
                               const TerrainSet& set, int terrain = 0);

/// Whether both are clear, or both one ground.
bool show_the_same(const ColourSample& a, const ColourSample& b);

enum class GroundMatch : std::uint8_t {
    none,
    decorated,  ///< The ground with something on it, such as footprints.
    plain,
};

/// Tells which tiles, of those that are in no terrain set, show a base ground.
class BaseGround {
public:
    BaseGround(const Projection& projection, std::vector<TilesetUse> tilesets,
               ColourSample colours);

    GroundMatch match(Tile tile) const;
    /// The tile of a tileset that is most like the ground; negative if none is plain ground. From
    /// then on, only tiles that are nearly as like it count as plain.
    int choose_model(const Tileset& tileset);

private:
    /// With its likeness.
    std::pair<GroundMatch, double> compare(TileRef tile) const;

    Projection projection_;
    std::vector<TilesetUse> tilesets_;
    ColourSample colours_;
    double least_likeness_;
    mutable std::map<std::uint32_t, GroundMatch> matches_;  ///< By tile id.
};

}  // namespace libmap::tiling
