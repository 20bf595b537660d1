// What Tiled has gained since 1.8, and the corners in which its reader is particular.
#include <fmt/core.h>

#include <string>

#include "libmap/meaning/cells.hpp"
#include "tests/unit/formats/tiled/fixture.hpp"

using namespace libmap;
using namespace test;

namespace {

std::string things(std::string_view objects, std::string_view name = "things") {
    return fmt::format("<objectgroup name=\"{}\">{}</objectgroup>\n", name, objects);
}

/// A tileset whose tile with the map's id 2 has these collision shapes.
std::string shaped_tileset(std::string_view shapes, std::string_view attributes = "") {
    return replaced(
        sheet_tileset(fmt::format(R"(<tile id="1"><objectgroup>{}</objectgroup></tile>)", shapes)),
        "<tileset", fmt::format("<tileset {}", attributes));
}

constexpr std::string_view whole_tile = R"(<object width="16" height="16"/>)";

constexpr std::string_view look_property = R"(<properties>
<property name="look" type="class" propertytype="Look"><properties>
<property name="icon" type="file" value="sheet.png"/>
<property name="count" type="int" value="3"/>
<property name="inner" type="class" propertytype="Inner"><properties>
<property name="size" type="float" value="2"/></properties></property>
</properties></property></properties>)";

}  // namespace

TEST_CASE_FIXTURE(TiledFolder, "the fields of Tiled 1.12 survive every way of saving") {
    Scene scene = load(small_map(
        shaped_tileset(R"(<object name="low" type="fence" width="9" height="4"><capsule/>)" +
                       properties_xml({"flyable=true"}) + "</object>") +
            R"(<objectgroup id="1" locked="1" mode="color-burn">
<object id="1" gid="1" width="16" height="16" opacity="0.25"/></objectgroup>)",
        R"( orientation="oblique" skewx="4" skewy="-2")"));
    CHECK(scene.projection.skew == PixelPos{4, -2});
    CHECK(scene.layers[0].locked);
    CHECK(scene.layers[0].blend == BlendMode::colour_burn);
    CHECK(scene.layers[0].objects[0].opacity == 0.25);
    const TileInfo tile = scene.tilesets[0].tileset->tiles.at(1);
    CHECK(tile.collision[0].kind == ShapeKind::capsule);
    CHECK(tile.shape_info.at(0) == ShapeInfo{"low", "fence", {{"flyable", "true"}}});

    // Without its source, a map is written from the model alone.
    scene.sources.clear();
    for (const char* name : {"new.tmx", "new.tmj", "new.scene"}) {
        const Scene again = reload(scene, name);
        CHECK(again.projection == scene.projection);
        CHECK(again.layers[0].locked);
        CHECK(again.layers[0].blend == BlendMode::colour_burn);
        CHECK(again.layers[0].objects[0].opacity == 0.25);
        CHECK(again.tilesets[0].tileset->tiles.at(1) == tile);
    }
}

TEST_CASE_FIXTURE(TiledFolder, "a skew that leaves no area is refused") {
    CHECK(refusal(small_map("", R"( orientation="oblique" skewx="8" skewy="32")")) ==
          "map.tmx:2: the map's skewx and skewy flatten it into a line");
}

TEST_CASE_FIXTURE(TiledFolder, "the tileset for Automapping rules needs no file") {
    const std::string text = small_map(R"(<tileset firstgid="1" source=":/automap-tiles.tsx"/>)" +
                                       csv_layer("input_ground", "1,2,3,4,5,0"));
    Scene scene = load(text);
    std::string types;
    for (const auto& [id, info] : scene.tilesets[0].tileset->tiles)
        types += find_property(info.properties, "MatchType")->value + ' ';
    CHECK(types == "Negate Ignore NonEmpty Empty Other ");
    CHECK(scene.flaws.empty());
    CHECK(save(reload(scene, "piped.scene")) == text);
    scene.sources.clear();
    CHECK(save(scene, "new.tmj").c_str() == doctest::Contains(R"(":/automap-tiles.tsx")"));
}

TEST_CASE_FIXTURE(TiledFolder, "collision shapes are fitted as their picture is") {
    const std::string fitted = shaped_tileset(whole_tile, R"(fillmode="preserve-aspect-fit")");
    const std::string wide = things(R"(<object gid="2" y="16" width="48" height="16"/>)");
    CHECK(drawing_of(load(small_map(fitted + wide)).cells) == ".#./...");
    CHECK(drawing_of(load(small_map(shaped_tileset(whole_tile) + wide)).cells) == "###/...");
}

TEST_CASE_FIXTURE(TiledFolder,
                  "a tileset's offset and its shapes grow with tiles drawn at grid size") {
    // The picture is drawn eight times as large, so its offset of 4 pixels is two tiles.
    const Scene scene = load(small_map(
        R"(<tileset firstgid="1" name="tiny" tilewidth="2" tileheight="2" tilerendersize="grid">
<tileoffset x="4" y="0"/><image source="sheet.png"/>
<tile id="1"><objectgroup><object width="2" height="2"/></objectgroup></tile></tileset>)" +
        csv_layer("ground", "2,0,0,0,0,0")));
    CHECK(drawing_of(scene.cells) == "..#/...");
    CHECK(causes_of(scene, {2, 0}).size() == 1);
}

