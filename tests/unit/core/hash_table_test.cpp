#include "libmap/core/hash_table.hpp"

#include <map>

#include "libmap/core/hash.hpp"
#include "tests/support/support.hpp"

using namespace libmap;

TEST_CASE("an id table holds what a std::map holds") {
    Random random(3);
    HashTable<std::uint32_t, int> table;
    std::map<std::uint32_t, int> reference;
    for (int round = 0; round < 4000; ++round) {
        const auto id = static_cast<std::uint32_t>(random.below(round < 2000 ? 20 : 150)) * 977;
        if (random.chance(0.02)) {
            table.erase_if([](int value) { return value % 3 == 0; });
            std::erase_if(reference, [](const auto& entry) { return entry.second % 3 == 0; });
        } else if (random.chance(0.4)) {
            table.erase(id);
            reference.erase(id);
        } else {
            table[id] = reference[id] = round;
        }
        REQUIRE(table.size() == reference.size());
        REQUIRE(std::all_of(reference.begin(), reference.end(), [&](const auto& entry) {
            return table.find(entry.first) && *table.find(entry.first) == entry.second;
        }));
    }
}
