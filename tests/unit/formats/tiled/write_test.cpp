#include <algorithm>

#include "libmap/core/base64.hpp"
#include "libmap/core/hash.hpp"
#include "libmap/image/codec.hpp"
#include "tests/unit/formats/tiled/fixture.hpp"

using namespace libmap;
using namespace test;

namespace {

constexpr std::string_view odd_tmx = R"(<?xml version="1.0" encoding="UTF-8"?>
<!-- by hand -->
<map width='3' height="2" tilewidth="16" tileheight="16" nextobjectid="9" studio="ours" >
  <properties>
    <property name="notes">two
lines &amp; more</property>
    <property name="stats" type="class" propertytype="Stats">
      <properties><property name="hp" type="int" value="3"/></properties>
    </property>
    <property name="music" type="file" value="tunes/a.ogg"/>
  </properties>
  <tileset firstgid="1" name="sheet" tilewidth="16" tileheight="16"><image source="sheet.png"/></tileset>
  <weather kind="rain">wet <b>and</b> cold</weather>
  <layer id="1" name="ground" width="3" height="2" parallaxx="0.50">
    <data encoding="csv">
1, 2, 3,
4, 5, 6
    </data>
  </layer>
  <objectgroup id="2" name="things" color="#00ff00">
    <!-- the way out -->
    <object id="3" type="Warp" x="16.0" y="0" width="16" height="16" extra="1">
      <properties>
        <property name="dest_map" value="isle"/>
        <property name="dest_x" value="04"/>
        <property name="dest_y" value="5"/>
      </properties>
    </object>
    <object id="5" x="0" y="0" width="40" height="9"><text wrap="1">a &lt; b</text></object>
    <object id="8" type="start" x="1" y="1"/>
  </objectgroup>
</map>
<!-- the end -->
)";

constexpr std::string_view odd_tmj = R"({ "height":2,
 "layers":[
        {
         "data":[1, 2, 3,
            4, 5, 6],
         "id":1,
         "name":"ground",
         "studio":{"owner":[1, {"a":null}]},
         "type":"tilelayer"
        },
        {
         "id":2,
         "name":"things",
         "objects":[
                {
                 "id":3,
                 "properties":[{"name":"dest_map", "type":"string", "value":"a\/b"}],
                 "type":"warp",
                 "x":16.0,
                 "y":0
                },
                {"id":8, "point":true, "type":"start", "x":1, "y":1}],
         "type":"objectgroup"
        }],
 "tileheight":16,
 "tilesets":[{"firstgid":1, "image":".\/sheet.png", "tileheight":16, "tilewidth":16}],
 "tilewidth":16,
 "width":3
})";

Picture noise_picture(Size size, std::uint64_t seed) {
    Image pixels(PixelRect::of(size));
    Random random(seed);
    for (Rgba& pixel : pixels.values())
        pixel = {static_cast<std::uint8_t>(random.next()), 7, 9, 255};
    return Picture::embed(std::move(pixels));
}

std::shared_ptr<const Tileset> made_tileset(std::uint64_t seed) {
    const Shape trunk{ShapeKind::ellipse, {1, 2}, 3, 4, 30};
    return std::make_shared<const Tileset>(Tileset{
        .name = "made <\"up\">",
        .tile_size = {10, 6},
        .sheet = noise_picture({30, 12}, seed),
        .columns = 3,
        .tile_count = 5,
        .offset = {-1, 2},
        .object_alignment = Alignment::centre,
        .isometric_grid = true,
        .grid = {10, 5},
        .turns = {.flip_horizontal = true},
        .tiles = {{1, {.type = "rare", .probability = 0.25, .animation = {{2, 100}, {1, 50}}}},
                  {4, {.collision = {trunk}}}},
        .terrain_sets = {
            {.name = "land",
             .terrains = {{"sand", {1, 2, 3, 255}, 1, 0.5, {{"cost", "2", "int"}}}, {"grass"}},
             .tiles = {{0, {0, 1, 0, 2, 0, 1, 0, 1}}}}}});
}

