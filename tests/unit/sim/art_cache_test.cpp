#include "libmap/sim/art_cache.hpp"

#include "tests/unit/sim/fixtures.hpp"

using namespace libmap;

namespace {

constexpr Size art_screen{200, 150};

/// A map on which each tile shows art of its own, twice as tall as the grid, and a tower.
Scene gallery(const Projection& projection) {
    Scene scene = test::field({-6, -6, 32, 32}, projection);
    const Size size{projection.tile.width, 2 * projection.tile.height};
    const TilesetUse use = add_tileset(
        scene, std::make_shared<Tileset>(Tileset{.name = "ground",
                                                 .tile_size = size,
                                                 .sheet = Picture::from_file("never read.png"),
                                                 .columns = 1,
                                                 .tile_count = 32 * 32}));
    int index = 0;
    for (Tile& tile : add_tile_layer(scene, "ground").tiles.values()) tile = use.tile(index++);
    const Picture tower = Picture::embed(Image({0, 0, 90, 400}));
    add_building(scene,
                 std::make_shared<BuildingArt>(
                     BuildingArt{.name = "tower", .body = tower, .anchor = {45, 390}}),
                 {20, 20});
    return scene;
}

/// Where the gallery shows a piece, worked out from the piece alone.
PixelRect box_in_gallery(const Scene& scene, const ArtPiece& piece) {
    if (piece.name == "tower") {
        const PixelPos corner = picture_corner(scene.projection, scene.buildings.front());
        return {corner.x, corner.y, 90, 400};
    }
    const int index = piece.part.y / piece.part.height;
    const PixelRect box = tile_box(scene.projection, {index % 32 - 6, index / 32 - 6});
    return {box.x, box.y - box.height, box.width, 2 * box.height};
}

}  // namespace

TEST_CASE("the cache holds all art within 3×3 screens, and none wholly outside the 5×5") {
    Random random(2);
    for (const Projection& projection : test::projections()) {
        const Scene scene = gallery(projection);
        const ArtLayout layout(scene, ScreenGrid(scene, art_screen));
        REQUIRE(layout.pieces().size() == 32 * 32 + 1);
        std::vector<PixelRect> boxes;
        for (const ArtPiece& piece : layout.pieces()) boxes.push_back(box_in_gallery(scene, piece));

        ArtCache cache(layout);
        std::vector<int> copies(boxes.size());
        const CellRect bounds = scene.cells.bounds();
        CellPos cell;
        for (int move = 0; move < 120; ++move) {
            const int reach = move % 20 == 0 ? 40 : 4;
            const CellPos next =
                cell + CellPos{random.between(-reach, reach), random.between(-reach, reach)};
            if (bounds.contains(next)) cell = next;
            const PixelPos player = standing_pixel(projection, cell);
            const ArtChange change = cache.move_to(player);
            for (const int piece : change.load) ++copies[piece];
            for (const int piece : change.free) --copies[piece];

            const PixelPos own{floor_div(player.x, 200) * 200, floor_div(player.y, 150) * 150};
            int faults = 0;
            std::uint64_t bytes = 0;
            for (int piece = 0; piece < std::ssize(boxes); ++piece) {
                const auto meets = [&](PixelRect box) {
                    return !intersect(box, boxes[piece]).empty();
                };
                const bool held = cache.holds(piece);
                const bool needed = meets({own.x - 200, own.y - 150, 600, 450});
                if (held ? !meets({own.x - 400, own.y - 300, 1000, 750}) : needed) ++faults;
                if (copies[piece] != (held ? 1 : 0)) ++faults;
                if (held) bytes += 4 * boxes[piece].area();
            }
            REQUIRE(faults == 0);
            REQUIRE(cache.bytes() == bytes);
        }
    }
}

TEST_CASE("pacing across the edge of a screen, or round a corner, loads nothing twice") {
    const Scene scene = gallery({});
    const ArtLayout layout(scene, ScreenGrid(scene, art_screen));
    ArtCache cache(layout);
    const std::array<PixelPos, 4> round{{{399, 299}, {400, 299}, {400, 300}, {399, 300}}};
    for (const PixelPos player : round) CHECK_FALSE(cache.move_to(player).load.empty());
    for (const int corner : {0, 1, 0, 1, 2, 3, 1, 3, 0, 2}) {
        const ArtChange change = cache.move_to(round[corner]);
        CHECK(change.load.empty());
        CHECK(change.free.empty());
    }
}

TEST_CASE("art that is shown in many places is held once, with every frame") {
    Scene scene = test::field({0, 0, 200, 4});
    Tileset tileset{.tile_size = {32, 32},
                    .sheet = Picture::from_file("never read.png"),
                    .columns = 4,
                    .tile_count = 4};
    tileset.tiles[0].animation = {{1, 100}, {0, 100}};
    const TilesetUse use = add_tileset(scene, std::make_shared<Tileset>(tileset));
    for (Tile& tile : add_tile_layer(scene, "water").tiles.values()) tile = use.tile(0);
    add_tile_layer(scene, "Collision").tiles[{0, 0}] = use.tile(2);
    Layer& hidden = add_tile_layer(scene, "notes");
    hidden.tiles[{0, 0}] = use.tile(3);
    hidden.visible = false;

    const ArtLayout layout(scene, ScreenGrid(scene), std::array{std::string("collision")});
    REQUIRE(layout.pieces().size() == 2);
    CHECK(layout.pieces()[1].part.x == 0);
    ArtCache cache(layout);
    cache.move_to({0, 0});
    CHECK(cache.bytes() == 2 * 32 * 32 * 4);
    const ArtChange change = cache.move_to({6000, 0});
    CHECK(change.load.size() + change.free.size() == 0);
}

TEST_CASE("a tile object lies where it is drawn, stretched and turned") {
    Scene scene = test::field({0, 0, 100, 100});
    const TilesetUse use = add_tileset(
        scene, std::make_shared<Tileset>(Tileset{.tile_size = {32, 32},
                                                 .sheet = Picture::from_file("never read.png"),
                                                 .columns = 1,
                                                 .tile_count = 1}));
    // A pole of 900 pixels, felled to the right.
    const Shape pole{ShapeKind::rectangle, {100, 1000}, 10, 900, 90};
    scene.layers.push_back(
        {.kind = LayerKind::objects, .objects = {{.shape = pole, .tile = use.tile(0)}}});
    const ArtLayout layout(scene, ScreenGrid(scene));
    for (const ScreenPos screen : layout.grid().bounds()) {
        CHECK(layout.pieces_on(screen).size() == (screen.y == 1 && screen.x <= 1 ? 1 : 0));
    }
}

TEST_CASE("the budget finds the worst place although no player goes there") {
    Scene scene = test::field({0, 0, 400, 10});
    const Picture hall = Picture::embed(Image({0, 0, 100, 100}));
    add_building(scene, std::make_shared<BuildingArt>(BuildingArt{.name = "hall", .body = hall}),
                 {390, 2});
    const World world({&scene});
    const sim::ArtUse use = sim::ArtMeter(world, 0, classic_screen, {}).use(0);
    CHECK(use.peak_bytes == 40'000);
    CHECK(sim::check_art_budget(use, 40'000).empty());
    const Findings findings = sim::check_art_budget(use, 39'999);
    REQUIRE(findings.size() == 1);
    CHECK(findings[0].severity == Severity::error);
    CHECK(findings[0].cell->x >= 350);
    CHECK(findings[0].help == "the most is taken by \"hall\" (39.1 KB)");
}
