#include "libmap/report/panel_sheet.hpp"

#include <algorithm>

namespace libmap {

Image arrange_panels(std::span<const PanelRow> rows, std::span<const LegendEntry> legend) {
    constexpr int gap = 8;
    constexpr int zoom = 2;
    const int line = text_size("A", zoom).height;
    const auto width_of = [](const std::string& text) { return text_size(text, zoom).width; };
    const auto height_of = [&](const PanelRow& row) {
        int tallest = 0;
        for (const Panel& panel : row) tallest = std::max(tallest, panel.image.bounds().height);
        return tallest + line + 3 * gap;
    };
    int column = 0;
    int columns = 0;
    int height = line + 2 * gap;
    for (const PanelRow& row : rows) {
        for (const auto& [title, image] : row)
            column = std::max({column, image.bounds().width + gap, width_of(title) + gap});
        columns = std::max(columns, static_cast<int>(row.size()));
        height += height_of(row);
    }
    int legend_width = 0;
    for (const LegendEntry& entry : legend) legend_width += line + 3 * gap + width_of(entry.text);

    const PixelRect all{0, 0, std::max(columns * column, legend_width) + gap, height};
    Canvas sheet{.view = {.area = all, .size = all.size()}, .image = Image(all, {16, 17, 20, 255})};
    PixelPos pen{gap, gap};
    for (const PanelRow& row : rows) {
        for (const auto& [title, image] : row) {
            draw_text(sheet, pen, title, sheet_ink, zoom);
            const PixelPos corner = pen + PixelPos{0, line + gap};
            for (const PixelPos pixel : image.bounds()) sheet.image[corner + pixel] = image[pixel];
            pen.x += column;
        }
        pen = {gap, pen.y + height_of(row)};
    }
    for (const LegendEntry& entry : legend) {
        fill_rect(sheet, {pen.x, pen.y, line, line}, entry.colour);
        draw_text(sheet, {pen.x + line + gap, pen.y}, entry.text, sheet_ink, zoom);
        pen.x += line + 3 * gap + width_of(entry.text);
    }
    return std::move(sheet.image);
}

void outline_cells(Canvas& canvas, CellRect within, const std::function<bool(CellPos)>& marked,
                   Rgba colour, double width) {
    const View& view = canvas.view;
    for (const CellPos cell : intersect(within, view.cells_in(canvas.part()))) {
        if (!marked(cell)) continue;
        const std::vector<PixelPoint> corners = view.corners_of(cell);
        const PixelPoint centre = view.centre_of(cell);
        for (std::size_t i = 0; i < corners.size(); ++i) {
            const PixelPoint from = corners[i];
            const PixelPoint to = corners[(i + 1) % corners.size()];
            if (!marked(view.cell_at(from + to - centre)))
                draw_line(canvas, from, to, colour, width);
        }
    }
}

}  // namespace libmap
