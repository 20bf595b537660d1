#include "libmap/tiling/bridge.hpp"

#include <algorithm>

namespace libmap::tiling {
namespace {

/// `[goal][from]`: the terrain after `from` on a shortest chain to `goal`; 0 if there is none.
std::vector<std::vector<Rank>> next_steps(const Palette& palette) {
    const int count = static_cast<int>(palette.terrains.size());
    std::vector<std::vector<Rank>> next(count, std::vector<Rank>(count));
    for (int goal = 1; goal < count; ++goal) {
        std::vector<Rank> queue{static_cast<Rank>(goal)};
        next[goal][goal] = queue[0];
        for (std::size_t head = 0; head < queue.size(); ++head) {
            for (int from = 1; from < count; ++from) {
                if (next[goal][from] != 0 || !palette.joins(static_cast<Rank>(from), queue[head]))
                    continue;
                next[goal][from] = queue[head];
                queue.push_back(static_cast<Rank>(from));
            }
        }
    }
    return next;
}

/// A vertex that is to become part of a bridge.
struct BridgeStep {
    TilePos vertex;
    Rank claim;  ///< The terrain from which the bridge started. A higher claim wins.
    Rank terrain;
};

/// Bridges grow by one ring a round. A round reads only the round before, so the result does not
/// depend on the order of the tiles, and neighbouring maps come to the same.
class BridgeBuilder {
public:
    BridgeBuilder(const Painting& painting, Vertices& vertices)
        : painting_(painting),
          vertices_(vertices),
          claims_(vertices),
          next_(next_steps(painting.palette)) {}

    void plan(TilePos tile) {
        const TileTerrain& present = painting_[tile];
        const WangId id = corners_of(vertices_, painting_.lattice, tile);
        if (!present.is_terrain() || id == present.id || std::ranges::count(id, as_drawn) > 0)
            return;
        const auto variants = painting_.palette.variants.having(id);
        if (std::any_of(variants.begin(), variants.end(),
                        [](const Variant& v) { return v.origin != VariantSource::composed; })) {
            return;
        }
        const WangId claims = corners_of(claims_, painting_.lattice, tile);
        for (const int from : corner_sides) {
            for (const int to : corner_sides) {
                const Rank step = next_[id[to]][id[from]];
                if (claims[from] > claims[to] && step != 0 && step != id[to]) {
                    steps_.push_back({painting_.lattice.vertex(tile, to), claims[from], step});
                }
            }
        }
    }

    /// Carries out what was planned, and returns the tiles that this touched.
    std::vector<TilePos> build() {
        std::sort(steps_.begin(), steps_.end(), [](const BridgeStep& a, const BridgeStep& b) {
            return std::pair(a.claim, a.terrain) > std::pair(b.claim, b.terrain);
        });
        std::vector<TilePos> touched;
        for (const BridgeStep& step : steps_) {
            if (claims_[step.vertex] >= step.claim) continue;
            claims_[step.vertex] = step.claim;
            vertices_[step.vertex] = step.terrain;
            touched.push_back(step.vertex);
            for (const int side : {left, top_left, top})
                touched.push_back(painting_.lattice.neighbour(step.vertex, side));
        }
        steps_.clear();
        return touched;
    }

private:
    const Painting& painting_;
    Vertices& vertices_;
    Vertices claims_;
    std::vector<std::vector<Rank>> next_;
    std::vector<BridgeStep> steps_;
};

}  // namespace

void bridge_terrains(const Painting& painting, Vertices& vertices) {
    const TileRect known = painting.survey.known;
    BridgeBuilder builder(painting, vertices);
    for (const TilePos tile : known) builder.plan(tile);
    for (int round = 0; round < longest_bridge; ++round) {
        for (const TilePos tile : builder.build()) {
            if (known.contains(tile)) builder.plan(tile);
        }
    }
}

}  // namespace libmap::tiling
