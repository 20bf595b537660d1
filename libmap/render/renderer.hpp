#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "libmap/render/drawing.hpp"
#include "libmap/render/overlays.hpp"
#include "libmap/render/painter.hpp"

namespace libmap {

/// The picture of one map.
class Renderer final : public Drawing {
public:
    /// `scene` must outlive the renderer. Reads the art, and throws as `render_scene` does.
    /// Composed tiles are kept up to about `budget` bytes.
    Renderer(const Scene& scene, RenderOptions wanted, std::size_t budget = 32 << 20);

    void set_view(const View& view) override;
    void draw(Canvas& canvas, int worker) override;

    // The two halves of `draw`. The first replaces what the canvas holds.
    void draw_art(Canvas& canvas, int worker);
    void draw_overlays(Canvas& canvas) const;

    /// The box around the map's art, which may hang over its edge; in the map's pixels.
    PixelRect art_bounds() const { return drawn_bounds(*list_); }

    /// Frees what a worker has composed so far.
    void rest(int worker) { painters_[worker].reset(); }

private:
    bool opaque() override;
    Painter& painter(int worker);

    const Scene& scene_;
    std::size_t budget_;
    std::optional<Relief> relief_;  ///< Of a scene that is drawn from its cells.
    std::unique_ptr<const DrawList> list_;
    std::optional<OverlayPlan> overlays_;
    std::vector<std::unique_ptr<Painter>> painters_;
};

}  // namespace libmap
