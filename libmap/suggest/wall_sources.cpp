#include "libmap/suggest/wall_sources.hpp"

#include <algorithm>
#include <cmath>

#include "libmap/core/parallel.hpp"
#include "libmap/meaning/tile_shapes.hpp"

namespace libmap::suggest {
namespace {

using Kind = WallSource::Kind;

/// A layer of markers has a wall, and perhaps water and a ledge or two. Art has dozens of tiles.
constexpr std::size_t most_marker_tiles = 8;

bool is_short_word(const Property& property) {
    constexpr std::size_t longest = 24;
    return property.value.size() <= longest && !property.name.starts_with("tilewright:");
}

/// Tallies one map.
class MapTally {
public:
    MapTally(const Scene& scene, std::span<const CellPos> probes)
        : scene_(scene), probes_(probes) {}

    WallTallies run() && {
        for (const LayerView& view : layer_views(scene_)) {
            if (view.dressing) continue;  // The values that it stands for say it better.
            is_hidden_ = !view.visible || view.layer->opacity < 1;
            is_shown_ = view.visible && view.layer->opacity > 0;
            if (view.layer->kind == LayerKind::tiles) add_tiles(*view.layer);
            for (const Object& object : view.layer->objects) add_object(view, object);
        }
        const double area =
            static_cast<double>(std::max<std::size_t>(cell_bounds(scene_).area(), 1));
        for (auto& [source, tally] : tallies_) {
            tally.maps = 1;
            tally.hits = std::min(tally.hits, probes_.size());
            tally.expected = std::min(static_cast<double>(tally.cells) / area, 1.0) *
                             static_cast<double>(probes_.size());
        }
        return std::move(tallies_);
    }

private:
    WallTally& add(WallSource source, const WallTally& seen) {
        const std::string spelling = source.name;
        source.name = to_lower(source.name);
        WallTally& tally = tallies_[std::move(source)];
        tally.spelling = spelling;
        tally.things += seen.things;
        tally.cells += seen.cells;
        tally.hits += seen.hits;
        tally.markers += seen.markers;
        tally.with_shapes += seen.with_shapes;
        tally.lines += seen.lines;
        tally.hidden += is_hidden_ ? seen.things : 0;
        tally.shown += is_shown_ ? seen.things : 0;
        return tally;
    }

    void add_tiles(const Layer& layer) {
        std::unordered_map<std::uint32_t, WallTally> by_id;
        const std::span<const Tile> tiles = layer.tiles.values();
        for (std::size_t start = 0, end = 1; start < tiles.size(); start = end++) {
            while (end < tiles.size() && tiles[end] == tiles[start]) ++end;
            if (!tiles[start].empty()) by_id[tiles[start].id()].things += end - start;
        }
        std::size_t on_shapes = 0;
        for (const CellPos probe : probes_) {
            const TilePos at = tile_of(scene_.projection, probe);
            const Tile tile = layer.tiles.value_or(at);
            if (tile.empty()) continue;
            ++by_id[tile.id()].hits;
            on_shapes += shapes_cover(tile, at, probe) ? 1 : 0;
        }
        const std::string name(trim(layer.name));
        const int n = scene_.projection.cells_per_tile;
        WallTally whole;
        for (auto& [id, seen] : by_id) {
            const TileRef tile = find_tile(scene_.tilesets, {id});
            const TileInfo* info = tile.info();
            seen.cells = seen.things * n * n;
            seen.markers = by_id.size() <= most_marker_tiles ? seen.things : 0;
            seen.with_shapes = info != nullptr && !info->collision.empty() ? seen.things : 0;
            whole.things += seen.things;
            whole.hits += seen.hits;
            whole.with_shapes += seen.with_shapes;
            if (tile && seen.markers > 0)
                add({Kind::layer_tile, name, tile.tileset->name, tile.index}, seen).tile = tile;
            if (info == nullptr) continue;
            if (!info->type.empty()) add({Kind::tile_class, info->type}, seen);
            for (const Property& property : info->properties) {
                if (is_short_word(property))
                    add({Kind::tile_property, property.name, to_lower(property.value)}, seen);
            }
        }
        whole.cells = whole.things * n * n;
        whole.markers = by_id.size() <= most_marker_tiles ? whole.things : 0;
        add({Kind::layer, name}, whole);
        if (whole.with_shapes == 0) return;
        add({Kind::shapes},
            {.things = whole.with_shapes, .cells = whole.with_shapes * n * n, .hits = on_shapes});
    }

