#include <algorithm>
#include <string>

#include "tests/unit/formats/tiled/fixture.hpp"

using namespace libmap;
using namespace test;

namespace {

constexpr std::string_view game_project = R"({"propertyTypes": [
{"name": "Wall", "type": "class", "useAs": ["tile"], "members": [
  {"name": "solid", "type": "bool", "value": true}]},
{"name": "Chest", "type": "class", "useAs": ["object", "tile"], "members": [
  {"name": "a", "type": "string", "value": "class"}, {"name": "b", "type": "string", "value": "class"},
  {"name": "c", "type": "string", "value": "class"}, {"name": "d", "type": "string", "value": "class"}]},
{"name": "portal", "type": "class", "useAs": ["object"], "members": [
  {"name": "dest_map", "type": "string", "propertyType": "Maps", "value": "cave"},
  {"name": "dest_x", "type": "int", "value": 1}, {"name": "dest_y", "type": "int", "value": 2},
  {"name": "ignore", "type": "bool", "value": false}]},
{"name": "Spot", "type": "class", "useAs": ["property"], "members": [
  {"name": "x", "type": "int", "value": 0}, {"name": "y", "type": "int", "value": 0},
  {"name": "z", "type": "int", "value": 9}]},
{"name": "Link", "type": "class", "useAs": ["property"], "members": [
  {"name": "map", "type": "string", "value": "town"},
  {"name": "at", "type": "class", "propertyType": "Spot", "value": {"y": 5}}]},
{"name": "Loud", "type": "class", "members": [{"name": "music", "type": "file", "value": "a.ogg"}]},
{"name": "Maps", "type": "enum", "storageType": "string", "values": ["cave", "town"]}]})";

struct ProjectFolder : TiledFolder {
    ProjectFolder() { write("game.tiled-project", game_project); }
};

/// `name=value` for each property in the order of names, with a star if it is inherited.
std::string listing(Properties properties) {
    std::sort(properties.begin(), properties.end(),
              [](const Property& a, const Property& b) { return a.name < b.name; });
    std::string text;
    for (const Property& p : properties) {
        if (p.type != "class") text += p.name + '=' + p.value + (p.inherited ? "* " : " ");
    }
    return text;
}

std::string map_of_objects(const std::string& objects, const std::string& tiles = "") {
    return small_map(sheet_tileset(tiles) + "<objectgroup id=\"1\" name=\"things\">\n" + objects +
                     "\n</objectgroup>");
}

const std::string walled_map = small_map(
    sheet_tileset(R"(<tile id="1" type="Wall"/><tile id="2" type="Wall">)" +
                  properties_xml({"solid=false"}) + R"(</tile><tile id="3" type="portal"/>)") +
    csv_layer("ground", "1,2,3,4,1,1"));
const std::string portal_map = map_of_objects(R"(<object id="1" type="portal" x="8" y="8"/>)");

}  // namespace

TEST_CASE("a tile blocks by the default of its class, unless it says otherwise") {
    ProjectFolder folder;
    const Scene scene = folder.load(walled_map);
    CHECK(drawing_of(scene.cells) == ".#./...");
    CHECK(scene.tilesets[0].tileset->tiles.at(3).properties.empty());  // Not a class for tiles.
    CHECK(std::count(folder.journal.files.begin(), folder.journal.files.end(),
                     folder / "game.tiled-project") == 1);
    CHECK(folder.save(scene) == walled_map);
}

TEST_CASE("an object has its own properties, then its template's, its tile's and its class's") {
    ProjectFolder folder;
    folder.write("t.tx", "<template><object>" + properties_xml({"a=template", "b=template"}) +
                             "</object></template>");
    const std::string text =
        map_of_objects(R"(<object id="1" template="t.tx" gid="2" x="0" y="16">)" +
                           properties_xml({"a=own"}) + "</object>",
                       R"(<tile id="1" type="Chest">)" +
                           properties_xml({"a=tile", "b=tile", "c=tile"}) + "</tile>");
    Scene scene = folder.load(text);
    const std::string expected = "a=own b=template c=tile* d=class* ";
    CHECK(listing(scene.layers[0].objects[0].properties) == expected);
    CHECK(folder.save(scene) == text);

    // A copy has no template, and still inherits from its tile and class.
    Object copy = scene.layers[0].objects[0];
    copy.id = 2;
    scene.layers[0].objects.push_back(copy);
    CHECK(listing(folder.reload(scene).layers[0].objects[1].properties) == expected);
}

TEST_CASE("a portal takes its target from its tile, with no project") {
    TiledFolder folder;
    const Scene scene = folder.load(map_of_objects(
        R"(<object id="1" gid="2" x="0" y="16">)" + properties_xml({"dest_x=3"}) + "</object>",
        R"(<tile id="1" type="portal">)" +
            properties_xml({"dest_map=cellar", "dest_x=0", "dest_y=4"}) + "</tile>"));
    CHECK(scene.regions.at(0).target.map == "cellar");
    CHECK(scene.regions.at(0).target.tile == TilePos{3, 4});
}

