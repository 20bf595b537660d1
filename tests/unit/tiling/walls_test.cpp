#include "libmap/tiling/walls.hpp"

#include "libmap/art/builtin.hpp"
#include "tests/unit/tiling/fixtures.hpp"

namespace tiling_test {
namespace {

/// 'n' is the piece 00.
Scene with_walls(const Rows& rows) { return painted(rows, {wall_tileset("stone")}); }

/// A layer "Walls" of these rows; '#' is the tileset's first tile.
Scene on_wall_layer(const Rows& rows, const Tileset& tileset) {
    Scene scene =
        blank_scene({static_cast<int>(rows[0].size()), static_cast<int>(rows.size())}, {tileset});
    scene.layers[0].name = "Walls";
    for (const TilePos tile : scene.bounds) {
        if (rows[tile.y][tile.x] == '#') tiles_of(scene)[tile] = scene.tilesets[0].tile(0);
    }
    return scene;
}

Rows blocked_rows(const Scene& scene) {
    Rows rows(scene.cells.bounds().height);
    for (const CellPos cell : scene.cells.bounds())
        rows[cell.y] += scene.cells.walkable(cell) ? '.' : '#';
    return rows;
}

}  // namespace

TEST_CASE("each of the 16 neighbourhoods gets its piece, in the built-in art too") {
    for (const Tileset& tileset : {wall_tileset("stone"), *builtin_assets().walls.front()}) {
        for (int mask = 0; mask < 16; ++mask) {
            Scene scene = blank_scene({3, 3}, {tileset});
            const auto build = [&](bool wanted, TilePos at) {
                tiles_of(scene)[at] = wanted ? scene.tilesets[0].tile(0) : Tile{};
            };
            build(true, {1, 1});
            build((mask & 8) != 0, {0, 1});
            build((mask & 4) != 0, {1, 2});
            build((mask & 2) != 0, {2, 1});
            build((mask & 1) != 0, {1, 0});
            join_walls(scene);
            CHECK(tiles_of(scene)[{1, 1}] == scene.tilesets[0].tile(mask));
        }
    }
}

TEST_CASE("walls at the screen's top left, bottom right and top right give 1011") {
    for (const Projection& grid : all_grids()) {
        if (grid.orientation == Orientation::orthogonal) continue;
        Scene scene = blank_scene({5, 5}, {wall_tileset("stone")}, grid);
        const PixelPos middle = tile_box(grid, {2, 2}).corner();
        for (const TilePos tile : scene.bounds) {
            const PixelPos step = tile_box(grid, tile).corner() - middle;
            for (const PixelPos wanted : {PixelPos{0, 0}, {-8, -8}, {8, 8}, {8, -8}}) {
                if (step == wanted) tiles_of(scene)[tile] = scene.tilesets[0].tile(0);
            }
        }
        join_walls(scene);
        CHECK(tiles_of(scene)[{2, 2}] == scene.tilesets[0].tile(0b1011));
    }
}

TEST_CASE("walls stop at the map's edge, and block their cells") {
    Scene scene = with_walls({"nnn", "..n"});
    scene.projection.cells_per_tile = 2;
    const TilingResult result = join_walls(scene);
    CHECK(piece_rows(scene) == Rows{"2AC", "..1"});
    CHECK(blocked_rows(scene) == Rows{"######", "######", "....##", "....##"});
    CHECK(scene.cells[{0, 0}].fly_blocked);
    CHECK(result.blocked_cells == 16);
    CHECK(result.findings.empty());

    SUBCASE("a second run changes nothing") {
        const Scene before = scene;
        join_walls(scene, {.report_open = true});
        CHECK(scene == before);
    }
    SUBCASE("the neighbours of a removed piece are repaired, and its cells stay blocked") {
        tiles_of(scene)[{1, 0}] = {};
        join_walls(scene);
        CHECK(piece_rows(scene) == Rows{"0.4", "..1"});
        CHECK(blocked_rows(scene)[0] == "######");
    }
}

TEST_CASE("different styles join each other, and each keeps its own pieces") {
    Scene scene = painted({"nnn"}, {wall_tileset("stone"), wall_tileset("wood")});
    tiles_of(scene)[{1, 0}] = scene.tilesets[1].tile(0);
    join_walls(scene);
    CHECK(piece_rows(scene)[0] == "2A8");
    CHECK(tiles_of(scene)[{1, 0}] == scene.tilesets[1].tile(10));
}

TEST_CASE("walls join over any ground") {
    Scene scene =
        painted({"sgsg", "nnng", "gsng"}, {wall_tileset("stone"), corner_tileset("sg", {"sg"})});
    const Scene before = scene;
    join_walls(scene);
    CHECK(piece_rows(scene)[1].starts_with("2AC"));
    CHECK(differences(before, scene).size() == 4);
}

TEST_CASE("a piece under a locked object stays, and still blocks") {
    Scene scene = with_walls({"nnn"});
    scene.layers.push_back(
        {.kind = LayerKind::objects,
         .objects = {{.type = "Locked", .shape = shape_of(scene.projection, {1, 0, 1, 1})}}});
    join_walls(scene);
    CHECK(piece_rows(scene)[0] == "208");
    CHECK(blocked_rows(scene)[0] == "###");
}

TEST_CASE("a wall goes on through a door, which stays open") {
    Tileset tileset = wall_tileset("stone");
    tileset.tiles[16].type = "Door";
    Scene scene = painted({"nn?n"}, {tileset});
    join_walls(scene);
    CHECK(piece_rows(scene)[0] == "2A?8");
    CHECK(blocked_rows(scene)[0] == "##.#");
}

TEST_CASE("a missing piece is reported, unless another can be turned to fit") {
    Tileset tileset = wall_tileset("stone");
    tileset.terrain_sets[0].tiles.erase(10);
    Scene scene = painted({"nnn"}, {tileset});
    const Findings findings = join_walls(scene).findings;
    REQUIRE(findings.size() == 1);
    CHECK(findings[0].rule == "missing-wall-piece");
    CHECK(
        findings[0].message ==
        "the wall style \"stone\" has no piece 10 (joins east, west) for (1,0) in layer \"main\"");

    tileset.turns = {.rotate = true, .prefer_unturned = true};
    scene = painted({"nnn"}, {tileset});
    CHECK(join_walls(scene).findings.empty());
    CHECK(piece_rows(scene)[0] == "258");
    CHECK(seams_in(scene) == 0);
}

TEST_CASE("walls that touch only at a corner are a gap, unless it is blocked otherwise") {
    Scene scene = with_walls({"n..n.", ".n.nn", "n...."});
    const Findings findings = join_walls(scene).findings;
    REQUIRE(test::count_of(findings, "wall-gap") == 2);
    CHECK(findings[0].cell == CellPos{0, 0});
    CHECK(findings[0].help == "add a wall at (1,0) or (0,1)");
    scene.cells.walk_blocked().set({0, 1}, true);
    CHECK(join_walls(scene).findings.empty());
}

TEST_CASE("without collision, cells stay as they are and open walls are reported") {
    Scene scene = with_walls({"nn.n"});
    CHECK(join_walls(scene, {.block = false}).findings.empty());
    CHECK(scene.cells.empty());
    scene.cells = Cells(cell_bounds(scene));
    CHECK(test::count_of(join_walls(scene, {.block = false}).findings, "wall-not-blocking") == 2);
    CHECK(blocked_rows(scene)[0] == "....");
}

TEST_CASE("which of a user's edge sets are walls") {
    const auto joins = [](const std::string& set, const std::string& layer,
                          const WallOptions& options = {}) {
        Scene scene = painted({"rr"}, {edge_tileset(set, '.', 'r')});
        scene.layers[0].name = layer;
        return join_walls(scene, options).blocked_cells > 0;
    };
    CHECK(joins("StoneWalls", "main"));
    CHECK(joins("picket_fence", "main"));
    CHECK(joins("Brick", "Walls"));
    CHECK(joins("Brick", "main", {.layers = {"main"}}));
    CHECK(joins("Roads", "main", {.wall_sets = {"roads"}}));
    CHECK_FALSE(joins("Brick", "main"));
    CHECK_FALSE(joins("Wallpaper", "main"));
    CHECK_FALSE(joins("Roads", "Walls"));
    CHECK_FALSE(joins("Walls", "main", {.wall_sets = {"other"}}));

    Scene unsure = painted({"rr"}, {edge_tileset("Brick", '.', 'r')});
    CHECK(test::count_of(join_walls(unsure).findings, "no-wall-set") == 1);
}

TEST_CASE("a tile without walls is a floor on the lowest layer, and the lone piece above it") {
    Scene scene = painted({"gggg", "grrg"}, {edge_tileset("walls", 'g', 'r')});
    scene.layers.push_back(scene.layers[0]);
    join_walls(scene, {.block = false});
    CHECK(piece_rows(scene) == Rows{"0000", "0280"});
    scene.layers.erase(scene.layers.begin());
    CHECK(piece_rows(scene) == Rows{"6EEC", "3BB9"});
}

TEST_CASE("the wall may be a set's first terrain, and a lone piece need not be in the set") {
    Tileset tileset = edge_tileset("dungeon", 'g', 'r');
    TerrainSet& set = tileset.terrain_sets[0];
    Scene scene = painted({"gg."}, {tileset});
    set.terrains = {{.name = "Wall"}, {.name = "No wall"}};
    for (auto& [index, id] : set.tiles) {
        for (const int edge : {0, 2, 4, 6}) id[edge] = 3 - id[edge];
    }
    SUBCASE("listed") {}
    SUBCASE("marked") {
        set.tiles.erase(0);
        tileset.tiles[0].properties = {{std::string(lone_property), "true", "bool"}};
    }
    scene.tilesets[0].tileset = std::make_shared<const Tileset>(tileset);
    join_walls(scene);
    CHECK(piece_rows(scene)[0] == "28.");
}

TEST_CASE("the piece 00 of a user's set is joined on a wall layer") {
    Tileset tileset = edge_tileset("dungeon", 'g', 'r');
    TerrainSet& set = tileset.terrain_sets[0];
    set.terrains = {{.name = "Floor"}, {.name = "Wall"}};
    SUBCASE("opaque, beside a floor colour") {}
    SUBCASE("in a mixed set without corners") { set.kind = TerrainKind::mixed; }
    SUBCASE("in a set of one colour") {
        set = edge_tileset("Walls", '.', 'r').terrain_sets[0];
        SUBCASE("listed") { set.tiles[0] = {}; }
        SUBCASE("left out, before piece 01") {}
        SUBCASE("left out, in a gap of the block") {
            tileset.columns = 4;
            std::swap(set.tiles[7], set.tiles[11]);
        }
    }
    Scene scene = on_wall_layer({"##.#"}, tileset);
    CHECK(join_walls(scene).findings.empty());
    CHECK(tiles_of(scene)[{0, 0}] == scene.tilesets[0].tile(2));
    CHECK(tiles_of(scene)[{1, 0}] == scene.tilesets[0].tile(8));
    CHECK(blocked_rows(scene)[0] == "##.#");
}

TEST_CASE("what may be a floor stays, with a warning") {
    Tileset tileset = edge_tileset("dungeon", 'g', 'r');
    tileset.terrain_sets[0].terrains = {{.name = "Floor"}, {.name = "Wall"}};
    Scene scene = on_wall_layer({"###.", "###.", "###."}, tileset);
    SUBCASE("as an area") {}
    SUBCASE("as lines, in a layer of any name") {
        scene = on_wall_layer({"###.", "#...", "#..."}, tileset);
        scene.layers[0].name = "main";
    }
    const TilingResult result = join_walls(scene);
    CHECK(result.blocked_cells == 0);
    REQUIRE(test::count_of(result.findings, "unknown-wall-tiles") == 1);
    CHECK(result.findings[0].message.ends_with("the commonest is tile 0 of \"dungeon\""));
    CHECK(result.findings[0].help.ends_with("tilewright:lone"));
}

TEST_CASE("where names do not tell, the terrain with the opaque sides lies on the other") {
    Tileset tileset = edge_tileset("dungeon", 'g', 'r');
    Image sheet({0, 0, 17 * tile_side, tile_side});
    for (auto& [index, id] : tileset.terrain_sets[0].tiles) {
        for (const int edge : {0, 2, 4, 6}) {
            id[edge] = 3 - id[edge];
            if (id[edge] == 1) sheet[{index * tile_side + edge, 0}] = outline;
        }
    }
    tileset.sheet = Picture::embed(std::move(sheet));
    Scene scene = on_wall_layer({"####", "####", "####"}, tileset);
    SUBCASE("for wallfix") {
        scene = on_wall_layer({"....", ".##.", "...."}, tileset);
        join_walls(scene);
    }
    SUBCASE("for autotile") {
        for (const int x : {1, 2}) tiles_of(scene)[{x, 1}] = scene.tilesets[0].tile(15);
        autotile(scene);
    }
    CHECK(tiles_of(scene)[{1, 1}] == scene.tilesets[0].tile(2));
    CHECK(tiles_of(scene)[{2, 1}] == scene.tilesets[0].tile(8));
}

TEST_CASE("a locked tile object locks the tile that it covers") {
    Scene scene = with_walls({"nnn", "nnn", "nnn"});
    Shape shape{.kind = ShapeKind::rectangle, .position = {16, 32}, .width = 16, .height = 16};
    PixelPoint offset;
    SUBCASE("upright") {}
    SUBCASE("on a layer that is moved") {
        shape.position = {0, 48};
        offset = {16, -16};
    }
    SUBCASE("turned") {
        shape.position = {16, 16};
        shape.rotation = 90;
    }
    SUBCASE("isometric") {
        scene.projection = {.orientation = Orientation::isometric, .tile = {32, 16}};
        shape = {.kind = ShapeKind::rectangle, .position = {32, 32}, .width = 32, .height = 48};
    }
    scene.layers.push_back(
        {.kind = LayerKind::objects,
         .offset = offset,
         .objects = {{.type = "locked", .shape = shape, .tile = scene.tilesets[0].tile(16)}}});
    join_walls(scene);
    CHECK(piece_rows(scene) == Rows{"6EC", "70D", "3B9"});
}

}  // namespace tiling_test
