#include <algorithm>
#include <map>
#include <tuple>

#include "libmap/formats/tiled/meaning/cell_notes.hpp"
#include "libmap/formats/tiled/meaning/cells.hpp"
#include "libmap/formats/tiled/meaning/conventions.hpp"
#include "libmap/formats/tiled/meaning/regions.hpp"
#include "libmap/formats/tiled/meaning/tile_effects.hpp"

namespace libmap::tiled {
namespace {

void fill_bits(BitGrid& plane, CellRect area, bool value) {
    const int left = area.x - plane.bounds().x;
    const int right = left + area.width;
    for (int y = area.y; y < area.bottom(); ++y) {
        const std::span<std::uint64_t> words = plane.row(y);
        for (int x = left, count = 0; x < right; x += count) {
            count = std::min(64 - x % 64, right - x);
            const std::uint64_t mask = ~std::uint64_t{0} >> (64 - count) << x % 64;
            words[x / 64] = value ? words[x / 64] | mask : words[x / 64] & ~mask;
        }
    }
}

/// Lays what the layers say over open cells, one layer after another.
class CellPainter {
public:
    CellPainter(const Scene& map, const LoadOptions& options, Findings& flaws)
        : map_(map),
          options_(options),
          ordinary_(ordinary_effects(map, options, flaws)),
          collision_(collision_effects(map, options, flaws)),
          cells_(cell_bounds(map)) {}

    Cells& cells() { return cells_; }

    void paint_tiles(const Layer& layer, bool collision) {
        TileTable<TileEffect>& effects = collision ? collision_ : ordinary_;
        std::vector<TilePos> with_shapes;
        const TileRect area = layer.tiles.bounds();
        for (int y = area.y; y < area.bottom(); ++y) {
            const std::span<const Tile> row = layer.tiles.row(y);
            for (int x = 0, end = 1; x < area.width; x = end++) {
                while (end < area.width && row[end] == row[x]) ++end;
                const TileEffect effect = effects[row[x]];
                if (!effect.any()) continue;
                const TileRect run{area.x + x, y, end - x, 1};
                apply(effect, cells_of(map_.projection, run));
                if (!effect.has_shapes) continue;
                for (const TilePos at : run) with_shapes.push_back(at);
            }
        }
        // Last, because a shape may reach over a neighbour that clears its cells.
        for (const TilePos at : with_shapes) paint_tile_shapes(layer.tiles[at], at);
    }

    void paint_objects(const Layer& layer, LayerSetting setting) {
        for (const Object& object : layer.objects) {
            TileEffect effect = ordinary_[object.tile];
            const bool flyable = effect.flyable || is_flyable(object.properties, options_);
            if (effect.has_shapes) {
                for (const Shape& shape : collision_shapes(map_, object, setting.offset))
                    apply(blocking(flyable), shape);
                effect.has_shapes = false;
            } else if (setting.collision && !region_kind_of(object, map_) &&
                       !entity_kind_of(object)) {
                effect = blocking(flyable);
            }
            if (effect.any()) apply(effect, ground_shape(object, map_, setting.offset));
        }
    }

private:
    static TileEffect blocking(bool flyable) {
        return {.blocks_walking = true, .blocks_flying = !flyable};
    }

    void apply(const TileEffect& effect, CellRect area) {
        area = intersect(area, cells_.bounds());
        const auto fill = [&](BitGrid& plane, bool blocks) {
            if (blocks || effect.clears) fill_bits(plane, area, blocks);
        };
        fill(cells_.walk_blocked(), effect.blocks_walking);
        fill(cells_.fly_blocked(), effect.blocks_flying);
        if (!effect.height) return;
        for (const CellPos cell : area) cells_.edit_heights()[cell] = *effect.height;
    }

    void apply(const TileEffect& effect, const Shape& shape) {
        for (const CellRun run : cell_runs(map_.projection, shape, cells_.bounds())) {
            apply(effect, CellRect{run.left, run.y, run.right - run.left, 1});
        }
    }

