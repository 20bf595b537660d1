#include <algorithm>

#include "libmap/report/diff_picture.hpp"
#include "libmap/report/panel_sheet.hpp"
#include "tests/support/support.hpp"

namespace {

using namespace libmap;

constexpr Rgba first_colour{200, 0, 0, 255};
constexpr Rgba second_colour{0, 0, 200, 255};

/// The box around the pixels of one colour.
PixelRect box_of_colour(const Image& image, Rgba colour) {
    PixelRect box;
    for (const PixelPos at : image.bounds()) {
        if (image[at] == colour) box = unite(box, {at.x, at.y, 1, 1});
    }
    return box;
}

}  // namespace

TEST_CASE("panels of any size stand whole and side by side") {
    const std::vector<PanelRow> rows{{{"a long title", Image({0, 0, 9, 40}, first_colour)},
                                      {"b", Image({0, 0, 30, 5}, second_colour)}}};
    const Image sheet = arrange_panels(rows, {});
    const PixelRect first = box_of_colour(sheet, first_colour);
    const PixelRect second = box_of_colour(sheet, second_colour);
    CHECK((first.size() == Size{9, 40}));
    CHECK((second.size() == Size{30, 5}));
    CHECK(second.y == first.y);
    CHECK(second.x >= first.x + text_size("a long title", 2).width);
}

TEST_CASE("an outline runs around marked cells, and not between them") {
    const PixelRect area{0, 0, 40, 30};
    Canvas canvas{.view = {{Orientation::orthogonal, {10, 10}}, {0, 0, 4, 3}, area, area.size()},
                  .image = Image(area)};
    const CellRect marked{1, 1, 2, 1};
    outline_cells(
        canvas, {0, 0, 4, 3}, [&](CellPos cell) { return marked.contains(cell); }, first_colour, 2);
    CHECK((box_of_colour(canvas.image, first_colour) == PixelRect{9, 9, 22, 12}));
    CHECK(canvas.image[{20, 15}].a == 0);
}

TEST_CASE("a diff's picture has a row for each spot that changed") {
    const auto height_for = [](std::string_view row) {
        const Scene before = test::sketch({std::string(row.size(), '.')});
        const Scene after = test::sketch({row});
        return draw_diff(before, after, player_changes(before, after)).bounds().height;
    };
    const int one_spot = height_for("#.............................");
    CHECK(height_for("##............................") == one_spot);
    CHECK(height_for("#............................#") > one_spot + 400);
}
