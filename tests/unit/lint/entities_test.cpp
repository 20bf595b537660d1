#include "libmap/lint/lint.hpp"
#include "tests/support/worlds.hpp"

using namespace libmap;

namespace {

Entity& add_entity(Scene& scene, EntityKind kind, int number,
                   std::initializer_list<CellPos> cells) {
    Entity& entity = scene.entities.emplace_back(Entity{.object = number, .kind = kind});
    for (const CellPos cell : cells) entity.points.push_back(cell_centre(scene.projection, cell));
    return entity;
}

}  // namespace

TEST_CASE("an unplaced monster is nowhere, and a placeholder gets only notes") {
    Scene scene = test::sketch({"#."});
    add_entity(scene, EntityKind::monster, 0, {});
    add_entity(scene, EntityKind::monster, 1, {{0, 0}}).placeholder = true;
    add_entity(scene, EntityKind::monster, 2, {{9, 9}}).placeholder = true;
    const Findings findings = lint_map(scene);
    REQUIRE(findings.size() == 2);
    CHECK(findings[0].severity == Severity::note);
    CHECK(findings[1].severity == Severity::note);
}

TEST_CASE("duplicate-id: monsters get one note for each file") {
    Scene scene = test::sketch({"."});
    for (int number = 0;
         const char* file : {"a.ini", "a.ini", "a.ini", "b.ini", "c.ini", "c.ini"}) {
        Entity& monster = add_entity(scene, EntityKind::monster, number++, {{0, 0}});
        monster.id = 5;
        monster.place.file = file;
    }
    const Findings findings = lint_map(scene);
    REQUIRE(findings.size() == 2);
    CHECK(findings[0].severity == Severity::note);
    CHECK(findings[0].message ==
          "monster #1 has the same id as monster #0: 5; 2 monsters of this file repeat an id");
    CHECK(findings[1].place.file == "c.ini");
}

TEST_CASE("patrol-unreachable: only for a route in use, and once however many use it") {
    for (const CellPos bad : {CellPos{2, 0}, CellPos{3, 0}, CellPos{9, 0}}) {
        Scene scene = test::sketch({"..#."});
        add_entity(scene, EntityKind::patrol, 0, {{0, 0}, {1, 0}});
        add_entity(scene, EntityKind::patrol, 1, {{0, 0}, bad});
        add_entity(scene, EntityKind::monster, 0, {{1, 0}}).patrol = 0;
        CHECK(lint_map(scene).empty());
        add_entity(scene, EntityKind::monster, 1, {{1, 0}}).patrol = 1;
        add_entity(scene, EntityKind::monster, 2, {{1, 0}}).patrol = 1;
        const Findings findings = lint_map(scene);
        REQUIRE(findings.size() == 1);
        CHECK(findings[0].rule == "patrol-unreachable");
        CHECK(findings[0].cell == bad);
    }
}

TEST_CASE("patrol-unreachable: whether a monster can cut a corner is the user's choice") {
    Scene scene = test::sketch({".#", "#."});
    add_entity(scene, EntityKind::patrol, 0, {{1, 1}});
    add_entity(scene, EntityKind::monster, 7, {{0, 0}}).patrol = 0;
    CHECK(lint_map(scene).at(0).object == 7);
    CHECK(lint_map(scene, {Moves::eight_cut}).empty());
    scene.entities[1].placeholder = true;
    CHECK(lint_map(scene).empty());
}

TEST_CASE("patrol-unknown, unless a missing file explains it") {
    Scene scene = test::sketch({"."});
    add_entity(scene, EntityKind::monster, 0, {{0, 0}}).patrol = 3;
    CHECK(lint_map(scene).at(0).rule == "patrol-unknown");
    scene.flaws = {{.rule = "missing-file"}};
    CHECK(lint_map(scene) == scene.flaws);
}

TEST_CASE("patrol-unknown: a route with no points, for each monster that uses it") {
    Scene scene = test::sketch({".."});
    add_entity(scene, EntityKind::patrol, 3, {});
    CHECK(lint_map(scene).empty());
    add_entity(scene, EntityKind::monster, 0, {{1, 0}}).patrol = 3;
    add_entity(scene, EntityKind::monster, 1, {}).patrol = 3;
    const Findings findings = lint_map(scene);
    REQUIRE(findings.size() == 2);
    CHECK(test::count_of(findings, "patrol-unknown") == 2);
    CHECK(findings[0].severity == Severity::warning);
    CHECK(findings[0].message == "monster #0 walks patrol #3, which has no points");
    CHECK(findings[0].cell == CellPos{1, 0});
}
