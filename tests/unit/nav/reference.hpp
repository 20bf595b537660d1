#pragma once

#include <cstdint>
#include <vector>

#include "libmap/core/hash.hpp"
#include "libmap/nav/route_finder.hpp"
#include "tests/support/support.hpp"

namespace test {

struct Dice : libmap::Random {
    using Random::Random;

    libmap::CellPos cell_in(libmap::CellRect bounds) {
        return {bounds.x + below(bounds.width), bounds.y + below(bounds.height)};
    }
};

/// Scattered boxes of wall, water and raised ground, of which about `percent` of the cells block.
libmap::Scene random_ground(Dice& dice, libmap::CellRect bounds, int percent, int largest_box);

/// Bars about `percent` of the cells' sides: half of them as walls, the rest one way.
void bar_sides(Dice& dice, libmap::Scene& scene, int percent);

/// Every combination of moves, flight, limits and size.
std::vector<libmap::Movement> every_movement();

/// The rules of walking, written out cell by cell from their description. It shares no code with
/// the library: which cells are neighbours, it tells from where their centres are drawn.
class Reference {
public:
    static constexpr double unreachable = 1e18;

    Reference(const libmap::Scene& scene, const libmap::Movement& movement);

    bool open(libmap::CellPos cell) const { return heights_.value_or(cell, closed) != closed; }
    /// 0 if there is no such step.
    double step_cost(libmap::CellPos from, libmap::CellPos to) const;
    /// Dijkstra's algorithm.
    libmap::Grid<double, libmap::CellSpace> distances(std::vector<libmap::CellPos> starts) const;
    /// What the steps of a route add up to; `unreachable` if one of them is not allowed.
    double walk(const libmap::Route& route) const;

private:
    static constexpr int closed = 1000;
    enum class Contact : std::uint8_t { none, side, corner };

    Contact contact(libmap::CellPos a, libmap::CellPos b) const;
    bool barred(libmap::CellPos from, libmap::CellPos to) const;
    bool agent_barred(libmap::CellPos from, libmap::CellPos to) const;
    bool passable(libmap::CellPos from, libmap::CellPos to) const;

    libmap::Projection projection_;
    libmap::Movement movement_;
    libmap::Cells cells_;
    libmap::Grid<int, libmap::CellSpace> heights_;
    libmap::Grid<std::vector<std::pair<libmap::CellPos, double>>, libmap::CellSpace> steps_;
};

/// Compares routes from a few cells to many with the reference, step by step. Returns how many
/// there were.
int compare_routes(const Reference& reference, const libmap::RouteFinder& finder, Dice& dice,
                   int starts, int goals);

}  // namespace test
