#include <algorithm>
#include <set>

#include "libmap/layouts/guess.hpp"
#include "libmap/layouts/likeness.hpp"

namespace libmap::layouts {
namespace {

using tiling::corner_sides;
using tiling::edge_sides;
using tiling::side_after;

// See likeness.hpp for what the numbers were tuned on.
constexpr int sure = foreign / 3;
/// Beside a sure corner, one that a rim has tinted may be so unlike its terrain.
constexpr int tinted = foreign * 8 / 5;
/// Beyond so many tiles, it no longer counts how far a tile lies from its plain one.
constexpr int farthest = 12;
constexpr int per_tile_away = foreign / 33;
/// The `edge_difference` up to which two tiles with one id can stand for each other.
constexpr int plain_edge_slack = 40;
constexpr int rim_edge_slack = 70;

struct Candidate {
    int tile = 0;
    WangId id{};
    bool has_unknown = false;  ///< Some of its corners of no terrain are not clear.
    bool has_tinted = false;
    int unlikeness = 0;  ///< Of its corners to their terrains, on average.
    int remoteness = 0;  ///< In tiles, from the nearest plain tile of one of its terrains.
    int bare_edges = 0;  ///< Those with one terrain at both ends, and another thing between.
};

bool is_plain(const WangId& id) {
    return id == plain_id(TerrainKind::corner, id[tiling::top_left]);
}

std::array<int, 8> corners_with_tinted(const TileEvidence& spots, std::array<int, 8> corners) {
    const bool anchored = std::any_of(corner_sides.begin(), corner_sides.end(), [&](int corner) {
        return corners[corner] > 0 && spots[corner][corners[corner]] < sure;
    });
    for (const int corner : corner_sides) {
        const auto likest = std::min_element(spots[corner].begin() + 1, spots[corner].end());
        if (anchored && corners[corner] == unknown_terrain && *likest < tinted)
            corners[corner] = static_cast<int>(likest - spots[corner].begin());
    }
    return corners;
}

Candidate candidate_of(const SheetEvidence& evidence, int tile) {
    Candidate candidate{.tile = tile, .remoteness = farthest};
    const TileEvidence& spots = evidence.tiles[tile];
    const std::array<int, 8> corners = corners_with_tinted(spots, evidence.corners[tile]);
    candidate.has_tinted = corners != evidence.corners[tile];
    for (const int corner : corner_sides) {
        const int terrain = corners[corner];
        candidate.has_unknown |= terrain == unknown_terrain;
        candidate.id[corner] = static_cast<std::uint8_t>(std::max(terrain, 0));
        candidate.unlikeness +=
            (terrain == unknown_terrain ? foreign : std::min(spots[corner][terrain], foreign)) / 4;
        if (terrain > 0 && terrain == corners[side_after(corner, 2)] &&
            spots[side_after(corner, 1)][terrain] > tinted)
            ++candidate.bare_edges;
    }
    for (const auto& [plain, terrain] : evidence.plain_tiles) {
        if (std::find(candidate.id.begin(), candidate.id.end(), terrain) == candidate.id.end())
            continue;
        candidate.remoteness =
            std::min(candidate.remoteness, evidence.sheet->steps_between(tile, plain));
    }
    return candidate;
}

/// Keeps the transitions of the pairs that have several shapes. A crate with one corner in the
/// colour of the earth has no such company.
void drop_strays(std::vector<Candidate>& candidates) {
    constexpr std::size_t least_shapes = 6;
    constexpr std::size_t least_with_unknown = 10;
    std::map<std::vector<std::uint8_t>, std::set<WangId>> known;
    std::map<std::vector<std::uint8_t>, std::set<WangId>> all;
    for (const Candidate& candidate : candidates) {
        const auto terrains = terrains_in(TerrainKind::corner, candidate.id);
        all[terrains].insert(candidate.id);
        if (!candidate.has_unknown) known[terrains].insert(candidate.id);
    }
    std::erase_if(candidates, [&](const Candidate& candidate) {
        const auto terrains = terrains_in(TerrainKind::corner, candidate.id);
        if (terrains.size() > 2 && candidate.has_unknown) return true;
        if (terrains.front() != 0 && candidate.unlikeness < sure) return false;
        for (std::size_t a = 0; a < terrains.size(); ++a) {
            for (std::size_t b = 0; b < a; ++b) {
                const std::vector pair{terrains[b], terrains[a]};
                if (candidate.has_unknown ? all[pair].size() < least_with_unknown
                                          : known[pair].size() < least_shapes)
                    return true;
            }
        }
        return false;
    });
}

/// How much two tiles differ along the edge at which they differ most. Stretches are compared, not
/// pixels, since variants have their specks in different places.
int edge_difference(const Image& a, const Image& b) {
    constexpr int stretches = 4;
    const auto [width, height] = a.bounds().size();
    const int depth = std::max(std::min(width, height) / 16, 1);
    int worst = 0;
    for (const int edge : edge_sides) {
        const bool level = edge == tiling::top || edge == tiling::bottom;
        const int length = level ? width : height;
        const int start = edge == tiling::bottom  ? height - depth
                          : edge == tiling::right ? width - depth
                                                  : 0;
        int total = 0;
        for (int i = 0; i < stretches; ++i) {
            const int from = length * i / stretches;
            const int size = length * (i + 1) / stretches - from;
            const PixelRect part =
                level ? PixelRect{from, start, size, depth} : PixelRect{start, from, depth, size};
            total += tiling::colour_distance(mean_of(a, part), mean_of(b, part));
        }
        worst = std::max(worst, total / stretches);
    }
    return worst;
}

/// Whether most of a tile's border is that of the model, pixel for pixel: it was painted over a
/// copy, and a leaf or a shadow that touches the border does not make it another ground.
bool is_painted_over(const Image& tile, const Image& model) {
    const PixelRect inner = tile.bounds().grown(-1);
    std::size_t same = 0;
    for (const PixelPos pixel : tile.bounds()) {
        if (!inner.contains(pixel) &&
            tiling::colour_distance(tile[pixel], model[pixel]) <= same_colour)
            ++same;
    }
    return same * 10 >= (tile.bounds().area() - inner.area()) * 7;
}

/// Whether some corner, taken by itself, would not have been given its terrain.
bool is_close_call(const SheetEvidence& evidence, const Candidate& candidate) {
    return candidate.has_unknown ||
           std::any_of(corner_sides.begin(), corner_sides.end(), [&](int corner) {
               return likest_terrain(evidence.tiles[candidate.tile][corner]) !=
                      candidate.id[corner];
           });
}

/// A tile whose picture runs on into one that is no terrain is the top of a cliff, or the like. It
/// stays only if it is the best with its id.
void drop_parts_of_pictures(const SheetEvidence& evidence, const std::map<WangId, int>& best,
                            GuessedSet& set) {
    const CutSheet& sheet = *evidence.sheet;
    const tiling::Lattice lattice({});
    std::vector<int> outsiders;
    for (int tile = 0; tile < sheet.count(); ++tile) {
        if (!sheet.is_blank(tile) && !set.tiles.contains(tile)) outsiders.push_back(tile);
    }
    while (!outsiders.empty()) {
        const int outsider = outsiders.back();
        outsiders.pop_back();
        for (const int edge : edge_sides) {
            const TilePos place = lattice.neighbour(sheet.place_of(outsider), edge);
            const auto found = set.tiles.find(sheet.number_at(place));
            if (!sheet.bounds().contains(place) || found == set.tiles.end()) continue;
            const auto& [tile, guess] = *found;
            const int facing = tiling::opposite(edge);
            // Bare ground runs on into anything.
            const int terrain = guess.id[side_after(facing, 1)];
            const bool bare = terrain == guess.id[side_after(facing, -1)] &&
                              evidence.tiles[tile][facing][terrain] < foreign / 2;
            if (bare || best.at(guess.id) == tile || evidence.plain_tiles.contains(tile) ||
                !runs_on(sheet[outsider], sheet[tile], edge))
                continue;
            outsiders.push_back(tile);
            set.left_out.push_back(tile);
            set.tiles.erase(found);
        }
    }
}

}  // namespace

GuessedSet guess_corner_set(const SheetEvidence& evidence) {
    const CutSheet& sheet = *evidence.sheet;
    std::vector<Candidate> candidates;
    for (int tile = 0; tile < sheet.count(); ++tile) {
        if (const auto given = evidence.plain_tiles.find(tile);
            given != evidence.plain_tiles.end()) {
            const auto terrain = static_cast<std::uint8_t>(given->second);
            candidates.push_back(
                {.tile = tile, .id = plain_id(TerrainKind::corner, terrain), .unlikeness = -1});
        } else if (!sheet.is_blank(tile)) {
            const Candidate candidate = candidate_of(evidence, tile);
            if (candidate.id != WangId{} && (candidate.bare_edges <= 1 || is_plain(candidate.id)))
                candidates.push_back(candidate);
        }
    }
    drop_strays(candidates);

    // Tiled picks any of the tiles that have an id, so they must all have the edges of the best.
    const auto rank = [](const Candidate& candidate) {
        return std::pair(candidate.has_unknown,
                         candidate.unlikeness + per_tile_away * candidate.remoteness);
    };
    std::stable_sort(candidates.begin(), candidates.end(),
                     [&](const auto& a, const auto& b) { return rank(a) < rank(b); });
    GuessedSet set;
    std::map<WangId, int> best;
    for (const Candidate& candidate : candidates) {
        const int tile = candidate.tile;
        const int model = best.try_emplace(candidate.id, tile).first->second;
        const bool plain = is_plain(candidate.id);
        if (candidate.has_tinted && model != tile) continue;
        const bool meets = edge_difference(sheet[tile], sheet[model]) <=
                               (plain ? plain_edge_slack : rim_edge_slack) ||
                           (plain && is_painted_over(sheet[tile], sheet[model]));
        if (!meets && !evidence.plain_tiles.contains(tile)) {
            if (!candidate.has_unknown) set.left_out.push_back(tile);
            continue;
        }
        const std::uint8_t terrain = candidate.id[tiling::top_left];
        set.tiles[tile] = {
            .id = candidate.id,
            .unsure = is_close_call(evidence, candidate),
            .ornament = plain && (candidate.bare_edges > 0 ||
                                  evidence.tiles[tile][Spots::middle][terrain] > foreign)};
    }
    drop_parts_of_pictures(evidence, best, set);
    return set;
}

}  // namespace libmap::layouts
