#pragma once

#include <array>
#include <map>
#include <optional>
#include <unordered_map>
#include <vector>

#include "libmap/tiling/placed_art.hpp"
#include "libmap/tiling/survey.hpp"

namespace libmap::tiling {

// How far the mean colours on the two sides of a border differ, summed over red, green, blue and
// alpha. Tuned on the finished maps of Source of Mana and Source of Tales.
inline constexpr int faint_contrast = 24;  ///< Below this, the two sides look like one ground.
inline constexpr int stark_contrast = 96;  ///< From this on, a cut catches the eye.

/// A tile's border with the neighbour on `side`, from its middle to the corner `end`.
struct HalfEdge {
    TilePos tile;
    int side = 0;
    int end = 0;
};

/// What the player sees of one layer among the other tile layers that are shown. It follows the
/// layers as they change, and reads art only where it is asked about.
class Sight {
public:
    Sight(const Scene& scene, const Layer& layer, const Surroundings& surroundings);

    /// Whether no other layer draws anything.
    bool is_alone() const { return above_.empty() && below_.empty(); }
    /// Whether all the others are standing layers above it, which hold things and no ground.
    bool is_only_ground() const;

    /// Whether the layers above leave most of it uncovered, on both its sides.
    bool is_open(const HalfEdge& edge) const;
    /// Between its sides, in this layer and those below. Nothing if art cannot be read.
    std::optional<int> contrast(const HalfEdge& edge) const;
    /// Whether something that another layer draws begins across this border of a tile, as a house
    /// does at the end of a fence.
    bool meets_other_layer(TilePos tile, int side) const;

    struct Beneath {
        Tile tile;
        int depth = 0;  ///< 0 is the next layer down.
    };
    /// The topmost tile that the layers below have at a place; empty if they have none.
    Beneath beneath(TilePos tile) const;
    Tile tile_below(TilePos tile, int depth) const { return below_[depth].tile_at(tile); }

    const PlacedArt& art_of(Tile tile) const;

private:
    struct ShownLayer {
        const Layer* layer = nullptr;
        PixelPoint offset;
        double opacity = 1;
        std::map<TilePos, Tile> borrowed;
        /// How many tiles away a picture may stand that is seen at a place. Found when first
        /// needed.
        mutable std::optional<int> reach;

        Tile tile_at(TilePos tile) const;
    };

    /// Points just inside and just outside a half edge, from the top left of its tile's box.
    static constexpr int points_per_side = 4;
    using Points = std::array<PixelPos, std::size_t{2} * points_per_side>;
    using Colours = std::array<Rgba, std::size_t{2} * points_per_side>;

    void add_layers(const std::vector<Layer>& layers, const ShownLayer& group, bool shown);
    int reach_of(const ShownLayer& shown) const;
    Points points_of(const HalfEdge& edge) const;
    /// Gives each point that is still clear the colour that the layer has there. Returns false if
    /// art could not be read.
    bool fill_from(const ShownLayer& shown, const HalfEdge& edge, Colours& colours) const;

    const Scene& scene_;
    const Surroundings& surroundings_;
    const Layer& layer_;
    ShownLayer own_;
    std::vector<ShownLayer> above_;
    std::vector<ShownLayer> below_;  ///< The nearest first.
    std::array<Points, 16> points_{};
    mutable std::unordered_map<std::uint32_t, PlacedArt> art_;
};

}  // namespace libmap::tiling
