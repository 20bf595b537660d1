#include <bit>

#include "libmap/world/world.hpp"

namespace libmap {
namespace {

/// Calls `test(word, bits)` for each word of a row that a run has bits in, until it returns true.
template <class Test>
bool any_word_of(CellRect bounds, CellRun run, const Test& test) {
    const int left = std::max(run.left - bounds.x, 0);
    const int last = std::min(run.right - bounds.x, bounds.width) - 1;
    if (run.y < bounds.y || run.y >= bounds.bottom() || left > last) return false;
    constexpr std::uint64_t all = ~std::uint64_t{0};
    for (int word = left / 64; word <= last / 64; ++word) {
        const std::uint64_t from_left = word == left / 64 ? all << (left % 64) : all;
        const std::uint64_t up_to_last = word == last / 64 ? all >> (63 - last % 64) : all;
        if (test(word, from_left & up_to_last)) return true;
    }
    return false;
}

}  // namespace

std::vector<CellRun> touching_cells(const WalkGrid& grid, const RegionCells& region) {
    std::vector<CellRun> runs;
    runs.reserve(region.box().height);
    region.for_each_run([&](CellRun run) { runs.push_back(run); });
    if (grid.movement().agent_size > 1) return grid.touching(runs);
    return runs;
}

std::optional<CellPos> first_open_cell(const WalkGrid& grid, const RegionCells& region) {
    std::optional<CellPos> found;
    region.any_run([&](CellRun run) {
        return any_word_of(grid.bounds(), run, [&](int word, std::uint64_t bits) {
            bits &= grid.open_cells().row(run.y)[word];
            if (bits != 0) found = {grid.bounds().x + word * 64 + std::countr_zero(bits), run.y};
            return bits != 0;
        });
    });
    return found;
}

std::optional<int> sure_portal_at(const Scene& scene, const RegionIndex& portals, CellPos cell) {
    const auto first = portals.first_at(cell);
    if (!first || !scene.regions[*first].conditional) return first;
    for (const int portal : portals.at(cell)) {
        if (!scene.regions[portal].conditional) return portal;
    }
    return std::nullopt;
}

BitGrid portal_cells(const World& world, int map) {
    const WalkGrid& grid = world.grid(map);
    const RegionIndex& portals = world.portals(map);
    BitGrid cells(grid.bounds());
    const auto add = [&](CellRun run) {
        any_word_of(cells.bounds(), run, [&](int word, std::uint64_t bits) {
            cells.row(run.y)[word] |= bits;
            return false;
        });
    };
    for (const Passage& passage : world.passages_from(map)) {
        if (!passage.region || world.portal_of(passage).conditional) continue;
        const RegionCells& portal = portals.cells(*passage.region);
        if (grid.movement().agent_size == 1) {
            portal.for_each_run(add);
        } else {
            for (const CellRun run : touching_cells(grid, portal)) add(run);
        }
    }
    return cells;
}

}  // namespace libmap
