#pragma once

#include "libmap/scene/scene.hpp"

namespace libmap {

/// Two states of a map side by side, with the tiles and cells that differ and the places of the
/// findings marked. It shows the part in which there are any, or else the whole map.
Image draw_before_after(const Scene& before, const Scene& after, const Findings& findings,
                        const std::vector<std::string>& hide_layers, int threads = 1);

}  // namespace libmap