std::shared_ptr<const BuildingArt> made_art(std::uint64_t seed) {
    return std::make_shared<const BuildingArt>(
        BuildingArt{.name = "hut",
                    .body = noise_picture({9, 13}, seed),
                    .roof = seed % 2 == 0 ? noise_picture({9, 13}, ~seed) : Picture(),
                    .anchor = {4, 11},
                    .main = {4, 12},
                    .left = {0, 9},
                    .right = {8, 9},
                    .sort = {4, 12},
                    .footprint = {{0, 0}, {-1, 0}},
                    .covered = {{0, -1}}});
}

/// As a generator makes it: art in memory, and two cells to a tile's side.
Scene made_scene(Orientation orientation) {
    Scene scene{.projection = {orientation, {10, 6}, 2}, .bounds = {0, 0, 5, 4}};
    const TilesetUse use = add_tileset(scene, made_tileset(1));
    for (Tile& tile : add_tile_layer(scene, "Ground").tiles.values()) tile = use.tile(1);
    add_building(scene, made_art(2), {5, 6});
    add_building(scene, made_art(3), {2, 1});
    return scene;
}

void resize_scene(Scene& scene, TileRect bounds) {
    scene.bounds = bounds;
    for (Layer* layer : all_layers(scene.layers)) {
        if (layer->kind != LayerKind::tiles) continue;
        TileGrid tiles(bounds, scene.tilesets.front().tile(0));
        for (const TilePos at : intersect(bounds, layer->tiles.bounds()))
            tiles[at] = layer->tiles[at];
        layer->tiles = tiles;
    }
    Cells cells(cell_bounds(scene));
    for (const CellPos at : intersect(cells.bounds(), scene.cells.bounds()))
        cells.set(at, scene.cells[at]);
    scene.cells = cells;
}

/// One of the things that tools do to a scene. Its lowest layer stays full.
void edit_at_random(Scene& scene, Random& random) {
    const auto any = [&](auto area) {
        return area.corner() +
               decltype(area.corner()){random.below(area.width), random.below(area.height)};
    };
    const auto remove_any = [&](auto& things, int kept) {
        if (std::ssize(things) > kept)
            things.erase(things.begin() +
                         random.between(kept, static_cast<int>(things.size()) - 1));
    };
    const CellPos cell = any(cell_bounds(scene));
    const TileRect bounds = scene.bounds;
    const int grow = scene.infinite ? random.below(20) : 0;
    const int id = next_object_id(scene);
    switch (random.below(12)) {
        case 0:
            scene.layers.front().tiles[any(bounds)] = {
                scene.tilesets.back().tile(random.below(4)).bits | Tile::flip_vertical};
            break;
        case 1:
            scene.cells.set(cell, {random.chance(0.5), random.chance(0.5),
                                   static_cast<std::int8_t>(random.between(-3, 3))});
            break;
        case 2:
            for (const CellPos at : cells_of(scene.projection, any(bounds)))
                scene.cells.set(at, {true, id % 2 == 0});
            break;
        case 3:
            add_tile_layer(scene, "more").tiles[any(bounds)] = scene.tilesets.back().tile(2);
            break;
        case 4:
            remove_any(scene.layers, 1);
            break;
        case 5:
            add_tileset(scene, made_tileset(random.next()));
            break;
        case 6:
            scene.regions.push_back({.object = id,
                                     .id = id + random.below(2),
                                     .script = "s",
                                     .kind = RegionKind::portal,
                                     .name = "a\n\"b\"\t",
                                     .shape = shape_of(scene.projection, {cell.x, cell.y, 2, 1}),
                                     .target = {"isle", cell}});
            break;
        case 7:
            remove_any(scene.regions, 0);
            break;
        case 8:
            for (Region& region : scene.regions) {
                region.shape = {.kind = ShapeKind::polygon,
                                .position = {1.0 * cell.x, 0.5},
                                .points = {{0, 0}, {9, 1}, {3, 1.0 * id}}};
                set_property(region.properties, {"note", "line\r\n " + std::to_string(id)});
            }
            break;
        case 9:
            add_building(scene, made_art(random.below(4)), cell);
            break;
        case 10:
            if (!scene.buildings.empty()) scene.buildings.front().cell = cell;
            break;
        default:
            resize_scene(scene, {bounds.x - grow, bounds.y, random.between(2, 5) + grow,
                                 random.between(2, 5)});
    }
}

}  // namespace

