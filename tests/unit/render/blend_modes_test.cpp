#include "libmap/render/blend_modes.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "tests/unit/render/scenes.hpp"

using namespace libmap;

namespace {

/// B(Cb, Cs) of the W3C's Compositing and Blending Level 1, on straight colours from 0 to 1.
double w3c_blend(BlendMode mode, double b, double s) {
    using enum BlendMode;
    if (mode == multiply) return b * s;
    if (mode == screen) return b + s - b * s;
    if (mode == overlay) return w3c_blend(hard_light, s, b);
    if (mode == darken) return std::min(b, s);
    if (mode == lighten) return std::max(b, s);
    if (mode == colour_dodge) return b == 0 ? 0 : s == 1 ? 1 : std::min(1.0, b / (1 - s));
    if (mode == colour_burn) return b == 1 ? 1 : s == 0 ? 0 : 1 - std::min(1.0, (1 - b) / s);
    if (mode == hard_light) return s <= 0.5 ? b * 2 * s : w3c_blend(screen, b, 2 * s - 1);
    if (mode == difference) return std::abs(b - s);
    if (mode == exclusion) return b + s - 2 * b * s;
    if (mode != soft_light) return s;
    const double d = b <= 0.25 ? ((16 * b - 12) * b + 4) * b : std::sqrt(b);
    return s <= 0.5 ? b - (1 - 2 * s) * b * (1 - b) : b + (2 * s - 1) * (d - b);
}

constexpr Rgba opaque_yellow{255, 255, 0, 255};
constexpr Rgba opaque_cyan{0, 255, 255, 255};

/// A yellow layer, and a cyan tile with the id 2 to lay over it.
Scene yellow_ground() {
    Image sheet = test::plain({16, 8}, opaque_cyan);
    for (const PixelPos at : PixelRect{0, 0, 8, 8}) sheet[at] = opaque_yellow;
    Scene scene = test::tiled_scene({.tile = {8, 8}}, {0, 0, 2, 2}, sheet, {8, 8});
    test::add_filled_layer(scene, "ground", {1});
    return scene;
}

}  // namespace

TEST_CASE("every blend mode is within a level of the W3C's formula") {
    Random random(1);
    const auto pixel = [&] {
        const int alpha = random.chance(0.5) ? 255 : random.between(1, 255);
        const int red = std::clamp(random.between(-20, alpha + 20), 0, alpha);
        return Rgba{static_cast<std::uint8_t>(red), 0, 0, static_cast<std::uint8_t>(alpha)};
    };
    for (int number = 0; number <= static_cast<int>(BlendMode::exclusion); ++number) {
        const auto mode = static_cast<BlendMode>(number);
        double worst = 0;
        for (int round = 0; round < 3000; ++round) {
            const Rgba under = pixel();
            const Rgba top = pixel();
            const double sa = top.a / 255.0;
            const double da = under.a / 255.0;
            const double both = w3c_blend(mode, 1.0 * under.r / under.a, 1.0 * top.r / top.a);
            const bool adds = mode == BlendMode::add;
            const double red = adds ? std::min(top.r + under.r, 255)
                                    : top.r * (1 - da) + under.r * (1 - sa) + 255 * sa * da * both;
            const double alpha = 255 * (adds ? std::min(sa + da, 1.0) : sa + da - sa * da);
            const Rgba got = blend_pixel(mode, under, top, 255);
            worst = std::max({worst, std::abs(got.r - red), std::abs(got.a - alpha)});
            REQUIRE(blend_pixel(mode, under, {}, 255) == under);
            REQUIRE(blend_pixel(mode, {}, top, 255) == top);
        }
        INFO("mode ", number);
        CHECK(worst <= 1.5);
    }
}

TEST_CASE("a layer's blend mode holds for its tiles and its objects, and a group's for none") {
    Scene scene = yellow_ground();
    Layer& shade = test::add_filled_layer(scene, "shade", {2});
    shade.blend = BlendMode::multiply;
    CHECK(test::is_all(test::full_size(scene), test::green));
    shade.opacity = 0.5;
    CHECK(test::is_all(test::full_size(scene), {128, 255, 0, 255}));

    const Object stretched{.shape = {ShapeKind::rectangle, {0, 16}, 16, 16}, .tile = {2}};
    shade = {.kind = LayerKind::objects, .objects = {stretched}, .blend = BlendMode::multiply};
    CHECK(test::is_all(test::full_size(scene), test::green));
    shade = {.kind = LayerKind::group,
             .children = {{.kind = LayerKind::objects, .objects = {stretched}}},
             .blend = BlendMode::multiply};
    CHECK(test::is_all(test::full_size(scene), opaque_cyan));
}

TEST_CASE("an object's opacity multiplies its layer's") {
    const auto drawn = [](double of_layer, double of_object) {
        Scene scene = yellow_ground();
        const Object object{.shape = {.position = {0, 8}}, .tile = {2}, .opacity = of_object};
        scene.layers.push_back(
            {.kind = LayerKind::objects, .opacity = of_layer, .objects = {object}});
        return test::full_size(scene);
    };
    CHECK(drawn(0.5, 0.5) == drawn(0.25, 1));
    CHECK(test::is_all(drawn(1, 0), opaque_yellow));
}
