#include "libmap/report/baseline.hpp"

#include "tests/support/support.hpp"

namespace {

using namespace libmap;

Finding blocked_landing(int line, const std::string& portal) {
    return {.rule = "portal-lands-blocked",
            .place = {"maps/inn.tmx", line},
            .cell = CellPos{3, 4},
            .message = "portal \"" + portal + "\" lands on a blocked cell"};
}

Finding pocket_of(std::initializer_list<CellPos> cells) {
    Finding finding{.rule = "pocket",
                    .place = {"maps/inn.tmx"},
                    .message = counted(cells.size(), "cell") + " cannot be reached"};
    for (const CellPos cell : cells) extend(finding, cell);
    return finding;
}

/// What is still reported of `found` by a baseline that has recorded `known`.
Findings left_of(Findings found, const Findings& known) {
    Baseline(Bytes(Baseline::encode(known, "baseline.json")), "baseline.json").hide(found);
    return found;
}

}  // namespace

TEST_CASE("a baseline knows a finding whose line has moved, but not one with other facts") {
    const Findings known{blocked_landing(10, "ferry")};
    CHECK(left_of({blocked_landing(55, "ferry")}, known).empty());
    CHECK(left_of({blocked_landing(10, "stairs")}, known).size() == 1);
    Finding elsewhere = blocked_landing(10, "ferry");
    elsewhere.place.file = "maps/cave.tmx";
    CHECK(left_of({elsewhere}, known).size() == 1);
}

TEST_CASE("a baseline hides a finding only as often as it was recorded") {
    const Finding finding = blocked_landing(10, "ferry");
    CHECK(left_of({finding, finding, finding}, {finding, finding}).size() == 1);
}

TEST_CASE("a finding that sums up faults stays hidden as they are repaired, until one is new") {
    const Findings known{pocket_of({{1, 1}, {2, 1}, {5, 7}})};
    CHECK(left_of({pocket_of({{2, 1}, {5, 7}})}, known).empty());
    CHECK(left_of({pocket_of({{1, 1}, {2, 1}, {3, 1}})}, known).size() == 1);
}

TEST_CASE("other JSON is no baseline") {
    const std::string error = test::error_of([] { Baseline(Bytes(std::string("{}")), "a.json"); });
    CHECK(error.starts_with("a.json"));
}
