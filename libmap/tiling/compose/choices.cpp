// How the composer chooses between the ways to make a tile. Every frame of an animation takes the
// choices of the first.

#include <algorithm>
#include <bit>
#include <tuple>

#include "libmap/tiling/compose/composer.hpp"
#include "libmap/tiling/compose/measures.hpp"

namespace libmap::tiling {
namespace {

// The weights below only rank ways to make a tile, each of which meets its neighbours. Each was
// checked by taking it out, on a rough painting in Tiled's desert, in its PathAndObjects, and in a
// cave of Source of Mana. Only those that name the desert changed any pixel; the others break ties.

/// The `rim_strength` from which a transition counts as outlined: a mean colour distance of 4 over
/// each of the four side tiles.
constexpr int least_outline = 256;
/// A cut along an outline is cleaner than one through a scatter of pixels. This makes the desert's
/// dirt end at the kerb of its cobblestone.
constexpr int scatter_penalty = 3;
/// Added to the unlikeness of a go-between, so that the factors still count where that is 0.
constexpr int least_unlikeness = 16;
/// Of two rims that suit alike, the upper terrain's is taken.
constexpr int upper_rim_cost = 2;
constexpr int lower_rim_cost = 3;
/// In a junction, a bold border that ends beneath the top is worse than a rim that changes. This
/// and the next settle one junction of the desert.
constexpr int ended_border_weight = 2;
/// Under a whole side, the border needs no bending.
constexpr int straight_border_cost = 3;
constexpr int bent_border_cost = 4;

}  // namespace

/// The more the go-between is like the terrain that takes its place, the better the rim suits.
std::optional<Composer::Donor> Composer::find_donor(Rank a, Rank b) {
    if (first_ != nullptr) return first_->find_donor(a, b);
    const auto stacking = [&](Rank terrain) { return palette_.terrains[terrain].stacking; };
    std::optional<Donor> best;
    std::tuple<int, int, int> least;
    for (const auto& [kept, other] : {std::pair(a, b), std::pair(b, a)}) {
        for (std::size_t rank = 0; rank < palette_.terrains.size() && kept != 0; ++rank) {
            const auto between = static_cast<Rank>(rank);
            if (between == kept || !has_drawn_sides(kept, between) || look(between) == nullptr)
                continue;
            const int unlike =
                between == 0 ? 0 : colour_distance(look(between)->mean(), look(other)->mean());
            const bool is_upper = stacking(kept) > stacking(other);
            const bool outlined = rim_strength(kept, between) > least_outline;
            const std::tuple<int, int, int> cost{(unlike + least_unlikeness) *
                                                     (is_upper ? upper_rim_cost : lower_rim_cost) *
                                                     (outlined ? 1 : scatter_penalty),
                                                 stacking(kept), stacking(between)};
            if (best && cost >= least) continue;
            best = {kept, between};
            least = cost;
        }
    }
    return best;
}

/// Either terrain can run through the middle. The upper one does, unless its rims then contest
/// twice as many pixels, and a 64th of the tile more.
bool Composer::prefers_tips(Rank upper, Rank lower, CornerBits corners) {
    if (first_ != nullptr) return first_->prefers_tips(upper, lower, corners);
    const auto part = [&](CornerBits shape) -> const Patchwork& {
        return tile(pair_id(upper, lower, shape));
    };
    return 2 * contested(part(corners & 0b0011), part(corners & 0b1100), lower) +
               footprint_.picture().area() / 64 <
           contested(part(corners | 0b0011), part(corners | 0b1100), upper);
}

/// The terrain whose rim is boldest, and changes least from one neighbour to the next: a kerb or a
/// shore runs on unbroken, and the fainter border between the others ends at it.
Rank Composer::choose_top(const WangId& id) {
    if (first_ != nullptr) return first_->choose_top(id);
    const auto terrains = terrains_in(TerrainKind::corner, id);
    const auto cost = [&](Rank lifted) {
        std::vector<Rank> others = terrains;
        std::erase(others, lifted);
        const int total = rim_difference(lifted, others[0], others[1]) +
                          ended_border_weight * rim_strength(others[0], others[1]);
        const bool has_side = std::popcount(corners_with(id, lifted)) == 2;
        return std::tuple(lifted == 0, total * (has_side ? straight_border_cost : bent_border_cost),
                          -palette_.terrains[lifted].stacking);
    };
    return *std::min_element(terrains.begin(), terrains.end(),
                             [&](Rank a, Rank b) { return cost(a) < cost(b); });
}

int Composer::rim_strength(Rank a, Rank b) {
    if (first_ != nullptr) return first_->rim_strength(a, b);
    return remembered(strengths_, std::minmax(a, b), [&] {
        int total = 0;
        for (const CornerBits corners : side_shapes)
            total += rim_contrast(tile(pair_id(a, b, corners)), *look(a), *look(b));
        return total;
    });
}

int Composer::rim_difference(Rank top, Rank a, Rank b) {
    return remembered(differences_, {top, a, b}, [&] {
        int total = 0;
        for (const CornerBits corners : side_shapes) {
            total += rim_mismatch(tile(pair_id(top, a, corners)), *look(a),
                                  tile(pair_id(top, b, corners)), *look(b));
        }
        return total;
    });
}

}  // namespace libmap::tiling
