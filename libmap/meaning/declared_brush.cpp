#include "libmap/meaning/declared_brush.hpp"

#include <algorithm>
#include <map>

#include "libmap/core/touched_rows.hpp"
#include "libmap/meaning/cells.hpp"
#include "libmap/meaning/collision_brush.hpp"
#include "libmap/meaning/int_grid.hpp"
#include "libmap/meaning/rectangles.hpp"
#include "libmap/meaning/regions.hpp"
#include "libmap/meaning/tile_shapes.hpp"

namespace libmap {
namespace {

class DeclaredBrush {
public:
    DeclaredBrush(Scene& scene, Cells described)
        : scene_(scene), wanted_(scene.cells), described_(std::move(described)) {}

    void paint() {
        const std::vector<CellEntry>& entries = scene_.conventions->cells;
        // What is taken away may leave neighbours to be blocked again, so that comes first.
        for (const CellEntry& entry : entries) {
            if (!entry.is_builtin() && entry.effect != Effect::open) erase(entry);
        }
        // The later an entry, the fewer can overrule it. Water is kept for what fliers pass.
        for (const Effect effect : {Effect::open, Effect::water, Effect::block, Effect::shapes}) {
            for (std::size_t i = entries.size(); i-- > 0;) {
                if (entries[i].effect == effect) add(entries[i]);
            }
        }
    }

private:
    bool to_open(CellPos at) const { return wanted_.walkable(at) && !described_.walkable(at); }

    /// Whether the entry is the one to put the cell right.
    bool needs(const CellEntry& entry, CellPos at) const {
        if (entry.effect == Effect::open) return to_open(at);
        return !wanted_.walkable(at) && described_.walkable(at) &&
               (entry.effect != Effect::water || !wanted_.fly_blocked()[at]);
    }

    template <class Test>
    bool any_cell(CellRect area, const Test& test) const {
        for (const CellPos at : intersect(area, wanted_.bounds())) {
            if (test(at)) return true;
        }
        return false;
    }

    void read_again() {
        if (describes_cells(scene_)) described_ = read_cells(scene_, wanted_.bounds());
    }

    void erase(const CellEntry& entry) {
        if (!any_cell(wanted_.bounds(), [&](CellPos at) { return to_open(at); })) return;
        const std::vector<Layer*> layers = all_layers(scene_.layers);
        const std::vector<LayerView> views = layer_views(scene_);
        next_id_ = next_object_id(scene_);
        for (std::size_t i = 0; i < layers.size(); ++i) {
            if (reads_objects(entry, scene_, views[i])) cut_objects(entry, views[i], *layers[i]);
            if (reads_tiles(entry, scene_, views[i]) && !entry.tiles->layer.empty())
                erase_tiles(entry, views[i], *layers[i]);
        }
        read_again();
    }

    void erase_tiles(const CellEntry& entry, const LayerView& view, Layer& layer) {
        for (const TileRect band : touched_rows(layer.tiles)) {
            for (const TilePos at : band) {
                Tile& tile = layer.tiles[at];
                if (tile.empty() || !any_cell(cells_of(scene_.projection, at),
                                              [&](CellPos c) { return to_open(c); }))
                    continue;
                const TileEffect effect = effect_of(entry, Subject::of(scene_, view, tile), told_);
                if (effect.blocks_walking || effect.has_shapes) tile = {};
            }
        }
    }

    /// An object that blocks cells which are to be open gives way to rectangles over its others.
    void cut_objects(const CellEntry& entry, const LayerView& view, Layer& layer) {
        std::vector<Object> objects;
        for (const Object& object : layer.objects) {
            const Subject subject = Subject::of(scene_, view, object);
            const TileEffect effect = effect_of(entry, subject, told_);
            const bool is_wall = (effect.blocks_walking || effect.has_shapes) &&
                                 object.tile.empty() && !is_region(subject);
            const auto rest = is_wall ? rest_of(object, view) : std::nullopt;
            if (!rest) objects.push_back(object);
            for (std::size_t i = 0; rest && i < rest->size(); ++i) {
                Object& piece = objects.emplace_back(object);
                piece.shape = shape_over((*rest)[i].first, view);
                if (i == 0) continue;
                piece.id = next_id_++;
                piece.place = {};
            }
        }
        layer.objects = std::move(objects);
    }

    /// Nothing if the object is to stay: it is not in the way, or is a shape that someone drew.
    std::optional<std::vector<std::pair<CellRect, int>>> rest_of(const Object& object,
                                                                 const LayerView& view) const {
        const Shape ground = ground_shape(object, scene_, view.offset);
        BitGrid kept(intersect(cell_bounds(scene_.projection, ground), wanted_.bounds()));
        bool in_the_way = false;
        for (const CellRun run : cell_runs(scene_.projection, ground, kept.bounds())) {
            for (const CellPos at : CellRect{run.left, run.y, run.right - run.left, 1}) {
                in_the_way |= to_open(at);
                kept.set(at, !to_open(at));
            }
        }
        const bool is_box = ground.kind == ShapeKind::rectangle && ground.rotation == 0;
        if (!in_the_way || (!is_box && kept.count() > 0)) return std::nullopt;
        return rectangles_of(kept.bounds(), [&](CellPos at) { return kept[at] ? 1 : 0; });
    }

    Shape shape_over(CellRect cells, const LayerView& view) const {
        Shape shape = shape_of(scene_.projection, cells);
        shape.position = shape.position - view.offset;
        return shape;
    }

