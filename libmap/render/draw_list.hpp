#pragma once

#include <span>
#include <variant>
#include <vector>

#include "libmap/core/equal_bytes.hpp"
#include "libmap/core/hash_table.hpp"
#include "libmap/render/render.hpp"
#include "libmap/render/sprite.hpp"
#include "libmap/render/tile_order.hpp"

namespace libmap {

/// One sprite of a `DrawList`, moved to a place in the map's pixels.
struct Stamp {
    std::uint32_t sprite = 0;
    PixelPos at;
};

/// A tile layer. Its stamps are made as they are needed, since there may be many millions.
struct TilePass {
    const TileGrid* tiles = nullptr;
    /// By the tile's bits; absent for a tile that shows nothing.
    HashTable<std::uint64_t, std::uint32_t> sprites;
    PixelRect reach;  ///< Around all those sprites.
};

/// A few stamps that follow each other, and can be skipped together.
struct StampPass {
    std::vector<Stamp> stamps;
    PixelRect box;
};

/// An image layer that repeats without end.
struct RepeatPass {
    std::uint32_t sprite = 0;
    bool across = false;
    bool down = false;
};

/// All that is drawn of a scene, lowest first. It points into the scene.
struct DrawList {
    const Scene* scene = nullptr;
    std::vector<Sprite> sprites;
    std::vector<std::variant<TilePass, StampPass, RepeatPass>> passes;
    std::vector<Picture> pictures;  ///< Keeps alive those that the sprites show.

    PixelRect box_of(Stamp stamp) const {
        const PixelRect box = sprites[stamp.sprite].box();
        return {box.x + stamp.at.x, box.y + stamp.at.y, box.width, box.height};
    }
};

/// Decodes the art that is in use. Without `art`, the list holds the figures alone.
DrawList make_draw_list(const Scene& scene, const RenderOptions& options, bool art);

/// The box around all that is drawn, but for image layers that repeat.
PixelRect drawn_bounds(const DrawList& list);

// Each calls `visit(stamp)`, in drawing order, at least for the stamps that touch `area`.

template <class Visit>
void visit_stamps(const DrawList& list, const TilePass& pass, PixelRect area, const Visit& visit) {
    const PixelRect corners{area.x - pass.reach.right() + 1, area.y - pass.reach.bottom() + 1,
                            area.width + pass.reach.width - 2, area.height + pass.reach.height - 2};
    Tile last;
    const std::uint32_t* sprite = nullptr;
    for (const TileRun& run : tile_runs(*list.scene, corners)) {
        const TileGrid& grid = *pass.tiles;
        if (run.step.y == 0 && grid.is_untouched(run.first.y)) continue;
        const Tile* tiles = &grid[run.first];
        const std::ptrdiff_t step = run.step.x + run.step.y * grid.bounds().width;
        const bool rows_apart = run.step.y != 0 && grid.is_sparse();
        for (int i = 0; i < run.count; ++i) {
            const Tile tile = rows_apart ? grid[run.first + TilePos{i * run.step.x, i * run.step.y}]
                                         : tiles[i * step];
            if (tile.bits == 0) {
                if (step == 1 && !rows_apart)
                    i +=
                        static_cast<int>(repeats_of_first(std::span(tiles + i, tiles + run.count)));
                continue;
            }
            if (tile != last) sprite = pass.sprites.find((last = tile).bits);
            if (sprite == nullptr) continue;
            visit(Stamp{*sprite,
                        run.corner + PixelPos{i * run.corner_step.x, i * run.corner_step.y}});
        }
    }
}

template <class Visit>
void visit_stamps(const DrawList&, const StampPass& pass, PixelRect area, const Visit& visit) {
    if (intersect(pass.box, area).empty()) return;
    for (const Stamp stamp : pass.stamps) visit(stamp);
}

template <class Visit>
void visit_stamps(const DrawList& list, const RepeatPass& pass, PixelRect area,
                  const Visit& visit) {
    const PixelRect box = list.sprites[pass.sprite].box();
    PixelRect copies{0, 0, 1, 1};
    if (pass.across) {
        copies.x = floor_div(area.x - box.x, box.width);
        copies.width = area.width / box.width + 2;
    }
    if (pass.down) {
        copies.y = floor_div(area.y - box.y, box.height);
        copies.height = area.height / box.height + 2;
    }
    for (const PixelPos copy : copies) {
        visit(Stamp{pass.sprite, {copy.x * box.width, copy.y * box.height}});
    }
}

}  // namespace libmap
