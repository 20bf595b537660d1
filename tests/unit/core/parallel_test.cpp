#include "libmap/core/parallel.hpp"

#include <atomic>

#include "libmap/core/cache.hpp"
#include "libmap/core/hash.hpp"
#include "tests/support/support.hpp"

using namespace libmap;

TEST_CASE("every index is worked on once") {
    std::vector<int> visits(1000);
    parallel_for(visits.size(), 4, [&](std::size_t index, int /*worker*/) { ++visits[index]; });
    CHECK(visits == std::vector<int>(1000, 1));
}

TEST_CASE("of several failures, the first in order is thrown") {
    const auto fail_from_ten = [](std::size_t index, int /*worker*/) {
        if (index >= 10) throw Error(std::to_string(index));
    };
    CHECK(test::error_of([&] { parallel_for(100, 4, fail_from_ten); }) == "10");
}

TEST_CASE("a cached value is made once, however many threads ask") {
    Cache cache;
    std::atomic<int> made{0};
    parallel_for(64, 4, [&](std::size_t index, int /*worker*/) {
        cache.get<int>(std::to_string(index % 2), [&] { return ++made; });
    });
    CHECK(made == 2);
}

TEST_CASE("hashes and random numbers are the published ones") {
    CHECK(hash_bytes("") == 0x2D06800538D394C2);    // XXH3
    CHECK(Random(0).next() == 0xE220A8397B1DCDAF);  // SplitMix64
}
