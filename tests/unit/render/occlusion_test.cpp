#include "libmap/scene/occlusion.hpp"

#include "tests/unit/render/scenes.hpp"

using namespace libmap;

namespace {

using Order = std::vector<std::size_t>;

constexpr BaseV wide_base{{20, 60}, {100, 100}, {140, 80}};

Upright actor_at(PixelPos foot) { return {{foot.x - 10, foot.y - 40, 20, 40}, foot, std::nullopt}; }

/// A green house with a blue roof on the cells (4,4) to (7,7) of an isometric map. Its picture is
/// a filled rectangle, so that it overlaps whoever stands near.
Scene scene_with_house() {
    Scene scene = test::tiled_scene({Orientation::isometric, {80, 40}, 2}, {0, 0, 6, 6},
                                    test::plain({80, 90}, {9, 9, 9, 255}), {80, 90});
    scene.cells = Cells(cell_bounds(scene));
    BuildingArt house{.body = Picture::embed(test::plain({240, 260}, test::green)),
                      .roof = Picture::embed(test::plain({240, 260}, test::blue)),
                      .anchor = {120, 190},
                      .main = {120, 200},
                      .left = {40, 160},
                      .right = {200, 160},
                      .sort = {120, 200}};
    for (const CellPos cell : CellRect{-3, -3, 4, 4}) house.covered.push_back(cell);
    add_building(scene, std::make_shared<BuildingArt>(house), {7, 7});
    return scene;
}

Image house_with_actor(const Scene& scene, CellPos cell, Roofs roofs = Roofs::automatic) {
    return test::full_size(
        scene, {.figures = {{cell_centre(scene.projection, cell), test::red}}, .roofs = roofs});
}

}  // namespace

TEST_CASE("on each side of the main point, that side's line decides who is hidden") {
    CHECK(hides(wide_base, {60, 79}));
    CHECK_FALSE(hides(wide_base, {60, 81}));
    CHECK(hides(wide_base, {120, 89}));
    CHECK_FALSE(hides(wide_base, {120, 91}));
    CHECK(hides(wide_base, {100, 99}));
    CHECK_FALSE(hides(wide_base, {100, 101}));
    // The lines go on past the side points.
    CHECK(hides(wide_base, {160, 69}));
    CHECK_FALSE(hides(wide_base, {160, 71}));
    CHECK(hides({wide_base.right, wide_base.main, wide_base.left}, {60, 79}));
}

TEST_CASE("an actor on a line is in front") {
    for (const PixelPos foot : {PixelPos{60, 80}, {120, 90}, wide_base.main, wide_base.left}) {
        CHECK_FALSE(hides(wide_base, foot));
    }
}

TEST_CASE("an upright line hides nobody on its side") {
    const BaseV base{{100, 20}, {100, 100}, {140, 80}};
    CHECK_FALSE(hides(base, {99, 0}));
    CHECK_FALSE(hides(base, {100, 50}));
    CHECK(hides(base, {101, 50}));
    CHECK_FALSE(hides({{60, 80}, {100, 100}, {100, 20}}, {101, 0}));
}

TEST_CASE("a base of one point is a level line, and far points do not overflow") {
    const BaseV trunk{{5, 5}, {5, 5}, {5, 5}};
    CHECK(hides(trunk, {-9, 4}));
    CHECK_FALSE(hides(trunk, {9, 5}));
    CHECK(hides({{-900'000, -450'000}, {0, 0}, {900'000, -450'000}}, {800'000, -400'001}));
}

TEST_CASE("buildings go by their sort points, and actors by the V") {
    const Upright house{{20, 0, 120, 100}, wide_base.main, wide_base};
    const Upright behind{{0, 0, 120, 90}, {60, 90}, BaseV{{0, 60}, {60, 90}, {120, 60}}};
    CHECK(depth_order(std::vector{house, behind}) == Order{1, 0});
    CHECK(depth_order(std::vector{actor_at({30, 70}), house, actor_at({100, 90})}) ==
          Order{2, 1, 0});
    // The second actor is clear of the house, but in front of one who is before it.
    CHECK(depth_order(std::vector{actor_at({15, 70}), actor_at({5, 75}), house}) == Order{2, 0, 1});
    const Upright sorted_early{house.box, {100, 10}, wide_base};
    CHECK(depth_order(std::vector{sorted_early, actor_at({100, 90})}) == Order{1, 0});
}

TEST_CASE("a roof fades out on entering and back in on leaving") {
    RoofFader fader(1);
    fader.advance(7, 0.25);
    CHECK(fader.opacity(7) == 0.75);
    CHECK(fader.opacity(8) == 1);
    fader.advance(7, 5);
    CHECK(fader.opacity(7) == 0);
    fader.advance(8, 0.5);
    CHECK(fader.faded() == std::map<int, double>{{7, 0.5}, {8, 0.5}});
    fader.advance(0, 0.5);
    CHECK(fader.faded().empty());
}

TEST_CASE("a figure is drawn before a house or behind it") {
    const Scene scene = scene_with_house();
    for (const CellPos cell : {CellPos{4, 8}, {8, 4}, {8, 8}}) {
        CHECK(test::count_pixels(house_with_actor(scene, cell), test::red) > 100);
    }
    for (const CellPos cell : {CellPos{3, 6}, {6, 3}, {3, 3}}) {
        CHECK(test::count_pixels(house_with_actor(scene, cell), test::red) == 0);
    }
}

TEST_CASE("the roof over a figure is lifted, and the figure is seen within") {
    const Scene scene = scene_with_house();
    const auto roofed = [&](CellPos cell, Roofs roofs) {
        return test::count_pixels(house_with_actor(scene, cell, roofs), test::blue) > 0;
    };
    CHECK(roof_over(scene, {5, 5}) == scene.buildings[0].id);
    CHECK(roof_over(scene, {-1, 5}) == 0);
    CHECK_FALSE(roofed({5, 5}, Roofs::automatic));
    CHECK(roofed({8, 8}, Roofs::automatic));
    CHECK(roofed({5, 5}, Roofs::on));
    CHECK_FALSE(roofed({8, 8}, Roofs::off));
    CHECK(test::count_pixels(house_with_actor(scene, {5, 5}), test::red) > 100);
    CHECK(test::count_pixels(house_with_actor(scene, {5, 5}, Roofs::on), test::red) == 0);
    const Image half = test::full_size(scene, {.roof_opacity = {{scene.buildings[0].id, 0.5}}});
    CHECK(test::count_pixels(half, {0, 128, 127, 255}) > 0);
}

TEST_CASE("standing tiles hide who is behind them, and flat ones do not") {
    Scene scene = scene_with_house();
    scene.buildings.clear();
    Layer& walls = test::add_filled_layer(scene, "walls", {});
    walls.tiles[{3, 3}] = {1};
    CHECK(test::count_pixels(house_with_actor(scene, {5, 5}), test::red) > 100);
    set_property(walls.properties, {std::string(standing_property), "true", "bool"});
    CHECK(test::count_pixels(house_with_actor(scene, {5, 5}), test::red) == 0);
    CHECK(test::count_pixels(house_with_actor(scene, {8, 8}), test::red) > 100);
}
