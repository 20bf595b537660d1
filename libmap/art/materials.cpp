#include "libmap/art/materials.hpp"

#include "libmap/core/noise.hpp"

namespace libmap::art {
namespace {

double grain_at(const Hit& hit) { return white_noise(21, hit.pixel.x, hit.pixel.y); }

Colour weathered_rock(const Hit& hit, std::uint64_t seed) {
    constexpr Ramp tones{rgb(0x7d7770), rgb(0xa39b8e), rgb(0xc6bda9)};
    const Vec p = hit.point;
    const double strata = value_noise(seed, (p.x - p.y) / 14, p.z / 2.5);
    Colour colour = tones(0.3 * strata + 0.15 * grain_at(hit) + p.z / 40 - 0.4);
    const double moss = value_noise(seed + 1, p.x / 5, p.y / 5) + 0.3 * grain_at(hit);
    if (hit.normal.z > 0.7 && moss > 0.35) colour = blend(colour, rgb(0x739a45), 0.7);
    return lit(colour, hit.normal) * (0.75 + 0.25 * smooth_step(0, 6, p.z));
}

}  // namespace

Bond bond_at(double along, double up, double length, double height) {
    const int row = static_cast<int>(std::floor(up / height));
    along += (row & 1) * length / 2;
    const int column = static_cast<int>(std::floor(along / length));
    return {white_noise(22, column & 3, row), along - column * length, up - row * height};
}

Paint plain(Colour colour) {
    return
        [colour](const Hit& hit) { return lit(colour * (1 + 0.04 * grain_at(hit)), hit.normal); };
}

Paint masonry(Colour colour) {
    return [colour](const Hit& hit) {
        const Bond bond = hit.on_top() ? bond_at(hit.point.x, hit.point.y, 10, 10)
                                       : bond_at(hit.along(), hit.point.z, 10, 6);
        double tone = 1 + 0.09 * bond.shade + 0.04 * grain_at(hit);
        if (bond.across < 1 || bond.up < 1) {
            tone = hit.on_top() ? 0.86 : 0.7;
        } else if (!hit.on_top() && bond.up > 5) {
            tone += 0.1;
        }
        const double damp = smooth_step(9, 0, hit.point.z + 3 * bond.shade);
        return lit(blend(colour, rgb(0x6b7752), 0.45 * damp) * tone, hit.normal);
    };
}

Paint planks(Colour colour) {
    return [colour](const Hit& hit) {
        const Bond bond = hit.on_top() ? bond_at(hit.point.x, hit.point.y, 40, 5)
                                       : bond_at(0, hit.along(), 40, 5);
        const double tone = bond.up < 1 ? 0.72 : 1 + 0.08 * bond.shade + 0.03 * grain_at(hit);
        return lit(colour * tone, hit.normal);
    };
}

void draw_boulder(RayCaster& caster, Vec foot, double radius, double height, std::uint64_t seed) {
    Random random(seed);
    std::vector<Cut> cuts;
    const auto cut = [&](Vec direction) {
        const Vec d = unit(direction + random_direction(random) * 0.25);
        const double reach = 0.82 + 0.16 * random.fraction();
        cuts.push_back({foot + Vec{d.x * radius, d.y * radius, d.z * height} * reach,
                        {d.x / radius, d.y / radius, d.z / height}});
    };
    for (const CellPos side : CellRect{-1, -1, 3, 3}) {
        const Vec outward{1.0 * side.x, 1.0 * side.y, 0};
        cut(outward + Vec{0, 0, 0.25});
        if (side.x + side.y >= 0) cut(outward + Vec{0, 0, 1.3});
    }
    caster.solid(
        {foot - Vec{radius, radius, 0}, foot + Vec{radius, radius, height}},
        [seed](const Hit& hit) { return weathered_rock(hit, seed); }, cuts);
}

}  // namespace libmap::art
