#include "libmap/render/renderer.hpp"
#include "tests/unit/render/scenes.hpp"

using namespace libmap;
using test::blue;
using test::full_size;
using test::green;
using test::red;

namespace {

constexpr Projection square_grid{Orientation::orthogonal, {8, 8}};

/// Two layers of random tiles that are larger than the grid and partly transparent.
Scene random_scene(Projection projection, TileRect bounds) {
    Scene scene = test::tiled_scene(projection, bounds, test::noise({60, 19}, 1), {20, 19});
    Random random(2);
    for (const char* name : {"low", "high"}) {
        for (Tile& tile : test::add_filled_layer(scene, name, {}).tiles.values()) {
            tile = {static_cast<std::uint32_t>(random.below(4))};
        }
    }
    return scene;
}

/// Draws each tile of `random_scene` whole, from the back of the screen to its front.
Image painted_plainly(const Scene& scene, PixelRect area) {
    std::vector<TilePos> order;
    for (const TilePos tile : scene.bounds) order.push_back(tile);
    const auto box = [&](TilePos tile) { return tile_box(scene.projection, tile); };
    // An oblique map is drawn row by row, however its rows slope.
    if (scene.projection.orientation != Orientation::oblique) {
        std::sort(order.begin(), order.end(),
                  [&](TilePos a, TilePos b) { return box(a).corner() < box(b).corner(); });
    }
    const Image& sheet = scene.tilesets[0].tileset->sheet.pixels();
    Image image(PixelRect::of(area.size()));
    for (const Layer& layer : scene.layers) {
        for (const TilePos tile : order) {
            if (layer.tiles[tile].empty()) continue;
            const PixelRect whole{box(tile).x - area.x, box(tile).bottom() - 19 - area.y, 20, 19};
            const PixelRect part = intersect(whole, image.bounds());
            if (part.empty()) continue;
            const PixelPos in_sheet{20 * static_cast<int>(layer.tiles[tile].id() - 1), 0};
            portable_kernels().blend(rows_of(image).from(part.corner()),
                                     rows_of(sheet).from(in_sheet + part.corner() - whole.corner()),
                                     part.size(), 255);
        }
    }
    portable_kernels().unpremultiply(image.values().data(), image.values().size());
    return image;
}

}  // namespace

TEST_CASE("every projection is drawn as a plain painter would, also left of and above the origin") {
    for (const Projection& projection : test::all_projections()) {
        const Scene scene = random_scene(projection, {-3, -5, 7, 8});
        const Canvas canvas = render_scene(scene, {.scale = 1, .threads = 3});
        CHECK(canvas.view.area == pixel_bounds(projection, scene.bounds));
        CHECK(canvas.image == painted_plainly(scene, canvas.view.area));
    }
}

TEST_CASE("a picture is the same whether it is drawn whole or in parts") {
    for (const Projection& projection : test::all_projections()) {
        Scene scene = random_scene(projection, {0, 0, 6, 5});
        scene.cells = Cells(cell_bounds(scene));
        scene.cells.set({2, 1}, {.walk_blocked = true, .height = 4});
        scene.regions.push_back({.name = "gate", .shape = shape_of(projection, {1, 1, 2, 3})});
        for (const int size : {13, 90}) {
            Renderer renderer(scene,
                              {.size = size, .overlays = {true, true, true, true, true, true}});
            const Image whole = renderer.draw_whole().image;
            Image joined(whole.bounds());
            // Each column goes in steps of 7 parts, so the painter moves both down and up in it.
            for (const PixelPos at : PixelRect{0, 0, 18, 3}) {
                const PixelRect part =
                    intersect({at.y * 37, at.x * 7 % 18 * 5, 37, 5}, whole.bounds());
                if (part.empty()) continue;
                Canvas canvas;
                move_canvas(canvas, part);
                renderer.draw(canvas, 0);
                kernels().copy(rows_of(joined).from(part.corner()), rows_of(canvas.image),
                               part.size());
            }
            CHECK(joined == whole);
        }
    }
}

