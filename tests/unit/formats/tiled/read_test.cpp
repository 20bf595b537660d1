#include <fmt/core.h>
#include <zlib.h>

#include "libmap/core/base64.hpp"
#include "libmap/core/hash.hpp"
#include "libmap/formats/map_list.hpp"
#include "tests/unit/formats/tiled/fixture.hpp"

using namespace libmap;
using namespace test;
using doctest::Contains;
using Bits = std::vector<std::uint32_t>;

namespace {

std::string data_layer(std::string_view attributes, std::string_view text) {
    return fmt::format(R"(<layer name="a"><data {}>{}</data></layer>)", attributes, text);
}

std::string repeated(std::string_view piece, int count) {
    std::string text;
    for (int i = 0; i < count; ++i) text += piece;
    return text;
}

}  // namespace

TEST_CASE_FIXTURE(TiledFolder, "every encoding of tile data gives the same tiles") {
    // The packed ones were made with Python's base64, zlib and gzip, and the zstd program.
    const std::vector<std::pair<std::string, std::string>> encodings{
        {R"(encoding="csv")", "\n1,0,8,\n2147483650,1610612739,4\n"},
        {R"(encoding="CSV")", "1, 0, 8\r\n 2147483650 ,<!-- a note --> 1610612739,4,&#10;"},
        {R"(encoding="csv")", "<![CDATA[1,0,8,2147483650,1610612739,4]]>"},
        {"", R"(<tile gid="1"/><tile/><!-- <tile/> --><tile gid='8'></tile><tile gid="2147483650"/>
                <tile gid="1610612739" /><tile gid="4"></tile>)"},
        {R"(encoding="base64")", "\n  AQAAAAAAAAAIA\n  AAAAgAAgAMAAGAEAAAA\n"},
        {R"(encoding="base64" compression="zlib")", "eJxjZIAADiBmYmBoYGZgSGABsgEHUADz"},
        {R"(encoding="base64" compression="gzip")",
         "H4sIAAAAAAACA2NkgAAOIGZiYGhgZmBIYAGyAWFJRkMYAAAA"},
        {R"(encoding="base64" compression="zstd")",
         "KLUv/QRYwQAAAQAAAAAAAAAIAAAAAgAAgAMAAGAEAAAAzclFSQ=="},
    };
    for (const auto& encoding : encodings) {
        CAPTURE(encoding.second);
        const std::string text =
            small_map(sheet_tileset() + data_layer(encoding.first, encoding.second));
        Scene scene = load(text);
        CHECK(tile_bits(scene.layers[0]) == Bits{1, 0, 8, 0x80000002, 0x60000003, 4});
        CHECK(journal.findings.empty());
        CHECK(save(scene) == text);

        scene.layers[0].tiles[{1, 0}] = {7};
        scene.layers[0].tiles[{2, 1}] = {};
        CHECK(save(scene).find("<data " + encoding.first + '>') != std::string::npos);
        CHECK(tile_bits(reload(scene).layers[0]) == Bits{1, 7, 8, 0x80000002, 0x60000003, 0});
        check_same_content(reload(scene, "map.tmj"), scene);
    }
}

TEST_CASE_FIXTURE(TiledFolder, "tile ids of every length are read at every place in a row") {
    Random random(5);
    Bits bits;
    std::string csv;
    for (int i = 0; i < 40 * 50; ++i) {
        bits.push_back(random.chance(0.4)
                           ? 0
                           : static_cast<std::uint32_t>(random.next() >> random.between(32, 63)));
        csv += std::to_string(bits.back()) + (i % 40 == 39 ? ",\n" : ",");
    }
    const std::string text = replaced(small_map(csv_layer("a", csv)), R"(width="3" height="2")",
                                      R"(width="40" height="50")");
    CHECK(tile_bits(load(text).layers[0]) == bits);
}

