// Rough patches in maps that artists have finished.

#include <algorithm>

#include "libmap/core/hash.hpp"
#include "libmap/formats/io.hpp"
#include "libmap/tiling/changes.hpp"
#include "libmap/tiling/palette.hpp"
#include "tests/unit/tiling/fixtures.hpp"

namespace tiling_test {
namespace {

/// Whether no layer but the first has a tile there.
bool is_in_the_open(const Scene& scene, TileRect area) {
    for (const Layer* layer : all_layers(scene.layers)) {
        for (const TilePos at : area) {
            if (layer->tiles.value_or(at).empty() == (layer == scene.layers.data())) return false;
        }
    }
    return true;
}

tiling::Palette desert_palette(const Scene& scene) {
    std::vector<tiling::Palette> palettes = tiling::make_palettes(scene);
    std::erase_if(palettes, [](const tiling::Palette& any) { return any.rank_of("Brick") == 0; });
    return palettes.at(0);
}

}  // namespace

TEST_CASE("rough patches in a finished map are joined, and little else" * test::needs_data()) {
    const Scene finished =
        load_scene(test::data_path("games/sourceofmana/data/maps/tonori/manayir/manayir.tmx"));
    Scene rough = finished;
    const tiling::Palette palette = desert_palette(finished);
    Random random(1);
    std::vector<TileRect> patches;
    for (const char* terrain : {"Water", "Grass", "Brick", "Cracked Sand", "Deep Sand"}) {
        const WangId id = plain_id(TerrainKind::corner, palette.rank_of(terrain));
        TileRect patch;
        const auto is_near = [&](TileRect other) {
            return !intersect(other, patch.grown(3)).empty();
        };
        do {
            patch = {random.below(rough.bounds.width), random.below(rough.bounds.height), 4, 3};
        } while (!is_in_the_open(finished, patch.grown(1)) ||
                 std::ranges::any_of(patches, is_near));
        for (const TilePos at : patch) tiles_of(rough)[at] = palette.variants.having(id)[0].tile;
        patches.push_back(patch);
    }
    const auto elsewhere = [&](const Scene& scene) {
        return std::ranges::count_if(differences(finished, scene), [&](TilePos tile) {
            return std::ranges::none_of(patches,
                                        [&](TileRect p) { return p.grown(1).contains(tile); });
        });
    };

    const AutotileOptions since{.scope = {.since = &finished}};
    Scene exact = rough;
    CHECK(autotile(exact, since).changed_tiles >= 5 * 14);
    CHECK(elsewhere(exact) == 0);
    CHECK(tiling::changed_tiles(finished, exact).size() == 1);

    Scene judged = rough;
    autotile(judged);
    CHECK(elsewhere(judged) <= 3);
    const tiling::Palette with_composed = desert_palette(judged);
    for (const TileRect patch : patches) {
        for (const TilePos at : patch) {
            for (const int side : tiling::edge_sides) {
                const TilePos next = tiling::Lattice(judged.projection).neighbour(at, side);
                const tiling::TileTerrain mine = with_composed.read(tiles_of(judged)[at]);
                const tiling::TileTerrain theirs = with_composed.read(tiles_of(judged)[next]);
                if (!theirs.is_terrain() && !theirs.on_ground) continue;
                CHECK(mine.id[(side + 1) % 8] == theirs.id[(side + 3) % 8]);
                CHECK(mine.id[(side + 7) % 8] == theirs.id[(side + 5) % 8]);
            }
        }
    }
}

}  // namespace tiling_test
