#pragma once

#include <map>
#include <optional>

#include "libmap/tiling/compose/layering.hpp"

namespace libmap::tiling {

/// Makes the picture of any tile of a corner palette from the tiles that were drawn. The result
/// depends on the art alone, so tiles that were composed in different runs meet without a seam.
class Composer {
public:
    explicit Composer(const Palette& palette);

    /// The tileset whose size and offset the pictures have.
    const Tileset& model() const { return *palette_.sets.front().use.tileset; }

    /// Whether each of the id's terrains has a plain tile.
    bool can_compose(const WangId& id);
    /// `can_compose` must hold. Throws an `Error` if art cannot be read.
    const Patchwork& tile(const WangId& id);

private:
    /// The transition that stands in for one that nobody drew.
    struct Donor {
        Rank kept;     ///< The terrain that keeps its rim.
        Rank between;  ///< The go-between, whose place the other takes.
    };

    /// The tiles with this id that someone drew, without the rare ones, the commonest first.
    std::vector<Image> drawn(const WangId& id) const;
    /// Null if the terrain has no plain tile.
    const PlainLook* look(Rank terrain);
    bool has_drawn_sides(Rank a, Rank b) const;
    const Cover& cover(Rank top, Rank ground, CornerBits corners);
    /// Nothing if neither has a transition to anything.
    std::optional<Donor> find_donor(Rank a, Rank b);

    Patchwork make_pair(Rank upper, Rank lower, CornerBits corners);
    Patchwork make_diagonal(Rank upper, Rank lower, CornerBits corners);
    Patchwork borrow_pair(Rank upper, Rank lower, CornerBits corners);
    Patchwork make_junction(const WangId& id);
    Patchwork make_crossing(const WangId& id);
    Patchwork tucked(const Patchwork& under, int hidden, int free, const Cover& over);
    Rank choose_top(const WangId& id);
    /// How much the rim between two terrains stands out from both.
    int rim_strength(Rank a, Rank b);
    /// How much the rim of `top` differs between two grounds.
    int rim_difference(Rank top, Rank a, Rank b);

    const Palette& palette_;
    Footprint footprint_;
    std::map<Rank, std::optional<PlainLook>> looks_;
    std::map<WangId, Patchwork> tiles_;
    std::map<std::pair<Rank, WangId>, Cover> covers_;
    std::map<std::pair<Rank, Rank>, int> strengths_;
    std::map<std::array<Rank, 3>, int> differences_;
};

}  // namespace libmap::tiling
