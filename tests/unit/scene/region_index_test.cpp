#include "libmap/scene/region_index.hpp"

#include "libmap/core/hash.hpp"
#include "tests/support/support.hpp"

using namespace libmap;

namespace {

/// Shapes of every kind and size, some of them over the map's edge.
Scene scene_of_random_regions(Orientation orientation, Random& random) {
    Scene scene;
    scene.projection = {.orientation = orientation, .tile = {32, 16}, .hex_side = 8};
    scene.bounds = {-4, -3, 20, 16};
    const auto length = [&] { return random.between(-40, 200) * 1.0; };
    for (int i = 0; i < 60; ++i) {
        Region& region = scene.regions.emplace_back();
        region.kind = static_cast<RegionKind>(random.below(4));
        region.whole_map = random.chance(0.03);
        Shape& shape = region.shape;
        shape.kind =
            random.chance(0.4) ? ShapeKind::rectangle : static_cast<ShapeKind>(random.below(5));
        shape.position = {random.between(-150, 500) * 1.0, random.between(-80, 220) * 1.0};
        shape.width = length();
        shape.height = length();
        shape.rotation = random.chance(0.2) ? random.below(360) : 0;
        if (shape.kind == ShapeKind::polygon || shape.kind == ShapeKind::polyline) {
            for (int n = 0; n < 5; ++n) shape.points.push_back({length(), length()});
        }
    }
    return scene;
}

Grid<std::vector<int>, CellSpace> regions_by_scanning(const Scene& scene) {
    Grid<std::vector<int>, CellSpace> held(cell_bounds(scene).grown(1));
    for (std::size_t i = 0; i < scene.regions.size(); ++i) {
        for (const CellRun run : cell_runs(scene, scene.regions[i])) {
            for (int x = run.left; x < run.right; ++x) held[{x, run.y}].push_back(int(i));
        }
    }
    return held;
}

std::vector<int> only_in_first(const std::vector<int>& a, const std::vector<int>& b) {
    std::vector<int> rest;
    std::set_difference(a.begin(), a.end(), b.begin(), b.end(), std::back_inserter(rest));
    return rest;
}

}  // namespace

TEST_CASE("the region index agrees with a scan of all regions, in every projection") {
    Random random(6);
    for (const auto orientation : {Orientation::orthogonal, Orientation::isometric,
                                   Orientation::staggered, Orientation::hexagonal}) {
        const Scene scene = scene_of_random_regions(orientation, random);
        const auto held = regions_by_scanning(scene);
        const RegionIndex index(scene);
        CellPos before = held.bounds().corner();
        for (const CellPos cell : held.bounds()) {
            const auto& here = held[cell];
            REQUIRE(index.at(cell) == here);
            REQUIRE(index.first_at(cell).value_or(-1) == (here.empty() ? -1 : here.front()));
            const RegionCrossing crossing = index.step(before, cell);
            REQUIRE(crossing.entered == only_in_first(here, held[before]));
            REQUIRE(crossing.left == only_in_first(held[before], here));
            before = cell;
        }
    }
}

TEST_CASE("a region index can be of one kind of region") {
    Scene scene = test::sketch({"....", "...."});
    const Shape shape = shape_of(scene.projection, {1, 0, 2, 2});
    scene.regions = {{.kind = RegionKind::trigger, .shape = shape},
                     {.kind = RegionKind::portal, .shape = shape}};
    const RegionIndex portals(scene, RegionKind::portal);
    CHECK(portals.at({2, 1}) == std::vector{1});
    CHECK(portals.at({3, 1}).empty());
    CHECK(portals.cells(0).empty());
    CHECK(portals.cells(1).box() == CellRect{1, 0, 2, 2});
}

TEST_CASE("an empty region index finds nothing") {
    const RegionIndex index;
    CHECK(index.at({0, 0}).empty());
    CHECK_FALSE(index.first_at({0, 0}));
    CHECK(index.step({0, 0}, {1, 0}).entered.empty());
}
