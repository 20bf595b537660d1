#include <algorithm>
#include <map>
#include <tuple>

#include "libmap/core/text.hpp"
#include "libmap/meaning/cell_canvas.hpp"
#include "libmap/meaning/cell_notes.hpp"
#include "libmap/meaning/cell_properties.hpp"
#include "libmap/meaning/cells.hpp"
#include "libmap/meaning/tile_shapes.hpp"

namespace libmap {
namespace {

void mark_roofs(const std::vector<Building>& buildings, Cells& cells) {
    for (const Building& building : buildings) {
        for (const CellPos offset : building.art->covered) {
            const CellPos cell = building.cell + offset;
            if (cells.bounds().contains(cell)) cells.edit_roofs()[cell] = building.id;
        }
    }
}

/// What one of a tile's collision shapes blocks.
struct ShapeCells {
    std::vector<CellRun> runs;
    bool flyable = false;
};

/// Applies the entries of the conventions in turn, each to the layers from the lowest up.
class CellReader {
public:
    CellReader(const Scene& scene, CellRect area, const Place& place, Findings& flaws)
        : scene_(scene),
          place_(place),
          flaws_(flaws),
          views_(layer_views(scene)),
          canvas_(scene.projection, area),
          tile_area_(area == cell_bounds(scene)
                         ? scene.bounds
                         : tiles_under(scene.projection, area).grown(reach_of_shapes(scene))) {}

    /// Notes in `causes` whatever touches `cell`.
    void watch(CellPos cell, std::vector<CellCause>& causes) {
        watched_ = cell;
        causes_ = &causes;
    }

    Cells read() && {
        Cells& cells = canvas_.cells();
        const auto note_bits = [&](std::string_view name, BitGrid& plane, bool value) {
            note(name, [&](CellPos cell, int) { plane.set(cell, value); });
        };
        for (const CellEntry& entry : scene_.conventions->cells) {
            if (entry.effect == Effect::properties && !tiles_describe_cells(scene_)) continue;
            const bool is_last_builtin = entry.effect == Effect::collision_tiles;
            if (is_last_builtin) note_bits(notes::open, cells.walk_blocked(), false);
            apply_entry(entry);
            if (is_last_builtin) note_bits(notes::blocked, cells.walk_blocked(), true);
        }
        // No game has words for these, so they count under any conventions.
        mark_roofs(scene_.buildings, cells);
        note_bits(notes::flyable, cells.fly_blocked(), false);
        note_bits(notes::no_fly, cells.fly_blocked(), true);
        note(notes::heights, [&](CellPos cell, int height) {
            cells.edit_heights()[cell] = static_cast<std::int8_t>(height);
        });
        note(notes::roofs,
             [&](CellPos cell, int building) { cells.edit_roofs()[cell] = building; });
        return std::move(canvas_).finish();
    }

private:
    void note(std::string_view name, const std::function<void(CellPos, int)>& visit) const {
        read_cell_note(scene_.properties, name, canvas_.bounds(), place_, visit);
    }

    void apply_entry(const CellEntry& entry) {
        const LayerView* view = nullptr;
        const auto work_out = [&](Tile tile) {
            if (tile.empty()) return TileEffect{};
            return effect_of(entry, Subject::of(scene_, *view, tile), flaws_);
        };
        TileTable<TileEffect> effects(work_out);
        shape_cells_.clear();
        for (const LayerView& next : views_) {
            view = &next;
            cause_ = {&entry, view->layer};
            if (reads_objects(entry, scene_, *view)) apply_objects(entry, *view);
            if (!reads_tiles(entry, scene_, *view)) continue;
            // What a selector or a template makes of a tile may depend on its layer.
            if (!entry.is_builtin()) effects = TileTable<TileEffect>(work_out);
            apply_tiles(*view->layer, effects);
        }
    }