TEST_CASE_FIXTURE(TiledFolder, "an edit to a TMX touches only what it changes") {
    Scene scene = load(odd_tmx);
    CHECK(scene.properties.at(0).value == "two\nlines & more");
    CHECK(scene.properties.at(1).value == R"({"hp":3})");
    CHECK(save(scene) == odd_tmx);

    scene.layers[0].tiles[{1, 1}] = {0x80000001};
    scene.regions[0].target.map = "a&b";
    scene.regions[0].shape.position.y = 0.25;
    scene.regions[1] = {.object = 9, .id = 9, .shape = {.position = {2, 3}}};
    scene.layers[1].objects[0].name = "sign";
    CHECK(
        changed_lines(odd_tmx, save(scene)) ==
        R"(-<map width='3' height="2" tilewidth="16" tileheight="16" nextobjectid="9" studio="ours" >
-4, 5, 6
-    <object id="3" type="Warp" x="16.0" y="0" width="16" height="16" extra="1">
-        <property name="dest_map" value="isle"/>
-    <object id="5" x="0" y="0" width="40" height="9"><text wrap="1">a &lt; b</text></object>
-    <object id="8" type="start" x="1" y="1"/>
+<map width='3' height="2" tilewidth="16" tileheight="16" nextobjectid="10" studio="ours" >
+4, 2147483649, 6
+    <object id="3" type="Warp" x="16.0" y="0.25" width="16" height="16" extra="1">
+        <property name="dest_map" value="a&amp;b"/>
+    <object id="5" x="0" y="0" width="40" height="9" name="sign"><text wrap="1">a &lt; b</text></object>
+    <object id="9" type="trigger" x="2" y="3">
+     <point/>
+    </object>
)");
}

TEST_CASE_FIXTURE(TiledFolder, "a comment outlives the object after it") {
    Scene scene = load(odd_tmx);
    scene.regions.erase(scene.regions.begin());
    const std::string text = save(scene);
    CHECK(text.find("<!-- the way out -->\n    <object id=\"5\"") != std::string::npos);
}

TEST_CASE_FIXTURE(TiledFolder, "an edit to a TMJ touches only what it changes") {
    Scene scene = load(odd_tmj, "map.tmj");
    CHECK(save(scene, "map.tmj") == odd_tmj);
    scene.layers[0].tiles[{1, 1}] = {};
    scene.layers[0].visible = false;
    scene.regions[0].shape.position.y = 7;
    scene.regions.pop_back();
    std::string expected = replaced(std::string(odd_tmj), "4, 5, 6", "4, 0, 6");
    expected = replaced(expected, "\"tilelayer\"", "\"tilelayer\",\n         \"visible\":false");
    expected = replaced(expected,
                        "\"y\":0\n                },\n                {\"id\":8, \"point\":true, "
                        "\"type\":\"start\", \"x\":1, \"y\":1}]",
                        "\"y\":7\n                }]");
    CHECK(save(scene, "map.tmj") == expected);
}

