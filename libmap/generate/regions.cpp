#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "libmap/generate/assemble.hpp"
#include "libmap/nav/areas.hpp"

namespace libmap::generate {
namespace {

constexpr std::size_t tiles_per_spawn = 700;
constexpr std::size_t most_spawns = 500;

/// The tile nearest to `wish`, ring by ring up to `reach`, that `suits`.
template <class Suits>
std::optional<TilePos> nearest_tile(TileRect bounds, TilePos wish, int reach, const Suits& suits) {
    for (int radius = 0; radius <= reach; ++radius) {
        const TileRect ring = square(wish, radius);
        for (int y = std::max(ring.y, 0); y < std::min(ring.bottom(), bounds.height); ++y) {
            const bool whole_row = y == ring.y || y == ring.bottom() - 1;
            for (TilePos tile{ring.x, y}; tile.x < ring.right();
                 tile.x += whole_row ? 1 : 2 * radius) {
                if (bounds.contains(tile) && suits(tile)) return tile;
            }
        }
    }
    return std::nullopt;
}

class RegionPlacer {
public:
    RegionPlacer(Scene& scene, const Draft& draft, const GenerateOptions& options)
        : scene_(scene),
          draft_(draft),
          options_(options),
          areas_(label_areas(WalkGrid(scene))),
          random_(mix(options.seed)),
          next_object_(next_object_id(scene)),
          reach_(std::max(scene.bounds.width, scene.bounds.height)) {}

    /// A sketch that does not show the start has it in its largest area.
    void place_start() {
        area_ = areas_.area_at(cells(square(draft_.start)).corner());
        if (area_ == no_area || draft_.start_anywhere) area_ = areas_.largest();
        const auto tile = nearest(draft_.start, reach_, [&](TilePos t) { return is_free(t); });
        if (!tile) throw Error("there is no open tile for the player to start on");
        start_ = *tile;
        add(RegionKind::start, "start", square(start_));
    }

    void place_portals() {
        const std::size_t drawn = draft_.exact_regions ? draft_.exits.size() : 0;
        const std::size_t count = std::max({options_.portals.size(), drawn, std::size_t{1}});
        for (std::size_t i = 0; i < count; ++i) {
            const bool named = i < options_.portals.size();
            const auto site = i < drawn ? draft_.exits[i] : portal_site(wish(draft_.exits, i));
            if (!site && !named) return;
            if (!site) throw Error(fmt::format("the map has room for only {} of its portals", i));
            const Target target =
                named ? options_.portals[i] : Target{options_.name, cells(square(start_)).corner()};
            add(RegionKind::portal, "to " + target.map, *site).target = target;
        }
    }

    void place_spawns() {
        const std::size_t drawn = draft_.exact_regions ? draft_.lairs.size() : 0;
        const std::size_t tiles = areas_.size(area_) / cells(square({})).area();
        const std::size_t usual =
            drawn > 0 ? drawn : std::min(2 + tiles / tiles_per_spawn, most_spawns);
        const std::size_t count = options_.spawns.value_or(static_cast<int>(usual));
        std::size_t made = 0;
        for (std::size_t i = 0; made < count && i < 4 * count + 16; ++i) {
            const auto site = i < drawn ? draft_.lairs[i] : spawn_site(wish(draft_.lairs, i));
            if (site) add(RegionKind::spawn, fmt::format("spawn {}", ++made), *site);
        }
    }

private:
    CellRect cells(TileRect tiles) const { return cells_of(scene_.projection, tiles); }

    TilePos wish(const std::vector<TileRect>& places, std::size_t i) {
        return i < places.size() ? places[i].corner() : random_tile(scene_.bounds, random_);
    }

    template <class Suits>
    std::optional<TilePos> nearest(TilePos wish, int reach, const Suits& suits) const {
        return nearest_tile(scene_.bounds, wish, reach, suits);
    }

    /// Wholly in the start's area, outdoors, and not in or next to another region.
    bool is_free(TilePos tile) const {
        for (const CellPos cell : cells(square(tile))) {
            if (area_ == no_area || areas_.area_at(cell) != area_) return false;
            if (scene_.cells[cell].roof != 0) return false;
        }
        return !taken_.contains(tile);
    }

    /// A portal must not lie across the only way to another.
    std::optional<TileRect> portal_site(TilePos wish) const {
        const auto tile = nearest(wish, reach_, [&](TilePos t) {
            return is_free(t) && is_out_of_the_way(scene_.cells, cells(square(t)));
        });
        return tile ? std::optional(square(*tile)) : std::nullopt;
    }

    /// Monsters keep their distance from the start.
    std::optional<TileRect> spawn_site(TilePos wish) const {
        const int peace = std::min(reach_ / 8, 14);
        const auto tile = nearest(wish, 12, [&](TilePos t) {
            return is_free(t) && distance(t, start_) > peace && scene_.bounds.grown(-1).contains(t);
        });
        return tile ? std::optional(square(*tile, 1)) : std::nullopt;
    }

    Region& add(RegionKind kind, std::string name, TileRect site) {
        for (const TilePos tile : site.grown(1)) taken_.insert(tile);
        return scene_.regions.emplace_back(
            Region{.object = next_object_++,
                   .id = std::ssize(scene_.regions) + 1,
                   .kind = kind,
                   .name = std::move(name),
                   .shape = shape_of(scene_.projection, cells(site))});
    }

    Scene& scene_;
    const Draft& draft_;
    const GenerateOptions& options_;
    Areas areas_;
    Random random_;
    int next_object_;
    int reach_;  ///< From any tile to any other.
    int area_ = no_area;
    TilePos start_;
    std::set<TilePos> taken_;
};

}  // namespace

void place_regions(Scene& scene, const Draft& draft, const GenerateOptions& options) {
    RegionPlacer placer(scene, draft, options);
    placer.place_start();
    placer.place_portals();
    placer.place_spawns();
}

}  // namespace libmap::generate