TEST_CASE_FIXTURE(TiledFolder,
                  "an infinite map fits its content, left of and above the origin too") {
    const Scene scene = load(small_map(
        sheet_tileset() +
            data_layer(R"(encoding="csv")",
                       R"(<chunk x="-4" y="-2" width="4" height="2">0,0,0,0,0,0,2,0</chunk>
           <chunk x="0" y="0" width="4" height="2">3,0,0,0,0,0,0,0</chunk>)"),
        R"( infinite="1")"));
    CHECK(scene.bounds == TileRect{-2, -1, 3, 2});
    CHECK(tile_bits(scene.layers[0]) == Bits{2, 0, 0, 0, 0, 3});
}

TEST_CASE_FIXTURE(TiledFolder, "runs of one id are read, and rewritten where they changed") {
    Random random(6);
    for (const std::string comma : {",", ", "}) {
        Bits bits;
        while (bits.size() < 100 * 50) {
            const auto id = static_cast<std::uint32_t>(random.next() >> random.between(32, 63));
            bits.insert(bits.end(), random.between(1, 60), random.chance(0.3) ? 0 : id);
        }
        bits.resize(100 * 50);
        const auto map_of = [&](std::string_view last) {
            std::string csv;
            for (std::size_t i = 0; i < bits.size(); ++i)
                csv += std::to_string(bits[i]) + (i % 100 == 99 ? ",\n" : comma);
            return replaced(small_map(csv_layer("a", csv += last)), R"(width="3" height="2")",
                            R"(width="100" height="50")");
        };
        CHECK(refusal(map_of(repeated("7,", 90))).find("holds 5090 tiles") != std::string::npos);
        Scene scene = load(map_of(""));
        CHECK(tile_bits(scene.layers[0]) == bits);
        for (std::size_t i = 0; i < bits.size(); i += 37)
            scene.layers[0].tiles.values()[i].bits = bits[i] = 0;
        CHECK(save(scene) == map_of(""));
    }
}

TEST_CASE_FIXTURE(TiledFolder, "what follows a long list of tiles keeps its line and its text") {
    const std::string list = repeated("0,\n", 1000);
    const auto map_with = [&](const std::string& rest) {
        return replaced(small_map(csv_layer("a", list) + csv_layer("b", list) + rest),
                        R"(width="3" height="2")", R"(width="1" height="1000")");
    };
    const std::string lookalike = "<data>" + list + "</data>";
    const std::string text =
        map_with(R"(<objectgroup name="c"><properties><property name="p"><![CDATA[)" + lookalike +
                 "]]></property></properties></objectgroup>");
    const auto line_of = [](const std::string& map, std::string_view mark) {
        const std::string before = map.substr(0, map.find(mark));
        return 1 + std::ranges::count(before, '\n');
    };
    const Scene scene = load(text);
    CHECK(scene.layers[2].place.line == line_of(text, "<objectgroup"));
    CHECK(scene.layers[2].properties.at(0).value == lookalike);
    CHECK(save(scene) == text);
    const std::string broken = map_with("\n<group name=c/>\n");
    CHECK(refusal(broken).starts_with(
        fmt::format("map.tmx:{}: malformed XML", line_of(broken, "<group"))));
    CHECK(refusal(replaced(text, R"("csv">)", R"("csv" flag>)"))
              .starts_with(fmt::format("map.tmx:{}: malformed XML", line_of(text, "<data"))));
    const std::string name = "<data>" + repeated("0,", 1000) + "</data>";
    CHECK(load(map_with("<group name='" + name + "'/>")).layers.at(2).name == name);
}

