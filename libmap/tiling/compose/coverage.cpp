#include "libmap/tiling/compose/coverage.hpp"

#include <algorithm>

#include "libmap/tiling/compose/composer.hpp"

namespace libmap::tiling {
namespace {

/// The ids that a painting of the two can need, but for the plain lower one.
std::vector<WangId> shapes_between(TerrainKind kind, Rank lower, Rank upper) {
    std::vector<WangId> ids;
    for (unsigned bits = 1; bits < 256; ++bits) {
        const auto has = [&](int side) { return (bits >> side & 1) != 0; };
        WangId id = plain_id(kind, lower);
        bool occurs = true;
        for (int side = 0; side < 8; ++side) {
            if (!has(side)) continue;
            id[side] = upper;
            // A blob has a corner only where it has both edges beside it.
            occurs &=
                has_side(kind, side) && (kind != TerrainKind::mixed || side % 2 == 0 ||
                                         (has(side_after(side, 1)) && has(side_after(side, -1))));
        }
        if (occurs && (kind != TerrainKind::corner || id != plain_id(kind, upper)))
            ids.push_back(id);
    }
    return ids;
}

}  // namespace

std::string_view name_of(PairState coverage) {
    constexpr std::array names{"drawn", "composed", "impossible"};
    return names.at(static_cast<std::size_t>(coverage));
}

std::vector<PairCoverage> pair_coverage(const Palette& palette) {
    Composer composer(palette);
    const auto is_diagonal_id = [](const WangId& id) {
        return id[top_left] == id[bottom_right] && id[top_right] == id[bottom_left];
    };
    std::vector<PairCoverage> pairs;
    for (std::size_t lower = 0; lower < palette.terrains.size(); ++lower) {
        for (std::size_t upper = lower + 1; upper < palette.terrains.size(); ++upper) {
            PairCoverage pair{static_cast<Rank>(lower), static_cast<Rank>(upper)};
            if (lower == 0 && !palette.joins(0, pair.upper)) continue;
            pair.missing = shapes_between(palette.kind, pair.lower, pair.upper);
            pair.needed = static_cast<int>(pair.missing.size());
            std::erase_if(pair.missing,
                          [&](const WangId& id) { return !palette.variants.having(id).empty(); });
            if (!pair.missing.empty() &&
                (palette.kind != TerrainKind::corner || !composer.can_compose(pair.missing[0]))) {
                pair.coverage = PairState::impossible;
            } else if (!std::all_of(pair.missing.begin(), pair.missing.end(), is_diagonal_id)) {
                pair.coverage = PairState::composed;
            }
            pairs.push_back(std::move(pair));
        }
    }
    return pairs;
}

}  // namespace libmap::tiling
