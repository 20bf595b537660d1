#pragma once

#include <vector>

#include "libmap/core/hash.hpp"
#include "libmap/sim/messaging/message.hpp"
#include "libmap/sim/walking.hpp"
#include "libmap/world/world.hpp"

namespace libmap::sim {

/// One map, ready for players.
class Stage {
public:
    /// Throws an `Error` if the map has no cells. The world must outlive the stage.
    Stage(const World& world, int map);

    const Scene& scene() const { return *scene_; }
    WalkingFloor& floor() { return floor_; }
    const WalkingFloor& floor() const { return floor_; }
    const RegionIndex& regions() const { return regions_; }
    Position position_of(CellPos cell) const {
        return {cell, standing_pixel(scene_->projection, cell)};
    }

    /// How many cells players may appear on: those of the largest area, and of the areas with a
    /// player start, a portal or a landing.
    std::uint64_t room() const { return cells_before_.back(); }
    /// One of those; `room()` must be positive.
    CellPos random_cell(Random& random) const;

    /// Up to `count` cells that can be walked to from the open cell `centre`, the nearest first.
    std::vector<CellPos> cells_around(CellPos centre, std::size_t count) const;
    /// The open cell `wanted` if it is free or all around it are taken; else a free one near it.
    CellPos free_cell_near(CellPos wanted) const;

private:
    const Scene* scene_;
    WalkingFloor floor_;
    RegionIndex regions_;
    std::vector<CellRun> runs_;                   ///< Of the cells that `room` counts.
    std::vector<std::uint64_t> cells_before_{0};  ///< For each run, and for their end.
};

}  // namespace libmap::sim