TEST_CASE_FIXTURE(TiledFolder, "layers keep their tree, looks and lines") {
    const Scene scene = load(
        small_map(R"(<group name="g" offsetx="2.5" opacity="0.5" tintcolor="#80ff0001" class="c">
<imagelayer name="sky" visible="0" repeatx="1"><image source="sheet.png" trans="ff00ff"/></imagelayer>
<objectgroup name="o" draworder="index">
<object id="4" class="lamp" x="1" y="2"><polygon points="0,0  3,4.5 -1,2"/></object>
</objectgroup></group>)",
                  R"( backgroundcolor="#102030" renderorder="left-up")"));
    CHECK(scene.background == Rgba{16, 32, 48, 255});
    CHECK(scene.render_order == RenderOrder::left_up);
    const Layer& group = scene.layers.at(0);
    CHECK(group.tint == Rgba{255, 0, 1, 128});
    CHECK(group.offset == PixelPoint{2.5, 0});
    CHECK(group.type == "c");
    CHECK(group.children.at(0).picture.key() == Rgba{255, 0, 255, 255});
    CHECK(group.children.at(0).repeat_x);
    CHECK_FALSE(group.children.at(1).sort_by_y);
    const Object& lamp = group.children.at(1).objects.at(0);
    CHECK(lamp.type == "lamp");
    CHECK(lamp.shape.points == std::vector<PlanePoint>{{0, 0}, {3, 4.5}, {-1, 2}});
    CHECK(lamp.place.line == 6);
}

TEST_CASE_FIXTURE(TiledFolder,
                  "a sheet is cut by its real size, and later ids belong to the later tileset") {
    const Scene scene = load(small_map(
        R"(<tileset firstgid="1" name="grown" tilewidth="16" tileheight="16" tilecount="2" columns="2">
<image source="sheet.png" width="32" height="16"/></tileset>
<tileset firstgid="3" name="spaced" tilewidth="14" tileheight="14" margin="1" spacing="2"><image source="sheet.png"/></tileset>)"));
    CHECK(scene.tilesets[0].tileset->columns == 4);
    CHECK(scene.tilesets[0].tileset->tile_count == 8);
    CHECK(find_tile(scene.tilesets, {4}).tileset->name == "spaced");
    CHECK(art_of(find_tile(scene.tilesets, {10})).part == PixelRect{49, 17, 14, 14});
}

TEST_CASE_FIXTURE(TiledFolder, "unknown tiles are told once for each layer, with their place") {
    load(small_map(
        R"(<tileset firstgid="1" name="few"><tile id="0"><image source="sheet.png"/></tile>
<tile id="2" x="16" y="0" width="8" height="9"><image source="sheet.png"/></tile></tileset>
)" + csv_layer("ground", "1,3,2147483651,\n0,2,9") +
        R"(<objectgroup name="things"><object id="5" gid="77" x="40" y="3"/></objectgroup>)"));
    REQUIRE(journal.findings.size() == 2);
    CHECK(journal.findings[0].message ==
          R"(layer "ground" uses tile id 2 at (1,1), which no tileset has; and 1 more such tile)");
    CHECK(journal.findings[0].place.line == 5);
    CHECK(journal.findings[0].marks == std::vector<CellPos>{{2, 1}});
    CHECK(journal.findings[1].object == 5);
    CHECK(journal.findings[1].cell == CellPos{2, 0});
}

TEST_CASE_FIXTURE(TiledFolder, "terrains from before Tiled 1.5 become Wang sets") {
    const Scene scene = load(small_map(sheet_tileset(R"(
<terraintypes><terrain name="grass" tile="1"/><terrain name="sand" tile="2"/></terraintypes>
<tile id="3" terrain="0,1,,1"/>
<wangsets><wangset name="old" tile="-1">
<wangcornercolor name="a" color="#00ff00" tile="-1" probability="1"/>
<wangcornercolor name="b" color="#0000ff" tile="-1" probability="0.5"/>
<wangedgecolor name="road" color="#ff0000" tile="-1" probability="1"/>
<wangtile tileid="1" wangid="0x20100021"/><wangtile tileid="2" wangid="0x0"/>
</wangset></wangsets>)")));
    const std::vector<TerrainSet>& sets = scene.tilesets[0].tileset->terrain_sets;
    REQUIRE(sets.size() == 2);
    CHECK(sets[0].tiles == std::map<int, WangId>{{3, {0, 2, 0, 2, 0, 0, 0, 1}}});
    CHECK(sets[1].kind == TerrainKind::mixed);
    CHECK(sets[1].tiles == std::map<int, WangId>{{1, {3, 2, 0, 0, 0, 1, 0, 2}}, {2, {}}});
    check_same_content(reload(scene, "map.tmj"), scene);
}

TEST_CASE_FIXTURE(TiledFolder, "a template supplies defaults, and its tile gets the map's id") {
    write("set.tsx", replaced(sheet_tileset(), R"(firstgid="1")", ""));
    write("parts/door.tx", R"(<template><tileset firstgid="1" source="../set.tsx"/>
<object name="door" type="prop" gid="2147483651" width="20" height="30">)" +
                               properties_xml({"a=1", "b=2"}) + "</object></template>");
    write(
        "parts/ring.tj",
        R"({"type":"template", "object":{"ellipse":true, "width":5, "height":6, "name":"ring"}})");
    const std::string text =
        small_map(sheet_tileset() + R"( <tileset firstgid="20" source="set.tsx"/>
 <objectgroup><object id="1" template="parts\door.tx" name="gate" x="3" y="4" width="8" height="30">)" +
                  properties_xml({"b=5"}) + R"(</object>
<object id="2" template="parts/ring.tj"/></objectgroup>)");
    Scene scene = load(text);
    Object& door = scene.layers[0].objects[0];
    CHECK(door.name == "gate");
    CHECK(door.type == "prop");
    CHECK(door.tile.bits == 0x80000000 + 22);
    CHECK(door.shape == Shape{ShapeKind::rectangle, {3, 4}, 8, 30});
    CHECK(door.properties == Properties{{"b", "5"}, {"a", "1"}});
    CHECK(scene.layers[0].objects[1].shape == Shape{ShapeKind::ellipse, {}, 5, 6});
    check_same_content(reload(scene, "map.tmj"), scene);

    door.type = "exit";
    CHECK(save(scene) == replaced(text, R"(height="30">)", R"(height="30" type="exit">)"));
    door.properties.pop_back();
    check_same_content(reload(scene), scene);
}

TEST_CASE_FIXTURE(TiledFolder, "a template's tile whose id would run into the flips is refused") {
    write("set.tsx", replaced(sheet_tileset(), R"(firstgid="1")", ""));
    write("a.tx",
          R"(<template><tileset firstgid="1" source="set.tsx"/><object gid="3"/></template>)");
    const std::string last =
        replaced(sheet_tileset(), R"(firstgid="1")", R"(firstgid="268435454")");
    CHECK(refusal(small_map(last + R"(<objectgroup><object template="a.tx"/></objectgroup>)")) ==
          "a.tx:1: the map has no tile id left for the template's tile");
}

TEST_CASE_FIXTURE(TiledFolder, "a cycle of templates is refused") {
    write("a.tx", R"(<template><object template="b.tx"/></template>)");
    write("b.tx", R"(<template><object template="./a.tx"/></template>)");
    CHECK(refusal(small_map(R"(<objectgroup><object template="a.tx"/></objectgroup>)")) ==
          R"(b.tx:1: a cycle of templates: "a.tx" is made from itself)");
}

TEST_CASE_FIXTURE(TiledFolder,
                  "a shared tileset is parsed once, and each map hears what it found") {
    options.cache = make_cache();
    write("set.tsx", replaced(sheet_tileset(), "sheet.png", "Sheet.PNG"));
    const std::string text = small_map(R"(<tileset firstgid="1" source="set.tsx"/>)");
    const Scene first = load(text, "a.tmx");
    const Scene second = load(text, "b.tmx");
    CHECK(first.tilesets[0].tileset == second.tilesets[0].tileset);
    CHECK(count_of(journal.findings, "asset-case") == 1);
    CHECK(journal.files == std::vector{*this / "b.tmx", *this / "set.tsx", *this / "sheet.png"});
}

TEST_CASE_FIXTURE(TiledFolder, "a missing picture stops only what needs it") {
    const std::string lost =
        replaced(sheet_tileset(), R"("sheet.png")", R"("lost.png" width="32" height="32")");
    const Scene scene = load(small_map(lost + csv_layer("ground", "1,2,3,4,0,0")));
    CHECK(journal.findings.empty());
    CHECK(count_of(scene.flaws, "missing-file") == 1);
    CHECK(error_of([&] { scene.tilesets[0].tileset->sheet.pixels(); }).find("lost.png") !=
          std::string::npos);
    CHECK(refusal(small_map(lost + csv_layer("collision", "1,2,3,4,0,0")))
              .starts_with("map.tmx:3: which collision tiles block"));
    CHECK(refusal(small_map(replaced(sheet_tileset(), "sheet.png", "lost.png")))
              .starts_with("map.tmx:4: the tileset needs its picture"));
}

TEST_CASE_FIXTURE(TiledFolder,
                  "a byte order mark, UTF-16 and any line ends read alike and are kept") {
    const std::string plain = small_map(sheet_tileset() + csv_layer("地面", "1,2,3,\n4,5,6"));
    for (const std::string name : {"地 图.tmx", "地 图.tmj"}) {
        const std::string original = save(load(plain), name);
        for (const char* line_end : {"\r\n", "\r"}) {
            std::string text;
            for (const std::string_view line : split_lines(original))
                text.append(line).append(line_end);
            for (const auto encoding :
                 {TextEncoding::utf8_bom, TextEncoding::utf16le_bom, TextEncoding::utf16be}) {
                const Scene clean = load(original, name);
                Scene scene = load(encode_text(text, encoding), name);
                CHECK(scene.layers == clean.layers);
                scene.layers[0].tiles[{1, 1}] = {8};
                CHECK(save(scene, name) == encode_text(replaced(text, "4,5,6", "4,8,6"), encoding));
            }
        }
    }
}

TEST_CASE_FIXTURE(TiledFolder, "JSON from before Tiled 1.2 is read") {
    const Scene scene = load(
        R"({"height":1, "layers":[{"data":[1, 2], "name":"\u5730\ud83d\ude00\/", "type":"tilelayer"}],
"properties":{"music":"a.ogg", "level":3}, "propertytypes":{"music":"string", "level":"int"}, "tileheight":16, "tilewidth":16,
"tilesets":[{"firstgid":1, "image":"sheet.png", "tilewidth":16, "tileheight":16, "terrains":[{"name":"t", "tile":0}],
  "tiles":{"1":{"terrain":[0,-1,-1,0]}}, "tileproperties":{"1":{"solid":true}}}], "version":1, "width":2})",
        "old.json");
    CHECK(scene.layers[0].name == "地😀/");
    CHECK(scene.properties == Properties{{"music", "a.ogg"}, {"level", "3", "int"}});
    CHECK(scene.tilesets[0].tileset->terrain_sets.at(0).tiles.at(1) ==
          WangId{0, 0, 0, 1, 0, 0, 0, 1});
    CHECK(drawing_of(scene.cells) == ".#");
}

