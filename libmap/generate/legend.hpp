#pragma once

#include "libmap/generate/sketch.hpp"

namespace libmap::generate {

/// Blue is water, green is land, and so on.
SketchLegend usual_legend();

/// For each tile of a map of `size`, the index of the legend's entry for the sketch's colour there;
/// -1 where it is transparent.
Grid<std::int16_t, TileSpace> match_colours(const MapSketch& sketch, const SketchLegend& legend,
                                            Size size);

}  // namespace libmap::generate
