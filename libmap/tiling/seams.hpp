#pragma once

#include "libmap/tiling/corners.hpp"
#include "libmap/tiling/editable.hpp"
#include "libmap/tiling/sight.hpp"

// Tiles that disagree at a vertex need not be a seam: artists build one picture from several
// layers, and use transitions in ways that no terrain set foresees. This decides which vertices of
// a corner set are joined, and which tiles give way.

namespace libmap::tiling {

class CornerSeams {
public:
    /// With `every_seam`, all that the locks and the scope allow is joined, seen or not.
    CornerSeams(const Painting& painting, const Sight& sight, const EditableTiles& editable,
                bool every_seam);

    /// Gives each vertex where tiles disagree its terrain, or `as_drawn`. `vertices` come from
    /// `highest_corners`. Returns whether any is left as drawn.
    bool decide(Vertices& vertices);

    bool may_change(TilePos tile);

private:
    /// What a tile does at its vertices.
    enum class Role : std::uint8_t {
        unknown,
        absent,     ///< Nothing: it fits any terrain, and stays.
        bystander,  ///< It stays and is no seam itself, but a seam beside it gets no terrain there.
        member,     ///< It has a say, and may be changed unless it is locked.
    };

    struct Corner {
        TilePos tile;
        int corner;
        Role role;
        const TileTerrain* reading;

        Rank terrain() const { return reading->id[corner]; }
        bool is_drawn() const { return reading->is_terrain() && !reading->plain; }
    };
    /// The four tiles at a vertex. Each has the next on the side before its corner.
    using Ring = std::array<Corner, 4>;

    /// How a disagreement shows, from least to most.
    enum class Look : std::uint8_t {
        none,    ///< The tiles agree.
        aside,   ///< They meet only at the vertex itself, or one is a bystander.
        hidden,  ///< Other layers cover it.
        faint,   ///< It is in the open, but may well be meant.
        stark,   ///< A transition is cut off for all to see.
        rough,   ///< A plain tile meets another terrain in the open.
    };

    bool is_all_rough() const;
    std::vector<TilePos> disputed_vertices(const Vertices& vertices) const;
    Role role_of(TilePos tile);
    Role role_of_empty(TilePos tile) const;
    Rank highest_around(TilePos tile) const;
    Ring ring_at(TilePos vertex);
    bool is_painted_over(const Corner& plain, const Corner& drawn) const;
    Look look_between(const Corner& a, const Corner& b) const;
    Look look_at(TilePos vertex);
    bool is_edited(const Corner& corner) const;
    void choose_seen(std::span<const TilePos> disputed);
    void spread_over_paint(std::vector<TilePos>& chosen);
    Rank terrain_for(TilePos vertex, bool spare_drawn);
    void keep_paint(std::span<const TilePos> disputed, Vertices& vertices);

    const Painting& painting_;
    const Sight& sight_;
    const EditableTiles& editable_;
    bool every_seam_;
    Grid<Role, TileSpace> roles_;           ///< Empty if all is rough.
    Grid<Look, TileSpace> looks_;           ///< By vertex.
    Grid<std::uint8_t, TileSpace> joined_;  ///< By vertex.
};

}  // namespace libmap::tiling
