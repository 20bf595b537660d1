#include <nlohmann/json.hpp>

#include "libmap/report/finding_ids.hpp"
#include "libmap/report/findings_json.hpp"
#include "libmap/report/graph.hpp"
#include "libmap/report/html_report.hpp"
#include "tests/support/worlds.hpp"

namespace {

using namespace libmap;

const Finding awkward{.rule = "made-up",
                      .place = {"my maps/é.tmx", 7},
                      .cell = CellPos{-2, 3},
                      .message = "\"<b>\" has {0} and [x] \xFF"};

}  // namespace

TEST_CASE("JSON has every field of a finding, and is UTF-8 whatever the map held") {
    const auto json = nlohmann::json::parse(json_text(findings_json({awkward})));
    CHECK((json == nlohmann::json::parse(R"([{"rule": "made-up", "severity": "error",
        "file": "my maps/é.tmx", "line": 7, "cell": [-2, 3], "object": null,
        "message": "\"<b>\" has {0} and [x] \ufffd"}])")));
}

TEST_CASE("SARIF escapes file names and messages, and tells equal findings apart") {
    const auto run =
        nlohmann::json::parse(sarif_report({awkward, awkward}, {}, "tool", true))["runs"][0];
    const auto& results = run["results"];
    const auto& location = results[0]["locations"][0]["physicalLocation"];
    CHECK(location["artifactLocation"]["uri"].get<std::string>() == "my%20maps/%C3%A9.tmx");
    CHECK(results[0]["message"]["text"].get<std::string>() ==
          "\"<b>\" has {{0}} and \\[x\\] \uFFFD");
    CHECK((results[0]["partialFingerprints"] != results[1]["partialFingerprints"]));
    CHECK(run["tool"]["driver"]["rules"].size() == 1);
}

TEST_CASE("a finding's link lasts when its line and folder change") {
    Finding moved = awkward;
    moved.place = {"elsewhere/é.tmx", 90};
    FindingIds page;
    const std::string id = page.next(awkward, "é");
    CHECK(FindingIds().next(moved, "é") == id);
    CHECK(FindingIds().next(awkward, "inn") != id);
    CHECK(page.next(awkward, "é") == id + "-2");
}

TEST_CASE("a map's text stays text in the HTML report") {
    const std::string page = write_html_report({.title = "<i>", .general = {&awkward, 1}});
    CHECK(page.find("&lt;b&gt;") != std::string::npos);
    CHECK(page.find("\"<b>\"") == std::string::npos);
    CHECK(page.find("<title>&lt;i&gt;") != std::string::npos);
}

TEST_CASE("in a graph, doors between the same areas share an arrow, and unknown maps are shown") {
    test::Atlas atlas;
    atlas.add("town.map", {"S.a.b.c"}, {"inn:0,0", "inn:1,0", "moon:0,0"});
    atlas.add("inn.map", {"..."});
    const World world = atlas.world();
    const std::string dot = graph_as_dot(world, build_graph(world));
    CHECK(dot.c_str() == doctest::Contains("n0 -> n1 [style=solid, label=2]"));
    CHECK(dot.c_str() == doctest::Contains("n2 [label=\"moon?\""));
}
