#include "libmap/generate/sketch.hpp"

#include "libmap/tiling/autotile.hpp"
#include "tests/unit/generate/maps.hpp"

using namespace libmap;

namespace {

/// A sketch in the usual colours, from rows of text.
MapSketch painted(std::initializer_list<std::string_view> rows) {
    const std::map<char, Rgba> colours{
        {'.', {60, 170, 70, 255}}, {'~', {20, 60, 240, 255}}, {'=', {150, 90, 40, 255}},
        {'#', {0, 0, 0, 255}},     {'S', {255, 0, 0, 255}},   {'P', {255, 0, 255, 255}},
        {'M', {255, 128, 0, 255}}, {'H', {128, 0, 0, 255}},   {' ', {}}};
    MapSketch sketch{
        Image({0, 0, static_cast<int>(rows.begin()->size()), static_cast<int>(rows.size())}),
        "plan.png"};
    for (const PixelPos p : sketch.pixels.bounds())
        sketch.pixels[p] = colours.at(rows.begin()[p.y][p.x]);
    return sketch;
}

SketchLegend legend_of(std::string text) {
    return parse_sketch_legend(Bytes(std::move(text)), "key.txt");
}

}  // namespace

TEST_CASE("a sketch gives terrain, walls, houses and regions where it shows them") {
    const Scene scene =
        map_from_sketch(painted({"############ ", "#S.......PP# ", "#..........# ", "#....H.....# ",
                                 "#..........# ", "#..........# ", "#MM....~~~~# ", "#MM....~~~~# ",
                                 "############ "}),
                        builtin_assets(), {.portals = {{"cave", CellPos{4, 4}}}});
    REQUIRE(scene.regions.size() == 3);
    const auto cells = [&](int i) { return cell_bounds(scene.projection, scene.regions[i].shape); };
    CHECK(cells(0) == CellRect{2, 2, 2, 2});
    CHECK(cells(1) == CellRect{18, 2, 4, 2});
    CHECK(cells(2) == CellRect{2, 12, 4, 4});
    CHECK(scene.regions[1].target.map == "cave");
    CHECK(test::terrain_at(scene, {8, 6}) == "water");
    CHECK(test::terrain_at(scene, {1, 1}) == "grass");
    CHECK(scene.layers[0].tiles[{12, 0}].empty());
    CHECK_FALSE(scene.layers[1].tiles[{0, 4}].empty());
    CHECK(scene.cells[{10, 6}].roof != 0);
    CHECK_FALSE(scene.cells.walkable({24, 0}));
}

TEST_CASE("a stream of one pixel outlasts auto-tiling, and its bridge stays open") {
    Scene scene = map_from_sketch(painted({"....~....", "....~....", "....~....",
                                           "=========", "....~....", "....~....", "....~...."}),
                                  builtin_assets());
    CHECK(autotile(scene).findings.empty());
    for (const int y : {0, 1, 2, 5, 6}) CHECK(test::terrain_at(scene, {4, y}, 1) == "water");
    CHECK_FALSE(scene.cells.walkable({9, 2}));
    for (int x = 0; x < 18; ++x) CHECK(scene.cells.walkable({x, 6}));
}

TEST_CASE("a legend names the colours; soft edges pass, and a patch of another colour does not") {
    MapSketch sketch{Image({0, 0, 16, 8}, {200, 0, 0, 255}), "plan.png", Size{8, 4}};
    for (const PixelPos p : PixelRect{8, 0, 8, 8}) sketch.pixels[p] = {0, 0, 200, 255};
    for (const PixelPos p : PixelRect{7, 0, 1, 8}) sketch.pixels[p] = {110, 0, 90, 255};
    sketch.legend = legend_of(
        "\xEF\xBB\xBF# The beach\r\n\r\n#C80000 = Sand ; hot\r\n\"#0000c8\" = \"paving\" # quay");
    const Scene scene = map_from_sketch(sketch, builtin_assets());
    CHECK(scene.bounds == TileRect{0, 0, 8, 4});
    CHECK(test::terrain_at(scene, {3, 0}) == "sand");
    CHECK(test::terrain_at(scene, {4, 0}) == "stone");

    const auto refusal = [&](std::string legend) {
        return test::error_of([&] {
            sketch.legend = legend_of(std::move(legend));
            map_from_sketch(sketch, builtin_assets());
        });
    };
    CHECK(refusal("c80000 sand") == "plan.png: the colour #0000c8 at (9,1) is not in the legend");
    CHECK(refusal("c80000 sand\n0000c8 moss").starts_with("key.txt:2: \"moss\" means nothing"));
    CHECK(refusal("c80000 sand\nblue = water").starts_with("key.txt:2: expected a line like"));
    CHECK(refusal("c80000 sand\nC80000 dirt") == "key.txt:2: this colour already has a meaning");
    CHECK(refusal("") == "key.txt: the legend names no colour");
    CHECK(refusal("c80000 wall\n0000c8 sea") == "there is no open tile for the player to start on");
}
