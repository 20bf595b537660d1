#pragma once

#include <span>

#include "libmap/image/animation.hpp"
#include "libmap/render/render.hpp"

namespace libmap {

/// A film of a figure that walks over these cells, at least one, at full size. A cell that is
/// repeated is a pause. Roofs fade as the figure goes in and out. The camera shows `screen` and
/// stands still, cutting when the figure nears its edge. Of `options`, the layers and threads
/// count. The scene must outlive the film.
Animation film_walk(const Scene& scene, std::span<const CellPos> walk, Size screen,
                    const RenderOptions& options = {});

}  // namespace libmap
