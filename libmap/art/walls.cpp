// The wall styles. A piece is a post in the tile's middle, which is the model's origin, and an arm
// towards each neighbouring wall.

#include <array>

#include "libmap/art/materials.hpp"
#include "libmap/art/parts.hpp"
#include "libmap/core/noise.hpp"
#include "libmap/image/blit.hpp"
#include "libmap/scene/pack_assets.hpp"

namespace libmap::art {
namespace {

/// The directions of a piece's neighbours.
using Arms = std::vector<Vec>;

struct WallStyle {
    const char* name;
    void (*draw)(RayCaster& caster, const Arms& arms);
    int headroom;   ///< Pixels above the tile's box.
    double shadow;  ///< How far from the wall's middle the ground is shaded.
};

Arms arms_of(int piece) {
    constexpr std::array<Vec, 4> by_bit{{{0, -1, 0}, {1, 0, 0}, {0, 1, 0}, {-1, 0, 0}}};
    Arms arms;
    for (int bit = 0; bit < 4; ++bit) {
        if ((piece >> bit & 1) != 0) arms.push_back(by_bit[bit]);
    }
    return arms;
}

/// The box that runs along `arm` between two distances from the middle.
Box arm_box(Vec arm, double from, double to, double half_width, double bottom, double top) {
    const Vec side{std::abs(arm.y) * half_width, std::abs(arm.x) * half_width, 0};
    if (arm.x + arm.y < 0) std::swap(from, to);
    return {arm * from - side + Vec{0, 0, bottom}, arm * to + side + Vec{0, 0, top}};
}

Box post_box(double half_width, double bottom, double top) {
    return {{-half_width, -half_width, bottom}, {half_width, half_width, top}};
}

void draw_castle_wall(RayCaster& caster, const Arms& arms) {
    const Paint stone = masonry(grey_stone);
    const Paint coping = masonry(rgb(0xc4beaf));
    for (const Vec arm : arms) {
        caster.solid(arm_box(arm, 0, cell_side, 9, 0, 26), stone);
        caster.solid(arm_box(arm, 0, cell_side, 10, 26, 30), coping);
    }
    if (arms.size() == 2 && dot(arms[0], arms[1]) < 0) return;
    caster.solid(post_box(12, 0, 36), stone);
    caster.solid(post_box(14, 36, 41), coping);
    caster.solid(post_box(9, 41, 44), plain(rgb(0xc4beaf)));
}

void draw_fence(RayCaster& caster, const Arms& arms) {
    for (const Vec arm : arms) {
        for (const double rail : {6.0, 16.0}) {
            caster.solid(arm_box(arm, 0, cell_side, 1, rail, rail + 3), plain(pale_wood * 1.1));
        }
    }
    caster.solid(post_box(2.5, 0, 26), plain(pale_wood * 0.9));
}

void draw_rock(RayCaster& caster, const Arms& arms) {
    std::uint64_t seed = 0;
    for (const Vec arm : arms) seed = seed * 7 + static_cast<int>(4 + arm.x + 2 * arm.y);
    Random random(seed);
    for (const Vec arm : arms) {
        const double height = random.between(26, 36);
        draw_boulder(caster, arm * 14, 17, height, random.next());
    }
    const double height = random.between(38, 50);
    draw_boulder(caster, {}, 20, height, random.next());
    for (const Vec foot : {Vec{13, 12, 0}, Vec{-9, 14, 0}, Vec{14, -9, 0}}) {
        const double radius = random.between(5, 9);
        draw_boulder(caster, foot, radius, radius * 1.5, random.next());
    }
}

/// Shade that hugs the wall. Unlike a cast shadow it stays within the tile, so pieces join.
Rgba wall_shadow(Vec ground, const Arms& arms, double reach) {
    if (std::max(std::abs(ground.x), std::abs(ground.y)) >= cell_side) return {};
    double nearest = dot(ground, ground);
    for (const Vec arm : arms) {
        const Vec aside = ground - arm * std::max(dot(ground, arm), 0.0);
        nearest = std::min(nearest, dot(aside, aside));
    }
    return ground_shadow(smooth_step(reach, reach * 0.4, std::sqrt(nearest)));
}

Image draw_piece(const WallStyle& style, int piece) {
    const Size tile = projection.tile;
    RayCaster caster(PixelRect{-tile.width / 2, -tile.height / 2 - style.headroom, tile.width,
                               tile.height + style.headroom});
    const Arms arms = arms_of(piece);
    style.draw(caster, arms);
    Image image = caster.pixels();
    for (const PixelPos pixel : image.bounds()) {
        if (image[pixel].a == 0) image[pixel] = wall_shadow(ground_at(pixel), arms, style.shadow);
    }
    return crop_image(image, image.bounds());
}

}  // namespace

std::vector<std::shared_ptr<const Tileset>> draw_wall_styles() {
    constexpr std::array<WallStyle, 3> styles{{{"castle_wall", draw_castle_wall, 40, 20},
                                               {"fence", draw_fence, 20, 6},
                                               {"rock", draw_rock, 40, 24}}};
    std::vector<std::shared_ptr<const Tileset>> tilesets;
    for (const WallStyle& style : styles) {
        std::array<Image, pieces_per_wall_style> pieces;
        for (int i = 0; i < pieces_per_wall_style; ++i) pieces[i] = draw_piece(style, i);
        tilesets.push_back(pack_wall_pieces(projection, style.name, pieces));
    }
    return tilesets;
}

}  // namespace libmap::art
