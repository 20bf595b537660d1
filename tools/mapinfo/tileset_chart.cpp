#include "tools/mapinfo/tileset_chart.hpp"

#include <algorithm>

#include "libmap/core/limits.hpp"
#include "libmap/image/blit.hpp"
#include "libmap/render/render.hpp"
#include "libmap/tiling/compose/composed_tileset.hpp"

namespace mapinfo {
namespace {

using namespace libmap;

constexpr Limit chart_limit{400, "pairs of terrains in a chart"};
constexpr Rgba chart_paper{40, 42, 48, 255};
constexpr Rgba clear_ground{84, 88, 98, 255};
/// By `PairState`.
constexpr std::array<Rgba, 3> coverage_colours{
    {{140, 220, 140, 255}, {255, 190, 70, 255}, {255, 100, 100, 255}}};

/// The upper terrain: at vertices for a corner set, where it needs all 14 shapes; else on tiles.
constexpr std::array<std::string_view, 6> sample_plan{".......",  //
                                                      ".#####.",  //
                                                      ".#.###.",  //
                                                      ".###.#.",  //
                                                      "....#..",  //
                                                      "......."};

WangId sample_id(TerrainKind kind, TilePos tile, const tiling::PairCoverage& pair) {
    const tiling::Lattice lattice({});
    const auto has = [](TilePos at) { return sample_plan[at.y][at.x] == '#'; };
    const auto joins = [&](int side) {
        return has(tile) && has(lattice.neighbour(tile, side & 7));
    };
    WangId id = plain_id(kind, pair.lower);
    for (int side = 0; side < 8; ++side) {
        if (!has_side(kind, side)) continue;
        if (kind == TerrainKind::corner
                ? has(lattice.vertex(tile, side))
                : joins(side) && (side % 2 == 0 || (joins(side - 1) && joins(side + 1))))
            id[side] = pair.upper;
    }
    return id;
}

/// Composed tiles have a dot, and missing ones a cross.
Image draw_sample(Scene scene, const tiling::Palette& palette, const tiling::PairCoverage& pair) {
    const int less = palette.kind == TerrainKind::corner ? 1 : 0;
    scene.bounds = {0, 0, static_cast<int>(sample_plan[0].size()) - less,
                    static_cast<int>(sample_plan.size()) - less};
    std::vector<Tile> composed(pair.missing.size());
    if (pair.coverage != tiling::PairState::impossible)
        composed = tiling::add_composed_tiles(scene, palette, pair.missing);
    TileGrid& tiles = add_tile_layer(scene, "Sample").tiles;
    std::vector<TilePos> marked;
    for (const TilePos tile : scene.bounds) {
        const WangId id = sample_id(palette.kind, tile, pair);
        const auto missing = std::find(pair.missing.begin(), pair.missing.end(), id);
        const tiling::Variant* drawn = palette.variants.pick(id, 0);
        if (missing != pair.missing.end()) {
            tiles[tile] = composed[missing - pair.missing.begin()];
            marked.push_back(tile);
        } else if (drawn != nullptr) {
            tiles[tile] = drawn->tile;
        }
    }
    // Small tiles are enlarged by whole steps, and large ones shrunk.
    constexpr int tile_width = 32;
    const int width = std::max(scene.projection.tile.width, 1);
    const double scale =
        width > 2 * tile_width ? 2.0 * tile_width / width : std::max(tile_width / width, 1);
    Canvas canvas =
        render_scene(scene, {.scale = scale, .keep_overhang = true, .background = clear_ground});
    for (const TilePos tile : marked) {
        const PixelPoint centre = canvas.view.centre_of({tile.x, tile.y});
        if (tiles[tile].empty()) {
            for (const PixelPoint arm : {PixelPoint{6, 6}, PixelPoint{6, -6}})
                draw_line(canvas, centre - arm, centre + arm, coverage_colours[2], 2);
        } else if (std::ssize(pair.missing) < pair.needed) {
            draw_dot(canvas, centre, 3, chart_paper);
            draw_dot(canvas, centre, 2, coverage_colours[1]);
        }
    }
    return std::move(canvas.image);
}

}  // namespace

Image draw_chart(const Scene& empty, std::span<const ChartedPalette> palettes, const Place& place) {
    struct Card {
        Image sample;
        std::string caption;
        tiling::PairState coverage;
    };
    std::int64_t count = 0;
    for (const ChartedPalette& charted : palettes) count += std::ssize(charted.pairs);
    if (count == 0) throw Error(place, "the tileset has no pair of terrains to draw");
    chart_limit.check(count, place);

    std::vector<Card> cards;
    Size largest;
    for (const auto& [palette, pairs] : palettes) {
        for (const tiling::PairCoverage& pair : pairs) {
            cards.push_back(
                {draw_sample(empty, palette, pair),
                 palette.terrains[pair.upper].name + " on " + palette.terrains[pair.lower].name,
                 pair.coverage});
            const PixelRect bounds = cards.back().sample.bounds();
            largest = {std::max(largest.width, bounds.width),
                       std::max(largest.height, bounds.height)};
        }
    }
    constexpr int gap = 10;
    const int line = text_size("A").height + 3;
    const Size step{largest.width + gap, largest.height + 2 * line + gap};
    int columns = 1;
    while (columns * columns < count) ++columns;
    const Size size{columns * step.width + gap,
                    static_cast<int>(ceil_div(count, columns)) * step.height + gap};
    Canvas chart{.view = {.size = size}, .image = Image(PixelRect::of(size), chart_paper)};
    for (int i = 0; i < count; ++i) {
        Card& card = cards[i];
        const PixelPos corner{gap + i % columns * step.width, gap + i / columns * step.height};
        while (text_size(card.caption).width > largest.width) card.caption.pop_back();
        draw_text(chart, corner, card.caption, {255, 255, 255, 255});
        draw_text(chart, corner + PixelPos{0, line}, name_of(card.coverage),
                  coverage_colours.at(static_cast<std::size_t>(card.coverage)));
        paste_image(chart.image, card.sample, corner + PixelPos{0, 2 * line});
    }
    return std::move(chart.image);
}

}  // namespace mapinfo
