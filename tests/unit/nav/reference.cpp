#include "tests/unit/nav/reference.hpp"

#include <cmath>
#include <set>

namespace test {

using namespace libmap;

Scene random_ground(Dice& dice, CellRect bounds, int percent, int largest_box) {
    Scene scene;
    scene.bounds = {bounds.x, bounds.y, bounds.width, bounds.height};
    scene.cells = Cells(bounds);
    const auto box = [&](int side) {
        const CellPos corner = dice.cell_in(bounds);
        return intersect(bounds, {corner.x, corner.y, 1 + dice.below(side), 1 + dice.below(side)});
    };
    for (std::size_t left = bounds.area() / 12; left > 0; --left) {
        const auto height = static_cast<std::int8_t>(dice.below(5) - 1);
        for (const CellPos cell : box(6)) scene.cells.edit_heights()[cell] = height;
    }
    while (scene.cells.walkable_count() * 100 > bounds.area() * (100 - percent)) {
        const bool water = dice.below(3) == 0;
        for (const CellPos cell : box(largest_box)) {
            scene.cells.walk_blocked().set(cell, true);
            scene.cells.fly_blocked().set(cell, !water);
        }
    }
    return scene;
}

void bar_sides(Dice& dice, Scene& scene, int percent) {
    auto& barred = scene.cells.edit_barred();
    const auto bar = [&](CellPos cell, std::uint8_t which) {
        if (barred.contains(cell)) barred[cell] |= which;
    };
    for (const CellPos cell : barred.bounds().grown(1)) {
        for (const bool across : {false, true}) {
            if (dice.below(100) >= percent) continue;
            const int kind = dice.below(4);
            if (kind != 0) bar(cell, across ? side::right : side::down);
            if (kind != 1)
                bar(cell + (across ? CellPos{1, 0} : CellPos{0, 1}),
                    across ? side::left : side::up);
        }
    }
}

std::vector<Movement> every_movement() {
    using Limits = std::pair<std::optional<int>, std::optional<int>>;
    std::vector<Movement> all;
    for (const Moves moves : {Moves::four, Moves::eight, Moves::eight_cut}) {
        for (const bool fly : {false, true}) {
            for (const auto& [step, drop] :
                 {Limits{}, Limits{0, {}}, Limits{1, {}}, Limits{1, 3}, Limits{{}, 1}}) {
                for (const int size : {1, 2, 3}) all.push_back({moves, fly, step, drop, size});
            }
        }
    }
    return all;
}

Reference::Reference(const Scene& scene, const Movement& movement)
    : projection_(scene.projection),
      movement_(movement),
      cells_(scene.cells),
      heights_(scene.cells.bounds(), -closed),
      steps_(scene.cells.bounds()) {
    for (const CellPos cell : heights_.bounds()) {
        for (const CellPos part :
             CellRect{cell.x, cell.y, movement.agent_size, movement.agent_size}) {
            const Cell ground = heights_.contains(part) ? scene.cells[part] : Cell{true, true};
            const bool blocked = movement.fly ? ground.fly_blocked : ground.walk_blocked;
            heights_[cell] = std::max<int>(heights_[cell], blocked ? closed : ground.height);
            for (const CellPos next : {CellPos{part.x - 1, part.y}, CellPos{part.x, part.y - 1}}) {
                if (next.x >= cell.x && next.y >= cell.y && barred(part, next) &&
                    barred(next, part))
                    heights_[cell] = closed;
            }
        }
    }
    const int reach = projection_.orientation == Orientation::staggered ? 2 : 1;
    for (const CellPos cell : heights_.bounds()) {
        for (const CellPos to : CellRect{cell.x, cell.y, 1, 1}.grown(reach)) {
            if (const double cost = step_cost(cell, to); cost > 0)
                steps_[cell].emplace_back(to, cost);
        }
    }
}

Reference::Contact Reference::contact(CellPos a, CellPos b) const {
    if (projection_.orientation == Orientation::orthogonal) {
        const int squared = (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
        return squared == 1 ? Contact::side : squared == 2 ? Contact::corner : Contact::none;
    }
    // Tiles are 32 pixels square, so diamonds that share a side are 22.6 apart and those that share
    // a corner 32. Hexagons that touch are 29 or 32 apart, and the next ones 48.
    const PlanePoint offset = cell_centre(projection_, a) - cell_centre(projection_, b);
    const double distance = std::hypot(offset.x, offset.y);
    if (distance < 1 || distance > 33) return Contact::none;
    return projection_.orientation == Orientation::hexagonal || distance < 23 ? Contact::side
                                                                              : Contact::corner;
}

bool Reference::barred(CellPos from, CellPos to) const {
    if (from.x != to.x && from.y != to.y) {
        const CellPos a{from.x, to.y};
        const CellPos b{to.x, from.y};
        return barred(from, a) || barred(a, to) || barred(from, b) || barred(b, to);
    }
    const int through = to.x < from.x   ? side::left
                        : to.x > from.x ? side::right
                        : to.y < from.y ? side::up
                                        : side::down;
    return (cells_.barred().value_or(from) & through) != 0;
}

bool Reference::agent_barred(CellPos from, CellPos to) const {
    if (cells_.barred().empty()) return false;
    for (const CellPos part : CellRect{0, 0, movement_.agent_size, movement_.agent_size}) {
        if (barred(from + part, to + part)) return true;
    }
    return false;
}

bool Reference::passable(CellPos from, CellPos to) const {
    if (!open(from) || !open(to)) return false;
    const int rise = heights_[to] - heights_[from];
    const int most = movement_.max_step.value_or(closed);
    return movement_.fly || (rise <= most && -rise <= movement_.max_drop.value_or(most));
}

double Reference::step_cost(CellPos from, CellPos to) const {
    if (!passable(from, to)) return 0;
    const Contact touch = contact(from, to);
    if (touch == Contact::side) return agent_barred(from, to) ? 0 : 1;
    if (touch == Contact::none || movement_.moves == Moves::four) return 0;
    int ways_round = 0;
    int ways_needed = movement_.moves == Moves::eight ? 2 : 0;
    for (const CellPos via : CellRect{from.x, from.y, 1, 1}.grown(1)) {
        if (contact(from, via) != Contact::side || contact(via, to) != Contact::side) continue;
        if (agent_barred(from, via) || agent_barred(via, to)) {
            ways_needed = std::max(ways_needed, 1);
        } else if (passable(from, via) && passable(via, to)) {
            ++ways_round;
        }
    }
    return ways_round >= ways_needed ? std::sqrt(2.0) : 0;
}

Grid<double, CellSpace> Reference::distances(std::vector<CellPos> starts) const {
    Grid<double, CellSpace> best(heights_.bounds(), unreachable);
    std::set<std::pair<double, CellPos>> queue;
    std::erase_if(starts, [&](CellPos cell) { return !open(cell); });
    for (const CellPos start : starts) queue.emplace(best[start] = 0, start);
    while (!queue.empty()) {
        const auto [distance, cell] = queue.extract(queue.begin()).value();
        if (distance > best[cell]) continue;
        for (const auto& [to, cost] : steps_[cell]) {
            if (distance + cost < best[to] - 1e-9) queue.emplace(best[to] = distance + cost, to);
        }
    }
    return best;
}

double Reference::walk(const Route& route) const {
    double length = 0;
    for (std::size_t i = 1; i < route.cells.size(); ++i) {
        const double cost = step_cost(route.cells[i - 1], route.cells[i]);
        if (cost == 0) return unreachable;
        length += cost;
    }
    return length;
}

int compare_routes(const Reference& reference, const RouteFinder& finder, Dice& dice, int starts,
                   int goals) {
    static RouteScratch scratch;  // One serves all the grids.
    const CellRect bounds = finder.grid().bounds();
    Route route;
    int found = 0;
    for (int start = 0; start < starts; ++start) {
        const CellPos from = nearest_open(finder.grid(), dice.cell_in(bounds)).value_or(CellPos{});
        const auto distances = reference.distances({from});
        for (int goal = 0; goal < goals; ++goal) {
            const CellPos to = dice.cell_in(bounds);
            CAPTURE(from);
            CAPTURE(to);
            const bool exists = finder.find(from, to, scratch, route);
            REQUIRE(exists == (distances[to] != Reference::unreachable));
            REQUIRE(finder.length(from, to, scratch) ==
                    (exists ? std::optional(route.length) : std::nullopt));
            if (!exists) continue;
            REQUIRE(std::abs(route.length - distances[to]) < 1e-6);
            REQUIRE(std::abs(reference.walk(route) - distances[to]) < 1e-6);
            REQUIRE((route.cells.front() == from && route.cells.back() == to));
            ++found;
        }
    }
    return found;
}

}  // namespace test
