#include "libmap/sim/walking.hpp"

#include <algorithm>
#include <cstdlib>

namespace libmap {

WalkingFloor::WalkingFloor(WalkGrid grid, int effort)
    : finder_(std::move(grid)), taken_(finder_.grid().bounds()), effort_(effort) {}

bool WalkingFloor::take(CellPos cell) {
    if (!is_free(cell)) return false;
    taken_.set(cell, true);
    return true;
}

void WalkingFloor::give_up(CellPos cell) {
    if (grid().open(cell)) taken_.set(cell, false);
}

std::vector<CellPos> WalkingFloor::route(CellPos from, CellPos to) {
    if (from == to || !grid().open(from) || !is_free(to)) return {};
    Route found;
    const auto detour = [&] {
        return finder_.find_avoiding(from, to, taken_, effort_, scratch_, found);
    };
    const auto steps = [&] {
        found.cells.erase(found.cells.begin());
        return std::move(found.cells);
    };
    constexpr int short_way = 32;
    const bool is_near = std::max(std::abs(to.x - from.x), std::abs(to.y - from.y)) <= short_way &&
                         areas().area_at(from) == areas().area_at(to);
    if (is_near && detour()) return steps();
    // A search that knows only walls is far quicker over a distance, also the long way round to a
    // near cell, and mostly nobody is in the way. It says at once when walls alone leave no route.
    if (!finder_.find(from, to, scratch_, found)) return {};
    const bool is_clear = std::none_of(found.cells.begin() + 1, found.cells.end(),
                                       [&](CellPos cell) { return taken_[cell]; });
    if (is_clear || (!is_near && detour())) return steps();
    return {};
}

bool Walker::click(WalkingFloor& floor, CellPos target) {
    auto route = floor.route(cell_, target);
    if (route.empty()) return false;
    leave(floor);
    route_ = std::move(route);
    return true;
}

bool Walker::step(WalkingFloor& floor) {
    if (!moving()) return false;
    if (!floor.is_free(route_[next_]) && !click(floor, route_.back())) {
        stop(floor);
        return false;
    }
    cell_ = route_[next_++];
    if (!moving() && !(pointer_ && click(floor, cell_ + *pointer_))) stop(floor);
    return true;
}

void Walker::leave(WalkingFloor& floor) {
    if (blocking_) floor.give_up(cell_);
    blocking_ = false;
    route_.clear();
    next_ = 0;
}

void Walker::stop(WalkingFloor& floor) {
    leave(floor);
    blocking_ = floor.take(cell_);
}

}  // namespace libmap