    /// A tile's shapes cover the same cells wherever it lies, but for the shift of odd rows or
    /// columns, so they are worked out near the origin.
    void paint_tile_shapes(Tile tile, TilePos at) {
        const TilePos sample{at.x & 1, at.y & 1};
        const auto [known, is_new] = shape_cells_.try_emplace({tile.bits, sample.x, sample.y});
        if (is_new) {
            constexpr int reach = 64;
            const CellRect near = cells_of(map_.projection, TileRect{0, 0, 2, 2}.grown(reach));
            for (const Shape& shape : collision_shapes(map_, tile, sample)) {
                for (const CellRun run : cell_runs(map_.projection, shape, near))
                    known->second.push_back(run);
            }
        }
        const CellPos shift = cells_of(map_.projection, at - sample).corner();
        const TileEffect effect = blocking(ordinary_[tile].flyable);
        for (const CellRun run : known->second) {
            apply(effect, CellRect{shift.x + run.left, shift.y + run.y, run.right - run.left, 1});
        }
    }

    const Scene& map_;
    const LoadOptions& options_;
    TileTable<TileEffect> ordinary_;
    TileTable<TileEffect> collision_;
    std::map<std::tuple<std::uint32_t, int, int>, std::vector<CellRun>> shape_cells_;
    Cells cells_;
};

void mark_roofs(const std::vector<Building>& buildings, Cells& cells) {
    for (const Building& building : buildings) {
        for (const CellPos offset : building.art->covered) {
            const CellPos cell = building.cell + offset;
            if (cells.bounds().contains(cell)) cells.edit_roofs()[cell] = building.id;
        }
    }
}

}  // namespace

std::vector<bool> layers_without_cells(const Scene& map, const LoadOptions& options) {
    const bool from_tiles = tiles_describe_cells(map, options);
    std::vector<bool> without;
    for (const LayerSetting& setting : layer_settings(map, options))
        without.push_back(!from_tiles && !setting.collision);
    return without;
}

Cells read_cells(const Scene& map, const LoadOptions& options, const Place& place,
                 Findings& flaws) {
    const std::vector<const Layer*> layers = all_layers(map.layers);
    const std::vector<LayerSetting> settings = layer_settings(map, options);
    const bool from_tiles = tiles_describe_cells(map, options);
    bool described = from_tiles || has_cell_notes(map.properties);
    for (std::size_t i = 0; i < layers.size(); ++i) {
        const LayerKind kind = layers[i]->kind;
        described |=
            settings[i].collision && (kind == LayerKind::tiles || kind == LayerKind::objects);
    }
    if (!described) return {};

    CellPainter painter(map, options, flaws);
    Cells& cells = painter.cells();
    const auto note = [&](std::string_view name, const std::function<void(CellPos, int)>& visit) {
        read_cell_note(map.properties, name, cells.bounds(), place, visit);
    };
    for (std::size_t i = 0; i < layers.size(); ++i) {
        if (settings[i].collision || !from_tiles) continue;
        painter.paint_tiles(*layers[i], false);
        painter.paint_objects(*layers[i], settings[i]);
    }
    for (std::size_t i = 0; i < layers.size(); ++i) {
        if (settings[i].collision) painter.paint_objects(*layers[i], settings[i]);
    }
    note(notes::open, [&](CellPos cell, int) { cells.walk_blocked().set(cell, false); });
    for (std::size_t i = 0; i < layers.size(); ++i) {
        if (settings[i].collision) painter.paint_tiles(*layers[i], true);
    }
    mark_roofs(map.buildings, cells);
    note(notes::blocked, [&](CellPos cell, int) { cells.walk_blocked().set(cell, true); });
    note(notes::flyable, [&](CellPos cell, int) { cells.fly_blocked().set(cell, false); });
    note(notes::no_fly, [&](CellPos cell, int) { cells.fly_blocked().set(cell, true); });
    note(notes::heights, [&](CellPos cell, int height) {
        cells.edit_heights()[cell] = static_cast<std::int8_t>(height);
    });
    note(notes::roofs, [&](CellPos cell, int building) { cells.edit_roofs()[cell] = building; });
    return std::move(cells);
}

}  // namespace libmap::tiled
