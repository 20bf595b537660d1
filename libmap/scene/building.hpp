#pragma once

#include <memory>
#include <string>
#include <vector>

#include "libmap/core/error.hpp"
#include "libmap/image/picture.hpp"

namespace libmap {

/// A kind of building, tree or other upright thing. Pixel positions are within its picture; cells
/// are relative to the cell that it is placed on.
struct BuildingArt {
    std::string name;
    Picture body;
    Picture roof;     ///< Of the body's size and drawn over it; none if nothing lifts off.
    PixelPos anchor;  ///< Lies on the centre of the cell that the building is placed on.
    // The V that decides who hides whom: the front corner of the base, and a point to each side.
    PixelPos main;
    PixelPos left;
    PixelPos right;
    PixelPos sort;                   ///< Buildings are drawn in rising order of this point's y.
    std::vector<CellPos> footprint;  ///< The cells that it blocks.
    std::vector<CellPos> covered;    ///< The cells under its roof.

    friend bool operator==(const BuildingArt&, const BuildingArt&) = default;
};

struct Building {
    int id = 0;  ///< Positive; from the same series as the ids of objects.
    std::shared_ptr<const BuildingArt> art;  ///< Never null.
    CellPos cell;
    Place place;

    friend bool operator==(const Building& a, const Building& b) {
        return a.id == b.id && a.cell == b.cell && a.place == b.place &&
               (a.art == b.art || *a.art == *b.art);
    }
};

}  // namespace libmap
