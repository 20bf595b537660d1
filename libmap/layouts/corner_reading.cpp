#include "libmap/layouts/corner_reading.hpp"

#include <algorithm>
#include <limits>

#include "libmap/layouts/likeness.hpp"

namespace libmap::layouts {
namespace {

/// The corners that meet at a vertex, clockwise, each with the way from the vertex to its tile.
constexpr std::array<std::pair<int, TilePos>, 4> around_vertex{{{tiling::bottom_right, {-1, -1}},
                                                                {tiling::bottom_left, {0, -1}},
                                                                {tiling::top_left, {0, 0}},
                                                                {tiling::top_right, {-1, 0}}}};

constexpr int full_bond = foreign / 4;

/// Levels off, so that one sure corner outweighs three that a rim covers.
int cost_of(int unlikeness) {
    return unlikeness <= foreign ? unlikeness
                                 : foreign + (unlikeness - foreign) * (foreign / 4) / unlikeness;
}

/// What it costs to give different terrains to the corner `from` of `around_vertex` and to the
/// next. It is high if the step between their tiles is no larger than the steps within them.
int bond_between(const Image& first, const Image& second, int from) {
    constexpr int faintest_step = 8;  // Keeps flat colours from making any step a break.
    constexpr int broken = 220;       // Percent of the steps within.
    const bool side_by_side = from % 2 == 0;
    const Image& before = from < 2 ? first : second;
    const Image& after = from < 2 ? second : first;
    const auto [width, height] = first.bounds().size();
    const int length = side_by_side ? height : width;
    const int last = (side_by_side ? width : height) - 1;
    std::int64_t across = 0;
    std::int64_t within = 0;
    for (int along = 0; along < length; ++along) {
        const auto at = [&](const Image& tile, int depth) {
            return tile[side_by_side ? PixelPos{depth, along} : PixelPos{along, depth}];
        };
        // The half at the vertex counts most.
        const int weight = (from == 0 || from == 3) == (2 * along >= length) ? 3 : 1;
        across += 2 * weight * tiling::colour_distance(at(before, last), at(after, 0));
        within += weight * (tiling::colour_distance(at(before, last - 1), at(before, last)) +
                            tiling::colour_distance(at(after, 0), at(after, 1)) + faintest_step);
    }
    const int percent = static_cast<int>(100 * across / within);
    return std::clamp((broken - percent) * full_bond / 100, 0, full_bond);
}

struct Verdict {
    int terrain = unknown_terrain;
    int cost = 0;
};

/// The one terrain that suits all these corners best.
Verdict best_for(const std::vector<const Unlikeness*>& corners) {
    Verdict best{unknown_terrain, foreign * static_cast<int>(corners.size())};
    for (std::size_t terrain = 0; !corners.empty() && terrain < corners[0]->size(); ++terrain) {
        int cost = 0;
        for (const Unlikeness* corner : corners) cost += cost_of((*corner)[terrain]);
        if (cost < best.cost) best = {static_cast<int>(terrain), cost};
    }
    return best;
}

/// Tries every way to cut the ring of four corners into runs of one terrain. Null is no tile.
std::array<int, 4> read_vertex(const std::array<const Unlikeness*, 4>& corners,
                               const std::array<int, 4>& bonds) {
    std::array<int, 4> best{};
    int least = std::numeric_limits<int>::max();
    for (unsigned cuts = 1; cuts < 16; ++cuts) {
        const auto is_cut_after = [&](int corner) { return (cuts >> corner % 4 & 1) != 0; };
        std::array<int, 4> terrains{};
        int cost = 0;
        for (int before = 0; before < 4; ++before) {
            if (!is_cut_after(before)) continue;
            int last = before + 1;
            while (!is_cut_after(last)) ++last;
            std::vector<const Unlikeness*> run;
            for (int i = before + 1; i <= last; ++i) {
                if (corners[i % 4] != nullptr) run.push_back(corners[i % 4]);
            }
            const Verdict verdict = best_for(run);
            for (int i = before + 1; i <= last; ++i) terrains[i % 4] = verdict.terrain;
            cost += verdict.cost;
        }
        for (int i = 0; i < 4; ++i) cost += terrains[i] != terrains[(i + 1) % 4] ? bonds[i] : 0;
        if (cost >= least) continue;
        least = cost;
        best = terrains;
    }
    return best;
}

}  // namespace

int likest_terrain(const Unlikeness& unlikeness) { return best_for({&unlikeness}).terrain; }

bool runs_on(const Image& tile, const Image& next, int edge) {
    const int from = (edge / 2 + 3) % 4;
    return bond_between(tile, next, from) + bond_between(next, tile, (from + 2) % 4) >= full_bond;
}

std::vector<std::array<int, 8>> read_corners(const CutSheet& sheet,
                                             const std::vector<TileEvidence>& evidence,
                                             bool use_neighbours) {
    std::vector<std::array<int, 8>> terrains(sheet.count());
    for (const TilePos vertex :
         TileRect{0, 0, sheet.bounds().width + 1, sheet.bounds().height + 1}) {
        std::array<int, 4> tiles{};
        std::array<const Unlikeness*, 4> corners{};
        for (int i = 0; i < 4; ++i) {
            const TilePos place = vertex + around_vertex[i].second;
            tiles[i] = sheet.number_at(place);
            if (sheet.bounds().contains(place) && !sheet.is_blank(tiles[i]))
                corners[i] = &evidence[tiles[i]][around_vertex[i].first];
        }
        if (corners == decltype(corners){}) continue;
        std::array<int, 4> bonds{};
        for (int i = 0; i < 4 && use_neighbours; ++i) {
            if (corners[i] != nullptr && corners[(i + 1) % 4] != nullptr)
                bonds[i] = bond_between(sheet[tiles[i]], sheet[tiles[(i + 1) % 4]], i);
        }
        const std::array<int, 4> read = read_vertex(corners, bonds);
        for (int i = 0; i < 4; ++i) {
            if (corners[i] != nullptr) terrains[tiles[i]][around_vertex[i].first] = read[i];
        }
    }
    return terrains;
}

}  // namespace libmap::layouts
