#include <algorithm>

#include "libmap/image/font.hpp"
#include "libmap/render/canvas.hpp"

namespace libmap {
namespace {

constexpr int glyph_advance = glyph_size.width + 1;
constexpr Rgba plate_colour{16, 18, 24, 200};

}  // namespace

Size text_size(std::string_view text, int zoom) {
    const int count = static_cast<int>(glyphs_of(text).size());
    return {std::max(count * glyph_advance - 1, 0) * zoom, glyph_size.height * zoom};
}

void draw_text(Canvas& canvas, PixelPos top_left, std::string_view text, Rgba colour, int zoom) {
    for (const int glyph : glyphs_of(text)) {
        for (const PixelPos dot : PixelRect::of(glyph_size)) {
            if (!glyph_has_ink(glyph, dot)) continue;
            fill_rect(canvas, {top_left.x + dot.x * zoom, top_left.y + dot.y * zoom, zoom, zoom},
                      colour);
        }
        top_left.x += glyph_advance * zoom;
    }
}

PixelRect label_box(const View& view, PixelPoint centre, std::string_view text, int zoom) {
    const bool inside = centre.x >= 0 && centre.x <= view.size.width && centre.y >= 0 &&
                        centre.y <= view.size.height;
    if (!inside || text.empty()) return {};
    const Size letters = text_size(text, zoom);
    const Size plate{letters.width + 4 * zoom, letters.height + 3 * zoom};
    const auto start = [](double middle, int length, int room) {
        return std::clamp(static_cast<int>(middle) - length / 2, 0, std::max(room - length, 0));
    };
    return {start(centre.x, plate.width, view.size.width),
            start(centre.y, plate.height, view.size.height), plate.width, plate.height};
}

void draw_label(Canvas& canvas, PixelPoint centre, std::string_view text, Rgba colour, int zoom) {
    const PixelRect plate = label_box(canvas.view, centre, text, zoom);
    if (intersect(plate, canvas.part()).empty()) return;
    fill_rect(canvas, plate, plate_colour);
    draw_text(canvas, {plate.x + 2 * zoom, plate.y + 2 * zoom}, text, colour, zoom);
}

void draw_legend(Canvas& canvas, std::span<const LegendEntry> entries) {
    const Size picture = canvas.view.size;
    const int zoom = std::min(picture.width, picture.height) >= 800 ? 2 : 1;
    const int margin = 4 * zoom;
    const int line = 11 * zoom;
    const int room = (picture.height - 3 * margin) / line;
    if (entries.empty() || room < 1) return;

    std::vector<LegendEntry> shown(entries.begin(), entries.end());
    if (std::ssize(shown) > room) {
        shown.resize(room);
        shown.back() = {{}, "and " + std::to_string(entries.size() + 1 - room) + " more"};
    }
    const auto indent = [&](const LegendEntry& entry) { return entry.colour.a != 0 ? line : 0; };
    int width = 0;
    for (const LegendEntry& entry : shown) {
        width = std::max(width, indent(entry) + text_size(entry.text, zoom).width);
    }
    const int height = static_cast<int>(shown.size()) * line + margin;
    const PixelRect panel{margin, picture.height - margin - height, width + 2 * margin, height};
    if (intersect(panel, canvas.part()).empty()) return;

    fill_rect(canvas, panel, plate_colour);
    PixelPos at{panel.x + margin, panel.y + margin};
    for (const LegendEntry& entry : shown) {
        if (const Rgba colour = entry.colour; colour.a != 0) {
            const PixelRect swatch{at.x, at.y, 7 * zoom, 7 * zoom};
            fill_rect(canvas, swatch.grown(1), {255, 255, 255, 110});
            fill_rect(canvas, swatch, {colour.r, colour.g, colour.b, 255});
        }
        draw_text(canvas, {at.x + indent(entry), at.y}, entry.text, {255, 255, 255, 255}, zoom);
        at.y += line;
    }
}

}  // namespace libmap