TEST_CASE_FIXTURE(TiledFolder, "a map that is written to another folder still finds its files") {
    CHECK(changed_lines(odd_tmx, save(load(odd_tmx), "out/map.tmx"))
              .ends_with(
                  R"(+    <property name="music" type="file" value="../tunes/a.ogg"/>
+  <tileset firstgid="1" name="sheet" tilewidth="16" tileheight="16"><image source="../sheet.png"/></tileset>
)"));
    CHECK(save(load(odd_tmj, "map.tmj"), "out/map.tmj") ==
          replaced(std::string(odd_tmj), ".\\/sheet", "../sheet"));
}

TEST_CASE_FIXTURE(TiledFolder, "converting keeps what both syntaxes can say, and names the rest") {
    const Scene scene = load(odd_tmx);
    const std::string json = save(scene, "map.tmj");
    REQUIRE(journal.findings.size() == 1);
    CHECK(journal.findings[0].message ==
          "Tiled's JSON has no place for comments, the element <weather>");
    const Scene converted = load(json, "map.tmj");
    check_same_content(converted, scene);
    const std::string xml = save(converted);
    CHECK(journal.findings.empty());
    for (const char* kept : {R"(<text wrap="1">a &lt; b</text>)", R"(parallaxx="0.50")",
                             R"(studio="ours")", R"(color="#00ff00")"}) {
        CHECK(xml.find(kept) != std::string::npos);
    }
    save(load(odd_tmj, "map.tmj"));
    CHECK(journal.findings.at(0).message == "Tiled's XML has no place for the member \"studio\"");
}

TEST_CASE_FIXTURE(TiledFolder, "what a TMX says in vain gains no meaning in a TMJ") {
    const std::string layer =
        replaced(csv_layer("ground", "1,2,3,4,5,6"), "<layer", R"(<layer type="floor")");
    const Scene scene = load(small_map(
        sheet_tileset(R"(<image source="other.png" trans="no"/>)") + layer, R"( layers="7")"));
    const std::string json = save(scene, "map.tmj");
    CHECK(journal.findings.at(0).message ==
          "Tiled's JSON has no place for a second <image>, the attribute layers of <map>");
    const Scene converted = load(json, "map.tmj");
    check_same_content(converted, scene);
    CHECK(converted.layers.at(0).type == "floor");
}

TEST_CASE_FIXTURE(TiledFolder, "tile data that is not read does not get into the other syntax") {
    const std::string stray = R"(<data>]"</data>)";
    const std::string objects =
        "<objectgroup>" + stray + "<layer>" + stray + "</layer></objectgroup>";
    const std::string json = save(load(small_map(objects)), "map.tmj");
    CHECK(journal.findings.at(0).message ==
          "Tiled's JSON has no place for the element <data>, the element <layer>");

    const std::string layers = R"("layers":[{"type":"tilelayer","data":"<"}],"draworder")";
    CHECK(reload(load(replaced(json, R"("draworder")", layers), "map.tmj")).layers.size() == 1);
}

TEST_CASE_FIXTURE(TiledFolder, "a picture within a TMX becomes a file beside a TMJ") {
    const std::string image = R"(<image format="png"><data encoding="base64">)" +
                              encode_base64(read_file(*this / "sheet.png").view()) +
                              "</data></image>";
    const std::string text =
        small_map(replaced(sheet_tileset(), R"(<image source="sheet.png"/>)", image));
    const Scene scene = load(text);
    CHECK(scene.tilesets[0].tileset->sheet.embedded());
    CHECK(save(scene) == text);
    check_same_content(reload(scene, "map.tmj"), scene);
}

TEST_CASE_FIXTURE(TiledFolder, "a made scene comes back equal, with its art beside it") {
    for (const auto orientation : {Orientation::orthogonal, Orientation::isometric,
                                   Orientation::staggered, Orientation::hexagonal}) {
        const Scene scene = made_scene(orientation);
        for (const char* name : {"made.tmx", "made.tmj"}) {
            const std::string text = save(scene, name);
            const Scene again = load(text, name);
            CHECK(journal.findings.empty());
            check_same_content(again, scene);
            CHECK(save(again, name) == text);
        }
    }
    const auto files =
        encode_scene(made_scene(Orientation::isometric), tmx_format, "out/a.tmx", {}, journal);
    CHECK(files.size() == 6);
    CHECK(utf8(files.back().path).starts_with("out/"));
    CHECK(files.back().path ==
          encode_scene(made_scene(Orientation::isometric), tmj_format, "out/b.tmj", {}, journal)
              .back()
              .path);
}

TEST_CASE_FIXTURE(TiledFolder, "whatever is done to a map, it reads back as it was saved") {
    for (int seed = 0; seed < 48; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        const auto any_name = [&] { return random.chance(0.5) ? "map.tmx" : "sub/map.tmj"; };
        Scene scene = seed % 3 == 0   ? made_scene(Orientation::isometric)
                      : seed % 3 == 1 ? load(odd_tmx)
                                      : load(odd_tmj, "map.tmj");
        scene.infinite = seed % 4 == 3;
        scene.cells = Cells(cell_bounds(scene));
        const char* name = any_name();
        for (int round = 0; round < 4; ++round) {
            CAPTURE(round);
            for (int i = 0; i < 4; ++i) edit_at_random(scene, random);
            if (random.chance(0.2)) name = any_name();
            const std::string text = save(scene, name);
            Scene again = load(text, name);
            CHECK(journal.findings.empty());
            CHECK(save(again, name) == text);
            // Roofs follow buildings that were moved without them.
            Scene expected = scene;
            for (const CellPos at : scene.cells.bounds()) {
                if (round > 0 && again.cells.bounds().contains(at))
                    expected.cells.edit_roofs()[at] = again.cells[at].roof;
            }
            check_same_content(again, expected);
            scene = std::move(again);
        }
    }
}

TEST_CASE_FIXTURE(TiledFolder,
                  "a tileset is written with its pictures, and its own file is kept as it is") {
    for (const char* name : {"set.tsx", "set.tsj"}) {
        write_files(encode_tileset(*made_tileset(1), *this / name, journal));
        Tileset again = *read_tileset(*this / name, {}, journal);
        CHECK(encode_tileset(again, again.file, journal).at(0).bytes == read_file(again.file));
        again.file.clear();
        again.place = {};
        again.sheet = Picture::embed(again.sheet.pixels());
        CHECK(again == *made_tileset(1));
    }
    Image keyed({0, 0, 4, 2}, {255, 0, 255, 255});
    keyed[{3, 1}] = {1, 2, 3, 255};
    const Picture picture =
        Picture::from_file(write("keyed.png", encode_png(keyed)), Rgba{255, 0, 255, 255});
    write_files(encode_tileset(
        {.tile_count = 4, .tiles = {{3, {.picture = picture, .part = {2, 0, 2, 2}}}}},
        *this / "few.tsx", journal));
    const Image cut = read_tileset(*this / "few.tsx", {}, journal)->tiles.at(3).picture.pixels();
    CHECK(cut[{0, 0}].a == 0);
    CHECK(cut[{1, 1}] == Rgba{1, 2, 3, 255});
}

TEST_CASE_FIXTURE(TiledFolder,
                  "an isometric tileset with no grid of its own states its tile size") {
    Tileset tileset = *made_tileset(1);
    tileset.grid = {};
    write_files(encode_tileset(tileset, *this / "set.tsx", journal));
    CHECK(read_file(*this / "set.tsx")
              .view()
              .find(R"(<grid orientation="isometric" width="10" height="6"/>)") !=
          std::string_view::npos);
    CHECK(read_tileset(*this / "set.tsx", {}, journal)->grid == Size{});
}

TEST_CASE_FIXTURE(TiledFolder, "a comment after the map is named when JSON drops it") {
    save(load(small_map("") + "<!-- the end -->"), "map.tmj");
    CHECK(count_of(journal.findings, "content-dropped") == 1);
}

TEST_CASE_FIXTURE(TiledFolder, "an image layer that is placed in the old way can be moved home") {
    Scene scene = load(small_map(R"(<imagelayer name="sky" x="5" y="7"/>)"));
    CHECK(scene.layers[0].offset == PixelPoint{5, 7});
    scene.layers[0].offset = {};
    CHECK(reload(scene).layers[0].offset == PixelPoint{});
}

TEST_CASE_FIXTURE(TiledFolder, "chunks that no tile layer holds may have any numbers") {
    const Scene scene = load(small_map(R"(<objectgroup><data>
<chunk x="2147483647" width="9" height="1"/><chunk x="-2147483648" width="9" height="1"/>
</data></objectgroup>)"));
    check_same_content(reload(scene, "map.tmj"), scene);
}

TEST_CASE_FIXTURE(TiledFolder, "an edit within an object of a TMJ keeps the rest of its text") {
    const std::string text = replaced(
        std::string(odd_tmj), R"("value":"a\/b"}],)",
        R"("value":"a\/b"},  {"value":1.50, "name":"n", "type":"float"}], "objects":[{ "x":1 }],)");
    Scene scene = load(text, "map.tmj");
    CHECK(save(scene, "map.tmj") == text);
    scene.regions[0].target.map = "isle";
    CHECK(save(scene, "map.tmj") == replaced(text, R"(a\/b)", "isle"));
}
