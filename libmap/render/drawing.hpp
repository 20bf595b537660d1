#pragma once

#include <string>

#include "libmap/image/writers.hpp"
#include "libmap/render/render.hpp"

namespace libmap {

/// A picture of any size that is drawn part by part, so that it need never be whole in memory.
class Drawing {
public:
    Drawing(const Drawing&) = delete;
    Drawing& operator=(const Drawing&) = delete;
    virtual ~Drawing() = default;

    const RenderOptions& options() const { return options_; }
    const View& view() const { return view_; }

    /// Goes on with another view of the same things.
    virtual void set_view(const View& view) = 0;

    /// Draws the part of the picture that `canvas` holds, and sets its view. `worker` is below
    /// `options().threads`; calls with different workers may run at once.
    virtual void draw(Canvas& canvas, int worker) = 0;

    /// The whole picture in memory.
    Canvas draw_whole();

    /// The whole picture for a writer. The drawing must outlive the result.
    Bands bands();

protected:
    /// `file` is named in errors.
    Drawing(RenderOptions options, std::string file);

    /// The size that the options give a picture of `area`. Throws if either is past the limits.
    Size size_for(PixelRect area) const;

    /// True only if every pixel is.
    virtual bool opaque() = 0;

    View view_;

private:
    RenderOptions options_;
    std::string file_;
};

/// Makes `canvas` hold that part of its picture, with any content. Memory is kept if it fits.
void move_canvas(Canvas& canvas, PixelRect part);

}  // namespace libmap
