#include <set>

#include "libmap/art/builtin.hpp"
#include "libmap/core/hash.hpp"
#include "libmap/formats/io.hpp"
#include "libmap/tiling/compose/composer.hpp"
#include "tests/unit/tiling/fixtures.hpp"

namespace tiling_test {
namespace {

using tiling::Composer;
using tiling::GroundPoint;
using tiling::Rank;

/// Every id that has only these terrains.
std::vector<WangId> all_ids(const std::vector<Rank>& terrains) {
    const std::size_t n = terrains.size();
    std::vector<WangId> ids;
    ids.reserve(n * n * n * n);
    for (std::size_t i = 0; i < n * n * n * n; ++i) {
        ids.push_back({0, terrains[i % n], 0, terrains[i / n % n], 0, terrains[i / n / n % n], 0,
                       terrains[i / n / n / n]});
    }
    return ids;
}

/// The mean colour distance along an edge between a tile, and the one that has that edge's two
/// terrains straight across it. Neighbours that both match that one match each other.
double edge_error(Composer& composer, const tiling::Footprint& footprint, const WangId& id,
                  int edge) {
    using tiling::side_after;
    WangId straight = id;
    straight[side_after(edge, 3)] = id[side_after(edge, 1)];
    straight[side_after(edge, -3)] = id[side_after(edge, -1)];
    const Image& a = composer.tile(id).pixels;
    const Image& b = composer.tile(straight).pixels;
    double total = 0;
    int count = 0;
    for (const PixelPos pixel : a.bounds()) {
        const GroundPoint p = footprint.point_at(pixel);
        const int inward =
            std::array{p.v, GroundPoint::unit - p.u, GroundPoint::unit - p.v, p.u}[edge / 2];
        if (!p.on_tile() || inward > GroundPoint::unit / 30) continue;
        total += tiling::colour_distance(a[pixel], b[pixel]);
        ++count;
    }
    return total / count;
}

/// The worst `edge_error` among the tiles of these terrains that were drawn, and among the others.
std::pair<double, double> worst_edges(const Scene& scene, const std::vector<Rank>& terrains) {
    const tiling::Palette palette = tiling::make_palettes(scene).front();
    Composer composer(palette);
    const tiling::Footprint footprint(composer.model(), scene.projection);
    std::pair<double, double> worst;
    for (const WangId& id : all_ids(terrains)) {
        double& kind = palette.variants.having(id).empty() ? worst.second : worst.first;
        for (const int edge : tiling::edge_sides)
            kind = std::max(kind, edge_error(composer, footprint, id, edge));
    }
    return worst;
}

Image picture_at(const Scene& scene, TilePos at) {
    const TileArt art = art_of(find_tile(scene.tilesets, tiles_of(scene)[at]));
    Image image(PixelRect::of(art.part.size()));
    for (const PixelPos pixel : image.bounds())
        image[pixel] = art.picture.pixels()[pixel + art.part.corner()];
    return image;
}

std::size_t pixels_of(const Image& image, Rgba colour) {
    return std::count(image.values().begin(), image.values().end(), colour);
}

}  // namespace

TEST_CASE("three or four terrains in one tile look right: each in its corner, and no other") {
    const Scene scene = blank_scene({1, 1}, {corner_tileset("sgwr", {"sg", "sw", "sr"})});
    const tiling::Palette palette = tiling::make_palettes(scene).front();
    Composer composer(palette);
    for (const WangId& id : all_ids({1, 2, 3, 4})) {
        CAPTURE(tiling::key_of(id));
        const Image& image = composer.tile(id).pixels;
        for (const int corner : tiling::corner_sides) {
            const GroundPoint at = GroundPoint::of_corner(corner);
            const PixelPos pixel{at.u == 0 ? 3 : tile_side - 4, at.v == 0 ? 3 : tile_side - 4};
            CHECK(image[pixel] == palette.terrains[id[corner]].colour);
        }
        std::size_t known = pixels_of(image, outline);
        for (const Rank terrain : terrains_in(TerrainKind::corner, id))
            known += pixels_of(image, palette.terrains[terrain].colour);
        // A few pixels may blend where two outlines meet, but none is the go-between or a hole.
        CHECK(known >= image.values().size() - 12);
        if (tiling::corners_with(id, 1) == 0) CHECK(pixels_of(image, colour_of('s')) == 0);
        CHECK(std::all_of(image.values().begin(), image.values().end(),
                          [](Rgba c) { return c.a == 255; }));
    }
}

TEST_CASE("a pair without transitions borrows an outline") {
    Scene scene = painted({"gw"}, {corner_tileset("sgw", {"sg", "sw"})});
    autotile(scene);
    const Image image = picture_at(scene, {0, 0});
    for (const PixelPos pixel : image.bounds()) {
        CHECK(image[pixel] == (pixel.x < 8    ? colour_of('g')
                               : pixel.x == 8 ? outline
                                              : colour_of('w')));
    }
}

TEST_CASE("composed tiles meet their neighbours as well as drawn ones do") {
    const Scene flat = blank_scene({1, 1}, {corner_tileset("sgwr", {"sg", "sw", "sr"})});
    CHECK(worst_edges(flat, {1, 2, 3, 4}).second == 0);

    const Assets assets = builtin_assets();
    const auto [drawn, composed] =
        worst_edges(blank_scene({1, 1}, {*assets.terrain}, assets.projection), {1, 2, 3, 4});
    CHECK(composed <= drawn + 15);
}

TEST_CASE("so do those of the desert" * test::needs_data()) {
    const auto [drawn, composed] =
        worst_edges(load_scene(test::data_path("tiled/desert.tmx")), {1, 2, 3, 4});
    CHECK(composed <= drawn + 15);
}

TEST_CASE("no sand remains between the desert's brick and cobblestone" * test::needs_data()) {
    const tiling::Palette palette =
        tiling::make_palettes(load_scene(test::data_path("tiled/desert.tmx"))).front();
    Composer composer(palette);
    const auto is_sandy = [](Rgba c) { return c.r > 190 && c.r > c.g + 25 && c.r > c.b + 70; };
    std::size_t sandy = 0;
    for (const WangId& id : all_ids({palette.rank_of("Brick"), palette.rank_of("Cobblestone")})) {
        const auto pixels = composer.tile(id).pixels.values();
        sandy += std::count_if(pixels.begin(), pixels.end(), is_sandy);
    }
    CHECK(sandy == 0);
}

TEST_CASE("terrains that have only plain tiles get a border that is no straight cut") {
    Scene scene = painted({"gw"}, {corner_tileset("gw", {})});
    CHECK(autotile(scene).findings.empty());
    const Image image = picture_at(scene, {0, 0});
    std::set<std::ptrdiff_t> widths;
    for (int y = 0; y < tile_side; ++y)
        widths.insert(std::count(image.row(y).begin(), image.row(y).end(), colour_of('w')));
    CHECK(widths.size() > 1);
    CHECK(image[{0, 0}] == colour_of('g'));
    CHECK(image[{15, 15}] == colour_of('w'));
}

TEST_CASE("a corner that was not drawn is made of two sides") {
    Tileset tileset = corner_tileset("sg", {"sg"});
    Scene drawn = painted({"gss", "sss", "gsg", "ggg"}, {tileset});
    std::erase_if(tileset.terrain_sets[0].tiles,
                  [](const auto& tile) { return tile.first == 2 || tile.first >= 12; });
    Scene scene = drawn;
    scene.tilesets[0].tileset = std::make_shared<const Tileset>(tileset);
    autotile(drawn);
    CHECK(autotile(scene).composed_tiles > 0);
    for (const TilePos tile : scene.bounds)
        CHECK(picture_at(scene, tile) == picture_at(drawn, tile));
}

TEST_CASE("overlays are composed with their clear parts") {
    Scene scene = painted({"g.", "..", "w."}, {corner_tileset("gw", {".g", ".w"})});
    CHECK(autotile(scene).findings.empty());
    CHECK(corners_at(scene, {1, 1}) == "g.w.");
    const Image image = picture_at(scene, {1, 1});
    CHECK(pixels_of(image, {}) == 128);
    CHECK(image[{2, 2}] == colour_of('g'));
    CHECK(image[{2, 13}] == colour_of('w'));
}

TEST_CASE("a terrain without a plain tile cannot be composed, which is reported") {
    Tileset tileset = corner_tileset("sgw", {"sg", "sw"});
    tileset.terrain_sets[0].tiles.erase(0);
    Scene scene = painted({"gw"}, {tileset});
    tiles_of(scene)[{0, 0}] = scene.tilesets[0].tile(3);
    tiles_of(scene)[{1, 0}] = scene.tilesets[0].tile(15);
    CHECK(test::count_of(autotile(scene).findings, "missing-transition") == 1);
    CHECK(scene.tilesets.size() == 1);
}

TEST_CASE("composed tiles survive a save, and later ones are added without renumbering") {
    const test::TempDir folder;
    Scene scene =
        painted(Rows(3, std::string(40, 's')), {corner_tileset("sgwr", {"sg", "sw", "sr"})});
    tiles_of(scene)[{0, 0}] = plain_tile(scene, 'g');
    tiles_of(scene)[{1, 0}] = plain_tile(scene, 'w');
    const std::size_t first = autotile(scene).composed_tiles;
    REQUIRE(first > 0);
    std::size_t tilesets = 2;
    SUBCASE("in the same tileset") {}
    SUBCASE("in another, if the ids after it are taken") {
        add_tileset(scene, std::make_shared<const Tileset>(wall_tileset("stone")));
        tilesets = 4;
    }
    save_scene(scene, folder / "map.tmx");
    scene = load_scene(folder / "map.tmx");
    const Scene loaded = scene;
    autotile(scene);
    CHECK(scene == loaded);

    // More than a row of the sheet.
    Random random(3);
    for (const TilePos tile : TileRect{4, 0, 36, 3})
        tiles_of(scene)[tile] = plain_tile(scene, "ssssssggwr"[random.below(10)]);
    CHECK(autotile(scene).composed_tiles > 16);
    save_scene(scene, folder / "map.tmx");
    scene = load_scene(folder / "map.tmx");
    CHECK(scene.tilesets.size() == tilesets);
    CHECK(seams_in(scene) == 0);
    for (const TilePos tile : TileRect{0, 0, 3, 3}) {
        CHECK(tiles_of(scene)[tile] == tiles_of(loaded)[tile]);
        CHECK(picture_at(scene, tile) == picture_at(loaded, tile));
    }
}

TEST_CASE("composed tiles are redrawn on request when the art has changed") {
    Scene scene = painted({"gw"}, {corner_tileset("sgw", {"sg", "sw"})});
    autotile(scene);
    CHECK(autotile(scene, {.redraw = true}).composed_tiles == 0);
    Tileset repainted = *scene.tilesets[0].tileset;
    repainted.sheet = corner_tileset("srw", {"sr", "sw"}).sheet;
    scene.tilesets[0].tileset = std::make_shared<const Tileset>(repainted);
    CHECK(autotile(scene).composed_tiles == 0);
    CHECK(autotile(scene, {.redraw = true}).composed_tiles == 1);
    CHECK(picture_at(scene, {0, 0})[{0, 0}] == colour_of('r'));
}

TEST_CASE("a borrowed rim keeps no tufts of the terrain that it was drawn on") {
    Tileset tileset = corner_tileset("sgw", {"sg", "sw"});
    Image sheet = tileset.sheet.pixels();
    const Image bare = sheet;
    // Single pixels of sand, two pixels inside every outline that runs down a tile.
    for (const PixelPos pixel : sheet.bounds()) {
        const bool inside = bare.value_or(pixel - PixelPos{2, 0}) == outline ||
                            bare.value_or(pixel + PixelPos{2, 0}) == outline;
        const bool plain = pixel.y < tile_side && pixel.x < 3 * tile_side;
        if (inside && !plain && pixel.y % 4 == 1 && bare[pixel] != outline)
            sheet[pixel] = colour_of('s');
    }
    REQUIRE(sheet != bare);
    tileset.sheet = Picture::embed(sheet);
    const tiling::Palette palette = tiling::make_palettes(blank_scene({1, 1}, {tileset})).front();
    Composer composer(palette);
    for (const WangId& id : all_ids({2, 3}))
        CHECK(pixels_of(composer.tile(id).pixels, colour_of('s')) == 0);
}

TEST_CASE("composed tiles are animated where their sources are") {
    const Tileset still = corner_tileset("sgwr", {"sg", "sw", "sr"});
    Tileset moving = still;
    moving.tiles[1].animation = {{1, 200}, {3, 300}};  // The grass blinks in the colour of rock.
    Scene scene = painted({"gw"}, {moving});
    SUBCASE("when they are made") { autotile(scene); }
    SUBCASE("when they are redrawn") {
        scene.tilesets[0].tileset = std::make_shared<const Tileset>(still);
        autotile(scene);
        scene.tilesets[0].tileset = std::make_shared<const Tileset>(moving);
        CHECK(autotile(scene, {.redraw = true}).composed_tiles == 1);
    }
    const TileRef tile = find_tile(scene.tilesets, tiles_of(scene)[{0, 0}]);
    REQUIRE(tile.info() != nullptr);
    std::vector<std::pair<Rgba, int>> shown;
    for (const Frame frame : tile.info()->animation) {
        const TileArt art = still_art_of({tile.tileset, frame.tile});
        shown.emplace_back(art.picture.pixels()[art.part.corner()], frame.milliseconds);
        CHECK(art.picture.pixels()[art.part.corner() + PixelPos{15, 0}] == colour_of('w'));
    }
    CHECK(shown == std::vector{std::pair(colour_of('g'), 200), std::pair(colour_of('r'), 300)});
    CHECK(autotile(scene, {.redraw = true}).composed_tiles == 0);
}

}  // namespace tiling_test
