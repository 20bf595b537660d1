#include "libmap/core/grid.hpp"

#include <utility>

#include "tests/support/support.hpp"

using namespace libmap;

TEST_CASE("a sparse grid acts as a dense one, and stores only the rows that were touched") {
    const TileRect bounds{-3, -2, 5, 6};
    Grid<int, TileSpace> dense(bounds);
    auto sparse = Grid<int, TileSpace>::sparse(bounds);
    CHECK((sparse == dense));
    sparse[{-1, 2}] = 7;
    CHECK((sparse != dense));
    dense[{-1, 2}] = 7;
    for (const TilePos at : bounds) CHECK(std::as_const(sparse)[at] == dense[at]);
    CHECK(sparse.stored().size() == 1);
    CHECK(sparse.is_untouched(1));

    const auto values = std::as_const(sparse).values();
    sparse[{0, 0}] = dense[{0, 0}] = 9;
    CHECK(std::ranges::equal(values, dense.values()));
    CHECK((sparse == dense));
}
