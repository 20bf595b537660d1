#include "libmap/lint/lint.hpp"
#include "libmap/lint/repair.hpp"
#include "tests/support/worlds.hpp"

using namespace libmap;
using test::count_of;

TEST_CASE("region-inverted is found, and put right over the same cells") {
    for (const double rotation : {0.0, 30.0}) {
        Scene scene = test::sketch({".....", ".....", ".....", ".....", "....."});
        test::add_region(scene, RegionKind::trigger, {4, 3, -2, -1}).shape.rotation = rotation;
        test::add_region(scene, RegionKind::trigger, {1, 3, 2, -2});
        test::add_region(scene, RegionKind::trigger, {1, 1, 1, 1});
        const Findings findings = lint_map(scene);
        REQUIRE(findings.size() == 2);
        CHECK(findings[1].rule == "region-inverted");
        CHECK(findings[1].message == "trigger #2 is inverted: its bottom is above its top");

        const auto cells = cell_runs(scene, scene.regions[0]);
        CHECK(put_rectangles_right(scene) == 2);
        CHECK(cell_runs(scene, scene.regions[0]) == cells);
        CHECK(lint_map(scene).empty());
        CHECK(put_rectangles_right(scene) == 0);
    }
}

TEST_CASE("an ignored region's findings are notes, and it is not repaired") {
    Scene scene = test::sketch({".#"});
    test::add_region(scene, RegionKind::portal, {3, 0, -2, 1}).properties = {{"Ignore", "false"}};
    const Findings findings = lint_map(scene);
    CHECK(findings.size() == 4);
    for (const Finding& finding : findings) CHECK(finding.severity == Severity::note);
    CHECK(put_rectangles_right(scene) == 0);
}

TEST_CASE("region-empty is the only finding of a rectangle with no area") {
    Scene scene = test::sketch({"#."});
    test::add_region(scene, RegionKind::trigger, {0, 0, 0, 1});
    test::add_region(scene, RegionKind::trigger, {1, 0, 1, 1}).shape.width /= 8;
    const Findings findings = lint_map(scene);
    REQUIRE(findings.size() == 1);
    CHECK(findings[0].rule == "region-empty");
    CHECK(findings[0].object == 1);
}

TEST_CASE("a spawn over the whole map is blocked only if the map is") {
    Scene scene = test::sketch({"#."});
    scene.regions = {{.kind = RegionKind::spawn, .whole_map = true}};
    CHECK(lint_map(scene).empty());
    scene.cells.set({1, 0}, {true});
    CHECK(lint_map(scene).at(0).severity == Severity::error);
}

TEST_CASE("region-blocked looks at every word of a wide row") {
    Scene scene{.bounds = {-70, 0, 200, 1}};
    scene.cells = Cells(cell_bounds(scene));
    test::add_region(scene, RegionKind::trigger, {-7, 0, 130, 1});
    for (const int open : {-8, -7, -6, 57, 58, 122, 123}) {
        for (const CellPos cell : scene.cells.bounds()) scene.cells.set(cell, {cell.x != open});
        CHECK(lint_map(scene).size() == (open == -8 || open == 123 ? 1 : 0));
    }
}

TEST_CASE("duplicate-id: regions that share an id or an object id") {
    Scene scene = test::sketch({"."});
    for (const int id : {7, 8, 7, 7})
        test::add_region(scene, RegionKind::trigger, {0, 0, 1, 1}).id = id;
    test::add_region(scene, RegionKind::trigger, {0, 0, 1, 1});
    test::add_region(scene, RegionKind::trigger, {0, 0, 1, 1});
    const Findings findings = lint_map(scene);
    REQUIRE(findings.size() == 2);
    CHECK(findings[0].message == "trigger #3 has the same id as trigger #1: 7");
    CHECK(findings[0].help == "ids from 9 up are free");
    CHECK(findings[0].severity == Severity::warning);
    scene.regions[5].object = 5;
    CHECK(count_of(lint_map(scene), "duplicate-id") == 3);
}

TEST_CASE("a map without cells is checked as far as it can be, and says so") {
    Scene scene{.bounds = {0, 0, 2, 2}, .layers = {Layer{}}};
    CHECK(lint_map(scene).empty());
    test::add_region(scene, RegionKind::trigger, {5, 5, 1, 1});
    const Findings findings = lint_map(scene);
    REQUIRE(findings.size() == 2);
    CHECK(findings[0].rule == "cells-unknown");
    CHECK(findings[1].rule == "region-out-of-bounds");
}

TEST_CASE("nothing is outside a server's scene whose grid is missing") {
    Scene scene{.file = "a.rgn", .bounds = {0, 0, 1, 1}};
    test::add_portal(scene, {0, 0, 1, 1}, "a:50,50");
    const Findings findings = lint_world(World({&scene}))[0];
    REQUIRE(findings.size() == 1);
    CHECK(findings[0].rule == "cells-unknown");
}

TEST_CASE("a scene's flaws are among its findings, in the order of the lines") {
    Scene scene = test::sketch({"#"});
    test::add_region(scene, RegionKind::trigger, {0, 0, 1, 1});
    scene.flaws = {{.rule = "bad-number", .place = {"", 9}}};
    CHECK(lint_map(scene).at(1) == scene.flaws[0]);
}
