#pragma once

#include <functional>
#include <string>

#include "libmap/render/renderer.hpp"

namespace libmap {

inline constexpr int pyramid_tile_side = 256;

/// Takes one file of a pyramid, by its name within the pyramid's folder. It is called from several
/// threads at once.
using PyramidSink = std::function<void(const std::string& name, std::string bytes)>;

/// Cuts the renderer's picture into tiles Z/X/Y.png, at its own size and at each half of that until
/// one tile holds it all, which is level 0. Last comes index.html, a page that shows them, and
/// names them `title`. The renderer should draw no legend: the page has one.
void write_pyramid(Renderer& renderer, const std::string& title, const PyramidSink& sink);

/// The page, for a pyramid whose level `deepest` shows `view`.
std::string pyramid_page(const View& view, int deepest, const std::string& title,
                         std::span<const LegendEntry> legend);

}  // namespace libmap
