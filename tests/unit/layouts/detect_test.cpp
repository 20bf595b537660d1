#include <map>

#include "libmap/formats/tiled/tiled.hpp"
#include "tests/unit/layouts/sheets.hpp"

namespace layouts_test {
namespace {

/// The percentage of a published tileset's tags that are read again from its pixels. A terrain
/// without a name has its set's.
std::size_t restored(std::string_view file, const std::vector<NamedTerrain>& terrains) {
    Journal journal;
    const auto published = read_tileset(test::data_path(file), {}, journal);
    const ImportedSheet result = import_sheet(published->sheet, {.tile = published->tile_size,
                                                                 .margin = published->margin,
                                                                 .spacing = published->spacing,
                                                                 .layout = "detect",
                                                                 .terrains = terrains});
    const auto tags = [](const Tileset& tileset) {
        std::map<int, std::string> all;
        for (const TerrainSet& set : tileset.terrain_sets) {
            for (const auto& [tile, id] : set.tiles) {
                for (const int number : id) {
                    const std::string name = number == 0 ? "-" : set.terrains[number - 1].name;
                    all[tile] += name.empty() ? set.name : name;
                }
            }
        }
        return all;
    };
    auto read = tags(result.tileset);
    const auto wanted = tags(*published);
    std::size_t same = 0;
    for (const auto& [tile, tag] : wanted) same += read[tile] == tag ? 1 : 0;
    return 100 * same / wanted.size();
}

}  // namespace

TEST_CASE("detect reads speckled tiles of each kind in any order, and leaves decoration out") {
    for (const std::string_view name : {"corners", "sides", "blob-godot"}) {
        CAPTURE(std::string(name));
        const layouts::Layout& layout = layouts::layout_named(name);
        Random random(5);
        std::vector<Mask> masks = layout.masks;
        std::erase(masks, layouts::unused);
        for (int i = 1; i < std::ssize(masks); ++i) std::swap(masks[i], masks[random.below(i + 1)]);
        const int count = static_cast<int>(masks.size());
        Image sheet = blank_sheet({7, 8});
        for (int i = 0; i < count; ++i)
            put(sheet, {i % 7, i / 7}, drawn_tile(layout.kind, masks[i]));
        put(sheet, {0, 7}, drawn_tile(TerrainKind::corner, 0));
        put(sheet, {2, 7}, drawn_tile(TerrainKind::mixed, 0, earth, {}));
        put(sheet, {4, 7}, drawn_tile(TerrainKind::corner, 2, earth, {200, 0, 200, 255}));
        for (Rgba& pixel : sheet.values()) pixel.g += pixel.a == 0 ? 0 : random.below(3) * 6;

        const auto full = std::find(masks.begin(), masks.end(), layouts::full_mask(layout.kind));
        const ImportedSheet result = imported(
            sheet, "detect",
            {.terrains = {{"Grass", 49}, {"Earth", static_cast<int>(full - masks.begin())}}});
        std::map<int, WangId> wanted{{49, plain_id(layout.kind, 1)}};
        for (int i = 0; i < count; ++i)
            wanted[i] = layouts::id_of_mask(masks[i], 2, 1, layout.kind);
        CHECK(result.tileset.terrain_sets[0].kind == layout.kind);
        CHECK(result.tileset.terrain_sets[0].tiles == wanted);
    }
}

TEST_CASE("a stained corner is tagged, and reported") {
    Image sheet = blank_sheet({6, 3});
    draw_block(sheet, layouts::layout_named("nine-nine"), {});
    // A stain, in no terrain's colour, on three of the four corners at one vertex.
    for (const PixelPos pixel : PixelRect{side - 4, side - 4, 8, 8}) {
        if (pixel.x < side || pixel.y < side) sheet[pixel] = {180, 110, 70, 255};
    }
    const ImportedSheet result =
        imported(sheet, "detect", {.terrains = {{"Grass", 10}, {"Earth", 7}}});
    CHECK(result.tileset.terrain_sets[0].tiles.at(0) == WangId{0, 1, 0, 2, 0, 1, 0, 1});
    CHECK(result.unsure_tiles == std::vector{0, 1, 6});
    CHECK(test::count_of(result.findings, "unsure-tiles") == 1);
}

TEST_CASE("detect restores the tags of published sheets" * test::needs_data()) {
    CHECK(restored("tiled/desert.tsx",
                   {{"Desert", 29}, {"Brick", 9}, {"Cobblestone", 33}, {"Dirt", 14}}) >= 95);
    CHECK(restored("lpc/terrain.tsx", {{"Base", 97},
                                       {"Dark", 100},
                                       {"Hole", 115},
                                       {"Dark-Hole", 118},
                                       {"Black-Hole", 121},
                                       {"Grass", 289},
                                       {"Dark-Grass", 295}}) >= 95);
    for (const std::string region : {"aemil", "tonori"}) {
        CHECK(restored("games/sourceofmana/data/graphics/tilesets/" + region + "/cave/Cave.tsx",
                       {{"Ground 1", 1}, {"Ground 2", 6}, {"Water", 113}, {"Carpet", 215}}) >= 80);
    }
}

}  // namespace layouts_test
