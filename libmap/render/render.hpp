#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "libmap/render/canvas.hpp"
#include "libmap/scene/scene.hpp"

namespace libmap {

/// What is laid over the art, in this order.
struct Overlays {
    bool height = false;
    bool walk = false;  ///< Cells that block walkers.
    bool fly = false;   ///< Cells that block fliers.
    bool grid = false;
    bool regions = false;  ///< With their names.
    bool coords = false;
};

/// A figure that stands on the map, and is hidden by what stands in front of it.
struct Figure {
    PlanePoint position;            ///< Of its feet; see `cell_centre`.
    Rgba colour{214, 58, 48, 255};  ///< Of its clothes.
};

enum class Roofs : std::uint8_t {
    automatic,  ///< Drawn, unless a figure stands under them.
    on,
    off
};

struct RenderOptions {
    int size = 512;    ///< The picture's longer side, in pixels…
    double scale = 0;  ///< …unless this is positive: 1 is full size.

    std::optional<CellRect> crop;     ///< Show the box around these cells, not the whole map.
    std::optional<PixelRect> window;  ///< Or show just this, in the map's pixels at full size.
    bool keep_overhang = false;       ///< Grow the whole map's picture to hold all that is drawn.

    // Names match in any letter case; a group's stands for all it holds. Buildings count as a layer
    // named "buildings".
    std::vector<std::string> hide_layers;
    std::vector<std::string> show_layers;  ///< If any: only these, even if the map hides them.
    bool cells_only = false;               ///< Draw the cells, as for a map that has no art.
    Rgba background;

    Overlays overlays;
    bool legend = true;  ///< Explain the overlays in a corner; see `overlay_legend`.

    std::vector<Figure> figures;
    Roofs roofs = Roofs::automatic;
    std::map<int, double> roof_opacity;  ///< From 0 to 1, by building id; it overrides `roofs`.

    int threads = 1;
};

/// Draws a scene in memory; one that has no art is drawn from its cells. Throws an `Error` if art
/// cannot be read, an overlay needs cells that the map lacks, or the picture would be huge.
Canvas render_scene(const Scene& scene, const RenderOptions& options = {});

/// The entries that explain these overlays, for a caller who draws a longer legend.
std::vector<LegendEntry> overlay_legend(const Scene& scene, const Overlays& overlays);

}  // namespace libmap