TEST_CASE("tilesets, templates and other files are not taken for maps") {
    const auto detected = [](std::string extension, std::string_view head, std::size_t more = 0) {
        const Format* format = detect_format({std::move(extension), head, head.size() + more});
        return std::string(format != nullptr ? format->name : "none");
    };
    CHECK(detected(".xml",
                   "<!-- <tileset> -->\n<!DOCTYPE map SYSTEM \"map.dtd\"><map tilewidth=\"1\"") ==
          "tmx");
    CHECK(detected(".xml", R"(<map><topicref href="a"/></map>)") == "none");
    CHECK(detected(".tsx", R"(<tileset tilewidth="1"/>)") == "none");
    CHECK(detected(".tx", "<template/>") == "none");
    CHECK(detected(".json", R"({"height":900, "infinite":false, "layers":[{"data":[1,2,)",
                   1000000) == "tmj");
    CHECK(
        detected(".json",
                 R"({"tiles":[{"objectgroup":{"layers":[]}}], "tilewidth":8, "type":"tileset"})") ==
        "none");
    CHECK(detected(".json", R"({"layers":[{"name":"background"}], "height":3})") == "none");
}

TEST_CASE_FIXTURE(TiledFolder, "a bad file is refused with its line and the cause") {
    const auto layer = [&](std::string_view tiles) {
        return refusal(small_map(csv_layer("a", tiles)));
    };
    CHECK(layer("1,2,3,\n4,5") ==
          "map.tmx:4: the layer's data holds 5 tiles, but 3x2 needs 6 tiles");
    CHECK(layer("1,2,3,\n4,5,6,7") ==
          "map.tmx:4: the layer's data holds 7 tiles, but 3x2 needs 6 tiles");
    CHECK(layer("1,2,3,\n4,x5,6") == R"(map.tmx:6: "x5" is not a tile id)");
    CHECK(layer("1,2,4294967296,\n4,5,6") == R"(map.tmx:5: "4294967296" is not a tile id)");
    CHECK(layer("1,2,3,\n4,,5,6") == "map.tmx:6: a tile id is missing between two commas");
    CHECK(refusal(small_map(data_layer(R"(encoding="base64")", "AA*A"))) ==
          "map.tmx:3: the layer's data is not base64");
    CHECK(refusal(small_map(data_layer(R"(encoding="base64" compression="zlib")", "eJxjZGBg")))
              .c_str() == Contains("damaged or cut off"));
    CHECK(
        refusal(small_map(data_layer(R"(encoding="base64" compression="lz4")", "AAAA"))).c_str() ==
        Contains("\"lz4\", not one of"));
    CHECK(refusal(small_map("", R"( orientation="round")")).c_str() ==
          Contains("map.tmx:2: the map's orientation is \"round\""));
    CHECK(refusal(small_map(R"(<tileset firstgid="1" source="no.tsx"/>)")) ==
          R"(map.tmx:3: the tileset "no.tsx" does not exist)");
    CHECK(refusal(R"(<map width="3" height="2"/>)") == "map.tmx:1: the map has no tilewidth");
    CHECK(refusal(small_map("<layer>\n</group>\n")) ==
          "map.tmx:4: malformed XML: start-end tags mismatch");
    CHECK(refusal(small_map(R"(<group id="1" name="a" id="2"/>)")) ==
          "map.tmx:3: malformed XML: the attribute id is given twice");
    CHECK(refusal(sheet_tileset()) == "map.tmx:1: this is a Tiled tileset, not a map");
    CHECK(refusal("{\"layers\":[],\n\"width\":3,}", "map.tmj") ==
          "map.tmj:2: malformed JSON: expected a name in double quotes");
    const auto object = [&](const std::string& members) {
        return refusal(R"({"width":3, "height":2, "tilewidth":8, "tileheight":8, "layers":[
{"type":"objectgroup", "objects":[{},
{"properties":[],
)" + members + "}]}]}",
                       "map.tmj");
    };
    CHECK(object(R"("x" 1)") == "map.tmj:4: malformed JSON: expected a colon");
    CHECK(object(R"("gid":"a")") == R"(map.tmj:3: "a" is not a tile id)");
}

