#pragma once

#include "libmap/scene/scene.hpp"

namespace libmap {

/// Rows of three panels: a part of the map before, after, and with its changed tiles, newly blocked
/// cells and findings marked. The first two have no marks, so that the art can be judged. Changes
/// that do not fit one panel get an overview, and then close-ups of the places with the most.
Image draw_before_after(const Scene& before, const Scene& after, const Findings& findings,
                        const std::vector<std::string>& hide_layers, int threads = 1);

}  // namespace libmap
