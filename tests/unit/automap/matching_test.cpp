#include "tests/unit/automap/drawing.hpp"

using namespace libmap;
using namespace test;

TEST_CASE("inputs of one index are alternatives in each place, and any index may hold") {
    const Scene rules = drawn_map({{"input1_in", "aa"},
                                   {"INPUT1_in", "bb"},
                                   {"input2_in", "cd"},
                                   {"input3_in", ".."},
                                   {"//input_in", "ee"},
                                   {"output_out", "h."}});
    CHECK(output_for("ab/ba/cd/ad/cb/ee", rules) == "h./h./h./../../..");
}

TEST_CASE("all the targets of an index must hold, and a missing layer is empty") {
    Scene map = drawn_map({{"in", "aab"}, {"on", "c.c"}});
    const auto outcome = apply_drawn(
        map,
        drawn_map(
            {{"input_in", "a"}, {"input_on", "c"}, {"input_absent", "0"}, {"output_out", "h"}}));
    CHECK(rows_of(map, "out") == "h..");
    REQUIRE(outcome.missing_inputs.size() == 1);
    CHECK(outcome.missing_inputs[0]->name == "absent");
    CHECK(outcome.counts.at(0).matches == 1);
}

TEST_CASE("special tiles") {
    const auto after_a = [](const char* input, const char* second = "input_in",
                            const char* more = "...") {
        return output_for("aa./ab./a../abb",
                          drawn_map({{"input_in", input}, {second, more}, {"output_out", "h.."}}));
    };
    CHECK(after_a("a0.") == ".h./.../h../...");
    CHECK(after_a("a*.") == "h../h../.../h..");
    CHECK(after_a("a?.") == ".h./h../h../h..");
    CHECK(after_a("a?0") == ".../h../.../...");
    CHECK(after_a("a-b") == ".../.../.../h..");
    CHECK(after_a("ab.", "input_in", ".!.") == "hh./.../h../...");
    CHECK(after_a("a..", "inputnot_in", ".b.") == "hh./.../h../...");
    CHECK(after_a("a!.", "inputnot_in", ".b.") == ".../h../.../h..");
    CHECK(after_a("a?.", "inputnot_in", ".0.") == ".../h../.../h..");
}

TEST_CASE("a blank place means anything, or another tile in the legacy form, or else empty") {
    const std::string map = "aa/ab/a.";
    std::vector<Drawn> layers{{"input_in", "a."}, {"input_no", ".0"}, {"output_out", "h."}};
    CHECK(output_for(map, drawn_map(layers)) == "h./h./h.");
    layers.erase(layers.begin() + 1);
    layers.push_back({"Regions", "aa"});
    CHECK(output_for(map, drawn_map(layers)) == "../h./..");
    layers.push_back({"inputnot_in", ".."});
    CHECK(output_for(map, drawn_map(layers)) == "h./h./h.");
    layers[0].properties = {{"AutoEmpty", "true"}};
    CHECK(output_for(map, drawn_map(layers)) == "../../h.");
}

TEST_CASE("tiles are equal by tileset, number and flips") {
    Scene rules = drawn_map({{"input_in", "a"}, {"output_out", "h"}});
    CHECK(output_for("aA", rules) == "h.");
    rules.layers[0].properties = {{"IgnoreHorizontalFlip", "true"}};
    CHECK(output_for("aA", rules) == "hh");

    Scene map = drawn_map({{"in", "aa"}});
    map.tilesets[0].tileset = drawn_tileset("other.tsx");
    const Scene before = map;
    apply_drawn(map, rules);
    CHECK(map == before);
    map.layers[0].tiles[{1, 0}] = add_tileset(map, drawn_tileset()).tile(0);
    apply_drawn(map, rules);
    CHECK(rows_of(map, "out") == ".h");
    CHECK(map.tilesets.size() == 2);
}

