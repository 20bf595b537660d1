#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "libmap/image/image.hpp"
#include "libmap/render/view.hpp"
#include "libmap/scene/shape.hpp"

namespace libmap {

/// A picture of a map, to be marked. Every mark is blended over what is there and is clipped, so it
/// may lie anywhere. Positions and sizes are in the picture's pixels; `view` converts to them.
struct Canvas {
    View view;
    Image image;
    PixelPos origin;  ///< Where `image` lies in the picture: (0,0) unless it is only a part.

    /// The part of the picture that `image` holds.
    PixelRect part() const {
        return {origin.x, origin.y, image.bounds().width, image.bounds().height};
    }
};

/// `top` laid over `under`; both, and the result, have straight alpha.
Rgba blend_over(Rgba top, Rgba under);

void fill_rect(Canvas& canvas, PixelRect rect, Rgba colour);
void fill_polygon(Canvas& canvas, std::span<const PixelPoint> corners, Rgba colour);
void draw_dot(Canvas& canvas, PixelPoint centre, double radius, Rgba colour);
void draw_ring(Canvas& canvas, PixelPoint centre, double radius, Rgba colour, double width = 1);
void draw_line(Canvas& canvas, PixelPoint from, PixelPoint to, Rgba colour, double width = 1);
void draw_polyline(Canvas& canvas, std::span<const PixelPoint> points, Rgba colour,
                   double width = 1);

/// Lays `colour_of(cell)` over each of the map's cells in sight; a colour of no alpha leaves the
/// cell alone. Cells smaller than a pixel are averaged. A cell may be asked for many times.
void tint_cells(Canvas& canvas, const std::function<Rgba(CellPos)>& colour_of);
void fill_cell(Canvas& canvas, CellPos cell, Rgba colour);
void outline_cell(Canvas& canvas, CellPos cell, Rgba colour, double width = 1);
/// A line through the centres of the cells.
void draw_route(Canvas& canvas, std::span<const CellPos> cells, Rgba colour, double width = 2);
/// A shape of no area is left out by the first, and is a ring or a line for the second.
void fill_shape(Canvas& canvas, const Shape& shape, Rgba colour);
void outline_shape(Canvas& canvas, const Shape& shape, Rgba colour, double width = 1);

// Text is one line of UTF-8 in a small fixed-width font, enlarged `zoom` times. A character
// outside ASCII is drawn as an empty box.

Size text_size(std::string_view text, int zoom = 1);
void draw_text(Canvas& canvas, PixelPos top_left, std::string_view text, Rgba colour, int zoom = 1);
/// Text on a dark plate, which can be read on any ground. It is centred on `centre`, and moved as
/// far as needed to stay within the picture. Nothing is drawn if `centre` lies outside.
void draw_label(Canvas& canvas, PixelPoint centre, std::string_view text,
                Rgba colour = {255, 255, 255, 255}, int zoom = 1);
/// Where `draw_label` puts its plate; empty if it draws nothing.
PixelRect label_box(const View& view, PixelPoint centre, std::string_view text, int zoom = 1);

struct LegendEntry {
    Rgba colour;  ///< With no alpha, the entry is a line of text alone.
    std::string text;
};

/// A panel in the picture's bottom left corner. Entries that do not fit are counted in its last
/// line.
void draw_legend(Canvas& canvas, std::span<const LegendEntry> entries);

}  // namespace libmap
