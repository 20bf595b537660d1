#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "libmap/scene/scene.hpp"

namespace libmap {

/// Which neighbours a step may go to. A hexagon has six, and no corners to cut. No step crosses a
/// barred side: where one meets a corner, even `eight_cut` needs a passable way round.
enum class Moves : std::uint8_t {
    four,       ///< Those that share a side.
    eight,      ///< Diagonals too, at a cost of √2, if both ways round the corner are passable.
    eight_cut,  ///< Diagonals whatever cells lie beside them, even between two blocked ones.
};

/// How an agent gets about.
struct Movement {
    Moves moves = Moves::eight;
    bool fly = false;             ///< `fly_blocked` cells and barred sides stop a flier.
    std::optional<int> max_step;  ///< The greatest rise of one step; any, if empty.
    std::optional<int> max_drop;  ///< The greatest fall of one step; `max_step`, if empty.
    /// The agent covers this many cells each way, and is said to be on the top left one. It stands
    /// as high as the highest of them, and never astride a wall between two. It takes a step only
    /// if none of them has that side barred.
    int agent_size = 1;

    static constexpr int largest_agent = 64;

    friend bool operator==(const Movement&, const Movement&) = default;
};

/// The steps that can be taken from one cell.
class StepList {
public:
    struct Step {
        CellPos to;
        bool diagonal = false;  ///< It costs √2, not 1.
    };

    int size() const { return count_; }
    const Step& operator[](int index) const { return steps_[index]; }
    const Step* begin() const { return steps_.data(); }
    const Step* end() const { return steps_.data() + count_; }

private:
    friend class WalkGrid;

    std::array<Step, 8> steps_;
    int count_ = 0;
};

/// Where one kind of agent can stand and step on one map. It keeps no reference to the scene.
class WalkGrid {
public:
    /// Throws an `Error` if the scene has no cells or more than 16,384 a side, or if the movement
    /// makes no sense on its grid.
    explicit WalkGrid(const Scene& scene, const Movement& movement = {});

    CellRect bounds() const { return open_.bounds(); }
    const Movement& movement() const { return movement_; }
    const Projection& projection() const { return projection_; }

    /// Whether the agent can be on the cell, which may lie anywhere.
    bool open(CellPos cell) const { return bounds().contains(cell) && open_[cell]; }
    const BitGrid& open_cells() const { return open_; }

    /// The steps from an open cell.
    StepList steps_from(CellPos cell) const;
    /// Whether a single step leads from one cell to the other. Both may lie anywhere.
    bool can_step(CellPos from, CellPos to) const;

    /// The cells, open or not, on which the agent would cover one of `runs`. In reading order.
    std::vector<CellRun> touching(std::span<const CellRun> runs) const;

private:
    friend struct GridInternals;

    Movement movement_;
    Projection projection_;
    BitGrid open_;
    Grid<std::int8_t, CellSpace> heights_;  ///< Empty if they stop no step.
    int rise_ = 0;
    int fall_ = 0;
    Grid<std::uint8_t, CellSpace> barred_;  ///< Of all the cells covered. Empty if none is.
};

/// The open cell nearest to `cell` as the crow flies, the first in reading order among equals;
/// `cell` itself if it is open. It may lie outside the map. Nothing if no cell is open.
std::optional<CellPos> nearest_open(const WalkGrid& grid, CellPos cell);

}  // namespace libmap
