#include "tests/unit/layouts/sheets.hpp"

namespace layouts_test {

TEST_CASE(
    "each layout gives every shape of its kind, with the picture that the shape should have") {
    for (const layouts::Layout& layout : layouts::all_layouts()) {
        CAPTURE(std::string(layout.name));
        Image sheet = blank_sheet(layout.size);
        draw_block(sheet, layout, {}, earth, {});
        const ImportedSheet result = imported(sheet, layout.name);
        CHECK(result.findings.empty());
        REQUIRE(result.tileset.terrain_sets.size() == 1);
        std::set<Mask> shapes;
        for (const auto& [tile, id] : result.tileset.terrain_sets[0].tiles) {
            const Mask mask = mask_of(id, 1);
            CAPTURE(mask);
            shapes.insert(mask);
            CHECK(picture_of(result.tileset, tile) == drawn_tile(layout.kind, mask, earth, {}));
        }
        constexpr std::array counts{15U, 16U, 47U};
        CHECK(shapes.size() == counts.at(static_cast<std::size_t>(layout.kind)));
    }
}

TEST_CASE("a tile of a2 takes its middle quarters crosswise, as RPG Maker does") {
    Image sheet = blank_sheet({2, 3});
    for (const PixelPos pixel : sheet.bounds()) {
        sheet[pixel] = {static_cast<std::uint8_t>(pixel.x / 8),
                        static_cast<std::uint8_t>(pixel.y / 8), 0, 255};
    }
    const Tileset tileset = imported(sheet, "a2").tileset;
    const Image full = picture_of(tileset, tileset.terrain_sets[0].icon);
    CHECK(full[{0, 0}] == Rgba{2, 4, 0, 255});
    CHECK(full[{15, 15}] == Rgba{1, 3, 0, 255});
}

TEST_CASE("blocks are found among other tiles, and share the ground that lies beside them") {
    constexpr Rgba water{40, 80, 200, 255};
    const layouts::Layout& layout = layouts::layout_named("nine-four");
    Image sheet = blank_sheet({7, 7});
    draw_block(sheet, layout, {1, 0});
    draw_block(sheet, layout, {2, 4}, water);
    put(sheet, {0, 1}, drawn_tile(TerrainKind::corner, 0));
    const ImportedSheet result =
        imported(sheet, "nine-four", {.terrains = {{"Earth"}, {"Grass", 7}, {"Water"}}});
    CHECK(result.blocks == std::vector<TilePos>{{1, 0}, {2, 4}});
    CHECK(result.made_tiles == 4);
    REQUIRE(result.tileset.terrain_sets.size() == 1);
    const TerrainSet& set = result.tileset.terrain_sets[0];
    REQUIRE(set.terrains.size() == 3);
    CHECK(set.terrains[0].name + set.terrains[1].name + set.terrains[2].name == "GrassEarthWater");
    CHECK(set.tiles.at(7) == plain_id(TerrainKind::corner, 1));
    CHECK(set.tiles.at(30) == WangId{0, 1, 0, 3, 0, 1, 0, 1});
}

TEST_CASE("a ground that has no plain tile is left as no terrain, with a note") {
    Image sheet = blank_sheet({4, 4});
    draw_block(sheet, layouts::layout_named("sides"), {});
    const ImportedSheet result = imported(sheet, "sides");
    CHECK(test::count_of(result.findings, "no-plain-ground") == 1);
    CHECK(result.tileset.terrain_sets[0].terrains.size() == 1);
    CHECK(has_flag(result.tileset.tiles.at(12).properties, lone_property));
    CHECK(test::count_of(imported(sheet, "corners").findings, "unlike-layout") == 1);
}

TEST_CASE("blocks side by side are the frames of an animation") {
    const std::array<Rgba, 3> colours{earth, grass, Rgba{9, 9, 9, 255}};
    Image sheet = blank_sheet({6, 3});
    for (int i = 0; i < 3; ++i)
        draw_block(sheet, layouts::layout_named("a2"), {2 * i, 0}, colours[i], {});
    const Tileset tileset = imported(sheet, "a2", {.frames = 3}).tileset;
    REQUIRE(tileset.terrain_sets.size() == 1);
    for (const auto& [tile, id] : tileset.terrain_sets[0].tiles) {
        const std::vector<Frame>& frames = tileset.tiles.at(tile).animation;
        REQUIRE(frames.size() == 4);
        for (std::size_t i = 0; i < 4; ++i) {
            CHECK(picture_of(tileset, frames[i].tile) ==
                  drawn_tile(TerrainKind::mixed, mask_of(id, 1), colours[i == 3 ? 1 : i], {}));
        }
    }
}

TEST_CASE("what does not suit a sheet is refused") {
    Image sheet = blank_sheet({5, 1});
    draw_block(sheet, layouts::layout_named("five"), {});
    const auto says = [&](std::string_view layout, const SheetOptions& options,
                          std::string_view part) {
        return test::error_of([&] { imported(sheet, layout, options); }).find(part) !=
               std::string::npos;
    };
    CHECK(says("a2", {}, "is 5x1 tiles, and has no 2x3 block of a2; it would fit five."));
    CHECK(says("five", {.blocks = {{1, 0}}}, "does not lie within"));
    CHECK(says("five", {.terrains = {{"a", 5}}}, "the tiles are 0 to 4"));
    CHECK(says("five", {.terrains = {{"a"}, {"b"}}}, "none is left for \"b\""));
    CHECK(says("five", {.margin = 99}, "hold no tile"));
    CHECK(says("detect", {.terrains = {{"a"}}}, "--terrain a=TILE"));
}

TEST_CASE("five tiles give webtyler's 47, pixel for pixel" * test::needs_data()) {
    const auto file = [](std::string_view name) {
        return Picture::from_file(test::data_path(name));
    };
    const Image made = imported(file("sheets/mini.png").pixels(), "five").tileset.sheet.pixels();
    const Image wanted = file("sheets/miniout.png").pixels();
    REQUIRE(made.bounds() == wanted.bounds());
    std::size_t wrong = 0;
    for (const PixelPos at : made.bounds())
        wrong += made[at] == wanted[at] || made[at].a + wanted[at].a == 0 ? 0 : 1;
    CHECK(wrong == 0);
}

}  // namespace layouts_test
