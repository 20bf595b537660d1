#include "libmap/meaning/follow.hpp"

#include <algorithm>

#include "libmap/meaning/cells.hpp"
#include "libmap/meaning/regions.hpp"
#include "libmap/meaning/tile_shapes.hpp"

namespace libmap {
namespace {

Cell cell_or_open(const Cells& cells, CellPos at) { return cells.empty() ? Cell{} : cells[at]; }

template <class T>
bool same_row(const Grid<T, CellSpace>& a, const Grid<T, CellSpace>& b, int y) {
    return a.empty() == b.empty() && (a.empty() || std::ranges::equal(a.row(y), b.row(y)));
}

/// Both have the same bounds, unless one is empty.
bool same_row(const Cells& a, const Cells& b, int y) {
    return !a.empty() && !b.empty() &&
           std::ranges::equal(a.walk_blocked().row(y), b.walk_blocked().row(y)) &&
           std::ranges::equal(a.fly_blocked().row(y), b.fly_blocked().row(y)) &&
           same_row(a.heights(), b.heights(), y) && same_row(a.barred(), b.barred(), y);
}

}  // namespace

BitGrid under_standing_tiles(const Scene& scene, CellRect area) {
    BitGrid under(area);
    for (const Layer* layer : all_layers(scene.layers)) {
        if (!has_flag(layer->properties, standing_property)) continue;
        for (const CellPos at : area) {
            if (!layer->tiles.value_or(tile_of(scene.projection, at)).empty()) under.set(at, true);
        }
    }
    return under;
}

BitGrid built_on(const Scene& scene, CellRect area) {
    BitGrid built = under_standing_tiles(scene, area);
    for (const Building& building : scene.buildings) {
        for (const CellPos offset : building.art->footprint) {
            if (area.contains(building.cell + offset)) built.set(building.cell + offset, true);
        }
    }
    return built;
}

CellRect cells_in_reach(const Scene& scene, TileRect area) {
    return intersect(cells_of(scene.projection, area.grown(reach_of_shapes(scene))).grown(1),
                     cell_bounds(scene));
}

ContentBefore::ContentBefore(const Scene& scene) : ContentBefore(scene, cell_bounds(scene)) {}

ContentBefore::ContentBefore(const Scene& scene, std::span<Layer* const> layers) {
    const std::vector<const Layer*> all = all_layers(scene.layers);
    const std::vector<bool> with_cells = layers_with_cells(scene);
    for (std::size_t i = 0; i < all.size(); ++i) {
        if (with_cells[i] && std::count(layers.begin(), layers.end(), all[i]) > 0)
            area_ = cell_bounds(scene);
    }
    remember(scene);
}

ContentBefore::ContentBefore(const Scene& scene, CellRect area)
    : area_(intersect(area, cell_bounds(scene))) {
    remember(scene);
}

void ContentBefore::remember(const Scene& scene) {
    if (area_.empty()) return;
    described_ = read_cells(scene, area_);
    if (scene.cells.empty() || area_ == scene.cells.bounds()) {
        cells_ = scene.cells;
        return;
    }
    cells_ = Cells(area_);
    for (const CellPos at : area_) cells_.set(at, scene.cells[at]);
}

void ContentBefore::update_cells(Scene& scene) const {
    if (area_.empty()) return;
    const Cells described = read_cells(scene, area_);
    if (described.empty()) return;
    if (scene.cells.empty()) scene.cells = Cells(cell_bounds(scene));
    std::optional<BitGrid> built;
    for (int y = area_.y; y < area_.bottom(); ++y) {
        if (same_row(described_, described, y)) continue;
        if (!built) built = built_on(scene, area_);
        for (const CellPos at : CellRect{area_.x, y, area_.width, 1}) {
            const Cell was_said = cell_or_open(described_, at);
            const Cell said = described[at];
            if (said == was_said) continue;
            const Cell was = cell_or_open(cells_, at);
            Cell cell = scene.cells[at];
            const auto follow = [&](auto field) {
                if (said.*field != was_said.*field && cell.*field == was.*field)
                    cell.*field = said.*field;
            };
            if (!(*built)[at] || said.walk_blocked) follow(&Cell::walk_blocked);
            if (!(*built)[at] || said.fly_blocked) follow(&Cell::fly_blocked);
            follow(&Cell::height);
            follow(&Cell::barred);
            scene.cells.set(at, cell);
        }
    }
}

void ContentBefore::update(Scene& scene) const {
    update_cells(scene);
    renew_regions(scene);
}

}  // namespace libmap
