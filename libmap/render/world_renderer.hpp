#pragma once

#include <memory>
#include <span>
#include <vector>

#include "libmap/render/renderer.hpp"

namespace libmap {

/// What to add to a position in a map's pixels to get that in its world's.
PixelPos offset_in_world(const Scene& scene);

/// The map's own rectangle in its world's pixels. A map with no position lies at (0,0).
PixelRect bounds_in_world(const Scene& scene);

/// Adds those entries of one more map's legend that `legend` lacks.
void extend_legend(std::vector<LegendEntry>& legend, const Scene& scene, const Overlays& overlays);

struct WorldRenderOptions {
    RenderOptions render;          ///< With no crop, window or figures.
    bool own_backgrounds = false;  ///< Each map's rectangle has the map's background colour.
};

/// One picture of maps that lie where their `position` says. Later maps cover earlier ones. Its own
/// view is in the world's pixels, and has no cells.
class WorldRenderer final : public Drawing {
public:
    /// The scenes must outlive the renderer. `file` is the world's, for errors.
    WorldRenderer(std::span<const Scene* const> scenes, const WorldRenderOptions& wanted,
                  const std::string& file);

    void set_view(const View& view) override;
    void draw(Canvas& canvas, int worker) override;

    /// How one of the maps lies in the whole picture.
    const View& view_of(std::size_t map) const { return maps_[map].renderer->view(); }
    /// The entries of all the maps' legends, each once.
    std::span<const LegendEntry> legend() const { return legend_; }

private:
    struct PlacedMap {
        const Scene* scene = nullptr;
        std::unique_ptr<Renderer> renderer;
        Rgba background;
        PixelRect drawn;    ///< Its rectangle and what hangs over that, in the world's pixels.
        PixelRect touched;  ///< The picture's pixels that lie under any of `drawn`.
        PixelRect filled;   ///< Those that lie wholly within its own rectangle.
    };

    bool opaque() override { return false; }

    std::vector<PlacedMap> maps_;
    std::vector<LegendEntry> legend_;
    std::vector<Canvas> scratch_;  ///< For each worker.
};

}  // namespace libmap