TEST_CASE("swatches that had to be dropped for lack of room are made again") {
    const Scene scene = random_scene(square_grid, {0, 0, 9, 9});
    const DrawList list = make_draw_list(scene, {}, true);
    const View view{square_grid, cell_bounds(scene), {0, 0, 72, 72}, {50, 50}};
    const auto painted = [&](std::size_t budget) {
        Image image({0, 0, 50, 50});
        Painter(list, view, {}, budget).paint(image.bounds(), rows_of(image));
        return image;
    };
    CHECK(painted(600) == painted(1 << 20));
}

TEST_CASE("the render order decides which of two overlapping tiles is on top") {
    Image sheet = test::plain({64, 16}, red);
    for (const PixelPos at : sheet.bounds()) sheet[at].g = static_cast<std::uint8_t>(at.x / 16);
    Scene scene = test::tiled_scene(square_grid, {0, 0, 2, 2}, sheet, {16, 16});
    TileGrid& tiles = test::add_filled_layer(scene, "all", {}).tiles;
    for (std::uint32_t i = 0; i < 4; ++i) tiles.values()[i] = {i + 1};
    using enum RenderOrder;
    for (const auto& [order, last] :
         {std::pair{right_down, 3}, {right_up, 1}, {left_down, 2}, {left_up, 0}}) {
        scene.render_order = order;
        CHECK(full_size(scene)[{12, 4}].g == last);
    }
}

TEST_CASE("the diagonal flip goes before the other two") {
    Image sheet = test::plain({8, 8}, blue);
    sheet[{2, 0}] = red;
    Scene scene = test::tiled_scene(square_grid, {0, 0, 1, 1}, sheet, {8, 8});
    for (std::uint32_t flips = 0; flips < 8; ++flips) {
        scene.layers.clear();
        test::add_filled_layer(scene, "one", {flips << 29 | 1});
        PixelPos mark = (flips & 1) != 0 ? PixelPos{0, 2} : PixelPos{2, 0};
        if ((flips & 2) != 0) mark.y = 7 - mark.y;
        if ((flips & 4) != 0) mark.x = 7 - mark.x;
        CHECK(full_size(scene)[mark] == red);
    }
}

TEST_CASE("a tileset may have its tiles fitted to the grid") {
    Scene scene =
        test::tiled_scene(square_grid, {0, 0, 1, 1}, test::plain({32, 16}, red), {32, 16});
    test::add_filled_layer(scene, "one", {1});
    const auto tileset = std::make_shared<Tileset>(*scene.tilesets[0].tileset);
    scene.tilesets[0].tileset = tileset;
    tileset->scale_to_grid = true;
    CHECK(test::is_all(full_size(scene, {.keep_overhang = true}), red));
    tileset->keep_aspect = true;
    CHECK(test::count_pixels(full_size(scene), red) == 8 * 4);
    CHECK(full_size(scene)[{0, 2}] == red);
}

TEST_CASE("shrinking leaves no grid lines and no dark fringes") {
    // Transparent black around a white square, in a sheet whose other tile is opaque.
    Image sheet = test::plain({64, 32}, green);
    for (const PixelPos at : PixelRect{32, 0, 32, 32}) sheet[at] = {};
    for (const PixelPos at : PixelRect{41, 9, 13, 13}) sheet[at] = {255, 255, 255, 255};
    Scene scene = test::tiled_scene({}, {0, 0, 23, 17}, sheet, {32, 32});
    test::add_filled_layer(scene, "ground", {1});
    test::add_filled_layer(scene, "squares", {2});
    for (const int size : {7, 50, 92, 201}) {
        CHECK(test::is_all(render_scene(scene, {.size = size, .hide_layers = {"squares"}}).image,
                           green));
        const Image squares = render_scene(scene, {.size = size, .hide_layers = {"ground"}}).image;
        CHECK(std::all_of(squares.values().begin(), squares.values().end(),
                          [](Rgba pixel) { return pixel.a == 0 || pixel.r == 255; }));
    }
}