    bool shapes_cover(Tile tile, TilePos at, CellPos cell) const {
        const TileInfo* info = find_tile(scene_.tilesets, tile).info();
        return info != nullptr && !info->collision.empty() &&
               std::ranges::any_of(collision_shapes(scene_, tile, at), [&](const Shape& shape) {
                   return !covered_cells(scene_.projection, shape, {cell.x, cell.y, 1, 1}).empty();
               });
    }

    bool runs_between_cells(const Shape& shape) const {
        const PlanePoint centre = cell_centre(scene_.projection, {0, 0});
        const auto on_border = [](double at, double half) {
            return half > 0 && std::abs(std::remainder(at, 2 * half)) < half / 2;
        };
        return shape.kind == ShapeKind::polyline &&
               std::ranges::all_of(outline_of(scene_.projection, shape), [&](PlanePoint point) {
                   return on_border(point.x, centre.x) && on_border(point.y, centre.y);
               });
    }

    void add_object(const LayerView& view, const Object& object) {
        const Shape ground = ground_shape(object, scene_, view.offset);
        if (ground.kind == ShapeKind::point) return;
        const bool is_bare =
            object.name.empty() && object.properties.empty() && object.tile.empty();
        WallTally seen{.things = 1, .markers = is_bare, .lines = runs_between_cells(ground)};
        for (const CellRun run : seen.lines > 0
                                     ? std::vector<CellRun>()
                                     : cell_runs(scene_.projection, ground, cell_bounds(scene_))) {
            seen.cells += run.right - run.left;
            seen.hits +=
                std::lower_bound(probes_.begin(), probes_.end(), CellPos{run.right, run.y}) -
                std::lower_bound(probes_.begin(), probes_.end(), CellPos{run.left, run.y});
        }
        const std::string_view type = Subject::of(scene_, view, object).type();
        if (!type.empty()) add({Kind::objects, std::string(type), "class"}, seen);
        if (type.empty() && !object.name.empty())
            add({Kind::objects, std::string(trim(object.name)), "name"}, seen);
        add({Kind::objects, std::string(trim(view.layer->name)), "layer"}, seen);
        for (const Property& property : object.properties) {
            if (is_short_word(property) &&
                (parse_bool(property.value) || parse_sides(property.value)))
                add({Kind::object_property, property.name, to_lower(property.value)}, seen);
        }
    }

    const Scene& scene_;
    std::span<const CellPos> probes_;  ///< In reading order.
    bool is_hidden_ = false;
    bool is_shown_ = true;
    WallTallies tallies_;
};

}  // namespace

WallTallies tally_walls(std::span<const Scene* const> scenes,
                        std::span<const std::vector<CellPos>> probes, int threads) {
    std::vector<WallTallies> by_map(scenes.size());
    parallel_for(scenes.size(), threads, [&](std::size_t map, int /*worker*/) {
        by_map[map] = MapTally(*scenes[map], probes[map]).run();
    });
    WallTallies all;
    for (const WallTallies& tallies : by_map) {
        for (const auto& [source, seen] : tallies) {
            WallTally& sum =
                all.try_emplace(source, WallTally{seen.spelling, seen.tile}).first->second;
            for (const auto count :
                 {&WallTally::maps, &WallTally::things, &WallTally::cells, &WallTally::hits,
                  &WallTally::hidden, &WallTally::markers, &WallTally::with_shapes,
                  &WallTally::lines, &WallTally::shown}) {
                sum.*count += seen.*count;
            }
            sum.expected += seen.expected;
        }
    }
    return all;
}

}  // namespace libmap::suggest
