// What a pass may touch: seams that are seen, within the locks and the scope.

#include "libmap/core/hash.hpp"
#include "libmap/tiling/changes.hpp"
#include "libmap/tiling/walls.hpp"
#include "tests/unit/tiling/fixtures.hpp"

namespace tiling_test {
namespace {

/// Lays another painting, in the scene's tilesets, over it.
Layer& paint_above(Scene& scene, const Rows& rows) {
    std::vector<Tileset> tilesets;
    tilesets.reserve(scene.tilesets.size());
    for (const TilesetUse& use : scene.tilesets) tilesets.push_back(*use.tileset);
    const Scene upper = painted(rows, tilesets);
    Layer& layer = add_tile_layer(scene, "above");
    layer.tiles = tiles_of(upper);
    return layer;
}

Scene meadow(const Rows& rows) { return painted(rows, {corner_tileset("sgw", {"sg", "sw"})}); }

void lock_tiles(Scene& scene, TileRect tiles) {
    const Shape shape{.kind = ShapeKind::rectangle,
                      .position = {1.0 * tiles.x * tile_side, 1.0 * tiles.y * tile_side},
                      .width = 1.0 * tiles.width * tile_side,
                      .height = 1.0 * tiles.height * tile_side};
    scene.layers.push_back(
        {.kind = LayerKind::objects, .objects = {{.type = "locked", .shape = shape}}});
}

/// Grass and water on sand, whose terrain is taken out of the set. The sand is tile 0.
Scene on_unnamed_sand(const Rows& rows) {
    Scene scene = meadow(rows);
    Tileset tileset = *scene.tilesets[0].tileset;
    TerrainSet& set = tileset.terrain_sets[0];
    set.terrains.erase(set.terrains.begin());
    set.tiles.erase(0);
    for (auto& [index, id] : set.tiles) {
        for (std::uint8_t& terrain : id) terrain = terrain > 0 ? terrain - 1 : 0;
    }
    scene.tilesets[0].tileset = std::make_shared<const Tileset>(tileset);
    return scene;
}

bool is_opaque_tile(const Scene& scene, TilePos at) {
    const TileArt art = art_of(find_tile(scene.tilesets, tiles_of(scene)[at]));
    for (const PixelPos pixel : art.part) {
        if (art.picture.pixels()[pixel].a != 255) return false;
    }
    return true;
}

}  // namespace

TEST_CASE("a seam that a layer above covers stays") {
    Scene scene = meadow({"sssww", "sssww", "sssww"});
    Layer& cliff = paint_above(scene, {"...?.", "...?.", "...?."});
    SUBCASE("as it is") { CHECK(autotile(scene).changed_tiles == 0); }
    SUBCASE("by a picture that overhangs its tile") {
        Tileset wide = *scene.tilesets[0].tileset;
        wide.terrain_sets.clear();
        wide.offset = {2 * tile_side, 0};
        const Tile tile = add_tileset(scene, std::make_shared<const Tileset>(wide)).tile(0);
        for (const TilePos at : scene.bounds) cliff.tiles[at] = at.x == 1 ? tile : Tile{};
        CHECK(autotile(scene).changed_tiles == 0);
    }
    SUBCASE("unless every seam is asked for") {
        CHECK(autotile(scene, {.every_seam = true}).changed_tiles == 3);
    }
    SUBCASE("unless the ground is still rough, and that layer only stands on it") {
        cliff.properties = {{std::string(standing_property), "true", "bool"}};
        CHECK(autotile(scene).changed_tiles == 3);
    }
    SUBCASE("unless that layer is hidden") {
        cliff.visible = false;
        CHECK(autotile(scene).changed_tiles == 3);
    }
    SUBCASE("unless it is seen through") {
        cliff.opacity = 0.3;
        CHECK(autotile(scene).changed_tiles == 3);
    }
    SUBCASE("unless it is shifted off the seam") {
        cliff.offset = {tile_side, 0};
        CHECK(autotile(scene).changed_tiles == 3);
    }
}

TEST_CASE("a seam that is mostly seen is joined under what stands on it") {
    Scene scene = meadow(Rows(7, "sssww"));
    paint_above(scene, {".....", ".....", "..??.", "..??.", ".....", ".....", "....."});
    autotile(scene);
    CHECK(seams_in(scene) == 0);
}

TEST_CASE("a layer of nothing but rough paint is joined even under a small cover") {
    Scene scene = meadow(Rows(12, "sssssww"));
    tiles_of(scene)[{1, 1}] = plain_tile(scene, 'g');
    Rows cover(12, ".......");
    cover[1][1] = '?';
    paint_above(scene, cover);
    autotile(scene);
    CHECK(seams_in(scene) == 0);
}

TEST_CASE("a glimpse of a seam that is mostly covered leaves no shard") {
    Scene scene = meadow(Rows(7, "sssww"));
    paint_above(scene, {"...?.", "...?.", "...?.", ".....", "...?.", "...?.", "...?."});
    CHECK(autotile(scene).changed_tiles == 0);
}

TEST_CASE("a plain tile gives way to drawn transitions") {
    Scene scene = meadow({"ssssss", "ssssss", "swwwws", "swwwws", "ssssss"});
    autotile(scene);
    const Scene finished = scene;
    for (const char terrain : {'s', 'w'}) {
        tiles_of(scene)[{2, 1}] = plain_tile(scene, terrain);
        autotile(scene);
        CHECK(scene == finished);
    }
    SUBCASE("unless it is known to be an edit") {
        tiles_of(scene)[{2, 1}] = plain_tile(scene, 'w');
        autotile(scene, {.scope = {.since = &finished}});
        CHECK(corners_at(scene, {2, 1}) == "wwww");
        CHECK(seams_in(scene) == 0);
    }
}

TEST_CASE("a patch that is painted over transitions is joined, however faint") {
    // 'k', 'n' and 'x' have one colour.
    Scene scene = painted(Rows(7, "kkkkkkk"), {corner_tileset("knx", {"kn", "kx"})});
    // Tiles 5 and 12 have n along their top and along their bottom.
    for (const TilePos at : scene.bounds)
        tiles_of(scene)[at] = scene.tilesets[0].tile(at.y % 2 == 0 ? 5 : 12);
    REQUIRE(seams_in(scene) == 0);
    paint_above(scene,
                {"?......", ".......", ".......", ".......", ".......", ".......", "......."});
    for (const TilePos at : TileRect{2, 2, 3, 3}) tiles_of(scene)[at] = plain_tile(scene, 'x');
    autotile(scene);
    CHECK(seams_in(scene) == 0);
}

TEST_CASE("a rim is not laid over a thing on a layer below") {
    const Tileset overlay = corner_tileset("g", {".g"});
    Scene scene = painted(Rows(5, "??????"), {overlay});
    paint_above(scene, {"......", "......", ".....?", "......", "......"});
    paint_above(scene, {"......", "..ggg.", "..ggg.", "..ggg.", "......"});
    autotile(scene);
    const TileGrid& grass = scene.layers[2].tiles;
    CHECK(grass[{5, 2}].empty());
    CHECK_FALSE(grass[{1, 2}].empty());
    CHECK(grass[{4, 2}] != plain_tile(scene, 'g'));
    CHECK(autotile(scene).changed_tiles == 0);
}

TEST_CASE("an overlay that a layer below carries on and ends gets no rim of its own") {
    Scene scene = painted({".....", ".ggg.", ".ggg.", "....."}, {corner_tileset("g", {".g"})});
    autotile(scene);
    paint_above(scene, {".....", "..g..", ".....", "....."});
    CHECK(autotile(scene).changed_tiles == 0);
}

TEST_CASE("locked tiles stay, and the others are joined to them") {
    Scene scene = meadow({"sssww", "sssww"});
    SUBCASE("under an object") {
        lock_tiles(scene, {0, 0, 3, 2});
        autotile(scene);
        CHECK(vertex_rows(scene)[0] == "ssssww");
    }
    SUBCASE("in a locked layer") {
        scene.layers[0].locked = true;
        CHECK(autotile(scene, {.every_seam = true}).changed_tiles == 0);
    }
    SUBCASE("in a locked group") {
        scene.layers = {{.kind = LayerKind::group, .children = scene.layers, .locked = true}};
        CHECK(autotile(scene).changed_tiles == 0);
    }
}

TEST_CASE("two areas tiled one after the other give what the whole map does") {
    Scene whole = meadow({"ssssss", "sggggs", "sggggs", "ssssss"});
    Scene parts = whole;
    const Scene rough = whole;
    autotile(whole);
    autotile(parts, {.scope = {.area = CellRect{0, 0, 3, 4}}});
    for (const TilePos changed : differences(rough, parts)) CHECK(changed.x < 3);
    autotile(parts, {.scope = {.area = CellRect{3, 0, 3, 4}}});
    CHECK(parts == whole);
}

TEST_CASE("with an earlier copy, only the seams of edited tiles are joined") {
    const Scene earlier = meadow({"sssssssww", "sssssssww", "sssssssww"});
    Scene scene = earlier;
    tiles_of(scene)[{4, 1}] = plain_tile(scene, 'g');
    const AutotileOptions options{.scope = {.since = &earlier}};
    CHECK(autotile(scene, options).changed_tiles == 8);
    CHECK(corners_at(scene, {6, 1}) == "ssss");
    CHECK(autotile(scene, options).changed_tiles == 0);
}

TEST_CASE("tiles are compared by tileset and number, and layers by name") {
    const Scene earlier = meadow({"sg"});
    Scene scene = painted({"sw"}, {edge_tileset("roads", 'n', 'r'), *earlier.tilesets[0].tileset});
    scene.layers.insert(scene.layers.begin(), {.name = "new", .tiles = TileGrid(scene.bounds)});
    const auto changes = tiling::changed_tiles(earlier, scene);
    REQUIRE(changes.size() == 1);
    CHECK(changes[0].tiles == std::vector<TilePos>{{1, 0}});
}

TEST_CASE("any pass can be kept to a scope afterwards") {
    const Scene before = meadow({"ssss"});
    Scene scene = meadow({"gggg"});
    CHECK(keep_to_scope(scene, before, {.area = CellRect{1, 0, 2, 9}}) == 2);
    CHECK(scene == meadow({"sggs"}));
    CHECK(keep_to_scope(scene, before, {.skip_layers = {"MAIN"}}) == 2);
    CHECK(scene == before);
}

TEST_CASE("a base ground that is in no set is known by its colours") {
    const Rows rows{"sssssss", "sggwwss", "sggwwss", "sssssss"};
    Scene named = meadow(rows);
    Scene unnamed = on_unnamed_sand(rows);
    autotile(named);
    CHECK(autotile(unnamed).findings.empty());
    CHECK(differences(named, unnamed).empty());
    for (const TilePos at : unnamed.bounds) CHECK(is_opaque_tile(unnamed, at));
    CHECK(autotile(unnamed).changed_tiles == 0);
}

TEST_CASE("opaque transitions grow on an upper layer only over their own ground") {
    const Rows pond{".....", ".www.", ".www.", "....."};
    Scene on_sand = on_unnamed_sand(Rows(4, "sssss"));
    Scene on_grass = on_unnamed_sand(Rows(4, "ggggg"));
    for (Scene* scene : {&on_sand, &on_grass}) paint_above(*scene, pond);
    CHECK(autotile(on_sand).changed_tiles == 14);
    const TilingResult refused = autotile(on_grass);
    CHECK(refused.changed_tiles == 0);
    CHECK(test::count_of(refused.findings, "untiled-seam") == 1);
}

TEST_CASE("terrains with a set each and clear rims are composed on one layer") {
    Scene scene = painted({"sssss", "ssgss", "sssss"}, {corner_tileset("s", {".s"}, "a sand"),
                                                        corner_tileset("g", {".g"}, "b grass")});
    CHECK(autotile(scene).composed_tiles == 8);
    CHECK(vertex_rows(scene) == Rows{"ssssss", "ssggss", "ssggss", "ssssss"});
    for (const TilePos at : scene.bounds) CHECK(is_opaque_tile(scene, at));
    CHECK(autotile(scene).changed_tiles == 0);
}

TEST_CASE("rough terrain that cannot be joined is reported with its cause") {
    const auto message_of = [](Scene scene) {
        const TilingResult result = autotile(scene);
        CHECK(result.changed_tiles == 0);
        REQUIRE(test::count_of(result.findings, "untiled-seam") == 1);
        return result.findings[0].message;
    };
    CHECK(message_of(meadow(Rows(6, "gg??"))) ==
          "g meets tile 27 of \"ground\" with a hard edge at (1,0) in layer \"main\": that tile is "
          "in no terrain set");
    CHECK(message_of(painted(Rows(6, "ggww"), {corner_tileset("sg", {"sg"}, "meadow"),
                                               corner_tileset("rw", {"rw"}, "cave")}))
              .ends_with("their terrain sets have no terrain in common"));

    Scene bare = meadow(Rows(6, "ggww"));
    Tileset untagged = *bare.tilesets[0].tileset;
    untagged.terrain_sets.clear();
    bare.tilesets[0].tileset = std::make_shared<const Tileset>(untagged);
    CHECK(message_of(bare).ends_with("neither is in a terrain set"));

    Scene with_wall = meadow(Rows(6, "gg?gg"));
    CHECK(autotile(with_wall).findings.empty());
}

TEST_CASE("a fence that is drawn running off the map, or into a thing, runs on") {
    for (const bool wall : {true, false}) {
        CAPTURE(wall);
        Scene scene = painted(Rows(3, "?????"),
                              {wall ? wall_tileset("fence") : edge_tileset("fence", '.', 'r')});
        Layer& fence = paint_above(scene, {"...?.", ".....", "....."});
        for (const TilePos at : TileRect{0, 0, 3, 1}) fence.tiles[at] = scene.tilesets[0].tile(10);
        for (const TilePos at : TileRect{2, 2, 3, 1}) fence.tiles[at] = scene.tilesets[0].tile(10);
        const auto rows_after = [&](bool every_seam) {
            Scene copy = scene;
            if (wall) join_walls(copy, {.block = false, .every_seam = every_seam});
            if (!wall) autotile(copy, {.every_seam = every_seam});
            copy.layers.erase(copy.layers.begin());
            return piece_rows(copy);
        };
        CHECK(rows_after(false) == Rows{"AAA?.", ".....", "..2AA"});
        CHECK(rows_after(true)[2] == "..2A8");
    }
}

TEST_CASE("finished walls side by side stay apart, and a new piece joins both") {
    Scene scene = painted({"nnn", "...", "..."}, {wall_tileset("stone")});
    join_walls(scene);
    for (const TilePos at : TileRect{0, 1, 3, 1}) tiles_of(scene)[at] = tiles_of(scene)[{at.x, 0}];
    CHECK(join_walls(scene).changed_tiles == 0);
    tiles_of(scene)[{1, 1}] = plain_tile(scene, 'n');
    join_walls(scene);
    CHECK(piece_rows(scene)[0][1] == 'E');
    CHECK(join_walls(scene).changed_tiles == 0);
}

TEST_CASE("walls keep to the scope and to the layer's lock") {
    const Scene earlier = painted({"nn.n."}, {wall_tileset("stone")});
    Scene scene = painted({"nn.nn"}, {wall_tileset("stone")});
    SUBCASE("an earlier copy") {
        CHECK(join_walls(scene, {.scope = {.since = &earlier}}).blocked_cells == 2);
        CHECK(piece_rows(scene) == Rows{"00.28"});
    }
    SUBCASE("an area") {
        CHECK(join_walls(scene, {.scope = {.area = CellRect{0, 0, 2, 1}}}).blocked_cells == 2);
        CHECK(piece_rows(scene) == Rows{"28.00"});
    }
    SUBCASE("a skipped layer") {
        CHECK(join_walls(scene, {.scope = {.skip_layers = {"main"}}}).blocked_cells == 0);
    }
    SUBCASE("a locked layer still blocks") {
        scene.layers[0].locked = true;
        CHECK(join_walls(scene).blocked_cells == 4);
        CHECK(piece_rows(scene) == Rows{"00.00"});
    }
}

TEST_CASE("a second run changes nothing, whatever the layers and locks") {
    const std::vector tilesets{corner_tileset("sgw", {"sg", "sw"}),
                               corner_tileset("r", {".r"}, "top")};
    for (int seed = 0; seed < test::rounds(12); ++seed) {
        CAPTURE(seed);
        Random random(seed);
        const auto blots = [&](char ground, std::string_view terrains, int count) {
            Rows rows(10, std::string(10, ground));
            for (int blot = 0; blot < count; ++blot) {
                const char terrain = terrains[random.below(static_cast<int>(terrains.size()))];
                const TileRect area{random.below(10), random.below(10), random.between(1, 4), 2};
                for (const TilePos at : intersect(area, {0, 0, 10, 10})) rows[at.y][at.x] = terrain;
            }
            return rows;
        };
        Scene scene = painted(blots('s', "gw?", 8), tilesets);
        paint_above(scene, blots('.', "?", 4));
        paint_above(scene, blots('.', "r", 4));
        lock_tiles(scene, {random.below(8), random.below(8), 2, 2});
        autotile(scene);
        CHECK(autotile(scene).changed_tiles == 0);
    }
}

}  // namespace tiling_test
