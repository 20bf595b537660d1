// Trees and bushes. Each stands on the middle of cell (0,0).

#include "libmap/art/materials.hpp"
#include "libmap/art/parts.hpp"
#include "libmap/core/noise.hpp"

namespace libmap::art {
namespace {

constexpr Vec root{cell_side / 2, cell_side / 2, 0};

constexpr Ramp oak_leaves{rgb(0x1f4f33), rgb(0x3f8538), rgb(0x93c451)};
constexpr Ramp birch_leaves{rgb(0x3a6d33), rgb(0x78ac3e), rgb(0xcbe070)};
constexpr Ramp maple_leaves{rgb(0x853626), rgb(0xd07a2c), rgb(0xf7c957)};
constexpr Ramp cherry_leaves{rgb(0x9c5078), rgb(0xe597b2), rgb(0xffe0e6)};
constexpr Ramp pine_needles{rgb(0x143a35), rgb(0x276444), rgb(0x6aa55a)};
constexpr Ramp palm_leaves{rgb(0x1f5c35), rgb(0x43973f), rgb(0xa9d45a)};

RayCaster plant_canvas(double radius, double height) {
    return RayCaster(Box{root - Vec{radius, radius, 0}, root + Vec{radius, radius, height}});
}

/// Leaves that are as light as `tone`, give or take their own curve and some dapple.
Paint foliage(const Ramp& leaves, double tone) {
    return [&leaves, tone](const Hit& hit) {
        const double dapple = white_noise(41, (hit.pixel.x + hit.pixel.y % 2) / 2, hit.pixel.y / 2);
        return leaves(tone + 0.42 * sunlight(hit.normal) + 0.13 * dapple);
    };
}

Paint bark(Colour colour) {
    return [colour](const Hit& hit) {
        const double furrow = white_noise(42, hit.pixel.x, hit.pixel.y / 5);
        return lit(colour * (1 + 0.12 * furrow), {hit.normal.x, hit.normal.y, 0});
    };
}

/// A round mass of small clumps of leaves. `tone` is that of the mass as a whole.
void draw_bough(RayCaster& caster, Vec centre, double radius, const Ramp& leaves, double tone,
                Random& random) {
    caster.ball(centre, radius, foliage(leaves, tone - 0.5));
    for (int i = 0; i < radius * 3.5; ++i) {
        Vec outward = random_direction(random);
        if (dot(outward, {1, 1, 1}) < -0.4) outward = outward * -1;
        caster.ball(centre + outward * (radius * 0.76), 2.6 + 2.2 * random.fraction(),
                    foliage(leaves, tone + 0.5 * sunlight(outward) - 0.15));
    }
}

BuildingArt draw_broadleaf(const char* name, const Ramp& leaves, Colour trunk, double radius,
                           double height, std::uint64_t seed) {
    Random random(seed);
    RayCaster caster = plant_canvas(radius + 8, height);
    const Vec crown = root + Vec{0, 0, height - radius};
    caster.limb(root, root + Vec{0, 0, 8}, radius / 5.5, radius / 8, bark(trunk));
    caster.limb(root + Vec{0, 0, 8}, crown, radius / 8, 3, bark(trunk));
    draw_bough(caster, crown, radius * 0.7, leaves, -0.25, random);
    for (int i = 0; i < 12; ++i) {
        Vec outward = random_direction(random);
        if (dot(outward, {1, 1, 2}) < -0.8) outward = outward * -1;
        const Vec centre = crown + outward * (radius * 0.55);
        if (outward.z < 0) caster.limb(crown - Vec{0, 0, radius}, centre, 2.2, 1.2, bark(trunk));
        draw_bough(caster, centre, radius * (0.36 + 0.12 * random.fraction()), leaves,
                   0.36 * sunlight(outward) - 0.05, random);
    }
    return finish_model(name, caster);
}

Vec level_direction(Random& random) {
    const Vec v = random_direction(random);
    return unit({v.x, v.y, 0});
}

BuildingArt draw_pine(const char* name, double radius, double height, std::uint64_t seed) {
    constexpr int tiers = 6;
    Random random(seed);
    RayCaster caster = plant_canvas(radius + 4, height);
    caster.limb(root, root + Vec{0, 0, height / 2}, 4, 2, bark(dark_wood));
    for (int tier = 0; tier < tiers; ++tier) {
        const double reach = radius * (tier + 1.3) / (tiers + 0.3);
        const Vec top = root + Vec{0, 0, height * (1 - 0.115 * tier)};
        for (int i = 0; i < 14 + tier * 7; ++i) {
            const Vec outward = level_direction(random);
            const Vec tip = top + outward * (reach * (0.8 + 0.25 * random.fraction())) -
                            Vec{0, 0, height * (0.17 + 0.012 * tier)};
            const double tone = 0.62 * sunlight(outward) - 0.1;
            const Vec elbow = top + (tip - top) * 0.62;
            caster.limb(top, elbow, 1, 2.6, foliage(pine_needles, tone - (tier > 0 ? 0.4 : 0)));
            caster.limb(elbow, tip, 2.6, 1, foliage(pine_needles, tone));
        }
    }
    return finish_model(name, caster);
}

/// A leaf that arches outward from `start`, with leaflets hanging to both sides.
void draw_frond(RayCaster& caster, Vec start, Vec outward, double length, double rise) {
    const Vec side{-outward.y, outward.x, 0};
    const Paint paint = foliage(palm_leaves, 0.4 * sunlight(outward) + rise / 90 - 0.35);
    for (int step = 1; step <= length / 1.5; ++step) {
        const double t = step * 1.5 / length;
        const Vec spine = start + outward * (length * t) + Vec{0, 0, rise * t - length * t * t};
        const double leaflet = 1 + 22 * t * (1 - t);
        for (const double way : {-0.7, 0.7}) {
            const Vec tip = spine + (side * way + outward * 0.3 - Vec{0, 0, 0.7}) * leaflet;
            caster.limb(spine, tip, 1.1, 0.6, paint);
        }
    }
}

BuildingArt draw_palm(const char* name, Vec lean, std::uint64_t seed) {
    constexpr int rings = 14;
    Random random(seed);
    RayCaster caster = plant_canvas(48, lean.z + 16);
    Vec top = root;
    for (int ring = 1; ring <= rings; ++ring) {
        const double t = 1.0 * ring / rings;
        const Vec next = root + Vec{lean.x * t * t, lean.y * t * t, lean.z * t};
        caster.limb(top, next, 3.8 - t, 3.6 - t, bark(pale_wood * (ring % 2 == 0 ? 1 : 0.82)));
        top = next;
    }
    for (const CellPos way : CellRect{-1, -1, 3, 3}) {
        if (way == CellPos{}) continue;
        const Vec outward = unit(Vec{1.0 * way.x, 1.0 * way.y, 0} + level_direction(random) * 0.3);
        draw_frond(caster, top, outward, 32, random.between(18, 38));
    }
    for (const Vec nut : {Vec{4, 1, -3}, Vec{0, 4, -4}})
        caster.ball(top + nut, 3, plain(dark_wood));
    return finish_model(name, caster);
}

BuildingArt draw_bush(const char* name, const Ramp& leaves, int blossoms, std::uint64_t seed) {
    Random random(seed);
    RayCaster caster = plant_canvas(20, 24);
    for (const Vec at : {Vec{-5, 4, 6}, Vec{5, -4, 6}, Vec{0, 0, 11}}) {
        draw_bough(caster, root + at, 9, leaves, 0.1, random);
    }
    for (int i = 0; i < blossoms; ++i) {
        const Vec at = root + Vec{2, 2, 11} + unit(random_direction(random) + Vec{.5, .5, .5}) * 10;
        caster.ball(at, 1.5, plain(rgb(0xf26d7d)));
    }
    return finish_model(name, caster);
}

/// A tile's worth of rows.
BuildingArt draw_wheat() {
    constexpr Ramp straw{rgb(0x9a7a2c), rgb(0xdcb545), rgb(0xfbe588)};
    Random random(12);
    RayCaster caster(Box{{-4, -4, 0}, {44, 44, 24}});
    for (const CellPos stalk : CellRect{0, 0, 16, 4}) {
        const Vec foot{1 + stalk.x * 2.5, 2 + stalk.y * 10 + 5 * random.fraction(), 0};
        const Vec ear = foot + Vec{0, 0, 11} + random_direction(random) * 2.5;
        caster.limb(foot, ear, 0.6, 0.6, foliage(straw, -0.6));
        caster.limb(ear, ear + Vec{0, 0, 4}, 1.5, 1, foliage(straw, 0.4 * random.fraction() - 0.1));
    }
    caster.add_shadow(caster);
    return make_building("plant_wheat", caster, nullptr, {0, 0, 2, 2});
}

}  // namespace

std::vector<BuildingArt> draw_plants() {
    constexpr Colour brown = rgb(0x7d5636);
    return {draw_broadleaf("tree_oak", oak_leaves, brown, 48, 112, 1),
            draw_broadleaf("tree_oak_young", oak_leaves, brown, 38, 90, 2),
            draw_broadleaf("tree_birch", birch_leaves, rgb(0xe0d4b0), 35, 100, 3),
            draw_broadleaf("tree_maple", maple_leaves, brown, 40, 96, 14),
            draw_broadleaf("tree_cherry", cherry_leaves, dark_wood, 35, 82, 5),
            draw_pine("tree_pine", 25, 122, 6),
            draw_pine("tree_pine_young", 19, 88, 7),
            draw_palm("tree_palm", {10, -8, 78}, 8),
            draw_palm("tree_palm_leaning", {-8, 12, 64}, 9),
            draw_bush("plant_bush", oak_leaves, 0, 10),
            draw_bush("plant_roses", oak_leaves, 16, 11),
            draw_wheat()};
}

}  // namespace libmap::art
