#include "libmap/tiling/world.hpp"

#include "libmap/core/hash.hpp"
#include "tests/unit/tiling/fixtures.hpp"

namespace tiling_test {
namespace {

/// A part of a map as a map of its own, with the position that a world would give it.
std::pair<Scene, PixelPos> cut_out(const Scene& whole, TileRect part) {
    Scene scene = whole;
    scene.bounds = TileRect::of(part.size());
    tiles_of(scene) = TileGrid(scene.bounds);
    for (const TilePos tile : scene.bounds)
        tiles_of(scene)[tile] = tiles_of(whole)[tile + part.corner()];
    return {scene, pixel_bounds(whole.projection, part).corner()};
}

using WorldPass = std::function<void(Scene&, const tiling::Surroundings&)>;

/// Checks that the four quarters of a map, tiled as a world, come out as the whole does.
void check_quarters(Scene whole, const WorldPass& pass) {
    constexpr std::array<TileRect, 4> parts{
        {{0, 0, 4, 6}, {4, 0, 6, 6}, {0, 6, 4, 4}, {4, 6, 6, 4}}};
    std::array<Scene, 4> quarters;
    std::array<PlacedScene, 4> placed;
    for (std::size_t i = 0; i < 4; ++i) {
        std::tie(quarters[i], placed[i].position) = cut_out(whole, parts[i]);
        placed[i].scene = &quarters[i];
    }
    const auto surroundings = surroundings_of(placed);
    pass(whole, {});
    for (std::size_t i = 0; i < 4; ++i) {
        pass(quarters[i], surroundings[i]);
        std::size_t wrong = 0;
        for (const TilePos tile : quarters[i].bounds) {
            const Tile expected = tiles_of(whole)[tile + parts[i].corner()];
            wrong += terrains_of(quarters[i], tiles_of(quarters[i])[tile]) !=
                             terrains_of(whole, expected)
                         ? 1
                         : 0;
        }
        CHECK(wrong == 0);
    }
}

Scene speckled(std::string_view letters, const Tileset& tileset, const Projection& grid) {
    Random random(7);
    Rows rows(10);
    for (std::string& row : rows) {
        while (row.size() < 10) row += letters[random.below(static_cast<int>(letters.size()))];
    }
    Scene scene = painted(rows, {tileset});
    scene.projection = grid;
    return scene;
}

}  // namespace

TEST_CASE("maps that touch in a world match along the shared edge") {
    for (const Projection& grid : all_grids()) {
        const Scene corners = speckled("sssgggggw", corner_tileset("sgw", {"sg", "sw"}), grid);
        for (const auto missing : {MissingTransition::compose, MissingTransition::bridge}) {
            check_quarters(corners, [&](Scene& scene, const auto& around) {
                autotile(scene, {.missing = missing}, around);
            });
        }
        check_quarters(speckled("yyb", blob_tileset(), grid),
                       [](Scene& scene, const auto& around) { autotile(scene, {}, around); });
        check_quarters(speckled("n.", wall_tileset("stone"), grid),
                       [](Scene& scene, const auto& around) { join_walls(scene, {}, around); });
    }
}

TEST_CASE("a map gets the tileset of a neighbour's terrain that grows into it") {
    Scene west = painted({"ss"}, {corner_tileset("sg", {"sg"}, "meadow")});
    Scene east = painted({"ww"}, {corner_tileset("sw", {"sw"}, "beach")});
    east.layers[0].name = "another name";
    std::array<PlacedScene, 2> placed{{{&west, {0, 0}}, {&east, {2 * tile_side, 0}}}};
    SUBCASE("where they touch") {
        CHECK(autotile(west, {}, surroundings_of(placed)[0]).findings.empty());
        CHECK(vertex_rows(west)[0] == "ssw");
        CHECK(west.tilesets.back().tileset->name == "beach");
        CHECK(autotile(west, {}, surroundings_of(placed)[0]).changed_tiles == 0);
    }
    SUBCASE("but not across a gap, or if the grids do not line up") {
        for (const PixelPos position : {PixelPos{3 * tile_side, 0}, {2 * tile_side, 5}}) {
            placed[1].position = position;
            CHECK(autotile(west, {}, surroundings_of(placed)[0]).changed_tiles == 0);
        }
    }
}

}  // namespace tiling_test
