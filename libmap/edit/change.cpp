#include "libmap/edit/change.hpp"

#include <array>

#include "libmap/edit/deltas.hpp"
#include "libmap/meaning/layers.hpp"

namespace libmap {
namespace {

using editing::flipped_runs;
using editing::FlippedRun;
using editing::packed;
using editing::reframed;

// Cells and their planes exist only once they are needed, and that is taken back too.

void toggle_cells(Scene& scene) {
    scene.cells = scene.cells.empty() ? Cells(cell_bounds(scene)) : Cells();
}

void toggle_heights(Scene& scene) {
    const bool present = !scene.cells.heights().empty();
    auto& heights = scene.cells.edit_heights();
    if (present) heights = {};
}

void toggle_roofs(Scene& scene) {
    const bool present = !scene.cells.roofs().empty();
    auto& roofs = scene.cells.edit_roofs();
    if (present) roofs = {};
}

void toggle_barred(Scene& scene) {
    const bool present = !scene.cells.barred().empty();
    auto& barred = scene.cells.edit_barred();
    if (present) barred = {};
}

/// Takes the last item off one of the scene's lists, and puts it back the next time.
template <class T>
auto toggle_last(std::vector<T> Scene::* list, editing::SceneIndex& index) {
    return [list, &index, held = std::vector<T>()](Scene& scene) mutable {
        std::vector<T>& from = held.empty() ? scene.*list : held;
        (held.empty() ? held : scene.*list).push_back(std::move(from.back()));
        from.pop_back();
        index.forget();
    };
}

/// Tells the index of tiles that have just been flipped.
void count_flipped(editing::SceneIndex& index, std::size_t layer, const TileGrid& tiles,
                   const std::vector<FlippedRun>& runs) {
    for (const FlippedRun& run : runs) {
        for (const TilePos at : TileRect{run.x, run.y, run.length, 1})
            index.count_tile(layer, {tiles[at].bits ^ static_cast<std::uint32_t>(run.bits)},
                             tiles[at]);
    }
}

/// What lies right of and below `kept`, which has the same corner.
std::array<TileRect, 2> cut_strips(TileRect all, TileRect kept) {
    kept = intersect(all, kept);
    return {TileRect{kept.right(), all.y, all.right() - kept.right(), kept.height},
            TileRect{all.x, kept.bottom(), all.width, all.bottom() - kept.bottom()}};
}

}  // namespace

/// What `within` may alter, as it was before.
class Change::Snapshot {
public:
    Snapshot(const Scene& scene, CellRect area)
        : cells_(reframed(scene.cells, intersect(area, cell_bounds(scene)))),
          tile_area_(tiles_under(scene.projection, cells_.bounds())),
          had_cells_(!scene.cells.empty()),
          had_heights_(!scene.cells.heights().empty()),
          had_roofs_(!scene.cells.roofs().empty()),
          had_barred_(!scene.cells.barred().empty()),
          tilesets_(scene.tilesets),
          layer_count_(scene.layers.size()) {
        for (const Layer* layer : all_layers(scene.layers))
            tiles_.push_back(reframed(layer->tiles, tile_area_));
    }

    void record_differences(Change& change) {
        record_lists(change);
        record_cells(change);
        record_tiles(change);
    }

private:
    void record_lists(Change& change) {
        const Scene& scene = change.scene();
        for (std::size_t i = 0; i < scene.tilesets.size(); ++i) {
            if (i >= tilesets_.size()) {
                change.record(toggle_last(&Scene::tilesets, change.index()), sizeof(TilesetUse));
            } else if (tilesets_[i] != scene.tilesets[i]) {
                editing::TilesetSwap swap(i, tilesets_[i], *scene.tilesets[i].tileset);
                const auto bytes = swap.memory();
                change.record(std::move(swap), bytes);
            }
        }
        for (auto i = layer_count_; i < scene.layers.size(); ++i) {
            change.record(toggle_last(&Scene::layers, change.index()), sizeof(Layer));
        }
        if (scene.layers.size() != layer_count_ || scene.tilesets.size() != tilesets_.size())
            change.index().forget();
    }