TEST_CASE_FIXTURE(TiledFolder, "a file that is cut off anywhere is refused") {
    const Scene scene = load(small_map(sheet_tileset() + csv_layer("a", "1,2,3,\n4,5,6")));
    for (const char* name : {"cut.tmx", "cut.tmj"}) {
        const std::string text = save(scene, name);
        for (std::size_t length = 1; length + 1 < text.size(); ++length) {
            Journal unread;
            CHECK_THROWS_AS(decode_scene(*this / name, Bytes(text.substr(0, length)), {}, unread),
                            Error);
        }
        CHECK(refusal(text.substr(0, text.find("4,5")), name).c_str() == Contains("cut off"));
    }
}

TEST_CASE_FIXTURE(TiledFolder, "input past a limit is refused by its name") {
    CHECK(refusal(replaced(small_map(""), "\"3\"", "\"16385\"")).c_str() ==
          Contains("cells a side"));
    CHECK(refusal(small_map(repeated("<objectgroup/>", 1025))).c_str() == Contains("layers"));
    CHECK(load(small_map(repeated("<objectgroup/>", 1024))).layers.size() == 1024);
    const auto nested = [](int depth) {
        return small_map(repeated("<group>", depth) + repeated("</group>", depth));
    };
    CHECK(all_layers(reload(load(nested(64)), "deep.tmj").layers).size() == 64);
    CHECK(refusal(nested(65)).c_str() == Contains("levels of nesting"));
    CHECK(refusal(nested(50000)).c_str() == Contains("levels of nesting"));
    CHECK(refusal("{\"layers\":" + repeated("[", 50000), "deep.tmj").c_str() ==
          Contains("levels of nesting"));
    CHECK(refusal(small_map(data_layer(R"(encoding="csv")",
                                       R"(<chunk x="0" y="0" width="1" height="1">1</chunk>
<chunk x="20000" y="0" width="1" height="1">1</chunk>)"),
                            R"( infinite="1")"))
              .c_str() == Contains("cells a side"));

    const std::string zeros(1 << 20, '\0');
    std::string packed(4096, '\0');
    uLongf size = packed.size();
    REQUIRE(compress(reinterpret_cast<Bytef*>(packed.data()), &size,
                     reinterpret_cast<const Bytef*>(zeros.data()), zeros.size()) == Z_OK);
    CHECK(refusal(small_map(data_layer(R"(encoding="base64" compression="zlib")",
                                       encode_base64(packed.substr(0, size))))) ==
          "map.tmx:3: the layer's data inflates past its stated size of 24 bytes");
}

