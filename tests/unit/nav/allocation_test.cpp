#include <cstdlib>
#include <new>

#include "tests/unit/nav/reference.hpp"

namespace {
thread_local std::size_t allocations = 0;
}

void* operator new(std::size_t size, const std::nothrow_t&) noexcept {
    ++allocations;
    return std::malloc(size == 0 ? 1 : size);
}
void* operator new(std::size_t size) {
    void* memory = operator new(size, std::nothrow);
    return memory != nullptr ? memory : throw std::bad_alloc();
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }

TEST_CASE("once its scratch has grown, a search allocates nothing") {
    using namespace libmap;
    test::Dice ground(11);
    const Scene scene = test::random_ground(ground, {0, 0, 50, 50}, 20, 2);
    for (const Movement& movement : {Movement{}, {Moves::four}, {.max_step = 1}}) {
        for (const std::size_t searches : {0, 100, 100'000}) {
            RouteFinder finder{WalkGrid(scene, movement)};
            finder.prepare(searches);
            RouteScratch scratch;
            Route route;
            const auto allocations_of_round = [&] {
                const std::size_t before = allocations;
                test::Dice dice(12);
                for (int i = 0; i < 30; ++i) {
                    const CellPos from = dice.cell_in(scene.cells.bounds());
                    finder.find(from, dice.cell_in(scene.cells.bounds()), scratch, route);
                }
                return allocations - before;
            };
            CHECK(allocations_of_round() > 0);
            CHECK(allocations_of_round() == 0);
        }
    }
}
