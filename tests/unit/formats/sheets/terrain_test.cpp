#include "libmap/art/builtin.hpp"
#include "tests/unit/formats/sheets/art_folder.hpp"

using namespace libmap;

namespace {

/// Where the first tile with these corners was cut from: the sheet's mark, column and row.
std::string source_of(const Assets& assets, int top_left, int top_right, int bottom_left,
                      int bottom_right) {
    for (const auto& [index, id] : assets.terrain->terrain_sets.at(0).tiles) {
        if (id[7] != top_left || id[1] != top_right || id[5] != bottom_left ||
            id[3] != bottom_right)
            continue;
        const Rgba colour = test::colour_of({assets.terrain.get(), index});
        return std::to_string(colour.r) + ':' + std::to_string(colour.g) + std::to_string(colour.b);
    }
    return "none";
}

std::string terrain_order(const Assets& assets) {
    std::vector<std::string> names;
    for (const Terrain& terrain : assets.terrain->terrain_sets.at(0).terrains)
        names.push_back(terrain.name);
    return join(names, " ");
}

}  // namespace

TEST_CASE("the higher terrain's patch gives the rim, and the reverse sheet the concave corners") {
    const test::ArtFolder folder;
    folder.two_terrains({80, 40}, true);
    const Assets assets = folder.read();
    CHECK(terrain_order(assets) == "DB016 db020");
    CHECK(assets.terrain->terrain_sets.at(0).tiles.size() == 4 + 4 + 12);
    CHECK(source_of(assets, 1, 1, 1, 1) == "16:00");
    CHECK(source_of(assets, 2, 1, 1, 1) == "1:22");
    CHECK(source_of(assets, 2, 1, 2, 1) == "1:21");
    CHECK(source_of(assets, 1, 1, 2, 2) == "1:10");
    CHECK(source_of(assets, 1, 1, 1, 2) == "1:00");
    CHECK(source_of(assets, 2, 1, 2, 2) == "2:02");
    CHECK(source_of(assets, 1, 2, 2, 2) == "2:22");
    CHECK(source_of(assets, 1, 2, 2, 1) == "none");
    CHECK(assets.terrain->tiles.at(1).probability == 0.5);
    CHECK(assets.terrain->tiles.at(3).probability == 0.125);
}

TEST_CASE("a pair with one sheet has that sheet's eight shapes") {
    const test::ArtFolder folder;
    folder.sheet("element/base/dry-grass.bmp", {8, 8}, {1, 2}, 16);
    folder.sheet("element/base/wet-sand.bmp", {8, 8}, {1, 4}, 20);
    folder.sheet("element/transition/dry-grass-wet-sand.bmp", {8, 8}, {3, 3}, 2);
    CHECK(folder.read().terrain->terrain_sets.at(0).tiles.size() == 2 + 4 + 8);
    CHECK(source_of(folder.read(), 2, 2, 1, 1) == "2:10");
}

TEST_CASE("the grid is taken from the art") {
    for (const Projection expected : {Projection{Orientation::isometric, {80, 40}, 2},
                                      {Orientation::isometric, {80, 20}, 2},
                                      {Orientation::orthogonal, {80, 20}, 2},
                                      {Orientation::isometric, {64, 32}, 1},
                                      {Orientation::orthogonal, {15, 15}, 1}}) {
        const test::ArtFolder folder;
        folder.two_terrains(expected.tile, expected.orientation == Orientation::isometric);
        CHECK(folder.read().projection == expected);
        CHECK(folder.read().terrain->tile_size == expected.tile);
    }
}

