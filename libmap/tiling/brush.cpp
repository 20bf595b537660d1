#include "libmap/tiling/brush.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "libmap/core/text.hpp"
#include "libmap/tiling/corners.hpp"
#include "libmap/tiling/edges.hpp"
#include "libmap/tiling/patches.hpp"
#include "libmap/tiling/rules.hpp"
#include "libmap/tiling/wall_joiner.hpp"

namespace libmap {
namespace tiling {
namespace {

using TileSelection = std::set<TilePos>;

TileSelection within_layer(const Layer& layer, std::span<const TilePos> tiles) {
    TileSelection inside;
    for (const TilePos tile : tiles) {
        if (layer.tiles.contains(tile)) inside.insert(tile);
    }
    return inside;
}

TileSelection with_neighbours(const Layer& layer, const Lattice& lattice,
                              const TileSelection& tiles) {
    TileSelection all = tiles;
    for (const TilePos tile : tiles) {
        for (int side = 0; side < 8; ++side) {
            const TilePos next = lattice.neighbour(tile, side);
            if (layer.tiles.contains(next)) all.insert(next);
        }
    }
    return all;
}

[[noreturn]] void refuse_name(std::string_view what, std::string_view name,
                              const std::vector<std::string>& known) {
    if (known.empty()) throw Error(fmt::format("the map's tilesets have no {}", what));
    const std::string hint = did_you_mean(name, known);
    throw Error(fmt::format("there is no {} \"{}\"{}", what, name,
                            hint.empty() ? "; the map has " + join(known, ", ") : hint));
}

/// The palette that has the terrain; of several, the one that most of these tiles are from.
Palette palette_with(const Scene& scene, std::string_view terrain, std::span<const Tile> nearby) {
    std::vector<Palette> palettes = make_palettes(scene);
    std::erase_if(palettes, [&](const Palette& palette) { return palette.rank_of(terrain) == 0; });
    if (palettes.empty()) refuse_name("terrain", terrain, terrain_names(scene));
    const auto share = [&](const Palette& palette) {
        return std::count_if(nearby.begin(), nearby.end(),
                             [&](Tile tile) { return palette.read(tile).is_terrain(); });
    };
    return std::move(
        *std::max_element(palettes.begin(), palettes.end(),
                          [&](const Palette& a, const Palette& b) { return share(a) < share(b); }));
}

struct Stroke {
    const Layer& layer;
    const Palette& palette;
    Lattice lattice;
    Rank terrain;
    const TileSelection& tiles;
    const TileSelection& touched;  ///< With their neighbours.
};

void paint_corners(const Stroke& stroke, Placer& placer) {
    TileSelection vertices;
    for (const TilePos tile : stroke.tiles) {
        for (const int corner : corner_sides) vertices.insert(stroke.lattice.vertex(tile, corner));
    }
    for (const TilePos tile : stroke.touched) {
        const TileTerrain present = stroke.palette.read(stroke.layer.tiles[tile]);
        WangId id = present.id;
        for (const int corner : corner_sides) {
            if (vertices.contains(stroke.lattice.vertex(tile, corner))) id[corner] = stroke.terrain;
        }
        const bool may_change =
            present.is_terrain() || stroke.tiles.contains(tile) ||
            (present.kind == TileTerrain::Kind::empty && grows_on_empty(stroke.palette, id));
        if (may_change && id != present.id) placer.place(tile, id, present.set);
    }
}

void paint_edges(const Stroke& stroke, bool infinite, Placer& placer) {
    // Neighbours are read as they were, though some have their new tiles by then.
    std::map<TilePos, TileTerrain> before;
    for (const TilePos tile : with_neighbours(stroke.layer, stroke.lattice, stroke.touched)) {
        before[tile] = stroke.palette.read(stroke.layer.tiles[tile]);
    }
    const auto joiner_at = [&](TilePos tile) {
        if (stroke.tiles.contains(tile)) {
            return Joiner{
                plain_id(stroke.palette.kind, stroke.terrain), {stroke.terrain}, false, true};
        }
        Joiner joiner = joiner_of(before[tile], stroke.palette, infinite);
        joiner.unsettled = false;
        return joiner;
    };
    for (const TilePos tile : stroke.touched) {
        if (!before[tile].is_terrain() && !stroke.tiles.contains(tile)) continue;
        std::array<Joiner, 8> around;
        for (int side = 0; side < 8; ++side)
            around[side] = joiner_at(stroke.lattice.neighbour(tile, side));
        join_tile(tile, before[tile], joiner_at(tile), around, stroke.palette, placer);
    }
}

WallStyles styles_for(const Scene& scene, const Layer& layer) {
    return {scene.tilesets, scene.projection.orientation, wall_choice_for(scene, layer)};
}

/// Makes the tiles walls of `style`, or no walls if that is negative, and joins them and those
/// around.
Findings rebuild_walls(Scene& scene, Layer& layer, const WallStyles& styles,
                       const TileSelection& tiles, int style) {
    const Lattice lattice(scene.projection);
    const TileSelection touched = with_neighbours(layer, lattice, tiles);
    const LockedTiles locked(scene, box_around(std::vector(touched.begin(), touched.end())));
    const auto reading_at = [&](TilePos tile) {
        return tiles.contains(tile) ? WallReading{.style = style}
                                    : styles.read(layer.tiles.value_or(tile));
    };
    TileFindings missing(rules::missing_wall_piece, scene, layer);
    for (const TilePos tile : touched) {
        const bool painted = tiles.contains(tile);
        const int wanted = reading_at(tile).style;
        const WallReading present = styles.read(layer.tiles[tile]);
        const int piece = needed_piece(lattice, tile, reading_at);
        if (wanted < 0 || (present.style == wanted && (present.piece == piece || locked[tile])))
            continue;
        const WallStyle& pieces = styles.all()[wanted];
        if (lay_piece(layer, tile, pieces, piece, missing) || !painted) continue;
        // Any piece is better than an invisible wall, and later strokes can join it.
        for (int other = 0; other < 16 && styles.read(layer.tiles[tile]).style != wanted; ++other) {
            layer.tiles[tile] = pieces.piece(other, tile);
        }
    }
    return missing.take();
}

template <class Holds>
Layer* lowest_layer_with(Scene& scene, const Holds& holds) {
    for (Layer* layer : drawn_layers(scene)) {
        if (holds(*layer)) return layer;
    }
    return nullptr;
}

template <class Test>
bool has_tile(const Layer& layer, const DistinctTiles& distinct, const Test& test) {
    if (distinct) return std::ranges::any_of(distinct(layer), test);
    Tile last;
    for (const auto stored : layer.tiles.stored()) {
        for (const Tile tile : stored) {
            if (tile != last && test(tile)) return true;
            last = tile;
        }
    }
    return false;
}

}  // namespace
}  // namespace tiling

std::vector<std::string> terrain_names(const Scene& scene) {
    std::vector<std::string> names;
    std::set<std::string> known;
    for (const tiling::Palette& palette : tiling::make_palettes(scene)) {
        for (const auto& terrain : std::span(palette.terrains).subspan(1)) {
            if (known.insert(to_lower(terrain.name)).second) names.push_back(terrain.name);
        }
    }
    return names;
}

Layer* layer_for_terrain(Scene& scene, std::string_view terrain, const DistinctTiles& distinct) {
    const tiling::Palette palette = tiling::palette_with(scene, terrain, {});
    return tiling::lowest_layer_with(scene, [&](const Layer& layer) {
        return tiling::has_tile(layer, distinct,
                                [&](Tile tile) { return palette.read(tile).is_terrain(); });
    });
}

Findings paint_terrain(Scene& scene, Layer& layer, std::span<const TilePos> stroke,
                       std::string_view terrain, std::uint64_t seed) {
    using namespace tiling;
    const Lattice lattice(scene.projection);
    const TileSelection tiles = within_layer(layer, stroke);
    const TileSelection touched = with_neighbours(layer, lattice, tiles);
    std::vector<Tile> nearby;
    for (const TilePos tile : touched) nearby.push_back(layer.tiles[tile]);
    const Palette palette = palette_with(scene, terrain, nearby);

    Placer placer(scene, layer, palette, seed, true);
    const Stroke planned{layer, palette, lattice, palette.rank_of(terrain), tiles, touched};
    if (palette.kind == TerrainKind::corner) {
        paint_corners(planned, placer);
    } else {
        paint_edges(planned, scene.infinite, placer);
    }
    TilingResult result;
    placer.finish(result);
    return result.findings;
}

std::vector<std::string> wall_style_names(const Scene& scene) {
    tiling::WallChoice choice;
    for (const Layer* layer : all_layers(scene.layers)) {
        if (layer->kind == LayerKind::tiles)
            choice.wall_layer |= tiling::wall_choice_for(scene, *layer).wall_layer;
    }
    const tiling::WallStyles styles(scene.tilesets, scene.projection.orientation, choice);
    std::vector<std::string> names;
    for (const tiling::WallStyle& style : styles.all()) names.push_back(style.name);
    return names;
}

Layer* layer_for_walls(Scene& scene, const DistinctTiles& distinct) {
    using namespace tiling;
    Layer* with_walls = lowest_layer_with(scene, [&](const Layer& layer) {
        const WallStyles styles = styles_for(scene, layer);
        return !styles.all().empty() &&
               has_tile(layer, distinct, [&](Tile tile) { return styles.read(tile).is_wall(); });
    });
    if (with_walls != nullptr) return with_walls;
    return lowest_layer_with(
        scene, [&](const Layer& layer) { return wall_choice_for(scene, layer).wall_layer; });
}

Findings place_walls(Scene& scene, Layer& layer, std::span<const TilePos> stroke,
                     std::string_view style) {
    using namespace tiling;
    const WallStyles styles = styles_for(scene, layer);
    std::vector<std::string> names;
    for (const WallStyle& known : styles.all()) names.push_back(known.name);
    const auto named = std::find_if(names.begin(), names.end(), [&](const std::string& name) {
        return style.empty() || equal_ignoring_case(name, style);
    });
    if (named == names.end()) refuse_name("wall style", style, names);

    const TileSelection tiles = within_layer(layer, stroke);
    for (const TilePos tile : tiles) block_tile(scene, tile);
    return rebuild_walls(scene, layer, styles, tiles, static_cast<int>(named - names.begin()));
}

Findings remove_walls(Scene& scene, Layer& layer, std::span<const TilePos> stroke) {
    using namespace tiling;
    const WallStyles styles = styles_for(scene, layer);
    TileSelection tiles = within_layer(layer, stroke);
    std::erase_if(tiles, [&](TilePos tile) { return !styles.read(layer.tiles[tile]).is_wall(); });
    for (const TilePos tile : tiles) {
        layer.tiles[tile] = {};
        for (const CellPos cell :
             intersect(cells_of(scene.projection, tile), scene.cells.bounds())) {
            scene.cells.walk_blocked().set(cell, false);
            scene.cells.fly_blocked().set(cell, false);
        }
    }
    return rebuild_walls(scene, layer, styles, tiles, -1);
}

}  // namespace libmap