TEST_CASE("tiles that hang over the map's edge are cropped or kept") {
    Scene scene =
        test::tiled_scene(square_grid, {0, 0, 2, 2}, test::plain({12, 20}, red), {12, 20});
    test::add_filled_layer(scene, "tall", {1});
    CHECK(render_scene(scene).view.area == PixelRect{0, 0, 16, 16});
    const Canvas kept = render_scene(scene, {.scale = 1, .keep_overhang = true});
    CHECK(kept.view.area == PixelRect{0, -12, 20, 28});
    CHECK(test::is_all(kept.image, red));
}

TEST_CASE("a group hands down its hiding, offset and opacity") {
    Scene scene = test::tiled_scene(square_grid, {0, 0, 1, 1}, test::plain({8, 8}, red), {8, 8});
    test::add_filled_layer(scene, "inner", {1}).offset = {1, 0};
    scene.layers = {{.kind = LayerKind::group,
                     .name = "Outer",
                     .opacity = 0.5,
                     .offset = {2, 0},
                     .children = scene.layers}};
    const Rgba faded{255, 0, 0, 127};
    CHECK(test::count_pixels(full_size(scene), faded) == 5 * 8);
    CHECK(test::is_all(full_size(scene, {.hide_layers = {"outer"}}), {}));
    CHECK(test::is_all(full_size(scene, {.show_layers = {"other"}}), {}));
    scene.layers[0].visible = false;
    CHECK(test::is_all(full_size(scene), {}));
    CHECK(full_size(scene, {.show_layers = {"inner"}})[{7, 7}] == faded);
}

TEST_CASE("an object of any size or place costs no memory") {
    Scene scene = test::tiled_scene(square_grid, {0, 0, 2, 2}, test::plain({8, 8}, red), {8, 8});
    scene.layers.push_back({.kind = LayerKind::objects});
    for (const double size : {1e7, 1e-12, 1e300}) {
        const Shape shape{ShapeKind::rectangle, {-size / 2, size / 2}, size, size};
        scene.layers[0].objects.push_back({.shape = shape, .tile = {1}});
    }
    CHECK(test::is_all(full_size(scene), red));
}

TEST_CASE("the size is that of the longer side, and a crop is cut to the map") {
    const Scene scene = random_scene(square_grid, {0, 0, 10, 4});
    CHECK(render_scene(scene, {.size = 101}).view.size == Size{101, 40});
    CHECK(render_scene(scene, {.size = 1}).view.size == Size{1, 1});
    const Canvas crop = render_scene(scene, {.scale = 1, .crop = CellRect{8, 1, INT32_MAX, 2}});
    CHECK(crop.image == painted_plainly(scene, {64, 8, 16, 16}));
    const auto error = [&](const RenderOptions& options) {
        return test::error_of([&] { render_scene(scene, options); });
    };
    CHECK(test::mentions(error({.crop = CellRect{10, 0, 1, 1}}), "none of the map's cells"));
    CHECK(test::mentions(error({.scale = 1000}), "pixels"));
    CHECK(test::mentions(error({.overlays = {.walk = true}}), "collision"));
}

TEST_CASE("a map with no art is drawn from its cells, with slopes in light and shade") {
    const Scene scene = test::sketch({".#~...",  //
                                      "004400"});
    const Canvas canvas = render_scene(scene, {.size = 60});
    const auto colour = [&](int x, int y) { return canvas.image[{x * 10 + 5, y * 10 + 5}]; };
    CHECK(colour(1, 0).g < colour(0, 0).g / 2);
    CHECK(colour(2, 0).b > colour(2, 0).g);
    CHECK(colour(1, 1).g > colour(0, 1).g);
    CHECK(colour(4, 1).g < colour(5, 1).g);
}
