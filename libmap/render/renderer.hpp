#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "libmap/image/writers.hpp"
#include "libmap/render/overlays.hpp"
#include "libmap/render/painter.hpp"

namespace libmap {

/// Draws a picture of any size part by part, so that it need never be whole in memory.
class Renderer {
public:
    /// `scene` must outlive the renderer. Reads the art, and throws as `render_scene` does.
    Renderer(const Scene& scene, RenderOptions options);

    const RenderOptions& options() const { return options_; }
    const View& view() const { return view_; }

    /// Goes on with another view of the same things.
    void set_view(const View& view);

    /// Draws the part of the picture that `canvas` holds, and sets its view. `worker` is below
    /// `options().threads`; calls with different workers may run at once.
    void draw(Canvas& canvas, int worker);

    /// The whole picture in memory.
    Canvas draw_whole();

    /// The whole picture for a writer. The renderer must outlive the result.
    Bands bands();

private:
    Painter& painter(int worker);

    const Scene& scene_;
    RenderOptions options_;
    std::optional<Relief> relief_;  ///< Of a scene that is drawn from its cells.
    std::unique_ptr<const DrawList> list_;
    View view_;
    std::optional<OverlayPlan> overlays_;
    std::vector<std::unique_ptr<Painter>> painters_;
};

/// Makes `canvas` hold that part of its picture, with any content. Memory is kept if it fits.
void move_canvas(Canvas& canvas, PixelRect part);

}  // namespace libmap
