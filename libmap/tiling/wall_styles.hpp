#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "libmap/scene/scene.hpp"
#include "libmap/tiling/variants.hpp"

namespace libmap::tiling {

/// A piece's number has a bit for each side on which its wall goes on: top 1, right 2, bottom 4,
/// left 8. On an isometric screen those are top right, bottom right, bottom left and top left.
constexpr int piece_bit(int edge) { return 1 << (edge / 2); }

struct WallStyle {
    std::string name;
    Variants pieces;  ///< With 1 on the sides that have a wall.

    /// A tile for the piece with this number at that place; empty if the style has none.
    Tile piece(int number, TilePos at) const;
};

/// What a tile is to walls.
struct WallReading {
    int style = -1;  ///< Negative if it is no wall.
    int piece = 0;
    bool door = false;  ///< No wall, but walls go on through it.

    bool is_wall() const { return style >= 0; }
};

/// Which edge sets count as walls in a layer.
struct WallChoice {
    std::span<const std::string> sets;  ///< If any: just the sets or tilesets of these names.
    bool wall_layer = false;            ///< The layer is meant for walls, so all but roads count.
    bool lowest_layer = false;          ///< Nothing lies under it, so it may hold a floor.
    bool may_be_ground = false;  ///< It is the lowest, even if meant for walls, and not mere lines.
};

/// The wall styles of some tilesets: one for each wall terrain of an edge set.
class WallStyles {
public:
    WallStyles(std::vector<TilesetUse> tilesets, Orientation orientation, const WallChoice& choice);

    std::span<const WallStyle> all() const { return styles_; }
    WallReading read(Tile tile) const;

private:
    struct Piece {
        int style;
        WangId sides;
    };

    void add_set(const TilesetUse& use, const TerrainSet& set, const WallChoice& choice);
    void add_unlisted_lone_piece(const TilesetUse& use, const TerrainSet& set, int wall);

    std::vector<TilesetUse> tilesets_;
    Orientation orientation_;
    std::vector<WallStyle> styles_;
    std::map<std::uint32_t, Piece> pieces_;  ///< By tile id.
};

/// What can be told from a layer's name and place.
WallChoice wall_choice_for(const Scene& scene, const Layer& layer);

}  // namespace libmap::tiling
