#include "libmap/sim/walking.hpp"

#include <algorithm>
#include <cstdlib>

#include "libmap/sim/detour.hpp"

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
    const auto detour = [&] { return sim::find_detour(grid(), taken_, from, to, effort_); };
    constexpr int short_way = 32;
    const bool is_near = std::max(std::abs(to.x - from.x), std::abs(to.y - from.y)) <= short_way &&
                         areas().area_at(from) == areas().area_at(to);
    if (is_near) {
        if (auto steps = detour(); !steps.empty()) return steps;
    }
    // The finder knows only walls. It is far quicker over a distance, also the long way round to a
    // near cell, and mostly nobody is in the way. It says at once when walls alone leave no route.
    Route direct;
    if (!finder_.find(from, to, scratch_, direct)) return {};
    auto& steps = direct.cells;
    steps.erase(steps.begin());
    if (std::none_of(steps.begin(), steps.end(), [&](CellPos cell) { return taken_[cell]; })) {
        return std::move(steps);
    }
    return is_near ? std::vector<CellPos>{} : detour();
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
