#pragma once

#include <vector>

#include "libmap/render/render.hpp"
#include "libmap/render/sprite.hpp"

namespace libmap {

/// A layer that is drawn, with what its groups hand down to it.
struct ShownLayer {
    const Layer* layer = nullptr;
    PixelPoint offset;
    Shading shading;
};

/// Lowest first, without the groups themselves.
std::vector<ShownLayer> shown_layers(const Scene& scene, const RenderOptions& options);

bool shows_buildings(const RenderOptions& options);

/// Whether there is anything to draw but cells, be it hidden or not.
bool has_art(const Scene& scene);

/// The layers or groups that only mark what blocks, and of which tiles are drawn all the same,
/// although no option asks for them.
std::vector<std::string> drawn_collision_layers(const Scene& scene, const RenderOptions& options);

/// The names that options can hide or show.
std::vector<std::string> layer_names(const Scene& scene);

}  // namespace libmap
