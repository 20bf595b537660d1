#pragma once

#include "libmap/scene/building.hpp"

namespace libmap {

/// The box around the cells that a building blocks, covers or is placed on, if that is `cell`.
inline CellRect ground_plan(const BuildingArt& art, CellPos cell = {}) {
    CellRect plan{0, 0, 1, 1};
    for (const CellPos at : art.footprint) plan = unite(plan, {at.x, at.y, 1, 1});
    for (const CellPos at : art.covered) plan = unite(plan, {at.x, at.y, 1, 1});
    return {plan.x + cell.x, plan.y + cell.y, plan.width, plan.height};
}

}  // namespace libmap