TEST_CASE("maps, layers and terrains have the defaults of their classes") {
    ProjectFolder folder;
    const Scene scene = folder.load(
        small_map(sheet_tileset(R"(<wangsets><wangset name="w" type="corner" class="Loud">)"
                                R"(<wangcolor name="c" class="Loud"/></wangset></wangsets>)") +
                      R"(<group id="1" class="Loud"/>)",
                  R"( class="Loud")"));
    const std::string expected = "music=" + utf8(folder / "a.ogg") + "* ";
    const TerrainSet& set = scene.tilesets[0].tileset->terrain_sets.at(0);
    CHECK(listing(scene.properties) == expected);
    CHECK(listing(scene.layers.at(0).properties) == expected);
    CHECK(listing(set.properties) == expected);
    CHECK(listing(set.terrains.at(0).properties) == expected);
}

TEST_CASE("the members of a class-typed property have names of their own") {
    ProjectFolder folder;
    Scene scene = folder.load(map_of_objects(
        R"(<object id="1"><properties><property name="to" type="class" propertytype="Link">)"
        R"(<properties><property name="at" type="class" propertytype="Spot"><properties>)"
        R"(<property name="x" type="int" value="3"/></properties></property></properties>)"
        R"(</property></properties></object>)"));
    Properties& properties = scene.layers[0].objects[0].properties;
    CHECK(listing(properties) == "to.at.x=3* to.at.y=5* to.at.z=9* to.map=town* ");
    properties[0].value = R"({"map":"cave"})";
    CHECK(listing(folder.reload(scene).layers[0].objects[0].properties) ==
          "to.at.x=0* to.at.y=5* to.at.z=9* to.map=cave* ");
}

TEST_CASE("only an inherited value that was changed is written") {
    ProjectFolder folder;
    Scene scene = folder.load(portal_map);
    CHECK_FALSE(scene.regions.at(0).ignored());
    CHECK(scene.regions[0].target.map == "cave");
    CHECK(folder.save(scene) == portal_map);
    scene.regions[0].target.tile = TilePos{7, 2};
    const std::string text = folder.save(scene);
    CHECK(text.find(R"(<property name="dest_x" type="int" value="7"/>)") != std::string::npos);
    CHECK(text.find("dest_y") == std::string::npos);
    CHECK(text.find("dest_map") == std::string::npos);
    CHECK(folder.load(text).regions.at(0).target == scene.regions[0].target);
    CHECK(folder.journal.findings.empty());
}

TEST_CASE("a tileset that is written anew leaves out the defaults of its tiles' classes") {
    ProjectFolder folder;
    Tileset tileset = *folder.load(walled_map).tilesets[0].tileset;
    tileset.tiles[5].properties = tileset.tiles[1].properties;  // It has no class to inherit from.
    write_files(encode_tileset(tileset, folder / "set.tsx", folder.journal));
    const auto written = read_tileset(folder / "set.tsx", {}, folder.journal);
    CHECK(listing(written->tiles.at(1).properties) == "solid=true* ");
    CHECK(listing(written->tiles.at(5).properties) == "solid=true ");
}

TEST_CASE("what a file cannot say about inherited properties is noted") {
    ProjectFolder folder;
    Scene scene = folder.load(portal_map);
    Journal journal;
    save_scene(scene, folder / "deep/map.tmj", {}, &journal);
    CHECK(journal.findings.empty());
    CHECK(load_scene(folder / "deep/map.tmj").regions.at(0).target.map == "cave");

    const TempDir outside;
    save_scene(scene, outside / "map.tmx", {}, &journal);
    REQUIRE(journal.findings.size() == 1);
    CHECK(journal.findings[0].message.starts_with("the default properties of \"portal\" change"));

    scene.regions[0].target.map.clear();
    save_scene(scene, folder / "map.tmx", {}, &journal);
    CHECK(journal.findings.back().message.starts_with("the property \"dest_map\" comes from"));
}

TEST_CASE("a damaged project is an error with its line, for the maps that use classes") {
    const auto refusal = [](std::string_view project) {
        TiledFolder folder;
        folder.write("game.tiled-project", project);
        CHECK(folder.load(map_of_objects("")).layers.size() == 1);
        return folder.refusal(portal_map);
    };
    CHECK(refusal("{\n\"propertyTypes\": [\n<<<<<<< HEAD").starts_with("game.tiled-project:3: "));
    CHECK(refusal("{\n\"propertyTypes\": {}}") ==
          "game.tiled-project:2: \"propertyTypes\" must be a list of objects");
    CHECK(refusal(R"({"propertyTypes": [{"name": "A", "type": "class", "members":)"
                  R"([{"name": "a", "type": "class", "propertyType": "A"}]}]})") ==
          "game.tiled-project:1: the class \"A\" contains itself");
}
