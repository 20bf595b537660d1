// The rules that depend on a region's shape, for every shape in every projection.

#include "libmap/lint/lint.hpp"
#include "tests/support/worlds.hpp"

using namespace libmap;

namespace {

/// An open map, on which regions of one kind of shape are drawn.
struct Board {
    Scene scene;
    ShapeKind kind;

    /// A shape of about three tiles each way, or a point, around a cell's centre.
    Region& add(RegionKind region_kind, CellPos cell, Target target = {}) {
        const double size = 3 * scene.projection.tile.height;
        const PlanePoint centre = cell_centre(scene.projection, cell);
        Region& region = test::add_region(scene, region_kind, {});
        region.target = std::move(target);
        region.shape = {kind, centre};
        if (kind == ShapeKind::rectangle || kind == ShapeKind::ellipse) {
            region.shape = {kind, centre - PlanePoint{size / 2 - 1, size / 2 - 1}, size, size};
        } else if (kind == ShapeKind::polygon) {
            region.shape.points = {{-size, -size}, {0, -size / 2}, {size, -size}, {0, size}};
        } else if (kind == ShapeKind::polyline) {
            region.shape.points = {{-size, -size / 2}, {0, size / 4}, {size, -size / 2}};
        }
        return region;
    }

    std::vector<CellPos> cells_of(const Region& region) const {
        std::vector<CellPos> cells;
        for (const CellRun run : cell_runs(scene, region)) {
            for (int x = run.left; x < run.right; ++x) cells.push_back({x, run.y});
        }
        return cells;
    }

    /// Each finding's severity and rule.
    std::string verdict(bool as_world = false) const {
        std::vector<std::string> lines;
        for (const Finding& finding : as_world ? lint_world(World({&scene}))[0] : lint_map(scene)) {
            CHECK(finding.cell);
            CHECK(finding.place.line > 0);
            CHECK_FALSE(finding.help.empty());
            lines.push_back(std::string(name_of(finding.severity)) + ' ' + finding.rule);
        }
        return join(lines, ", ");
    }
};

template <class Check>
void on_every_board(const Check& check) {
    const Projection projections[] = {{Orientation::orthogonal, {32, 32}},
                                      {Orientation::isometric, {64, 32}},
                                      {Orientation::isometric, {80, 40}, 2},
                                      {Orientation::staggered, {64, 32}},
                                      {Orientation::staggered, {64, 32}, 1, true, true},
                                      {Orientation::hexagonal, {28, 32}, 1, false, false, 16},
                                      {Orientation::hexagonal, {32, 28}, 1, true, false, 16}};
    for (const Projection& projection : projections) {
        for (const auto kind : {ShapeKind::point, ShapeKind::rectangle, ShapeKind::ellipse,
                                ShapeKind::polygon, ShapeKind::polyline}) {
            INFO("projection ", &projection - projections, ", shape ", static_cast<int>(kind));
            const int side = 40 / projection.cells_per_tile;
            Board board{
                {.file = "here.tmx", .projection = projection, .bounds = {0, 0, side, side}}, kind};
            board.scene.cells = Cells(cell_bounds(board.scene));
            check(board);
        }
    }
}

}  // namespace

TEST_CASE("region-blocked: one open cell is enough") {
    on_every_board([](Board& board) {
        const auto cells = board.cells_of(board.add(RegionKind::trigger, {20, 20}));
        for (const CellPos cell : cells) board.scene.cells.set(cell, {true});
        CHECK(board.verdict() == "error region-blocked");
        board.scene.regions[0].kind = RegionKind::spawn;
        CHECK(board.verdict() ==
              (board.kind == ShapeKind::point ? "warning region-blocked" : "error region-blocked"));
        board.scene.cells.set(cells.back(), {});
        CHECK(board.verdict().empty());
    });
}

TEST_CASE("region-out-of-bounds: wholly, partly, and not quite") {
    on_every_board([](Board& board) {
        board.add(RegionKind::trigger, {20, 60});
        CHECK(board.verdict() == "error region-out-of-bounds");

        board.scene.regions.clear();
        board.add(RegionKind::trigger, {0, 20});
        CHECK(board.verdict() ==
              (board.kind == ShapeKind::point ? "" : "warning region-out-of-bounds"));

        // The map is cut down until it just holds the shape.
        board.scene.regions.clear();
        const Shape shape = board.add(RegionKind::trigger, {20, 20}).shape;
        const CellRect box = cell_bounds(board.scene.projection, shape);
        const TilePos first = tile_of(board.scene.projection, box.corner());
        const TilePos last = tile_of(board.scene.projection, {box.right() - 1, box.bottom() - 1});
        board.scene.bounds = {first.x, first.y, last.x - first.x + 1, last.y - first.y + 1};
        board.scene.cells = Cells(cell_bounds(board.scene));
        CHECK(board.verdict().empty());
    });
}

