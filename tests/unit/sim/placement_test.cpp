#include "libmap/sim/placement.hpp"

#include "libmap/core/hash.hpp"
#include "tests/support/support.hpp"

using namespace libmap;

namespace {

std::uint64_t busiest_under(std::span<const sim::MapDemand> maps, std::span<const int> placement,
                            int servers) {
    std::uint64_t busiest = 0;
    for (const auto& load : sim::server_loads(maps, placement, servers)) {
        busiest = std::max(busiest, load.work);
    }
    return busiest;
}

}  // namespace

TEST_CASE("of equally balanced placements, the proposal keeps neighbours together") {
    const std::vector<sim::MapDemand> maps{{10, {{1, 50}}}, {10, {{2, 1}}}, {10, {{3, 50}}}, {10}};
    const std::vector<int> dealt = sim::deal_maps(4, 2);
    CHECK(sim::server_loads(maps, dealt, 2)[0].handed_out == 100);
    const auto loads = sim::server_loads(maps, sim::propose_placement(maps, dealt, 2), 2);
    CHECK(loads[0].work == 20);
    CHECK(loads[0].handed_in + loads[0].handed_out == 1);
}

TEST_CASE("a proposal is never worse than the present placement, and near the best of all") {
    Random random(4);
    for (int round = 0; round < 20; ++round) {
        std::vector<sim::MapDemand> maps(6);
        for (int map = 0; map < 6; ++map) {
            maps[map] = {random.next() % 1000, {{(map + 1) % 6, random.next() % 50}}};
        }
        const std::vector<int> dealt = sim::deal_maps(6, 3);
        std::uint64_t best = busiest_under(maps, dealt, 3);
        for (int code = 0; code < 243; ++code) {
            const std::array placement{
                0, code % 3, code / 3 % 3, code / 9 % 3, code / 27 % 3, code / 81};
            best = std::min(best, busiest_under(maps, placement, 3));
        }
        const auto proposed = busiest_under(maps, sim::propose_placement(maps, dealt, 3), 3);
        CHECK(proposed <= busiest_under(maps, dealt, 3));
        CHECK(proposed <= best + best / 10);
    }
}