TEST_CASE_FIXTURE(TiledFolder, "a world lists maps by name and by pattern") {
    for (const char* name : {"w/m1_2.tmx", "w/m-3_0.tmx", "w/m1_2.tmx~", "other/Cave.tmx"})
        write(name, small_map(""));
    const Path world = write(
        "w/all.world",
        R"({"maps":[{"fileName":"..\\other\\cave.tmx", "x":-5, "y":7}, {"fileName":"m1_2.tmx"}],
"patterns":[{"regexp":"m(-?\\d+)_(\\d+)\\.tmx", "multiplierX":100, "multiplierY":50, "offsetY":1}], "type":"world"})");
    const std::vector<MapEntry> maps = list_maps(world, journal);
    REQUIRE(maps.size() == 3);
    CHECK(maps[0].relative == "other/Cave.tmx");
    CHECK(maps[0].position == PixelPos{-5, 7});
    CHECK(maps[2].file == *this / "w/m-3_0.tmx");
    CHECK(maps[2].position == PixelPos{-300, 1});
    CHECK(maps[2].world == world);
    CHECK(count_of(journal.findings, "asset-case") == 1);
    write("w/all.world", R"json({"patterns":[{"regexp":"m(\\d+)"}]})json");
    CHECK(error_of([&] { list_maps(world, journal); }).c_str() ==
          Contains("must capture two numbers"));
}

