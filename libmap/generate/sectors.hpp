#pragma once

#include "libmap/generate/draft.hpp"

namespace libmap::generate {

/// An area divided into nearly equal rectangles. Their number is odd both ways, so that one lies in
/// the middle. A sector is named by its column and row.
class Sectors {
public:
    /// Sectors measure at least `side` tiles, if the area does. Rather than be alone in its row or
    /// column, a sector shrinks to as little as `tight_side`.
    Sectors(TileRect area, int side, int tight_side);
    Sectors(TileRect area, int side) : Sectors(area, side, side) {}

    TileRect all() const { return all_; }
    TilePos middle() const { return middle_of(all_); }
    TileRect operator[](TilePos sector) const;

private:
    TileRect area_;
    TileRect all_;
};

/// A way from a sector to one beside it.
struct SectorLink {
    TilePos from;
    TilePos to;
    int depth = 0;  ///< How many links lead from the middle to `to`.
};

/// A winding tree of links that reaches each sector once from the middle. After it come further
/// links, which make loops: each sector has one with the chance `loops`.
std::vector<SectorLink> link_sectors(const Sectors& sectors, double loops, Random& random);

/// Makes the sectors' `places` the draft's lairs, and those at the ends of the tree, the remotest
/// first, its exits.
void mark_places(Draft& draft, const std::vector<SectorLink>& links,
                 const Grid<TilePos, TileSpace>& places, Random& random);

}  // namespace libmap::generate
