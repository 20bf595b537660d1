#include <nlohmann/json.hpp>
#include <numbers>

#include "libmap/render/side_lines.hpp"
#include "libmap/render/sidecar.hpp"
#include "tests/unit/render/scenes.hpp"

using namespace libmap;

namespace {

Canvas blank_canvas(Projection projection = {}, double scale = 0.5) {
    return render_scene({.projection = projection, .bounds = {-2, -1, 5, 4}}, {.scale = scale});
}

/// How many pixels' worth is covered.
double ink_on(const Canvas& canvas) {
    double sum = 0;
    for (const Rgba pixel : canvas.image.values()) sum += pixel.a / 255.0;
    return sum;
}

Image text_picture(std::string_view text) {
    Canvas canvas{.image = Image(PixelRect::of(text_size(text)))};
    draw_text(canvas, {}, text, test::red);
    return canvas.image;
}

}  // namespace

TEST_CASE("the view, its formula and the marks agree on where each cell is") {
    for (const Projection& projection : test::all_projections()) {
        Canvas tinted = blank_canvas(projection, 3);
        const View view = tinted.view;
        const auto colour_of = [](CellPos cell) {
            return Rgba{static_cast<std::uint8_t>(cell.x), static_cast<std::uint8_t>(cell.y), 0,
                        255};
        };
        tint_cells(tinted, colour_of);
        Canvas filled = blank_canvas(projection, 3);
        const CellFormula formula = cell_formula(view);
        for (const CellPos cell : view.cells) {
            const PixelPoint centre = view.centre_of(cell);
            CHECK(view.cell_at(centre) == cell);
            const auto by_formula = [&](double PixelPoint::* axis) {
                return formula.origin.*axis + cell.x * formula.per_x.*axis +
                       cell.y * formula.per_y.*axis + (cell.x & 1) * formula.odd_x.*axis +
                       (cell.y & 1) * formula.odd_y.*axis;
            };
            CHECK(by_formula(&PixelPoint::x) == doctest::Approx(centre.x));
            CHECK(by_formula(&PixelPoint::y) == doctest::Approx(centre.y));
            fill_cell(filled, cell, colour_of(cell));
            const PixelPos pixel{static_cast<int>(centre.x), static_cast<int>(centre.y)};
            CHECK(tinted.image[pixel] == colour_of(cell));
            CHECK(filled.image[pixel] == colour_of(cell));
        }
        const double area = std::pow(view.cell_size(), 2) * static_cast<double>(view.cells.area());
        CHECK(ink_on(tinted) == doctest::Approx(area).epsilon(0.03));
    }
}

TEST_CASE("cells smaller than a pixel are averaged") {
    Canvas canvas = render_scene({.bounds = {0, 0, 40, 40}}, {.size = 10});
    tint_cells(canvas, [](CellPos cell) { return cell.x % 4 == 0 ? test::red : Rgba{}; });
    CHECK(test::is_all(canvas.image, {255, 0, 0, 64}));
}

TEST_CASE("marks cover their true area") {
    const auto ink = [](auto mark) {
        Canvas canvas = blank_canvas();
        mark(canvas);
        return doctest::Approx(ink_on(canvas)).epsilon(0.03);
    };
    constexpr double pi = std::numbers::pi;
    CHECK(ink([](Canvas& c) { draw_dot(c, {30.2, 30}, 10, test::red); }) == 100 * pi);
    CHECK(ink([](Canvas& c) { draw_ring(c, {30, 30}, 10, test::red, 2); }) == 40 * pi);
    CHECK(ink([](Canvas& c) { draw_line(c, {50, 10}, {10, 40}, test::red, 2); }) == 100 + pi);
    CHECK(ink([](Canvas& c) { fill_shape(c, {ShapeKind::ellipse, {}, 80, 40}, test::red); }) ==
          200 * pi);
    CHECK(ink([](Canvas& c) { outline_cell(c, {0, 0}, test::red); }) == 64);
    CHECK(ink([](Canvas& c) { draw_line(c, {-1e12, 5.5}, {1e12, 5.5}, test::red); }) == 80);
    CHECK(ink([](Canvas& c) { draw_dot(c, {NAN, 1e300}, 3, test::red); }) == 0);
}

TEST_CASE("each printable character has a glyph of its own, and any other is one box") {
    std::vector<Image> glyphs{text_picture("\t")};
    for (char letter = ' '; letter <= '~'; ++letter) {
        const Image glyph = text_picture({&letter, 1});
        CHECK(std::find(glyphs.begin(), glyphs.end(), glyph) == glyphs.end());
        glyphs.push_back(glyph);
    }
    CHECK(text_picture("洛阳\xFF é") == text_picture("\t\t\t \t"));
}

TEST_CASE("a label stays within the picture, and a legend within its height") {
    Canvas canvas = blank_canvas();
    CHECK(label_box(canvas.view, {79, 0}, "gate") == PixelRect{53, 0, 27, 11});
    CHECK(label_box(canvas.view, {81, 0}, "gate").empty());
    draw_legend(canvas, std::vector<LegendEntry>(50, {test::red, "a"}));
    CHECK(test::count_pixels(canvas.image, test::red) == 3 * 7 * 7);
}

TEST_CASE("names stay text in the sidecar and the page") {
    const View view = blank_canvas().view;
    const std::string name = "</script><b a=\"\\\n洛";
    CHECK(nlohmann::json::parse(sidecar_json(view, name, "\xFF"))["map"] == name);
    CHECK_FALSE(test::mentions(sidecar_json(view, name, ""), "</script>"));
}

TEST_CASE("a barred side is drawn between its cells, with an arrowhead if it is one-way") {
    for (const Projection& projection : test::all_projections()) {
        if (is_staggered(projection) && projection.cells_per_tile > 1) continue;
        // On a staggered grid, the next cell in the staggered direction shares a side.
        const bool across = !is_staggered(projection) || projection.stagger_x;
        const CellPos first{0, 0};
        const CellPos second = across ? CellPos{1, 0} : CellPos{0, 1};
        for (const bool one_way : {false, true}) {
            Canvas canvas = blank_canvas(projection, 6);
            Cells cells(canvas.view.cells);
            cells.edit_barred()[second] = across ? side::left : side::up;
            if (!one_way) cells.edit_barred()[first] = across ? side::right : side::down;
            draw_side_lines(canvas, cells);
            const PixelPoint from = canvas.view.centre_of(first);
            const PixelPoint way = canvas.view.centre_of(second) - from;
            const auto colour_at = [&](double share) {
                return canvas.image[{int(from.x + way.x * share), int(from.y + way.y * share)}];
            };
            CHECK(colour_at(0.5).r > 200);
            CHECK((colour_at(0.5).g > 160) == one_way);
            CHECK((colour_at(0.7).a > 0) == one_way);
            CHECK(colour_at(0.3).a == 0);
        }
    }
}
