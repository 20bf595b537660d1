#include "libmap/scene/barred_sides.hpp"

#include <algorithm>
#include <bit>

namespace libmap {

Crossing crossing_between(const Cells& cells, CellPos from, CellPos to) {
    const auto solid = [&](CellPos cell) {
        return cells.walk_blocked()[cell] && cells.fly_blocked()[cell];
    };
    const bool there = bars_step(cells.barred(), from, to);
    if (solid(from)) return Crossing::free;
    if (!cells.bounds().contains(to)) return there ? Crossing::wall : Crossing::free;
    if (solid(to)) return Crossing::free;
    if (bars_step(cells.barred(), to, from)) return there ? Crossing::wall : Crossing::only_there;
    return there ? Crossing::only_back : Crossing::free;
}

bool has_barred_sides(const Cells& cells) {
    const auto all = cells.barred().values();
    return std::any_of(all.begin(), all.end(), [](std::uint8_t sides) { return sides != 0; });
}

std::size_t count_barred_sides(const Cells& cells) {
    std::size_t count = 0;
    for (const std::uint8_t sides : cells.barred().values()) count += std::popcount(sides);
    return count;
}

std::vector<std::string> side_names(std::uint8_t sides) {
    std::vector<std::string> names;
    if ((sides & side::left) != 0) names.emplace_back("left");
    if ((sides & side::right) != 0) names.emplace_back("right");
    if ((sides & side::up) != 0) names.emplace_back("up");
    if ((sides & side::down) != 0) names.emplace_back("down");
    return names;
}

}  // namespace libmap
