#include "libmap/tiling/brush.hpp"

#include "libmap/core/hash.hpp"
#include "libmap/tiling/walls.hpp"
#include "tests/unit/tiling/fixtures.hpp"

namespace tiling_test {

TEST_CASE("a small lake gets all four corners, whatever the painting order") {
    std::array<TilePos, 4> order{{{2, 2}, {3, 2}, {2, 3}, {3, 3}}};
    do {
        Scene scene = painted(Rows(6, "gggggg"), {corner_tileset("wg", {"wg"})});
        for (const TilePos tile : order) paint_terrain(scene, scene.layers[0], {&tile, 1}, "W");
        CHECK(vertex_rows(scene) ==
              Rows{"ggggggg", "ggggggg", "ggwwwgg", "ggwwwgg", "ggwwwgg", "ggggggg", "ggggggg"});
    } while (std::next_permutation(order.begin(), order.end()));
}

TEST_CASE("stroke by stroke the brush wins, stays near, and leaves nothing for autotile") {
    const std::vector<std::pair<Tileset, std::string>> kinds{
        {corner_tileset("sgw", {"sg", "sw"}), "sgw"},
        {blob_tileset(), "by"},
        {edge_tileset("roads", 'g', 'r'), "gr"}};
    for (const Projection& grid : all_grids()) {
        for (const auto& [tileset, terrains] : kinds) {
            Scene scene = painted(Rows(8, std::string(8, terrains[0])), {tileset});
            scene.projection = grid;
            Random random(1);
            for (int stroke = 0; stroke < 25; ++stroke) {
                const TilePos at{random.below(8), random.below(8)};
                const char terrain = terrains[random.below(static_cast<int>(terrains.size()))];
                const Scene before = scene;
                CHECK(paint_terrain(scene, scene.layers[0], {&at, 1}, {&terrain, 1}).empty());
                for (const TilePos changed : differences(before, scene)) {
                    CHECK(TileRect{at.x, at.y, 1, 1}.grown(brush_reach).contains(changed));
                }
                if (terrains.size() == 3) CHECK(corners_at(scene, at) == std::string(4, terrain));
            }
            CHECK(seams_in(scene) == 0);
            CHECK(autotile(scene).changed_tiles == 0);
            CHECK(scene.tilesets.size() <= 2);
        }
    }
}

TEST_CASE("an unknown terrain or style is refused") {
    Scene scene = painted({"s"}, {corner_tileset("sg", {"sg"}), wall_tileset("stone")});
    const TilePos at{};
    CHECK(terrain_names(scene) == Rows{"s", "g"});
    CHECK(wall_style_names(scene) == Rows{"stone"});
    CHECK(test::error_of([&] { paint_terrain(scene, scene.layers[0], {&at, 1}, "lava"); }) ==
          "there is no terrain \"lava\"; the map has s, g");
    CHECK(test::error_of([&] { place_walls(scene, scene.layers[0], {&at, 1}, "stoen"); }) ==
          "there is no wall style \"stoen\"; did you mean \"stone\"?");
    CHECK(scene.cells.empty());
}

TEST_CASE("the brushes find their layers") {
    Scene scene = painted({"s"}, {corner_tileset("sg", {"sg"}), wall_tileset("stone")});
    CHECK(layer_for_walls(scene) == nullptr);
    add_tile_layer(scene, "Walls");
    CHECK(layer_for_terrain(scene, "g") == &scene.layers[0]);
    CHECK(layer_for_walls(scene) == &scene.layers[1]);
}

TEST_CASE("walls are placed and removed with their neighbours and their cells") {
    Scene scene = painted({"...", "..."}, {wall_tileset("stone")});
    const std::vector<TilePos> row{{0, 0}, {1, 0}, {2, 0}, {3, 0}};
    const TilePos below{1, 1};
    place_walls(scene, scene.layers[0], row, "");
    place_walls(scene, scene.layers[0], {&below, 1}, "Stone");
    CHECK(piece_rows(scene) == Rows{"2E8", ".1."});
    CHECK(scene.cells.walkable_count() == 2);

    remove_walls(scene, scene.layers[0], {&row[1], 1});
    CHECK(piece_rows(scene) == Rows{"0.0", ".0."});
    CHECK(scene.cells.walkable_count() == 3);
    CHECK(join_walls(scene).changed_tiles == 0);
}

TEST_CASE("an edge set of any name is a wall style once there is a layer for walls") {
    Scene scene = painted({"."}, {edge_tileset("Brick", '.', 'r')});
    CHECK(wall_style_names(scene).empty());
    add_tile_layer(scene, "Walls");
    CHECK(wall_style_names(scene) == Rows{"Brick"});
}

}  // namespace tiling_test