    void add(const CellEntry& entry) {
        const auto is_needed = [&] {
            return any_cell(wanted_.bounds(), [&](CellPos at) { return needs(entry, at); });
        };
        if (entry.tiles && !entry.tiles->layer.empty() && is_needed()) add_tiles(entry);
        if (entry.objects && is_needed()) add_objects(entry);
    }

    void add_objects(const CellEntry& entry) {
        const auto home = home_layer(scene_, *entry.objects, LayerKind::objects, "Collisions");
        if (!home) return;
        const LayerView view = layer_views(scene_)[*home];
        Object object = object_for(*entry.objects, scene_, view);
        if (!holds(*entry.objects, Subject::of(scene_, view, object))) return;
        std::vector<Object>& objects = all_layers(scene_.layers)[*home]->objects;
        next_id_ = next_object_id(scene_);
        for (const auto& [cells, kind] : rectangles_of(
                 wanted_.bounds(), [&](CellPos at) { return needs(entry, at) ? 1 : 0; })) {
            object.id = next_id_++;
            object.shape = shape_over(cells, view);
            objects.push_back(object);
        }
        read_again();
    }

    void add_tiles(const CellEntry& entry) {
        if (!home_layer(scene_, *entry.tiles, LayerKind::tiles, "")) return;
        const std::vector<Layer*> layers = all_layers(scene_.layers);
        const std::vector<LayerView> views = layer_views(scene_);
        const bool opens = entry.effect == Effect::open;
        for (const bool markers : {true, false}) {
            for (std::size_t i = layers.size(); i-- > 0;) {
                const bool is_markers = is_marker_layer(*layers[i], *scene_.conventions);
                if (is_markers != markers || !reads_tiles(entry, scene_, views[i])) continue;
                std::optional<Tile> tile;
                for (const TilePos at : layers[i]->tiles.bounds()) {
                    const CellRect cells = cells_of(scene_.projection, at);
                    if ((!markers && !layers[i]->tiles[at].empty()) ||
                        !any_cell(cells, [&](CellPos c) { return needs(entry, c); }) ||
                        any_cell(cells, [&](CellPos c) { return wanted_.walkable(c) != opens; }))
                        continue;
                    if (!tile) tile = choose_tile(entry, views[i], markers);
                    if (!tile->empty()) layers[i]->tiles[at] = *tile;
                }
                if (tile) read_again();
            }
        }
    }

    /// Whether the tile does what the entry is for, in all its cells and no others.
    bool does_it(const CellEntry& entry, const LayerView& view, Tile tile) {
        const Subject subject = Subject::of(scene_, view, tile);
        const TileEffect effect = effect_of(entry, subject, told_);
        if (!subject.tile || !effect.any() || is_region(subject)) return false;
        const std::vector<CellEntry>& entries = scene_.conventions->cells;
        for (const CellEntry& later : std::span(entries).subspan(&entry - entries.data() + 1)) {
            if (reads_tiles(later, scene_, view) && effect_of(later, subject, told_).any())
                return false;
        }
        if (!effect.has_shapes) return true;
        const CellRect own = cells_of(scene_.projection, TilePos{});
        BitGrid covered(own.grown(own.width));
        for (const Shape& shape : collision_shapes(scene_, tile, {})) {
            for (const CellRun run : covered_cells(scene_.projection, shape, covered.bounds())) {
                for (int x = run.left; x < run.right; ++x) {
                    if (!own.contains({x, run.y})) return false;
                    covered.set({x, run.y}, true);
                }
            }
        }
        return covered.count() == own.area();
    }

    /// The layer's commonest tile that does it. Markers may be new to the layer, or ours.
    Tile choose_tile(const CellEntry& entry, const LayerView& view, bool markers) {
        std::map<std::uint32_t, std::size_t> counts;
        for (const auto stored : view.layer->tiles.stored()) {
            for (const Tile tile : stored) {
                if (!tile.empty()) ++counts[tile.bits];
            }
        }
        Tile best;
        std::size_t most = 0;
        for (const auto& [bits, count] : counts) {
            if (count <= most || !does_it(entry, view, {bits})) continue;
            best = {bits};
            most = count;
        }
        if (!best.empty()) return best;
        if (is_int_grid(*view.layer)) {
            for (const Tile value : int_grid_tiles(scene_, *view.layer)) {
                if (does_it(entry, view, value)) return value;
            }
            return {};
        }
        const Selector& asked = *entry.tiles;
        const bool is_particular = !asked.tileset.empty() || !asked.id.empty() ||
                                   !asked.where.empty() || !asked.type.empty();
        for (const TilesetUse& use : scene_.tilesets) {
            const bool has_markers = markers && matches_glob("*colli*", use.tileset->name);
            for (int i = 0; (is_particular || has_markers) && i < use.tileset->tile_count; ++i) {
                if (does_it(entry, view, use.tile(i))) return use.tile(i);
            }
        }
        if (!markers) return {};
        const TilesetUse ours = add_tileset(
            scene_, std::make_shared<const Tileset>(collision_tileset(scene_.projection)));
        for (int i = 0; i < ours.tileset->tile_count; ++i) {
            if (does_it(entry, view, ours.tile(i))) return ours.tile(i);
        }
        scene_.tilesets.pop_back();
        return {};
    }

    Scene& scene_;
    const Cells& wanted_;
    Cells described_;
    int next_id_ = 0;
    Findings told_;
};

}  // namespace

void paint_declared(Scene& scene, Cells described) {
    DeclaredBrush(scene, std::move(described)).paint();
}

}  // namespace libmap