TEST_CASE("sheets are ordered by number, unless the settings list them") {
    const test::ArtFolder folder;
    for (const char* name : {"DB100", "db20", "DB3"}) {
        folder.sheet("element/base/" + std::string(name) + ".bmp", {4, 4}, {1, 4}, 1);
    }
    folder.write("element/base/Thumbs.db", "not art");
    folder.write("element/base/._DB3.bmp", "not art");
    CHECK(terrain_order(folder.read()) == "DB3 db20 DB100");

    folder.write("Assets.TOML", R"(cells_per_tile = 4
        [[terrain]]
        sheet = "db100"
        name = "lava"
        walkable = false
        weights = [1, 0, 3, 1]
        [[terrain]]
        sheet = "DB3")");
    const Assets assets = folder.read();
    CHECK(terrain_order(assets) == "lava db20 DB3");
    CHECK(assets.terrain->terrain_sets[0].terrains[0].properties ==
          Properties{{"walkable", "false", "bool"}});
    CHECK(assets.terrain->tiles.at(2).probability == 3);
    CHECK(assets.projection.cells_per_tile == 4);
}

TEST_CASE("the key colour can be set") {
    const test::ArtFolder folder;
    folder.sheet("element/base/DB001.bmp", {16, 8}, {1, 4}, 1, true, {0, 255, 0});
    CHECK(folder.read().terrain->sheet.pixels()[{0, 0}] == Rgba{0, 255, 0, 255});
    folder.write("assets.toml", "key_colour = '#00FF00'");
    CHECK(folder.read().terrain->sheet.pixels()[{0, 0}].a == 0);
    CHECK(folder.read().projection.orientation == Orientation::isometric);
}

TEST_CASE("a folder with a fault is refused, and the file is named") {
    const test::ArtFolder folder;
    CHECK(folder.refused("no assets"));
    folder.two_terrains({8, 4}, false);
    const auto refused_settings = [&](std::string_view text, std::string_view words) {
        folder.write("assets.toml", text);
        return folder.refused(words);
    };
    SUBCASE("pictures") {
        const auto refused_sheet = [&](std::string_view name, Size count, std::string_view words) {
            folder.sheet(name, {8, 4}, count, 1);
            const bool refused = folder.refused(words);
            std::filesystem::remove(folder / name);
            return refused;
        };
        CHECK(refused_sheet("Element/Base/DB030.bmp", {2, 4}, "DB030.bmp: the sheet is 16x16"));
        CHECK(refused_sheet("Element/Base/DB016.png", {1, 4}, "has the same name"));
        CHECK(refused_sheet("Element/Transition/DB016-DB099.bmp", {3, 3}, "DB099.bmp: the name"));
        CHECK(refused_sheet("Element/Transition/DB020-DB016.bmp", {3, 2}, "must be 3x3 tiles"));
        folder.write("Element/Base/DB016.BMP", "BM");
        CHECK(folder.refused("DB016.BMP: "));
    }
    SUBCASE("settings") {
        CHECK(refused_settings("\nkey_color = '#000000'", "assets.toml:2: unknown key"));
        CHECK(refused_settings("key_colour = 'pink'", "must be like"));
        CHECK(refused_settings("tile_size = [0, 4]", "a tile needs a size"));
        CHECK(refused_settings("cells_per_tile = 0", "from 1 to"));
        CHECK(refused_settings("[[terrain]]\nsheet = 'DB1'", "not in element/base"));
        CHECK(refused_settings("[[terrain]]\nsheet = 'DB016'\nweights = [1]", "4 variants"));
        CHECK(refused_settings("[[terrain]]\nsheet = 'DB016'\nname = 'DB020'", "another terrain"));
    }
}

TEST_CASE("the built-in art comes back from a folder as it was") {
    const test::ArtFolder folder;
    const Assets original = builtin_assets();
    write_files(encode_assets(original, folder.path()));
    const Assets copy = folder.read();
    CHECK(copy.projection == original.projection);
    CHECK(*copy.terrain == *original.terrain);
    REQUIRE(copy.walls.size() == original.walls.size());
    for (std::size_t i = 0; i < copy.walls.size(); ++i) CHECK(*copy.walls[i] == *original.walls[i]);
    REQUIRE(copy.buildings.size() == original.buildings.size());
    for (std::size_t i = 0; i < copy.buildings.size(); ++i) {
        BuildingArt art = *copy.buildings[i];
        art.body = Picture::embed(art.body.pixels());
        if (art.roof) art.roof = Picture::embed(art.roof.pixels());
        CHECK(art == *original.buildings[i]);
    }
}
