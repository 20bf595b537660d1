#include "libmap/report/terminal_map.hpp"

#include "tests/support/support.hpp"

using namespace libmap;

TEST_CASE("a map in the terminal looks like its sketch") {
    CHECK(terminal_map(test::sketch({"#~.", ".37"})) == "#~.\n.37\n");
}

TEST_CASE("a part of a map has its own coordinates, and marks outside it are left out") {
    const Scene scene = test::sketch({"............", "........#...", "............"});
    const TerminalMapOptions options{.part = CellRect{7, 1, 50, 50},
                                     .coordinates = true,
                                     .grid = 2,
                                     .marks = {{{11, 2}, '@'}, {{0, 0}}}};
    CHECK(terminal_map(scene, options) ==
          "  7    10\n"
          "  7 89 01\n"
          "1 .|#.|..\n"
          "  -+--+--\n"
          "2 .|..|.@\n");
}

TEST_CASE("colour ends with each line") {
    CHECK(terminal_map(test::sketch({"##."}), {.colour = true}) ==
          "\x1b[38;5;244m##\x1b[38;5;71m.\x1b[0m\n");
}

TEST_CASE("walls and one-way sides are shown between the cells") {
    Scene scene = test::sketch({"....", "...."});
    auto& barred = scene.cells.edit_barred();
    barred[{0, 0}] = side::right | side::down;
    barred[{1, 0}] = side::left;
    barred[{0, 1}] = side::up | side::right;
    barred[{3, 1}] = side::up;
    CHECK(terminal_map(scene, {.coordinates = true}) ==
          "  0\n"
          "  0 123\n"
          "0 .|...\n"
          "  -   v\n"
          "1 .<...\n");
}