TEST_CASE("all matches are found first, unless the rules match in order") {
    const auto spread = [](Properties options, bool legacy) {
        std::vector<Drawn> layers{{"input_in", "ab"}, {"output_in", ".a"}};
        if (legacy) layers.push_back({"regions", "aa"});
        Scene map = drawn_map({{"in", "abbb"}});
        apply_drawn(map, drawn_map(layers, std::move(options)));
        return rows_of(map, "in");
    };
    CHECK(spread({}, false) == "aabb");
    CHECK(spread({{"MatchInOrder", "true"}}, false) == "aaaa");
    CHECK(spread({}, true) == "aaaa");
    CHECK(spread({{"MatchInOrder", "false"}}, true) == "aabb");
}

TEST_CASE("rules are connected eight ways, and apply by their top and then their left") {
    CHECK(output_for("a./..", drawn_map({{"input_in", "a./.."}, {"output_out", "../.h"}})) ==
          "../.h");
    CHECK(output_for(
              "a", drawn_map({{"input_in", "..a.a/a...."}, {"output_out", "..b.c/d...."}})) == "d");
}

TEST_CASE("the border") {
    const auto with = [](const char* option, const char* input) {
        return output_for(
            "ba.a", drawn_map({{"input_in", input}, {"output_out", "h."}}, {{option, "true"}}));
    };
    CHECK(with("None", "a0") == ".h..");
    CHECK(with("MatchOutsideMap", "a0") == ".h.h");
    CHECK(with("OverflowBorder", "aa") == "...h");
    CHECK(with("WrapBorder", "ab") == "...h");
}

TEST_CASE("a rectangle gives its options to the rules that it holds whole") {
    Scene rules = drawn_map({{"input_in", "a.a.aa"}, {"output_out", "b.c.dd"}}, {{"ModX", "3"}});
    const auto rectangle = [](double x, Properties options) {
        return Object{.shape = {ShapeKind::rectangle, {x, 0}, 32, 32},
                      .properties = std::move(options)};
    };
    rules.layers.push_back(
        {.kind = LayerKind::objects,
         .name = "rule_options",
         .objects = {rectangle(64, {{"offsetX", "1"}}), rectangle(128, {{"Disabled", "true"}})}});
    CHECK(count_of(automap::read_rule_map(rules).findings, "automap-option") == 1);
    CHECK(output_for("aaaaaaa", rules) == "dd.dd.b");
    rules.layers.back().objects[1].shape.width = 64;
    CHECK(output_for("aaaaaaa", rules) == "bc.bc.b");
}

TEST_CASE("what would silently do nothing is reported where it stands") {
    const auto first_of = [](const std::vector<Drawn>& layers, Properties options = {}) {
        const Findings findings =
            automap::read_rule_map(drawn_map(layers, std::move(options))).findings;
        REQUIRE(!findings.empty());
        return std::to_string(findings[0].place.line) + ": " + findings[0].message;
    };
    const Drawn input{"input_in", "a.."};
    const Drawn output{"output_out", "b.."};
    CHECK(first_of({input, output, {"ouput_out", "..."}}) ==
          R"(3: the layer "ouput_out" is neither input nor output, and is left out; )"
          R"(did you mean "output_out"?)");
    CHECK(first_of({input, {"Input in", "..."}, output}) ==
          R"(2: the layer "Input in" names no target, so this rule map is not run; )"
          R"(did you mean "input_in"?)");
    CHECK(first_of({input}) == "0: the rule map has no layer called output_NAME, and is not run");
    CHECK(first_of({{"input_in", "a.a"}, output}) == "1: the rule at (2,0) has no output");
    CHECK(first_of({input, {"output_out", "b.b"}}) == "2: the rule at (2,0) has no input");
    CHECK(first_of({input, output}, {{"WrapBoarder", "true"}}) ==
          R"(0: "WrapBoarder" is no option here; did you mean "WrapBorder"?)");
    CHECK(first_of({input, output}, {{"ModX", "two"}}) ==
          R"(0: ModX is "two", and must be a whole number)");
}
