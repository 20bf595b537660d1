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
    /// Composes from animated art as it is at a later time. It makes each tile in the way that
    /// `first` does, so that a rim does not jump between frames.
    Composer(Composer& first, std::int64_t milliseconds);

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

    /// The value under `key`, which `make` gives the first time. `make` may add other keys.
    template <class Map, class Make>
    static const typename Map::mapped_type& remembered(Map& map, const typename Map::key_type& key,
                                                       const Make& make) {
        const auto known = map.find(key);
        return known != map.end() ? known->second : map.emplace(key, make()).first->second;
    }

    /// The tiles with this id that someone drew, without the rare ones, the commonest first.
    std::vector<Image> drawn(const WangId& id) const;
    /// Null if the terrain has no plain tile.
    const PlainLook* look(Rank terrain);
    bool has_drawn_sides(Rank a, Rank b) const;
    /// The flip bits that turn a drawn side of the pair into this one; nothing if none do.
    std::optional<std::uint32_t> turn_for_side(const WangId& side) const;
    /// Whether each side is drawn, or can be turned from one that is.
    bool has_own_sides(Rank a, Rank b) const;
    const Cover& cover(Rank top, Rank ground, CornerBits corners);
    /// The drawn cover, made fit to lie on another ground.
    const Cover& lent_cover(Rank top, Rank ground, CornerBits corners);
    /// Nothing if neither has a transition to anything.
    std::optional<Donor> find_donor(Rank a, Rank b);

    Patchwork make_pair(Rank upper, Rank lower, CornerBits corners);
    Patchwork make_diagonal(Rank upper, Rank lower, CornerBits corners);
    bool prefers_tips(Rank upper, Rank lower, CornerBits corners);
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
    Composer* first_ = nullptr;  ///< Null in the first itself.
    std::int64_t milliseconds_ = 0;
    std::map<Rank, std::optional<PlainLook>> looks_;
    std::map<WangId, Patchwork> tiles_;
    std::map<std::pair<Rank, WangId>, Cover> covers_;
    std::map<std::pair<Rank, WangId>, Patchwork> lent_tiles_;
    std::map<std::pair<Rank, WangId>, Cover> lent_covers_;
    std::map<std::pair<Rank, Rank>, int> strengths_;
    std::map<std::array<Rank, 3>, int> differences_;
};

}  // namespace libmap::tiling
