#include <set>

#include "tests/unit/generate/maps.hpp"

using namespace libmap;

namespace {

/// The terrains at an island's corner, which is sea, and under a maze's wall, which is land.
std::string sea_and_land(const Assets& assets, const GenerateOptions& options = {}) {
    const Scene island = generate_map(MapKind::island, {20, 20}, assets, options);
    const Scene maze = generate_map(MapKind::maze, {20, 20}, assets, options);
    return test::terrain_at(island, {0, 0}) + ' ' + test::terrain_at(maze, {0, 0});
}

}  // namespace

TEST_CASE("a map is rough: plain terrain, and only the lone piece of each wall") {
    for (const MapKind kind : map_kinds) {
        const Scene scene = generate_map(kind, {40, 40}, builtin_assets(), {.seed = 2});
        std::set<int> ground;
        std::set<int> pieces;
        for (const TilePos tile : scene.bounds) {
            ground.insert(find_tile(scene.tilesets, scene.layers.at(0).tiles[tile]).index);
            pieces.insert(find_tile(scene.tilesets, scene.layers.at(1).tiles[tile]).index);
        }
        CHECK(*ground.rbegin() < 6 * 4);
        CHECK(ground.size() >= 4);
        CHECK(pieces == std::set{0});
        CHECK(has_flag(scene.layers.at(1).properties, standing_property));
    }
}

TEST_CASE("a seed gives one map, and another seed another") {
    for (const MapKind kind : map_kinds) {
        const auto make = [&](std::uint64_t seed) {
            return generate_map(kind, {40, 40}, builtin_assets(), {.seed = seed});
        };
        CHECK(make(1) == make(1));
        CHECK_FALSE(make(1).cells == make(2).cells);
    }
}

TEST_CASE("portals lead where they are told to, or else back to the start") {
    const Scene alone = generate_map(MapKind::caves, {30, 20}, builtin_assets());
    CHECK(test::regions_of(alone, RegionKind::portal).at(0).target ==
          Target{"caves", CellPos{30, 20}});

    const std::vector<Target> targets{{"a", CellPos{1, 2}}, {"b", CellPos{3, 4}}};
    const Scene linked =
        generate_map(MapKind::town, {40, 40}, builtin_assets(), {.portals = targets, .spawns = 5});
    const std::vector<Region> portals = test::regions_of(linked, RegionKind::portal);
    REQUIRE(portals.size() == 2);
    CHECK(portals[1].target == targets[1]);
    CHECK(test::regions_of(linked, RegionKind::spawn).size() == 5);

    CHECK(test::error_of([&] {
              generate_map(MapKind::maze, {12, 12}, builtin_assets(),
                           {.portals = std::vector(99, targets[0])});
          }).starts_with("the map has room for only"));
}

TEST_CASE("roles go by the user's word, then by names, then by who meets most, then by order") {
    const Assets named = test::flat_assets({"Dark grass", "Deep water", "Lava"}, {});
    CHECK(sea_and_land(named) == "Deep water Dark grass");
    CHECK(sea_and_land(named, {.roles = {{"sea", "lava"}}}) == "Lava Dark grass");
    CHECK(sea_and_land(test::flat_assets({"a", "b", "c"}, {{1, 3}, {2, 3}})) == "a c");
    CHECK(sea_and_land(test::flat_assets({"a", "b"}, {{1, 2}})) == "a b");

    const auto refusal = [&](const GenerateOptions& options) {
        return test::error_of([&] { sea_and_land(named, options); });
    };
    CHECK(refusal({.roles = {{"sky", "Lava"}}}).starts_with("there is no role \"sky\""));
    CHECK(refusal({.roles = {{"land", "Moss"}}}).ends_with("are Dark grass, Deep water, Lava"));
    CHECK(refusal({.roles = {{"land", "Lava"}, {"sea", "Lava"}}}).ends_with("cannot be the land"));
    CHECK(refusal({.terrain_set = "Roads"}).ends_with("the sets are Ground"));
}

TEST_CASE("only a name whose last noun is water is taken for water") {
    const Assets assets =
        test::flat_assets({"Deep Sand", "Seasonal grass", "River stones", "Water"}, {});
    std::vector<std::string> taken;
    for (const TerrainRole& role : terrain_roles(MapKind::island, assets))
        taken.push_back(role.role + '=' + role.terrain.value_or(""));
    CHECK(join(taken, ",") ==
          "sea=Water,water=Water,shore=Deep Sand,land=Seasonal grass,path=River stones,"
          "paving=River stones");
    CHECK(terrain_roles(MapKind::island, assets)[0].reason == RoleReason::stand_in);
    CHECK_FALSE(terrain_roles(MapKind::maze, test::flat_assets({"Grass"}, {}))[0].terrain);
}

TEST_CASE("a terrain's property overrules names, and an option overrules the property") {
    Assets assets = test::flat_assets({"Grass", "Water", "Tar"}, {});
    Tileset tileset = *assets.terrain;
    tileset.terrain_sets[0].terrains[2].properties = {
        {std::string(terrain_role_property), "sea, water"}};
    assets.terrain = std::make_shared<const Tileset>(tileset);
    CHECK(sea_and_land(assets) == "Tar Grass");
    CHECK(sea_and_land(assets, {.roles = {{"sea", "water"}}}) == "Water Grass");
}

TEST_CASE("a size that cannot work is refused") {
    const auto refusal = [](Size size) {
        return test::error_of([&] { generate_map(MapKind::maze, size, builtin_assets()); });
    };
    CHECK(refusal({11, 40}) == "11x40 is too small: a generated map needs 12 tiles a side");
    CHECK(refusal({12, 8193}).find("cells a side") != std::string::npos);
    CHECK(refusal({12, 8192}) == "no error");
}

TEST_CASE("small dungeons and caves reach into every corner") {
    for (const MapKind kind : {MapKind::dungeon, MapKind::caves}) {
        for (int side = 24; side < 40; ++side) {
            const Scene scene = generate_map(kind, {side, side}, builtin_assets(), {.seed = 2});
            const int third = scene.cells.bounds().width / 3 + 1;
            std::set<CellPos> ninths;
            for (const CellPos cell : scene.cells.bounds()) {
                if (scene.cells.walkable(cell)) ninths.insert({cell.x / third, cell.y / third});
            }
            CHECK(ninths.size() == 9);
        }
    }
}

TEST_CASE("an island takes the terrain set that has water, unless a terrain of another is named") {
    Assets assets = test::flat_assets({"Stone", "Grass", "Dirt"}, {});
    Tileset tileset = *assets.terrain;
    TerrainSet coast = tileset.terrain_sets.at(0);
    coast.terrains.pop_back();
    coast.terrains.at(0).name = "Grass";
    coast.terrains.at(1).name = "Water";
    std::erase_if(coast.tiles, [](const auto& tile) { return tile.second[7] == 3; });
    tileset.terrain_sets.push_back(coast);
    assets.terrain = std::make_shared<const Tileset>(tileset);
    // Tiles are named after the first set, in which the tile of "Water" is "Grass".
    CHECK(sea_and_land(assets) == "Grass Grass");
    CHECK(sea_and_land(assets, {.roles = {{"sea", "dirt"}}}) == "Dirt Grass");
}
