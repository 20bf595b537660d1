// What holds for any painting with any tileset, tried on seeded random ones.

#include "libmap/art/builtin.hpp"
#include "libmap/core/hash.hpp"
#include "libmap/formats/io.hpp"
#include "tests/unit/tiling/fixtures.hpp"

namespace tiling_test {
namespace {

/// An infinite map's grid, with blots of random tiles of the first set.
Scene random_painting(const Tileset& tileset, const Projection& grid, Random& random) {
    Scene scene = blank_scene({}, {tileset}, grid);
    scene.bounds = {-random.below(9), -random.below(9), 12, 12};
    scene.infinite = scene.bounds.corner() != TilePos{};
    std::vector<int> any;
    std::vector<int> plain;
    for (const auto& [index, id] : tileset.terrain_sets[0].tiles) {
        any.push_back(index);
        if (id[0] == id[2] && id[0] == id[4] && id[0] == id[6] && id[1] == id[3] &&
            id[1] == id[5] && id[1] == id[7]) {
            plain.push_back(index);
        }
    }
    const auto one_of = [&](const std::vector<int>& indices) {
        return scene.tilesets[0].tile(indices[random.below(static_cast<int>(indices.size()))]);
    };
    tiles_of(scene) = TileGrid(scene.bounds, one_of(plain));
    for (int blot = 0; blot < 25; ++blot) {
        const Tile tile = one_of(blot % 5 == 0 ? any : plain);
        const TileRect area{scene.bounds.x + random.below(12), scene.bounds.y + random.below(12),
                            random.between(1, 4), random.between(1, 4)};
        for (const TilePos at : intersect(area, scene.bounds)) tiles_of(scene)[at] = tile;
    }
    return scene;
}

void check_properties(const Tileset& tileset, const Projection& grid, int seeds) {
    for (int seed = 0; seed < test::rounds(seeds); ++seed) {
        CAPTURE(tileset.name);
        CAPTURE(seed);
        Random random(seed);
        const bool bridge = seed % 2 == 1;
        AutotileOptions options{.missing = bridge ? MissingTransition::bridge
                                                  : MissingTransition::compose};
        const Scene rough = random_painting(tileset, grid, random);
        Scene scene = rough;
        CHECK_FALSE(has_errors(autotile(scene, options).findings));
        CHECK(seams_in(scene) == 0);

        // A second run does not even reshuffle variants.
        const Scene tiled = scene;
        options.seed = 99;
        CHECK(autotile(scene, options).findings.empty());
        CHECK(scene == tiled);

        const TilePos repainted =
            scene.bounds.corner() + TilePos{random.below(12), random.below(12)};
        tiles_of(scene)[repainted] = tiles_of(rough)[scene.bounds.corner()];
        autotile(scene, options);
        CHECK(seams_in(scene) == 0);
        const int rings = bridge || tileset.terrain_sets[0].kind != TerrainKind::corner ? 2 : 1;
        const int reach = rings * (grid.orientation == Orientation::staggered ? 2 : 1);
        for (const TilePos changed : differences(tiled, scene)) {
            CHECK(TileRect{repainted.x, repainted.y, 1, 1}.grown(reach).contains(changed));
        }
    }
}

}  // namespace

TEST_CASE("no seam, no change on a second run, and only local change after an edit") {
    for (const Projection& grid : all_grids()) {
        check_properties(corner_tileset("sgwr", {"sg", "sw", "sr"}), grid, 4);
        check_properties(blob_tileset(), grid, 6);
        check_properties(edge_tileset("roads", 'g', 'r'), grid, 6);
    }
}

TEST_CASE("the same holds for the built-in terrain") {
    const Assets assets = builtin_assets();
    check_properties(*assets.terrain, assets.projection, 4);
}

TEST_CASE("the same holds for Tiled's example tilesets" * test::needs_data()) {
    for (const std::string name : {"desert", "orthogonal-outside", "isometric_grass_and_water",
                                   "isometric_staggered_grass_and_water"}) {
        const Scene example = load_scene(test::data_path("tiled/" + name + ".tmx"));
        check_properties(*example.tilesets[0].tileset, example.projection, 8);
    }
    const test::TempDir folder;
    const Scene blob = load_scene(folder.write(
        "blob.tmx",
        R"(<map orientation="orthogonal" width="1" height="1" tilewidth="32" tileheight="32"><tileset firstgid="1" source=")" +
            escape_markup(utf8(std::filesystem::absolute(test::data_path("tiled/wangblob.tsx")))) +
            R"("/></map>)"));
    check_properties(*blob.tilesets[0].tileset, blob.projection, 8);
}

}  // namespace tiling_test
