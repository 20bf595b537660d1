#include <algorithm>
#include <set>

#include "libmap/core/hash.hpp"
#include "libmap/lint/lint.hpp"
#include "libmap/nav/audit.hpp"
#include "libmap/tiling/walls.hpp"
#include "tests/unit/generate/maps.hpp"

using namespace libmap;

namespace {

/// What the tools say of a map on its way through them, notes aside; then the regions that the
/// start does not reach in steps of at most 1 up or down.
std::string faults_of(Scene scene) {
    Findings findings = autotile(scene).findings;
    append(findings, join_walls(scene, {.report_open = true}).findings);
    const WalkGrid grid(scene, {.moves = Moves::four, .max_step = 1});
    const Areas areas = label_areas(grid);
    append(findings, audit_map(scene, grid, areas));
    append(findings, lint_map(scene));
    std::string faults;
    for (const Finding& finding : findings) {
        if (finding.severity != Severity::note) faults += finding.message + '\n';
    }
    const std::vector<int> home = areas.areas_in(cell_runs(scene, scene.regions.at(0)));
    for (const Region& region : scene.regions) {
        const std::vector<int> found = areas.areas_in(cell_runs(scene, region));
        if (std::count(found.begin(), found.end(), home.at(0)) == 0) faults += describe(region);
    }
    const TilePos middle{scene.bounds.width / 2, scene.bounds.height / 2};
    if (cell_bounds(scene.projection, scene.regions[0].shape) !=
        cells_of(scene.projection, middle)) {
        faults += "the start is not in the middle";
    }
    if (test::regions_of(scene, RegionKind::portal).empty()) faults += "no portal";
    return faults;
}

void check_seeds(const Assets& assets, int seeds, int largest) {
    for (const MapKind kind : map_kinds) {
        for (int seed = 0; seed < test::rounds(seeds); ++seed) {
            Random random(seed);
            const Size size{random.between(12, largest), random.between(12, largest)};
            GenerateOptions options{.seed = static_cast<std::uint64_t>(seed)};
            for (int i = 0; i < std::min(size.width, size.height) / 12; ++i) {
                options.portals.push_back({"map" + std::to_string(i), CellPos{1, 1}});
            }
            INFO(std::string(name_of(kind)), " ", size.width, "x", size.height, " seed ", seed);
            CHECK(faults_of(generate_map(kind, size, assets, options)) == "");
        }
    }
}

/// The built-in terrains, walls and buildings, with tiles that are quick to compose.
Assets quick_assets() {
    std::vector<std::pair<int, int>> pairs;
    for (int upper = 2; upper <= 6; ++upper) {
        for (int lower = 1; lower < upper; ++lower) pairs.emplace_back(lower, upper);
    }
    Assets assets = test::flat_assets({"sea", "water", "sand", "grass", "dirt", "stone"}, pairs);
    assets.projection.cells_per_tile = 2;
    assets.buildings = builtin_assets().buildings;
    return assets;
}

}  // namespace

TEST_CASE("200 seeds of each kind pass every check, and the start reaches each portal and spawn") {
    check_seeds(quick_assets(), 200, 56);
}

TEST_CASE("so do larger maps in the built-in art") {
    check_seeds(builtin_assets(), 4, std::max(48, test::rounds(160)));
}

TEST_CASE("so do maps in terrains of any names and order, with one cell to a tile") {
    check_seeds(test::flat_assets({"Grass", "Road", "Lake"}, {{1, 2}, {1, 3}, {2, 3}}), 20, 64);
    check_seeds(test::flat_assets({"DB1", "DB2", "DB3"}, {{1, 2}, {2, 3}}), 20, 64);
    check_seeds(test::flat_assets({"only"}, {}), 5, 40);
}

TEST_CASE("water blocks walkers just where the tiled picture shows it, and never fliers") {
    Scene scene =
        generate_map(MapKind::island, {96, 80}, quick_assets(), {.seed = 3, .scenery = 0});
    const Cells cells = scene.cells;
    autotile(scene);
    BitGrid built(cells.bounds());
    for (const Building& building : scene.buildings) {
        for (const CellPos cell : building.art->footprint) built.set(building.cell + cell, true);
    }
    int wrong = 0;
    for (const CellPos cell : cells.bounds()) {
        const TilePos tile = tile_of(scene.projection, cell);
        if (built[cell] || !scene.layers.at(1).tiles[tile].empty()) continue;
        const std::string shown =
            test::terrain_at(scene, tile, std::array{7, 1, 5, 3}[cell.x % 2 + cell.y % 2 * 2]);
        const bool wet = shown == "sea" || shown == "water";
        wrong += cells[cell].walk_blocked != wet || cells[cell].fly_blocked ? 1 : 0;
    }
    CHECK(wrong == 0);
}

TEST_CASE("an island has cliffs, which stand higher than the land beside them") {
    const Scene scene = generate_map(MapKind::island, {128, 128}, quick_assets(), {.seed = 7});
    int steep = 0;
    for (const CellPos cell : scene.cells.bounds().grown(-1)) {
        const Cell below = scene.cells[cell + CellPos{0, 1}];
        if (scene.cells[cell].height - below.height < 4 || below.walk_blocked) continue;
        CHECK(scene.cells[cell].walk_blocked);
        ++steep;
    }
    CHECK(steep > 20);
}

TEST_CASE("every room of a town can be walked into") {
    const Scene scene = generate_map(MapKind::town, {64, 64}, quick_assets(), {.seed = 1});
    CHECK(label_areas(WalkGrid(scene)).count() == 1);
    const auto roofs = scene.cells.roofs().values();
    CHECK(std::set(roofs.begin(), roofs.end()).size() > 12);
}
