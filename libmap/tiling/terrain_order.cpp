#include "libmap/tiling/terrain_order.hpp"

#include <algorithm>
#include <numeric>
#include <set>
#include <tuple>

#include "libmap/core/text.hpp"
#include "libmap/tiling/wall_sets.hpp"

namespace libmap::tiling {
namespace {

using TerrainList = std::vector<PaletteTerrain>;

TerrainList::iterator find_terrain(TerrainList& terrains, std::string_view name) {
    return std::find_if(terrains.begin() + 1, terrains.end(), [&](const PaletteTerrain& terrain) {
        return equal_ignoring_case(terrain.name, name);
    });
}

/// A blob has a corner only where it has both edges beside it. So where an edge differs from the
/// next corner, the edge is the blob's and the corner its ground's. Returns (blob, ground) pairs.
std::set<std::pair<int, int>> blobs_and_grounds(const TerrainSet& set) {
    std::set<std::pair<int, int>> pairs;
    for (const auto& [index, id] : set.tiles) {
        for (const int edge : edge_sides) {
            pairs.emplace(id[edge], id[side_after(edge, 1)]);
            pairs.emplace(id[edge], id[side_after(edge, -1)]);
        }
    }
    return pairs;
}

/// How high a terrain of an edge set lies, as far as its name tells.
int height_by_name(std::string_view name) {
    if (names_nothing(name)) return -2;
    if (names_a_wall(name)) return 2;
    if (names_a_way(name)) return 1;
    return names_a_floor(name) ? -1 : 0;
}

/// A set's terrain numbers, lowest first. That is their order in the file, unless the tiles or the
/// names show that an earlier terrain lies on a later one.
std::vector<int> order_within(const Tileset& tileset, const TerrainSet& set) {
    std::vector<int> order(std::min<std::size_t>(set.terrains.size(), max_terrains));
    std::iota(order.begin(), order.end(), 1);
    if (set.kind == TerrainKind::corner) return order;

    const auto blobs = blobs_and_grounds(set);
    std::optional<int> clearest;  // The art is read only if the names leave a doubt.
    const auto lies_on = [&](int a, int b) {
        if (set.kind == TerrainKind::mixed)
            return blobs.contains({a, b}) && !blobs.contains({b, a});
        const int lead =
            height_by_name(set.terrains[a - 1].name) - height_by_name(set.terrains[b - 1].name);
        if (lead != 0) return lead > 0;
        if (!clearest) clearest = clearest_terrain(tileset, set);
        return b == *clearest;
    };
    for (auto later = order.begin(); later != order.end(); ++later) {
        const auto above =
            std::find_if(order.begin(), later, [&](int a) { return lies_on(a, *later); });
        std::rotate(above, later, later + 1);
    }
    return order;
}

/// Adds the terrains that are new, each just below the next of its set that is known already.
void merge_terrains(TerrainList& terrains, const PaletteSet& part) {
    std::vector<int> order = order_within(*part.use.tileset, *part.set);
    std::reverse(order.begin(), order.end());
    auto ceiling = terrains.end();
    for (const int number : order) {
        const PaletteTerrain terrain{terrain_name(*part.use.tileset, *part.set, number),
                                     part.set->terrains[number - 1].colour};
        const auto known = find_terrain(terrains, terrain.name);
        ceiling = known != terrains.end() ? known : terrains.insert(ceiling, terrain);
    }
}

void apply_priority(TerrainList& terrains, std::span<const std::string> priority) {
    std::vector<std::ptrdiff_t> listed;
    for (const std::string& name : priority) {
        const auto found = find_terrain(terrains, name);
        const auto place = found - terrains.begin();
        if (found != terrains.end() && std::count(listed.begin(), listed.end(), place) == 0) {
            listed.push_back(place);
        }
    }
    std::vector<std::ptrdiff_t> places = listed;
    std::sort(places.begin(), places.end());
    const TerrainList before = terrains;
    for (std::size_t i = 0; i < places.size(); ++i) terrains[places[i]] = before[listed[i]];
}

}  // namespace

std::vector<PaletteTerrain> rank_terrains(std::span<const PaletteSet> sets,
                                          std::span<const std::string> priority) {
    // By name, so that maps agree whatever the order in which they list their tilesets.
    std::vector<const PaletteSet*> parts;
    for (const PaletteSet& part : sets) parts.push_back(&part);
    const auto key = [](const PaletteSet* part) {
        const Tileset& tileset = *part->use.tileset;
        return std::tuple(has_flag(tileset.properties, composed_property),
                          std::string_view(tileset.name), part->set - tileset.terrain_sets.data(),
                          part->use.first_id);
    };
    std::sort(parts.begin(), parts.end(), [&](auto* a, auto* b) { return key(a) < key(b); });

    TerrainList terrains{{"nothing"}};
    for (const PaletteSet* part : parts) {
        merge_terrains(terrains, *part);
        if (terrains.size() > max_terrains + 1) {
            throw Error(part->use.tileset->place, "more than " + std::to_string(max_terrains) +
                                                      " terrains are linked by their names");
        }
    }
    for (std::size_t rank = 0; rank < terrains.size(); ++rank) {
        terrains[rank].stacking = static_cast<Rank>(rank);
    }
    apply_priority(terrains, priority);
    return terrains;
}

}  // namespace libmap::tiling