    void record_cells(Change& change) {
        const Cells& now = change.scene().cells;
        if (now.empty()) return;
        if (!had_cells_) change.record(toggle_cells, 0);
        if (!had_heights_ && !now.heights().empty()) change.record(toggle_heights, 0);
        if (!had_roofs_ && !now.roofs().empty()) change.record(toggle_roofs, 0);
        if (!had_barred_ && !now.barred().empty()) change.record(toggle_barred, 0);
        auto runs = flipped_runs(cells_.bounds(),
                                 [&](CellPos at) { return packed(cells_[at]) ^ packed(now[at]); });
        if (runs.empty()) return;
        const auto bytes = runs.size() * sizeof(FlippedRun);
        change.record([runs = std::move(runs)](Scene& s) { editing::flip_cells(s.cells, runs); },
                      bytes);
    }

    void record_tiles(Change& change) {
        const auto layers = all_layers(change.scene().layers);
        for (std::size_t i = 0; i < tiles_.size(); ++i) {
            const TileGrid& old = tiles_[i];
            auto runs = flipped_runs(
                old.bounds(), [&](TilePos at) { return old[at].bits ^ layers[i]->tiles[at].bits; });
            if (runs.empty()) continue;
            const auto bytes = runs.size() * sizeof(FlippedRun);
            count_flipped(change.index(), i, layers[i]->tiles, runs);
            change.record(
                [&index = change.index(), i, runs = std::move(runs)](Scene& s) {
                    TileGrid& tiles = all_layers(s.layers)[i]->tiles;
                    editing::flip_tiles(tiles, runs);
                    count_flipped(index, i, tiles, runs);
                },
                bytes);
        }
    }

    Cells cells_;
    TileRect tile_area_;
    std::vector<TileGrid> tiles_;  ///< For each of `all_layers`.
    bool had_cells_;
    bool had_heights_;
    bool had_roofs_;
    bool had_barred_;
    std::vector<TilesetUse> tilesets_;
    std::size_t layer_count_;
};

void Change::within(CellRect area, const std::function<void(Scene&)>& edit) {
    Snapshot before(*scene_, area);
    try {
        edit(*scene_);
    } catch (...) {
        before.record_differences(*this);
        throw;
    }
    before.record_differences(*this);
}

void Change::nearby(CellRect area, const std::function<void(Scene&)>& edit) {
    within(area, [&](Scene& scene) {
        const editing::Vicinity vicinity(scene, *index_, area);
        edit(scene);
    });
}

void Change::set_bounds(TileRect bounds) {
    if (bounds == scene_->bounds) return;
    // Once what is cut off has been cleared on the record, the grids can change size freely.
    for (const TileRect strip : cut_strips(scene_->bounds, bounds)) {
        if (strip.empty()) continue;
        const CellRect cells = cells_of(scene_->projection, strip);
        within(cells, [&](Scene& scene) {
            for (const CellPos at : intersect(cells, scene.cells.bounds())) scene.cells.set(at, {});
            for (Layer* layer : all_layers(scene.layers)) {
                for (const TilePos at : intersect(strip, layer->tiles.bounds()))
                    layer->tiles[at] = {};
            }
        });
    }
    apply(
        [&index = *index_, held = bounds](Scene& scene) mutable {
            index.forget();
            std::swap(scene.bounds, held);
            if (!scene.cells.empty()) scene.cells = reframed(scene.cells, cell_bounds(scene));
            for (Layer* layer : all_layers(scene.layers)) {
                if (layer->kind != LayerKind::tiles) continue;
                layer->tiles = layer->tiles.empty() ? TileGrid(scene.bounds)
                                                    : reframed(layer->tiles, scene.bounds);
            }
        },
        sizeof bounds);
}

void Change::undo() {
    for (auto i = toggles_.size(); i > 0; --i) toggles_[i - 1](*scene_);
}

void Change::redo() {
    for (Toggle& toggle : toggles_) toggle(*scene_);
}

void Change::record(Toggle toggle, std::size_t bytes) {
    toggles_.push_back(std::move(toggle));
    memory_ += sizeof(Toggle) + bytes;
}

void Change::apply(Toggle toggle, std::size_t bytes) {
    toggle(*scene_);
    record(std::move(toggle), bytes);
}

}  // namespace libmap