TEST_CASE("real maps have their known cells, and come back byte for byte" * needs_data()) {
    const std::map<std::string, std::size_t> walkable{
        {"001-2", 2656}, {"002-2", 2110}, {"002-3", 679},  {"004-3", 1118},
        {"004-4", 1315}, {"004-5", 1390}, {"009-1", 1398}, {"011-1", 3495},
        {"011-3", 385},  {"011-4", 7323}, {"013-1", 4460}, {"099-1", 2134},
        {"099-2", 1622}, {"099-3", 4178}, {"099-6", 1622}, {"099-8", 67509}};
    const LoadOptions options{.cache = make_cache()};
    for (const char* folder : {"tmw/maps", "tiled"}) {
        Journal journal;
        for (const MapEntry& map : list_maps(data_path(folder), journal)) {
            CAPTURE(utf8(map.file));
            const Scene scene = load_scene(map.file, options, &journal);
            if (!scene.cells.empty())
                CHECK(scene.cells.walkable_count() == walkable.at(utf8(map.file.stem())));
            CHECK(scene.cells.empty() != walkable.contains(utf8(map.file.stem())));
            CHECK(encode_scene(scene, tmx_format, map.file, options, journal).at(0).bytes ==
                  read_file(map.file));
        }
        CHECK(journal.findings.empty());
    }
}
