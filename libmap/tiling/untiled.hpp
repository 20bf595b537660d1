#pragma once

#include <span>

#include "libmap/tiling/editable.hpp"
#include "libmap/tiling/palette.hpp"
#include "libmap/tiling/sight.hpp"

namespace libmap::tiling {

/// The `untiled-seam` findings of a layer: one for each pair of roughly painted grounds that meet
/// in the open and that no palette can join. `readings` come from `read_survey`.
Findings find_untiled_seams(const Scene& scene, const Layer& layer, const Survey& survey,
                            std::span<const Palette> palettes,
                            std::span<const std::vector<TileTerrain>> readings, const Sight& sight,
                            const EditableTiles& editable);

}  // namespace libmap::tiling
