#include <algorithm>
#include <cmath>

#include "tests/unit/automap/drawing.hpp"

using namespace libmap;
using namespace test;

TEST_CASE("blank output writes nothing, Empty erases, and unused layers are not added") {
    Scene map = drawn_map({{"in", "aaa"}, {"out", "bbb"}});
    const auto outcome = apply_drawn(map, drawn_map({{"input_in", "aaa"},
                                                     {"output_unused", "..."},
                                                     {"output_out", ".0-", {{"depth", "2"}}}}));
    CHECK(rows_of(map, "out") == "b.b");
    CHECK(outcome.changed_tiles == 1);
    REQUIRE(map.layers.size() == 2);
    CHECK(map.layers[1].properties == Properties{{"depth", "2"}});
}

TEST_CASE("DeleteTiles erases only where an input layer has content") {
    Scene map = drawn_map({{"in", "ab."}, {"out", "ccc"}});
    apply_drawn(map, drawn_map({{"input_in", "a"}, {"output_out", "h"}}, {{"DeleteTiles", "yes"}}));
    CHECK(rows_of(map, "out") == "h.c");
}

TEST_CASE("a rule's outputs overlap unless that is forbidden") {
    const std::vector<Drawn> layers{{"input_in", "aa"}, {"output_out", "bc"}};
    CHECK(output_for("aaaaa", drawn_map(layers)) == "bbbbc");
    CHECK(output_for("aaaaa", drawn_map(layers, {{"NoOverlappingOutput", "true"}})) == "bcbc.");
}

TEST_CASE("a locked group keeps its layers, unless the rules ignore the lock") {
    Scene map = drawn_map({{"in", "a"}});
    map.layers = {{.kind = LayerKind::group, .children = map.layers, .locked = true}};
    const std::vector<Drawn> layers{{"input_in", "a"}, {"output_in", "b"}};
    CHECK(count_of(apply_drawn(map, drawn_map(layers)).findings, "automap-locked") == 1);
    CHECK(rows_of(map, "in") == "a");
    apply_drawn(map, drawn_map(layers, {{"IgnoreLock", "true"}}));
    CHECK(rows_of(map, "in") == "b");
}

TEST_CASE("an index is drawn by weight; a blank or nameless one only in the legacy form") {
    const std::string field(2000, 'a');
    std::vector<Drawn> layers{{"input_in", "a"},
                              {"output_out", "b"},
                              {"output1_out", "c", {{"Probability", "3"}}},
                              {"output2_out", "-"},
                              {"output3_out", "."}};
    const auto is_about = [&](char tile, double share, Properties options = {}) {
        const std::string laid = output_for(field, drawn_map(layers, std::move(options)));
        return std::abs(static_cast<double>(std::ranges::count(laid, tile)) / 2000 - share) < 0.04;
    };
    CHECK(is_about('c', 0.75));
    CHECK(is_about('b', 0.25));
    CHECK(is_about('.', 0.8, {{"Probability", "0.2"}}));
    layers.push_back({"regions", "a"});
    CHECK(is_about('c', 0.5));
    CHECK(is_about('b', 1.0 / 6));
}

TEST_CASE("chance follows the seed and the place, so an edit stays local") {
    const Scene rules = drawn_map({{"input_in", "a"}, {"output1_out", "b"}, {"output2_out", "c"}});
    const std::string field(40, 'a');
    const std::string laid = output_for(field, rules);
    CHECK(output_for('.' + field.substr(1), rules) == '.' + laid.substr(1));
    CHECK(output_for(field, rules, {.seed = 1}) != laid);
    CHECK(output_for(field, rules, {.area = TileRect{30, 0, 10, 1}}) ==
          std::string(30, '.') + laid.substr(30));
    CHECK(output_for(field, rules, {.skip_layers = {"OUT"}}) == "none");
    CHECK(output_for(field, rules, {.is_locked = [](TilePos at) { return at.x == 0; }}) ==
          '.' + laid.substr(1));
}

TEST_CASE("an infinite map grows around its tiles") {
    Scene map = drawn_map({{"in", "a"}});
    map.infinite = true;
    apply_drawn(map, drawn_map({{"input_in", ".0/.a"}, {"output_out", "b./.."}}));
    CHECK(map.bounds == TileRect{-1, -1, 2, 2});
    CHECK(rows_of(map, "out") == "b./..");
    CHECK(rows_of(map, "in") == "../.a");
}

TEST_CASE("objects are laid once, keep their references, and go with DeleteTiles") {
    Scene rules = drawn_map({{"input_in", "a"}}, {{"DeleteTiles", "true"}});
    const Shape box{ShapeKind::rectangle, {4, 4}, 8, 8};
    rules.layers.push_back(
        {.kind = LayerKind::objects,
         .name = "output_things",
         .objects = {
             {.id = 7, .name = "door", .shape = box},
             {.id = 8, .name = "key", .shape = box, .properties = {{"opens", "7", "object"}}}}});
    Scene map = drawn_map({{"in", "a.a"}});
    CHECK(apply_drawn(map, rules).changed_objects == 4);
    const Object key = map.layers.at(1).objects.at(3);
    CHECK(key.shape.position == PlanePoint{68, 4});
    CHECK(key.properties.at(0).value == "3");

    const Scene once = map;
    apply_drawn(map, rules);
    CHECK(map == once);
    map.layers[0].tiles[{0, 0}] = map.tilesets[0].tile(1);
    CHECK(apply_drawn(map, rules).changed_objects == 2);
    CHECK(map.layers[1].objects.at(1) == key);
}

TEST_CASE("a layer that rules add with almost the name of another is pointed out") {
    Scene map = drawn_map({{"Ground", "a"}});
    const auto outcome = apply_drawn(
        map, drawn_map({{"input_Ground", "a"}, {"output_Gruond", "b"}, {"output_Ground2", "b"}}));
    REQUIRE(outcome.findings.size() == 1);
    CHECK(outcome.findings[0].message ==
          R"(the rules add a layer "Gruond"; did you mean "Ground"?)");
}