TEST_CASE_FIXTURE(TiledFolder, "a tile layer's offset moves no cell") {
    const std::string moved =
        replaced(csv_layer("ground", "2,0,0,0,0,0"), "<layer", R"(<layer offsetx="32")");
    CHECK(drawing_of(load(small_map(shaped_tileset(whole_tile) + moved)).cells) == "#../...");
}

TEST_CASE_FIXTURE(TiledFolder, "each collision shape says for itself whether fliers pass") {
    const std::string tileset =
        shaped_tileset(std::string(whole_tile) + R"(<object x="16" width="16" height="16">)" +
                       properties_xml({"flyable=true"}) + "</object>");
    CHECK(drawing_of(load(small_map(tileset + csv_layer("ground", "2,0,0,0,0,0") +
                                    things(R"(<object gid="2" x="16" y="32"/>)")))
                         .cells) == "#~./.#~");
}

TEST_CASE_FIXTURE(TiledFolder, "a tile object overrides what its tile says of walking") {
    const std::string tileset =
        sheet_tileset(R"(<tile id="1">)" + properties_xml({"solid=true"}) + "</tile>");
    const std::string doors = things(R"(<object gid="2" y="16"/><object gid="2" x="16" y="16">)" +
                                     properties_xml({"solid=false"}) + "</object>");
    CHECK(drawing_of(load(small_map(tileset + doors)).cells) == "#../...");
}

TEST_CASE_FIXTURE(TiledFolder, "an empty name, class, tile or size does not override a template") {
    write("set.tsx", replaced(sheet_tileset(), R"(firstgid="1")", ""));
    write("door.tx", R"(<template><tileset firstgid="1" source="set.tsx"/><object name="door"
type="prop" gid="3" width="20" height="30" rotation="90" opacity="0.5" visible="0"/></template>)");
    const std::string text = small_map(R"(<tileset firstgid="1" source="set.tsx"/>)" + things(R"(
<object id="1" template="door.tx" name="" type="" gid="0" width="8"/>
<object id="2" template="door.tx" width="8" height="9" rotation="0" opacity="1" visible="1"/>)"));
    Scene scene = load(text);
    Object& plain = scene.layers[0].objects[0];
    CHECK(plain.name == "door");
    CHECK(plain.type == "prop");
    CHECK(plain.tile.bits == 3);
    CHECK(plain.opacity == 0.5);
    CHECK(plain.shape == Shape{ShapeKind::rectangle, {}, 20, 30, 90});
    const Object& changed = scene.layers[0].objects[1];
    CHECK(changed.shape == Shape{ShapeKind::rectangle, {}, 8, 9, 0});
    CHECK(changed.opacity == 1);
    CHECK(changed.visible);
    check_same_content(reload(scene, "map.tmj"), scene);

    plain.shape.width = 7;
    CHECK(save(scene) == replaced(text, R"(width="8"/>)", R"(width="7" height="30"/>)"));
    plain.name.clear();
    check_same_content(reload(scene), scene);
}

TEST_CASE_FIXTURE(TiledFolder, "JSON spells out what only old XML implies") {
    const std::string json =
        save(load(small_map(sheet_tileset() + things(R"(<object id="1" gid="2" height="7"/>)") +
                            R"(<imagelayer x="5" y="6"><image source="sheet.png"/></imagelayer>)")),
             "map.tmj");
    CHECK(json.c_str() == doctest::Contains(R"("width":16)"));
    CHECK(json.c_str() == doctest::Contains(R"("height":7)"));
    CHECK(json.c_str() == doctest::Contains(R"("offsetx":5)"));
}

TEST_CASE_FIXTURE(TiledFolder, "the types of class members are noted as lost to JSON") {
    save(load(small_map(look_property)), "map.tmj");
    REQUIRE(count_of(journal.findings, "content-dropped") == 1);
    CHECK(journal.findings.back().message.ends_with(R"("Inner.size", "Look.icon", "Look.inner")"));
}

TEST_CASE_FIXTURE(TiledFolder, "the types of class members come back from the project") {
    write("game.tiled-project", R"({"propertyTypes": [
{"name": "Inner", "type": "class", "members": [{"name": "size", "type": "float", "value": 0}]},
{"name": "Look", "type": "class", "members": [{"name": "icon", "type": "file", "value": ""},
 {"name": "inner", "type": "class", "propertyType": "Inner", "value": {}}]}]})");
    const std::string json = save(load(small_map(look_property)), "map.tmj");
    CHECK(count_of(journal.findings, "content-dropped") == 0);
    const Scene scene = load(json, "map.tmj");
    const std::string xml = save(scene, "back.tmx");
    CHECK(xml.c_str() == doctest::Contains(R"(name="icon" type="file")"));
    CHECK(xml.c_str() == doctest::Contains(R"(name="inner" type="class" propertytype="Inner")"));
    CHECK(xml.c_str() == doctest::Contains(R"(name="size" type="float")"));
    CHECK(save(scene, "below/map.tmj") == replaced(json, "sheet.png", "../sheet.png"));
}