    void apply_tiles(const Layer& layer, TileTable<TileEffect>& effects) {
        std::vector<TilePos> with_shapes;
        const TileRect area = intersect(layer.tiles.bounds(), tile_area_);
        for (int y = area.y; y < area.bottom(); ++y) {
            if (layer.tiles.is_untouched(y)) continue;
            const auto row = layer.tiles.row(y).subspan(area.x - layer.tiles.bounds().x);
            for (int x = 0, end = 1; x < area.width; x = end++) {
                while (end < area.width && row[end] == row[x]) ++end;
                const TileEffect effect = effects[row[x]];
                if (!effect.any()) continue;
                const TileRect run{area.x + x, y, end - x, 1};
                cause_.tile = row[x];
                apply(without_shapes(effect), cells_of(scene_.projection, run));
                if (!effect.has_shapes && !effect.is_edge) continue;
                for (const TilePos at : run) with_shapes.push_back(at);
            }
        }
        // Last, because a shape may reach over a neighbour that clears its cells.
        for (const TilePos at : with_shapes) {
            cause_.tile = layer.tiles[at];
            const TileEffect effect = effects[cause_.tile];
            if (effect.has_shapes) {
                apply_tile_shapes(cause_.tile, at, effect);
            } else if (has_collision_shapes(cause_.tile)) {
                for (const Shape& shape : collision_shapes(scene_, cause_.tile, at))
                    apply_edge(shape);
            } else {
                apply_edge(shape_of(scene_.projection, cells_of(scene_.projection, at)));
            }
        }
    }

    void apply_objects(const CellEntry& entry, const LayerView& view) {
        for (const Object& object : view.layer->objects) {
            if (entry.effect == Effect::properties && object.tile.empty()) continue;
            const TileEffect effect = effect_of(entry, Subject::of(scene_, view, object), flaws_);
            if (!effect.any()) continue;
            cause_.object = &object;
            cause_.tile = object.tile;
            const Shape ground = ground_shape(object, scene_, view.offset);
            if (effect.has_shapes || effect.is_edge) {
                int index = 0;
                for (const Shape& shape : has_collision_shapes(object.tile)
                                              ? collision_shapes(scene_, object, view.offset)
                                              : std::vector{ground}) {
                    if (effect.is_edge) apply_edge(shape);
                    if (effect.has_shapes)
                        apply(blocking(effect.flyable || is_flyable(object.tile, index++)),
                              runs_of(shape, canvas_.bounds()));
                }
            }
            if (const TileEffect rest = without_shapes(effect); rest.any())
                apply(rest, cell_runs(scene_.projection, ground, canvas_.bounds()));
        }
    }

    /// A tile's shapes cover the same cells wherever it lies, but for the shift of odd rows or
    /// columns, so they are worked out near the origin.
    void apply_tile_shapes(Tile tile, TilePos at, const TileEffect& effect) {
        const TilePos sample{at.x & 1, at.y & 1};
        const auto [known, is_new] = shape_cells_.try_emplace({tile.bits, sample.x, sample.y});
        if (is_new) {
            constexpr int reach = 64;
            const CellRect near = cells_of(scene_.projection, TileRect{0, 0, 2, 2}.grown(reach));
            for (const Shape& shape : collision_shapes(scene_, tile, sample)) {
                const int index = static_cast<int>(known->second.size());
                known->second.push_back({runs_of(shape, near), is_flyable(tile, index)});
            }
        }
        const CellPos shift = cells_of(scene_.projection, at - sample).corner();
        for (const ShapeCells& shape : known->second)
            apply(blocking(effect.flyable || shape.flyable), shape.runs, shift);
    }

    /// By the built-in entries, even the smallest shape blocks a cell.
    std::vector<CellRun> runs_of(const Shape& shape, CellRect clip) const {
        return cause_.entry->is_builtin() ? cell_runs(scene_.projection, shape, clip)
                                          : covered_cells(scene_.projection, shape, clip);
    }

    bool has_collision_shapes(Tile tile) const {
        const TileInfo* info = find_tile(scene_.tilesets, tile).info();
        return info != nullptr && !info->collision.empty();
    }

    /// Whether one of a tile's shapes says, in the built-in words, that fliers pass it.
    bool is_flyable(Tile tile, int shape) const {
        const TileInfo* info = find_tile(scene_.tilesets, tile).info();
        if (info == nullptr || !cause_.entry->is_builtin()) return false;
        const auto said = info->shape_info.find(shape);
        return said != info->shape_info.end() &&
               cell_properties(said->second.properties, *scene_.conventions).flyable == true;
    }

    static TileEffect blocking(bool flyable) {
        return {.blocks_walking = true, .blocks_flying = !flyable, .has_shapes = true};
    }

