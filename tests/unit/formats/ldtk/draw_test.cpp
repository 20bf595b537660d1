#include <random>

#include "libmap/image/codec.hpp"
#include "libmap/render/render.hpp"
#include "tests/unit/formats/ldtk/keep.hpp"

using namespace libmap;

namespace {

using Json = nlohmann::ordered_json;

constexpr Rgba paper{20, 30, 40, 255};

void blit_tile(const Json& tile, const Image& sheet, int size, PixelPos offset, double opacity,
               Image& image) {
    const PixelPos corner = offset + PixelPos{tile["px"][0], tile["px"][1]};
    const PixelPos source{tile["src"][0], tile["src"][1]};
    const int flips = tile["f"];
    opacity *= tile.value("a", 1.0);
    for (const PixelPos at : PixelRect{0, 0, size, size}) {
        if (!image.contains(corner + at)) continue;
        const Rgba above =
            sheet.value_or(source + PixelPos{(flips & 1) != 0 ? size - 1 - at.x : at.x,
                                             (flips & 2) != 0 ? size - 1 - at.y : at.y});
        const auto mix = [&](std::uint8_t& low, int high) {
            low = static_cast<std::uint8_t>(
                std::lround(low + (high - low) * opacity * above.a / 255));
        };
        Rgba& below = image[corner + at];
        mix(below.r, above.r);
        mix(below.g, above.g);
        mix(below.b, above.b);
    }
}

/// How far a level as it is drawn is from a plain blit of its stored tiles, at its worst channel.
int distance_from_blit(const Path& project, int level_index) {
    const Json root = Json::parse(read_file(project).view());
    const Json& level = root["levels"][level_index];
    Image expected({0, 0, level["pxWid"], level["pxHei"]}, paper);
    const Json& defs = root["defs"];
    const auto with_uid = [](const Json& list, const Json& uid) -> const Json& {
        return *std::ranges::find_if(list, [&](const Json& def) { return def["uid"] == uid; });
    };
    const Json& layers = level["layerInstances"];
    for (auto layer = layers.rbegin(); layer != layers.rend(); ++layer) {
        for (const char* list : {"autoLayerTiles", "gridTiles"}) {
            if (!layer->contains(list) || (*layer)[list].empty()) continue;
            const Json& tileset =
                with_uid(defs["tilesets"],
                         with_uid(defs["layers"], (*layer)["layerDefUid"])["tilesetDefUid"]);
            const Picture sheet =
                Picture::from_file(project.parent_path() / tileset["relPath"].get<std::string>());
            const PixelPos offset{layer->value("__pxTotalOffsetX", 0),
                                  layer->value("__pxTotalOffsetY", 0)};
            for (const Json& tile : (*layer)[list]) {
                blit_tile(tile, sheet.pixels(), tileset["tileGridSize"], offset,
                          layer->value("__opacity", 1.0), expected);
            }
        }
    }
    const Scene scene = load_scene(utf8(project) + '#' + level["identifier"].get<std::string>());
    const Image drawn = render_scene(scene, {.scale = 1, .background = paper}).image;
    REQUIRE(drawn.bounds() == expected.bounds());
    int worst = 0;
    for (const PixelPos at : drawn.bounds()) {
        const Rgba a = drawn[at];
        const Rgba b = expected[at];
        worst = std::max({worst, std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)});
    }
    return worst;
}

}  // namespace

TEST_CASE("tiles of any size, stacked, off the grid and over the edge, are drawn in their order") {
    // NOLINTNEXTLINE(bugprone-random-generator-seed): a test must repeat
    std::mt19937 random(1);
    const auto below = [&](int count) { return static_cast<int>(random() % count); };
    for (const int size : {8, 16, 4, 12}) {
        INFO("tiles of ", size, " pixels");
        Keep keep;
        keep.json["defs"]["tilesets"][0]["tileGridSize"] = size;
        keep.json["levels"][0]["pxWid"] = 45;
        const int columns = (32 + size - 1) / size;
        for (const int layer : {1, 2, 3}) {
            keep.layer(0, layer)["__pxTotalOffsetX"] = layer == 2 ? -11 : 0;
            Json& tiles = keep.layer(0, layer)[layer == 1 ? "gridTiles" : "autoLayerTiles"];
            tiles = Json::array();
            for (int left = layer == 3 ? 600 : 25; left > 0; --left) {
                const int id = below(columns * columns);
                const int stray = below(4) == 0 ? below(8) : 0;
                tiles.push_back({{"px", {8 * below(8) - 8 + stray, 8 * below(6) - 8}},
                                 {"src", {id % columns * size, id / columns * size}},
                                 {"f", below(4)},
                                 {"t", id}});
            }
        }
        keep.store_json();
        CHECK(distance_from_blit(keep.file, 0) == 0);
    }
}

TEST_CASE("translucent tiles differ from a plain blit only by rounding") {
    const Keep keep;
    CHECK(distance_from_blit(keep.file, 0) <= 2);
}

TEST_CASE("the editor's samples are drawn as a plain blit draws them" * test::needs_data()) {
    for (const std::string name :
         {"Typical_TopDown_example", "WorldMap_Free_layout", "Typical_2D_platformer_example"}) {
        INFO(name);
        CHECK(distance_from_blit(test::data_path("ldtk") / (name + ".ldtk"), 0) <= 3);
    }
}

TEST_CASE("a level's background picture is placed, stretched or repeated") {
    Keep keep;
    Image halves({0, 0, 8, 8}, Rgba{255, 0, 0, 255});
    for (const PixelPos at : PixelRect{4, 0, 4, 8}) halves[at] = {0, 0, 255, 255};
    keep.dir.write("halves.png", encode_png(halves));
    Json& level = keep.json["levels"][0];
    level["bgRelPath"] = "halves.png";
    const auto red_at = [&](int x) {
        keep.store_json();
        const RenderOptions options{.scale = 1, .show_layers = {"Level background"}};
        return render_scene(keep.load("Yard"), options).image[{x, 4}].r;
    };
    level["__bgPos"] = {{"topLeftPx", {10, 0}}, {"scale", {1, 1}}, {"cropRect", {0, 0, 8, 8}}};
    CHECK(red_at(9) == 0);
    CHECK(red_at(10) == 255);
    level["__bgPos"] = {{"topLeftPx", {0, 0}}, {"scale", {8, 8}}, {"cropRect", {1, 0, 6, 4}}};
    CHECK(red_at(15) == 255);
    CHECK(red_at(32) == 0);
    level.update({{"bgPos", "Repeat"}, {"bgPivotX", 0}, {"bgPivotY", 0}});
    CHECK(red_at(41) == 255);
    CHECK(red_at(45) == 0);
}
