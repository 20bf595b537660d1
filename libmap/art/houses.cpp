// Houses. The body shows the room behind front walls that are cut low; the roof picture adds the
// rest of those walls, the door and the roof. Cell (0,0) is the front corner, and the door is in
// the middle of the south wall.

#include <array>

#include "libmap/art/materials.hpp"
#include "libmap/art/parts.hpp"
#include "libmap/core/noise.hpp"

namespace libmap::art {
namespace {

constexpr double storey_height = 46;
constexpr double plinth_height = 10;
constexpr double wall_thickness = 6;
constexpr double half_door = 13;

struct House {
    const char* name;
    Size cells;  ///< The width is even, so that the two cells of the door are in the middle.
    int storeys;
    bool gable_over_door;  ///< Otherwise the ridge runs along the south wall.
    Colour plaster;
    Colour roof;
    Colour shutters;

    CellRect base() const { return {1 - cells.width, 1 - cells.height, cells.width, cells.height}; }
    /// The walls, up to the eaves.
    Box walls() const {
        return {{base().x * cell_side + 2, base().y * cell_side + 2, 0},
                {cell_side - 2, cell_side - 2, storeys * storey_height + 6}};
    }
    Vec middle() const { return (walls().low + walls().high) * 0.5; }
};

/// `across` is measured from the window's middle, and `up` from its storey's floor.
std::optional<Colour> window_colour(const House& house, double across, double up) {
    const double aside = std::abs(across);
    if (aside > 12 || up < 19 || up > 38) return std::nullopt;
    if (up < 21) return aside < 9 ? std::optional(pale_wood) : std::nullopt;
    if (aside > 7) return house.shutters * (static_cast<int>(up) % 3 == 0 ? 0.8 : 1);
    if (aside > 6 || up > 37 || aside < 0.6 || std::abs(up - 29) < 0.6) return dark_wood;
    return blend(rgb(0x35506b), rgb(0xa9d3e6), (up - across - 22) / 22);
}

/// Plaster in a timber frame, with a window in each bay.
Colour facade_colour(const House& house, const Hit& hit) {
    const bool east = hit.normal.x > 0.5;
    const Box walls = house.walls();
    const double start = east ? walls.low.y : walls.low.x;
    const int bays = (east ? house.cells.height : house.cells.width) / 2;
    const double bay = (walls.high.x - start) / bays;
    const double along = hit.along() - start;
    const double across = along - (std::floor(along / bay) + 0.5) * bay;
    const double z = hit.point.z;
    const double up = z - std::floor(z / storey_height) * storey_height;
    if (std::abs(across) > bay / 2 - 2 || up > storey_height - 4) return dark_wood;
    const double from_door = std::abs(hit.point.x - house.middle().x) - half_door;
    const bool by_door = !east && z < storey_height && from_door < 20;
    if (z < walls.high.z - 6 && !by_door) {
        if (const auto window = window_colour(house, across, up)) return *window;
    } else if (!by_door && std::abs(std::abs(across) - up * 0.45) < 1.4) {
        return dark_wood;
    }
    return house.plaster * (1 + 0.035 * value_noise(31, along / 5, z / 4));
}

Paint wall_paint(const House& house) {
    return [&house, plinth = masonry(grey_stone)](const Hit& hit) {
        if (hit.on_top()) return lit(dark_wood, hit.normal);
        if (hit.point.z < plinth_height) return plinth(hit);
        return lit(facade_colour(house, hit), hit.normal);
    };
}

/// The south wall with its doorway, and the east wall, up to `top`.
void draw_front_walls(RayCaster& caster, const House& house, double top, const Paint& paint) {
    const auto [low, high] = house.walls();
    const double door = house.middle().x;
    const double inner = high.y - wall_thickness;
    caster.solid({{low.x, inner, 0}, {door - half_door, high.y, top}}, paint);
    caster.solid({{door + half_door, inner, 0}, {high.x, high.y, top}}, paint);
    caster.solid({{high.x - wall_thickness, low.y, 0}, {high.x, high.y, top}}, paint);
}

/// Furniture stands along the back walls, on cells that they block anyway.
void draw_furniture(RayCaster& caster, const House& house) {
    const Vec corner = house.walls().low + Vec{wall_thickness, wall_thickness, 0};
    const auto put = [&](Vec low, Vec size, const Paint& paint) {
        caster.solid({corner + low, corner + low + size}, paint);
    };
    put({0, 22, 0}, {16, 2, 17}, plain(dark_wood));  // The bed.
    put({0, 24, 0}, {16, 36, 7}, plain(dark_wood));
    put({1, 25, 7}, {14, 9, 4}, plain(rgb(0xf3eee0)));
    put({0, 34, 5}, {17, 25, 6}, plain(house.shutters));
    put({0, 68, 0}, {12, 18, 11}, planks(pale_wood));  // A chest.
    put({0, 0, 0}, {20, 12, 32}, planks(dark_wood * 1.3));
    put({30, 0, 0}, {28, 11, 22}, masonry(grey_stone));  // The hearth.
    put({36, 0, 22}, {16, 8, 24}, masonry(grey_stone));
    put({37, 10, 1}, {14, 1.5, 13}, [](const Hit& hit) {
        const double flame = hit.point.z + 4 * white_noise(32, hit.pixel.x, 0);
        return blend(rgb(0xffb238), rgb(0x2a1c18), flame / 9);
    });
    put({68, 0, 12}, {26, 13, 2}, planks(pale_wood));  // A table.
    for (const double leg : {69.0, 91.0}) put({leg, 10, 0}, {2, 2, 12}, plain(dark_wood));

    const Vec middle{house.middle().x + 4, house.middle().y + 4, 0};
    caster.solid({middle - Vec{24, 17, 0}, middle + Vec{24, 17, 1.5}}, [&](const Hit& hit) {
        const Vec p = hit.point - middle;
        const double rim = std::min(24 - std::abs(p.x), 17 - std::abs(p.y));
        return rim > 3 && rim < 6 ? rgb(0xe6c98a) : rgb(0xa5423a);
    });
}

void draw_room(RayCaster& caster, const House& house) {
    const auto [low, high] = house.walls();
    const Paint paint = wall_paint(house);
    caster.solid({low, {high.x, high.y, 1}}, planks(pale_wood));
    caster.solid({low, {low.x + wall_thickness, high.y, storey_height}}, paint);
    caster.solid({low, {high.x, low.y + wall_thickness, storey_height}}, paint);
    draw_furniture(caster, house);
    draw_front_walls(caster, house, plinth_height, paint);
    const double door = house.middle().x;
    caster.solid({{door - 16, high.y, 0}, {door + 16, high.y + 7, 2}}, plain(grey_stone));
}

void draw_door(RayCaster& caster, const House& house) {
    const double door = house.middle().x;
    const double face = house.walls().high.y;
    caster.solid({{door - half_door, face - 4, 2}, {door + half_door, face - 2, 38}},
                 planks(rgb(0x8a5230)));
    caster.ball({door + 6, face, 18}, 1.5, plain(rgb(0xf0cf6a)));
    const Paint frame = plain(dark_wood);
    for (const double x : {door - half_door - 2, door + half_door - 1}) {
        caster.solid({{x, face - 2, 2}, {x + 3, face + 1, 38}}, frame);
    }
    caster.solid({{door - half_door - 3, face - 2, 36}, {door + half_door + 3, face + 2, 40}},
                 frame);
}

Paint shingles(const House& house, double ridge_height) {
    return [&house, ridge_height](const Hit& hit) {
        if (hit.normal.z < 0.3) return lit(dark_wood, hit.normal);
        const double along = house.gable_over_door ? hit.point.y : hit.point.x;
        const double drop = ridge_height - hit.point.z;
        if (drop < 3) return lit(house.roof * 1.18, hit.normal);
        const Bond bond = bond_at(along, hit.point.z, 8, 5);
        double tone = 1.08 - 0.035 * bond.up + 0.06 * bond.shade;
        tone += 0.07 * value_noise(33, along / 18, drop / 12);
        if (bond.up > 4.3 || bond.across < 0.9) tone -= 0.16;
        return lit(house.roof * tone, hit.normal);
    };
}

void draw_exterior(RayCaster& caster, const House& house) {
    constexpr double pitch = 0.8;
    constexpr double overhang = 7;
    const Box walls = house.walls();
    const Vec across = house.gable_over_door ? Vec{1, 0, 0} : Vec{0, 1, 0};
    const double half_span = dot(walls.high - walls.low, across) / 2;
    const Vec ridge{house.middle().x, house.middle().y, walls.high.z + half_span * pitch};
    const std::array<Vec, 2> slopes{across * pitch + Vec{0, 0, 1}, across * -pitch + Vec{0, 0, 1}};

    const Paint facade = wall_paint(house);
    const Paint under_eaves = [&](const Hit& hit) {
        const double roof = ridge.z - std::abs(dot(hit.point - ridge, across)) * pitch;
        return facade(hit) * (0.66 + 0.34 * smooth_step(12, 20, roof - hit.point.z));
    };
    draw_front_walls(caster, house, 38, facade);
    caster.solid({{walls.low.x, walls.low.y, 38}, {walls.high.x, walls.high.y, ridge.z}},
                 under_eaves, {{ridge, slopes[0]}, {ridge, slopes[1]}});
    draw_door(caster, house);

    const Vec crest = ridge + Vec{0, 0, 5};
    const Box roof{walls.low + Vec{-overhang, -overhang, walls.high.z - overhang},
                   {walls.high.x + overhang, walls.high.y + overhang, crest.z}};
    for (const Vec slope : slopes) {
        caster.solid(roof, shingles(house, crest.z),
                     {{crest, slopes[0]}, {crest, slopes[1]}, {ridge, slope * -1}});
    }
    const Vec flue = ridge - Vec{across.y, across.x, 0} * 26 + across * 14;
    caster.solid({flue - Vec{7, 7, 20}, flue + Vec{7, 7, 16}}, masonry(grey_stone));
    caster.solid({flue + Vec{-8, -8, 16}, flue + Vec{8, 8, 19}}, plain(grey_stone));
    caster.solid({flue + Vec{-4, -4, 19}, flue + Vec{4, 4, 19.5}}, plain(rgb(0x2b2724)));
}

BuildingArt draw_house(const House& house) {
    const Box extent{house.walls().low - Vec{8, 8, 0}, house.walls().high + Vec{8, 8, 40}};
    RayCaster body(extent);
    RayCaster roof(extent);
    draw_room(body, house);
    draw_exterior(roof, house);
    body.outline();
    roof.outline();
    body.add_shadow(roof);

    const CellRect base = house.base();
    BuildingArt art = make_building(house.name, body, &roof, base);
    art.covered = art.footprint;
    const CellRect doorway{base.x + base.width / 2 - 1, 0, 2, 1};
    std::erase_if(art.footprint, [&](CellPos cell) {
        return base.grown(-1).contains(cell) || doorway.contains(cell);
    });
    return art;
}

}  // namespace

std::vector<BuildingArt> draw_houses() {
    return {
        draw_house({"house_cottage", {6, 6}, 1, true, rgb(0xf1e4c6), rgb(0xc85a3c), rgb(0x4c8a5c)}),
        draw_house({"house_farm", {8, 6}, 1, false, rgb(0xf4eddc), rgb(0xd2a850), rgb(0xa8483a)}),
        draw_house({"house_inn", {10, 6}, 2, false, rgb(0xefd9ac), rgb(0xb4493c), rgb(0x3f6f9c)}),
        draw_house({"house_tall", {6, 6}, 2, true, rgb(0xece6da), rgb(0x587aa3), rgb(0xb8763a)})};
}

}  // namespace libmap::art