    static TileEffect without_shapes(TileEffect effect) {
        effect.has_shapes = effect.is_edge = false;
        return effect;
    }

    void apply(const TileEffect& effect, CellRect area) {
        canvas_.apply(effect, area);
        if (causes_ != nullptr && effect.any() && area.contains(watched_)) record(effect);
    }

    void apply(const TileEffect& effect, const std::vector<CellRun>& runs, CellPos shift = {}) {
        for (const CellRun run : runs)
            apply(effect, CellRect{shift.x + run.left, shift.y + run.y, run.right - run.left, 1});
    }

    void apply_edge(const Shape& shape) {
        const auto barred = [&] { return canvas_.cells().barred().value_or(watched_); };
        const std::uint8_t before = barred();
        canvas_.add_edge(shape);
        if (causes_ != nullptr && barred() != before) record({.is_edge = true});
    }

    void record(const TileEffect& effect) {
        cause_.effect = effect;
        causes_->push_back(cause_);
    }

    const Scene& scene_;
    const Place& place_;
    Findings& flaws_;
    std::vector<LayerView> views_;
    CellCanvas canvas_;
    TileRect tile_area_;  ///< The tiles that can reach the canvas.
    std::map<std::tuple<std::uint32_t, int, int>, std::vector<ShapeCells>> shape_cells_;
    CellCause cause_;  ///< What is being applied.
    CellPos watched_;
    std::vector<CellCause>* causes_ = nullptr;
};

/// A cell's barred sides depend on its neighbours.
CellRect with_neighbours(const Scene& scene, CellRect area) {
    return intersect(area.grown(1), cell_bounds(scene));
}

}  // namespace

bool describes_cells(const Scene& scene) {
    if (has_cell_notes(scene.properties) && scene.conventions->has_builtin_cells()) return true;
    const std::vector<LayerView> views = layer_views(scene);
    const std::vector<CellEntry>& entries = scene.conventions->cells;
    const auto reads_a_layer = [&](const CellEntry& entry) {
        if (entry.effect == Effect::properties) return false;
        return std::any_of(views.begin(), views.end(), [&](const LayerView& view) {
            // Objects that may lie on any layer say by their absence that nothing blocks.
            return reads_tiles(entry, scene, view) || reads_objects(entry, scene, view) ||
                   (!entry.is_builtin() && entry.objects && entry.objects->layer.empty());
        });
    };
    // The tilesets come last, since they may have thousands of tiles to look at.
    return std::ranges::any_of(entries, reads_a_layer) ||
           (std::ranges::count(entries, Effect::properties, &CellEntry::effect) > 0 &&
            tiles_describe_cells(scene));
}

std::vector<bool> layers_with_cells(const Scene& scene) {
    const std::vector<LayerView> views = layer_views(scene);
    std::vector<bool> with(views.size());
    for (const CellEntry& entry : scene.conventions->cells) {
        if (entry.effect == Effect::properties && !tiles_describe_cells(scene)) continue;
        for (std::size_t i = 0; i < views.size(); ++i)
            with[i] = with[i] || reads_tiles(entry, scene, views[i]);
    }
    return with;
}

Cells read_cells(const Scene& scene, const Place& place, Findings& flaws) {
    if (!describes_cells(scene)) return {};
    Findings found;
    Cells cells = CellReader(scene, cell_bounds(scene), place, found).read();
    // A tile is asked again for each object that shows it.
    for (const Finding& flaw : found) {
        if (std::find(flaws.begin(), flaws.end(), flaw) == flaws.end()) flaws.push_back(flaw);
    }
    return cells;
}

Cells read_cells(const Scene& scene, CellRect area) {
    if (!describes_cells(scene)) return {};
    Findings told;
    return CellReader(scene, with_neighbours(scene, area), {utf8(scene.file)}, told).read();
}

std::vector<CellCause> causes_of(const Scene& scene, CellPos cell) {
    std::vector<CellCause> causes;
    Findings told;
    const Place place{utf8(scene.file)};
    CellReader reader(scene, with_neighbours(scene, {cell.x, cell.y, 1, 1}), place, told);
    reader.watch(cell, causes);
    std::move(reader).read();
    return causes;
}

}  // namespace libmap