TEST_CASE("a rectangle over the whole picture of a staggered map is within bounds") {
    on_every_board([](Board& board) {
        if (board.scene.projection.orientation == Orientation::isometric) return;
        const PixelRect all = pixel_bounds(board.scene.projection, board.scene.bounds);
        board.add(RegionKind::trigger, {}).shape = {
            ShapeKind::rectangle, {all.x * 1.0, all.y * 1.0}, all.width * 1.0, all.height * 1.0};
        CHECK(board.verdict().empty());
    });
}

TEST_CASE("region-overlap: a shared cell, and none beside it") {
    on_every_board([](Board& board) {
        const auto cells =
            board.cells_of(board.add(RegionKind::portal, {20, 20}, {"a", CellPos{}}));
        board.add(RegionKind::portal, {20, 20}, {"A", CellPos{}});
        CHECK(board.verdict().empty());
        board.scene.regions[1].target.cell = CellPos{1, 0};
        CHECK(board.verdict() == "error region-overlap");
        const auto put_second_on = [&](CellPos cell) {
            board.scene.regions[1].shape = {ShapeKind::point,
                                            cell_centre(board.scene.projection, cell)};
        };
        put_second_on(cells.back());
        CHECK(board.verdict() == "error region-overlap");
        board.scene.regions[1].kind = RegionKind::trigger;
        CHECK(board.verdict().empty());
        board.scene.regions[1].kind = RegionKind::portal;
        put_second_on(cells.back() + CellPos{1, 0});
        CHECK(board.verdict().empty());
    });
}

TEST_CASE("portal-loop: landing in a portal's last cell, and beside it") {
    on_every_board([](Board& board) {
        const CellPos last = board.cells_of(board.add(RegionKind::portal, {20, 20})).back();
        board.scene.regions[0].target = {"here", last};
        CHECK(board.verdict(true) == "error portal-loop");
        board.scene.regions[0].target.cell = last + CellPos{1, 0};
        CHECK(board.verdict(true).empty());
        board.add(RegionKind::portal, {8, 8}, {"here", last});
        CHECK(board.verdict(true) == "warning portal-loop");
    });
}

TEST_CASE("portal-cuts-corridor: a portal in the only gap of a wall, and with a second gap") {
    on_every_board([](Board& board) {
        Scene& scene = board.scene;
        const auto cells =
            board.cells_of(board.add(RegionKind::portal, {20, 20}, {"a", CellPos{}}));
        board.add(RegionKind::portal, {20, 33}, {"b", CellPos{}});
        board.add(RegionKind::start, {20, 8});
        const int row = cells[cells.size() / 2].y;
        for (int x = 0; x < 40; ++x) scene.cells.set({x, row}, {true});
        for (const CellPos cell : cells) scene.cells.set(cell, {});
        // With staggered columns, a thin gap in a row need not join the rows above and below.
        const World world({&scene});
        const bool joined = world.areas(0).area_at({20, 8}) == world.areas(0).area_at({20, 33});
        CHECK((joined || scene.projection.stagger_x));
        CHECK(board.verdict() == (joined ? "warning portal-cuts-corridor" : ""));
        for (int x = 2; x < 5; ++x) scene.cells.set({x, row}, {});
        CHECK(board.verdict().empty());
    });
}

TEST_CASE("the rules about a portal's target hold for every shape") {
    on_every_board([](Board& board) {
        board.scene.cells.set({3, 3}, {true});
        Target& target = board.add(RegionKind::portal, {20, 20}).target;
        const auto verdict_for = [&](Target wanted) {
            target = std::move(wanted);
            return board.verdict(true);
        };
        CHECK(verdict_for({"here", CellPos{3, 3}}) == "error portal-lands-blocked");
        CHECK(verdict_for({"here", CellPos{4, 3}}).empty());
        CHECK(verdict_for({"here", CellPos{40, 39}}) == "error portal-lands-outside");
        CHECK(verdict_for({"here", CellPos{0, -1}}) == "error portal-lands-outside");
        CHECK(verdict_for({"here", CellPos{39, 39}}).empty());
        CHECK(verdict_for({"there", CellPos{4, 3}}) == "error portal-unknown-map");
        CHECK(verdict_for({"Here", CellPos{4, 3}}) == "warning portal-map-case");
        CHECK(verdict_for({"here"}) == "error portal-incomplete");
        CHECK(verdict_for({"", CellPos{4, 3}}) == "error portal-incomplete");
        CHECK(verdict_for({"here", std::nullopt, TilePos{0, 0}}).empty());
    });
}

TEST_CASE("entities are placed by the map's projection") {
    on_every_board([](Board& board) {
        board.scene.cells.set({3, 3}, {true});
        const auto verdict_at = [&](CellPos cell) {
            board.scene.entities = {
                {.points = {cell_centre(board.scene.projection, cell)}, .place = {"here.tmx", 1}}};
            return board.verdict();
        };
        CHECK(verdict_at({3, 3}) == "warning entity-blocked");
        CHECK(verdict_at({3, 4}).empty());
        CHECK(verdict_at({40, 0}) == "warning entity-out-of-bounds");
        CHECK(verdict_at({39, 0}).empty());
    });
}
