#pragma once

#include <functional>
#include <span>

#include "libmap/automap/tilesets.hpp"

namespace libmap::automap {

/// Where a position beyond the bounds lies within them, if the border says so.
TilePos across_border(TilePos at, TileRect bounds, Border border);

/// Finds the places of one map at which one rule matches.
class Matcher {
public:
    /// `grids` has one entry for each of the rule map's inputs: the map's layer, which has these
    /// bounds, or null. They and the rule must outlive the matcher.
    Matcher(const PatternRule& rule, std::span<const TileGrid* const> grids, TileRect bounds,
            Border border, const TileTranslator& translate);

    /// Calls `found`, in reading order, with the shift that moves the rule onto each match whose
    /// input meets `area`. It may change tiles, and later matches see that.
    void scan(TileRect area, const std::function<void(TilePos shift)>& found);

private:
    /// A condition in the map's terms.
    struct Test {
        const TileGrid* grid = nullptr;
        TilePos at;                   ///< From the corner of the rule's input.
        const Tile* tiles = nullptr;  ///< The grid's.
        std::ptrdiff_t step = 0;      ///< `at`, as a distance among them.
        TileChoice wanted;
        TileChoice unwanted;
        std::vector<TilePattern> used;

        bool accepts(Tile tile) const;
    };

    /// The tests of one input set. One that fails moves to the front: neighbouring places tend to
    /// fail alike, so most are refused by a single look.
    using Tests = std::vector<const Test*>;

    void add_set(const InputSet& set, std::span<const TileGrid* const> grids,
                 const TileTranslator& translate);
    template <class Look>
    bool any_set_holds(const Look& tile_for);
    /// How many places to the right of one that was just refused show the same tiles to the tests
    /// that refused it.
    int refused_alike(std::ptrdiff_t refused, int most) const;

    const PatternRule& rule_;
    TileRect bounds_;
    Border border_;
    std::vector<std::vector<Test>> stored_;
    std::vector<Tests> sets_;
};

}  // namespace libmap::automap
