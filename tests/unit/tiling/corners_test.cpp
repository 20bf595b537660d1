#include <algorithm>
#include <map>

#include "tests/unit/tiling/fixtures.hpp"

namespace tiling_test {
namespace {

/// Sand meets each of the others; they have no transitions among themselves.
Tileset sand_and_three() { return corner_tileset("sgwr", {"sg", "sw", "sr"}); }

}  // namespace

TEST_CASE("a painted patch keeps its size and grows a rim") {
    Scene scene = painted({"sssss", "ssgss", "sssss"}, {sand_and_three()});
    const TilingResult result = autotile(scene);
    CHECK(vertex_rows(scene) == Rows{"ssssss", "ssggss", "ssggss", "ssssss"});
    CHECK(result.changed_tiles == 8);
    CHECK(result.findings.empty());
}

TEST_CASE("the vertex rule gives the classic editor's table, but for the four that leave a seam") {
    const auto table = split(
        "TB11 TA22 TA21 TA21 TA20 TA21 TA21 TA21 TA10 TB02 TB02 TB02 TA10 TB02 TB02 TB02 "
        "TA00 TA11 TA11 TB02 TA10 TB02 TB02 TB02 TA10 TB02 TB02 TB02 TA10 TB02 TB02 TB02 "
        "TA01 TA11 TA11 TA11 TA11 TA11 TA11 TA11 TB22 TA11 TA11 TA11 TB22 TA11 TA11 TA11",
        ' ');
    // In a sheet of 3×3 tiles, the inner terrain has the four vertices around the middle one.
    const auto corners_of_entry = [](std::string_view entry) {
        std::string corners;
        for (int i = 0; i < 4; ++i) {
            const int x = entry[2] - '0' + i % 2;
            const int y = entry[3] - '0' + i / 2;
            const bool inner = x >= 1 && x <= 2 && y >= 1 && y <= 2;
            corners += inner == (entry[1] == 'A') ? 'g' : 's';
        }
        return corners;
    };
    const std::map<int, std::string> exceptions{
        {17, "gssg"}, {18, "gsgg"}, {33, "ggsg"}, {36, "sggg"}};
    constexpr std::array<TilePos, 8> neighbours{
        {{0, 0}, {0, 1}, {0, 2}, {1, 2}, {2, 2}, {2, 1}, {2, 0}, {1, 0}}};
    const Tileset tileset = corner_tileset("sg", {"sg"});
    for (int mask = 0; mask < 48; ++mask) {
        CAPTURE(mask);
        Rows rows(3, "sss");
        for (int bit = 0; bit < 8; ++bit)
            rows[neighbours[bit].y][neighbours[bit].x] = (mask >> bit & 1) != 0 ? 'g' : 's';
        Scene scene = painted(rows, {tileset});
        autotile(scene);
        const bool exception = exceptions.contains(mask);
        CHECK(corners_at(scene, {1, 1}) ==
              (exception ? exceptions.at(mask) : corners_of_entry(table[mask])));
        if (exception) CHECK(table[mask] == "TA11");
    }
}

TEST_CASE("terrain that touches the map's edge runs off it, without a rim") {
    Scene scene = painted({"ggss", "ggss"}, {sand_and_three()});
    autotile(scene);
    CHECK(vertex_rows(scene) == Rows{"gggss", "gggss", "gggss"});
}

TEST_CASE("decoration and empty tiles are left alone") {
    Scene scene = painted({"s?s", ".gs", "sss"}, {sand_and_three()});
    const Scene before = scene;
    autotile(scene);
    CHECK(tiles_of(scene)[{1, 0}] == tiles_of(before)[{1, 0}]);
    CHECK(tiles_of(scene)[{0, 1}].empty());
    CHECK(differences(before, scene).size() == 6);
}

TEST_CASE("an overlay grows its rim on empty tiles") {
    Scene scene = painted({"....", ".g..", "...."}, {corner_tileset("g", {".g"})});
    CHECK(autotile(scene).changed_tiles == 8);
    CHECK(corners_at(scene, {2, 1}) == "g.g.");
    CHECK(tiles_of(scene)[{3, 1}].empty());
}

TEST_CASE("a lower terrain loses its outer ring, and a patch that vanishes is warned of") {
    const Rows rows{"ggggggg", "gsggsss", "ggggsss", "ggggsss"};
    Scene scene = painted(rows, {sand_and_three()});
    const Findings findings = autotile(scene).findings;
    CHECK(vertex_rows(scene) == Rows{"gggggggg", "gggggggg", "gggggsss", "gggggsss", "gggggsss"});
    REQUIRE(findings.size() == 1);
    CHECK(findings[0].rule == "patch-vanishes");
    CHECK(findings[0].cell == CellPos{1, 1});

    SUBCASE("unless its priority is raised") {
        scene = painted(rows, {sand_and_three()});
        CHECK(autotile(scene, {.priority = {"G", "s"}}).findings.empty());
        CHECK(corners_at(scene, {1, 1}) == "ssss");
    }
}

TEST_CASE("a name that the map lacks is reported") {
    Scene scene = painted({"sg"}, {sand_and_three()});
    const TilingResult result =
        autotile(scene, {.layers = {"mian"}, .terrain_set = "x", .priority = {"lava"}});
    CHECK(test::count_of(result.findings, "unknown-name") == 3);
    CHECK(result.changed_tiles == 0);
}

TEST_CASE("a missing transition is named, with its place") {
    Scene scene = painted({"ggw"}, {sand_and_three()});
    scene.projection.cells_per_tile = 2;
    const Scene before = scene;
    const Findings findings = autotile(scene, {.missing = MissingTransition::error}).findings;
    REQUIRE(findings.size() == 1);
    CHECK(findings[0].rule == "missing-transition");
    CHECK(findings[0].cell == CellPos{2, 0});
    CHECK(findings[0].message ==
          "no tile for (2,0) in layer \"main\" has g (top left), w (top right), w (bottom right), "
          "g (bottom left)");
    CHECK(scene == before);
}

TEST_CASE("no terrain appears that the artist did not paint, unless bridging was asked for") {
    Scene composed = painted({"ggggww"}, {sand_and_three()});
    Scene bridged = composed;
    CHECK(autotile(composed).composed_tiles == 1);
    CHECK(vertex_rows(composed)[0] == "ggggwww");
    CHECK(autotile(bridged, {.missing = MissingTransition::bridge}).composed_tiles == 0);
    CHECK(vertex_rows(bridged)[0] == "gggswww");
}

TEST_CASE("a bridge takes the shortest chain of terrains") {
    Scene scene = painted({"wwwwwrr"}, {corner_tileset("wsgxr", {"ws", "sg", "gr", "gx", "xr"})});
    CHECK(autotile(scene, {.missing = MissingTransition::bridge}).findings.empty());
    CHECK(vertex_rows(scene)[0] == "wwwsgrrr");
}

TEST_CASE("variants are picked by probability, and by the seed") {
    Tileset tileset = corner_tileset("sg", {"sg"});
    // Tile 4 has grass along its top. The two before it become its variants.
    auto& ids = tileset.terrain_sets[0].tiles;
    ids[2] = ids[3] = ids[4];
    tileset.tiles[2].probability = 0;
    tileset.tiles[3].probability = 0.25;
    const Scene rough = painted({std::string(2000, 'g'), std::string(2000, 's')}, {tileset});
    Scene scene = rough;
    autotile(scene);
    const auto count = [&](int index) {
        const auto row = tiles_of(scene).row(1);
        return std::count(row.begin(), row.end(), scene.tilesets[0].tile(index));
    };
    CHECK(count(2) == 0);
    CHECK(count(3) == doctest::Approx(400).epsilon(0.15));
    CHECK(count(3) + count(4) == 2000);

    Scene other = rough;
    autotile(other, {.seed = 1});
    CHECK(other != scene);
    CHECK(autotile(scene, {.seed = 1}).changed_tiles == 0);
}

TEST_CASE("tiles are flipped and rotated where the tileset allows it") {
    Tileset tileset = corner_tileset("sg", {"sg"});
    // What is left: the plain tiles, grass in the top left corner, and grass along the top.
    std::erase_if(tileset.terrain_sets[0].tiles,
                  [](const auto& tile) { return tile.first == 3 || tile.first > 4; });
    const auto missing_with = [&](AllowedTurns turns) {
        tileset.turns = turns;
        Scene scene = painted({"sss", "sgs", "sss"}, {tileset});
        const std::size_t missing =
            autotile(scene, {.missing = MissingTransition::error}).findings.size();
        CHECK((seams_in(scene) == 0) == (missing == 0));
        return missing;
    };
    CHECK(missing_with({}) == 6);
    CHECK(missing_with({.flip_horizontal = true}) == 5);
    CHECK(missing_with({.flip_horizontal = true, .flip_vertical = true}) == 2);
    CHECK(missing_with({.rotate = true}) == 0);
}

TEST_CASE("unturned tiles are preferred if the tileset says so") {
    Tileset tileset = corner_tileset("sg", {"sg"});
    tileset.turns = {true, true, true, true};
    Scene scene = painted({"sssss", "sgggs", "sssss"}, {tileset});
    autotile(scene);
    for (const Tile tile : tiles_of(scene).values()) CHECK(tile.flips() == 0);
}

TEST_CASE("a mirrored diamond swaps the grid's axes") {
    Tileset tileset = corner_tileset("sg", {"sg"});
    std::erase_if(tileset.terrain_sets[0].tiles, [](const auto& tile) { return tile.first > 4; });
    tileset.turns.flip_horizontal = true;
    Scene scene = painted({"gs"}, {tileset});
    scene.projection.orientation = Orientation::isometric;
    autotile(scene);
    CHECK(tiles_of(scene)[{1, 0}].bits == (scene.tilesets[0].tile(4).bits | Tile::flip_horizontal));
}

TEST_CASE("terrains of different tilesets are the same when their names are") {
    Scene scene = painted({"ggsssww"}, {corner_tileset("sg", {"sg"}, "meadow"),
                                        corner_tileset("sw", {"sw"}, "beach")});
    const TilingResult result = autotile(scene, {.missing = MissingTransition::error});
    CHECK(result.findings.empty());
    CHECK(vertex_rows(scene)[0] == "gggsswww");
}

TEST_CASE("a tile is replaced from its own tileset where that can") {
    Scene scene = painted(
        {"gs"}, {corner_tileset("sg", {"sg"}, "summer"), corner_tileset("sg", {"sg"}, "winter")});
    tiles_of(scene)[{1, 0}] = scene.tilesets[1].tile(0);
    autotile(scene);
    CHECK(find_tile(scene.tilesets, tiles_of(scene)[{1, 0}]).tileset->name == "winter");
}

TEST_CASE("terrains without names are not taken for each other") {
    Tileset tileset = corner_tileset("sgw", {"sg", "sw"});
    Scene scene = painted({"gsw", "ggw"}, {tileset});
    for (Terrain& terrain : tileset.terrain_sets[0].terrains) terrain.name.clear();
    Scene unnamed = scene;
    unnamed.tilesets[0].tileset = std::make_shared<const Tileset>(tileset);
    autotile(scene);
    autotile(unnamed);
    CHECK(differences(scene, unnamed).empty());
    CHECK(autotile(unnamed).changed_tiles == 0);
}

TEST_CASE("of two sets that share a tile, the one that covers more of the layer counts") {
    Tileset tileset = corner_tileset("sgw", {"sg", "sw"});
    Scene scene = painted({"ssw"}, {tileset});
    TerrainSet few = tileset.terrain_sets[0];
    few.name = "few";
    few.terrains = {{.name = "other"}};
    few.tiles = {{0, {0, 1, 0, 1, 0, 1, 0, 1}}};
    tileset.terrain_sets.insert(tileset.terrain_sets.begin(), few);
    scene.tilesets[0].tileset = std::make_shared<const Tileset>(tileset);
    CHECK(autotile(scene, {.terrain_set = "few"}).changed_tiles == 0);
    CHECK(autotile(scene).changed_tiles == 1);
}

TEST_CASE("every tile layer is tiled, in groups too, but not the collision layer") {
    Scene scene = painted({"sg"}, {sand_and_three()});
    Layer collision = scene.layers[0];
    collision.name = "Collision";
    scene.layers.push_back(
        {.kind = LayerKind::group, .name = "upstairs", .children = {scene.layers[0], collision}});
    scene.layers.push_back(
        {.kind = LayerKind::group, .name = "collision", .children = {scene.layers[0]}});
    Scene chosen = scene;
    CHECK(autotile(scene, {.every_seam = true}).changed_tiles == 2);
    CHECK(scene.layers[1].children[1] == collision);
    CHECK(autotile(chosen, {.layers = {"Upstairs"}}).changed_tiles == 1);
    CHECK(corners_at(chosen, {0, 0}) == "ssss");
}

TEST_CASE("a map of noise gets a bounded list of findings") {
    Scene scene = painted({std::string(1500, 'g'), std::string(1500, 'w')}, {sand_and_three()});
    const Findings findings = autotile(scene, {.missing = MissingTransition::error}).findings;
    CHECK(findings.size() == 1000);
    CHECK(findings.back().message.ends_with("(and more in this layer)"));
}

}  // namespace tiling_test
