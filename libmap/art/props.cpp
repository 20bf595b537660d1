// Rocks, and things that people leave about.

#include "libmap/art/materials.hpp"
#include "libmap/art/parts.hpp"

namespace libmap::art {
namespace {

constexpr CellRect one_tile{0, 0, 2, 2};

RayCaster prop_canvas() { return RayCaster(Box{{-6, -6, 0}, {46, 46, 64}}); }

/// An upright prism of eight sides.
void draw_column(RayCaster& caster, Vec foot, double radius, double height, const Paint& paint) {
    std::vector<Cut> cuts;
    for (const Vec corner : {Vec{1, 1, 0}, Vec{1, -1, 0}, Vec{-1, 1, 0}, Vec{-1, -1, 0}}) {
        cuts.push_back({foot + unit(corner) * radius, corner});
    }
    caster.solid({foot - Vec{radius, radius, 0}, foot + Vec{radius, radius, height}}, paint, cuts);
}

BuildingArt draw_small_rock() {
    RayCaster caster = prop_canvas();
    draw_boulder(caster, {9, 9, 0}, 10, 14, 51);
    draw_boulder(caster, {12, 18, 0}, 5, 6, 52);
    return finish_model("rock_small", caster);
}

BuildingArt draw_large_rock() {
    RayCaster caster = prop_canvas();
    draw_boulder(caster, {18, 18, 0}, 18, 34, 53);
    draw_boulder(caster, {31, 14, 0}, 10, 16, 54);
    draw_boulder(caster, {20, 33, 0}, 8, 10, 55);
    return finish_model("rock_large", caster, one_tile);
}

BuildingArt draw_crystals(const char* name, const Ramp& tones) {
    RayCaster caster = prop_canvas();
    draw_boulder(caster, {10, 10, 0}, 10, 7, 56);
    const Paint glow = [&](const Hit& hit) {
        return tones(sunlight(hit.normal) + hit.point.z / 50 - 0.3);
    };
    for (const Vec tip : {Vec{8, 8, 36}, Vec{15, 6, 22}, Vec{6, 15, 25}, Vec{14, 14, 15}}) {
        std::vector<Cut> point;
        for (const Vec side : {Vec{1, 0, 0.4}, Vec{0, 1, 0.4}, Vec{-1, 0, 0.4}, Vec{0, -1, 0.4}}) {
            point.push_back({tip, side});
        }
        caster.solid({{tip.x - 3, tip.y - 3, 0}, tip + Vec{3, 3, 0}}, glow, point);
    }
    return finish_model(name, caster);
}

BuildingArt draw_barrel() {
    RayCaster caster = prop_canvas();
    draw_column(caster, {10, 10, 0}, 7, 20, planks(pale_wood));
    for (const double z : {3.0, 14.0})
        draw_column(caster, {10, 10, z}, 7.5, 2, plain(rgb(0x55524f)));
    return finish_model("prop_barrel", caster);
}

BuildingArt draw_crates() {
    RayCaster caster = prop_canvas();
    caster.solid({{1, 1, 0}, {19, 19, 16}}, planks(pale_wood * 0.9));
    caster.solid({{3, 4, 16}, {15, 16, 27}}, planks(pale_wood * 1.1));
    return finish_model("prop_crates", caster);
}

BuildingArt draw_well() {
    RayCaster caster = prop_canvas();
    draw_column(caster, {20, 20, 0}, 16, 14, masonry(grey_stone));
    draw_column(caster, {20, 20, 14}, 11, 0.5, plain(rgb(0x24597f)));
    for (const double x : {5.0, 32.0})
        caster.solid({{x, 19, 14}, {x + 3, 22, 44}}, plain(dark_wood));
    caster.solid({{5, 20, 32}, {35, 22, 34}}, plain(pale_wood));
    const Vec ridge{20, 20, 56};
    caster.solid({{2, 6, 43}, {38, 34, 56}}, planks(rgb(0xc85a3c)),
                 {{ridge, {0, 0.9, 1}}, {ridge, {0, -0.9, 1}}});
    return finish_model("prop_well", caster, one_tile);
}

BuildingArt draw_boat() {
    RayCaster caster(Box{{0, 0, 0}, {80, 40, 96}});
    std::vector<Cut> hull;
    for (const double side : {-1.0, 1.0}) {
        hull.push_back({{40, 20 + 14 * side, 12}, {0, side, -0.4}});
        hull.push_back({{56, 20 + 14 * side, 12}, {0.6, side, -0.5}});
        hull.push_back({{18, 20 + 14 * side, 12}, {-0.4, side, -0.5}});
    }
    const Paint deck = planks(pale_wood);
    const Paint strakes = [&](const Hit& hit) {
        if (hit.on_top()) return deck(hit);
        const double seam = static_cast<int>(hit.point.z) % 3 == 0 ? 0.8 : 1;
        return lit(hit.point.z > 9 ? rgb(0xf1e4c6) : dark_wood * (1.3 * seam), hit.normal);
    };
    caster.solid({{3, 6, 0}, {79, 34, 12}}, strakes, hull);
    caster.solid({{47, 19, 12}, {49, 21, 94}}, plain(dark_wood));
    caster.solid({{6, 19, 20}, {48, 21, 22}}, plain(dark_wood));
    const Paint cloth = [](const Hit& hit) {
        const bool stripe = hit.point.z > 34 && hit.point.z < 44;
        return (stripe ? rgb(0xc85a3c) : rgb(0xfaf4e2)) * (0.84 + std::abs(hit.point.x - 44) / 220);
    };
    caster.solid({{6, 20, 22}, {47, 21, 90}}, cloth, {{{46, 20, 90}, {-68, 0, 40}}});
    caster.solid({{51, 20, 18}, {76, 21, 82}}, cloth, {{{51, 20, 82}, {64, 0, 25}}});
    return finish_model("prop_boat", caster, {0, 0, 4, 2});
}

}  // namespace

std::vector<BuildingArt> draw_props() {
    return {draw_small_rock(),
            draw_large_rock(),
            draw_crystals("rock_crystal_blue", {rgb(0x2a6fb0), rgb(0x56c4e8), rgb(0xdcfaff)}),
            draw_crystals("rock_crystal_violet", {rgb(0x5d3a9c), rgb(0xa97be0), rgb(0xf3e0ff)}),
            draw_barrel(),
            draw_crates(),
            draw_well(),
            draw_boat()};
}

}  // namespace libmap::art
