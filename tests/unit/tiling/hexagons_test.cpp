#include "tests/unit/tiling/fixtures.hpp"

namespace tiling_test {
namespace {

Projection hexagons(bool stagger_x = false, bool stagger_even = false) {
    return {Orientation::hexagonal, {tile_side, tile_side}, 1, stagger_x, stagger_even, 6};
}

}  // namespace

TEST_CASE("hexagons get the tiles that staggered diamonds would") {
    for (const int way : {0, 1, 2, 3}) {
        for (const Tileset& tileset :
             {corner_tileset("gr", {"gr"}), edge_tileset("roads", 'g', 'r')}) {
            Scene scene = painted({"gggggg", "ggrggg", "ggrrgg", "gggrgg", "gggggg"}, {tileset});
            scene.projection = hexagons(way >= 2, way % 2 == 1);
            Scene diamonds = scene;
            diamonds.projection.orientation = Orientation::staggered;
            CHECK(autotile(scene).changed_tiles > 0);
            autotile(diamonds);
            CHECK(seams_in(diamonds) == 0);
            CHECK(differences(scene, diamonds).empty());
            CHECK(autotile(scene).changed_tiles == 0);
        }
    }
}

TEST_CASE("a hexagon's transition that was turned by hand stays; a plain tile is still terrain") {
    for (const std::uint32_t turn : {Tile::flip_diagonal, Tile::rotate_120}) {
        Scene scene = painted(Rows(5, "sss"), {corner_tileset("sg", {"sg"})});
        scene.projection = hexagons();
        tiles_of(scene)[{1, 2}] = {scene.tilesets[0].tile(4).bits | turn};
        CHECK(autotile(scene).changed_tiles == 0);
        tiles_of(scene)[{1, 2}] = {plain_tile(scene, 'g').bits | turn};
        CHECK(autotile(scene).changed_tiles == 8);
    }
}

}  // namespace tiling_test
