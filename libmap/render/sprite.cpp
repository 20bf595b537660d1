#include "libmap/render/sprite.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "libmap/render/blend_modes.hpp"

namespace libmap {
namespace {

constexpr Rgba no_tint{255, 255, 255, 255};

/// The pixels around a rectangle of that size once it is placed. What lies further out than any
/// picture reaches is cut, so that sums of coordinates do not overflow.
PixelRect placed_box(const Affine& placing, Size size) {
    const auto extent = [&](double PixelPoint::* axis) {
        const double across = placing.across.*axis * size.width;
        const double down = placing.down.*axis * size.height;
        const double low = placing.origin.*axis + std::min(across, 0.0) + std::min(down, 0.0);
        const double high = low + std::abs(across) + std::abs(down);
        if (!std::isfinite(high)) return std::pair{0, 0};
        constexpr double furthest = 1 << 28;
        return std::pair{static_cast<int>(std::floor(std::clamp(low, -furthest, furthest))),
                         static_cast<int>(std::ceil(std::clamp(high, -furthest, furthest)))};
    };
    const auto [left, right] = extent(&PixelPoint::x);
    const auto [top, bottom] = extent(&PixelPoint::y);
    return {left, top, right - left, bottom - top};
}

/// Whether pixels land on whole pixels, one on each.
bool keeps_pixels(const Affine& placing) {
    const auto whole = [](PixelPoint p) {
        return p.x == std::floor(p.x) && p.y == std::floor(p.y);
    };
    const auto unit = [&](PixelPoint p) { return whole(p) && std::abs(p.x) + std::abs(p.y) == 1; };
    return whole(placing.origin) && unit(placing.across) && unit(placing.down);
}

}  // namespace

Sprite::Sprite(const TileArt& art, Affine placing, Shading shading)
    : tint_(shading.tint), blend_(shading.blend) {
    // Tiled's steps of opacity.
    opacity_ = 255 * static_cast<int>(std::clamp(shading.opacity, 0.0, 1.0) * 256) / 256;
    const Image& sheet = art.picture.pixels();
    const PixelRect part = intersect(art.part, sheet.bounds());
    if (part.empty() || opacity_ == 0 || !(std::abs(placing.determinant()) > 1e-9)) return;
    art_ = rows_of(sheet).from(part.corner());
    art_size_ = part.size();

    placing.origin = placing({double(part.x) - art.part.x, double(part.y) - art.part.y});
    if (placing.across == PixelPoint{1, 0} && placing.down == PixelPoint{0, 1}) {
        // Like Tiled, keep art sharp that is only moved.
        placing.origin = {std::floor(placing.origin.x + 0.5), std::floor(placing.origin.y + 0.5)};
    }
    box_ = placed_box(placing, art_size_);
    to_art_ = placing.inverse();
    if (!keeps_pixels(placing)) return;
    const auto step = [&](PixelPoint by) { return int(by.x) + int(by.y) * art_.stride; };
    step_across_ = step(to_art_.across);
    step_down_ = step(to_art_.down);
    if (box_.empty()) return;
    const PixelPoint in_art = to_art_({box_.x + 0.5, box_.y + 0.5});
    corner_ = art_.row(static_cast<int>(in_art.y)) + static_cast<int>(in_art.x);
}

const Rgba* Sprite::exact_pixel(PixelPos at) const {
    return corner_ + ((at.x - box_.x) * step_across_ + (at.y - box_.y) * step_down_);
}

Rgba Sprite::tinted(Rgba pixel) const {
    // Tiled multiplies as if the art lay on white, which brightens its soft edges.
    const auto channel = [&](unsigned value, unsigned tint) {
        return div255((div255(value * pixel.a) + 255 - pixel.a) * tint);
    };
    return {channel(pixel.r, tint_.r), channel(pixel.g, tint_.g), channel(pixel.b, tint_.b),
            div255(pixel.a * tint_.a)};
}

Coverage Sprite::coverage(PixelRect rect) const {
    if (corner_ == nullptr) return Coverage::partial;
    const Rgba* first =
        std::min(exact_pixel(rect.corner()), exact_pixel({rect.right() - 1, rect.y}));
    first += std::min<std::ptrdiff_t>(step_down_ * (rect.height - 1), 0);
    const Size size = to_art_.across.x == 0 ? Size{rect.height, rect.width} : rect.size();
    const Coverage of_art = kernels().coverage({first, art_.stride}, size);
    const bool see_through = opacity_ < 255 || tint_.a < 255 || blend_ != BlendMode::normal;
    return see_through && of_art == Coverage::opaque ? Coverage::partial : of_art;
}

void Sprite::paint(PixelRect rect, TargetRows onto) const {
    if (blend_ == BlendMode::normal) return paint_over(rect, onto, opacity_);
    for (int y = 0; y < rect.height; ++y) {
        std::array<Rgba, widest> alone{};
        paint_over({rect.x, rect.y + y, rect.width, 1}, {alone.data(), 0}, 255);
        Rgba* under = onto.row(y);
        for (int x = 0; x < rect.width; ++x)
            under[x] = blend_pixel(blend_, under[x], alone[x], opacity_);
    }
}

void Sprite::paint_over(PixelRect rect, TargetRows onto, int opacity) const {
    if (corner_ == nullptr) return paint_smoothly(rect, onto, opacity);
    const SourceRows from{exact_pixel(rect.corner()), step_down_};
    if (step_across_ == 1 && tint_ == no_tint) {
        return kernels().blend(onto, from, rect.size(), opacity);
    }
    std::array<Rgba, widest> row;
    for (int y = 0; y < rect.height; ++y) {
        for (int x = 0; x < rect.width; ++x) row[x] = from.row(y)[x * step_across_];
        for (int x = 0; tint_ != no_tint && x < rect.width; ++x) row[x] = tinted(row[x]);
        kernels().blend(onto.from({0, y}), {row.data(), 0}, {rect.width, 1}, opacity);
    }
}

void Sprite::paint_opaque(PixelRect rect, TargetRows onto) const {
    if (step_across_ != 1 || tint_ != no_tint) return paint(rect, onto);
    kernels().copy(onto, {exact_pixel(rect.corner()), step_down_}, rect.size());
}

/// Bilinear, with the art's edge repeated outward, on the pixels whose centres the art covers.
void Sprite::paint_smoothly(PixelRect rect, TargetRows onto, int opacity) const {
    const bool plain = tint_ == no_tint;
    for (const PixelPos at : rect) {
        const PixelPoint in_art = to_art_({at.x + 0.5, at.y + 0.5});
        // A centre that lies just on an edge belongs to the side that is above or left of it.
        const PixelPoint nudged = to_art_({at.x + 0.5 - 0x1p-20, at.y + 0.5 - 0x1p-20});
        const bool covered = nudged.x >= 0 && nudged.x < art_size_.width && nudged.y >= 0 &&
                             nudged.y < art_size_.height;
        if (!covered) continue;
        // In 256ths of a pixel, from the centre of the pixel before the first.
        const int u = static_cast<int>(in_art.x * 256) + 128;
        const int v = static_cast<int>(in_art.y * 256) + 128;
        std::array<std::uint32_t, 4> sums{};
        for (const PixelPos tap : PixelRect{0, 0, 2, 2}) {
            Rgba pixel = art_.row(std::clamp(
                v / 256 - 1 + tap.y, 0,
                art_size_.height - 1))[std::clamp(u / 256 - 1 + tap.x, 0, art_size_.width - 1)];
            if (!plain) pixel = tinted(pixel);
            const unsigned weight = (tap.x == 1 ? u % 256 : 256 - u % 256) *
                                    (tap.y == 1 ? v % 256 : 256 - v % 256) *
                                    div255(pixel.a * opacity);
            sums = {sums[0] + pixel.r * weight, sums[1] + pixel.g * weight,
                    sums[2] + pixel.b * weight, sums[3] + 255 * weight};
        }
        const auto level = [&](int channel) { return (sums[channel] + 0x8000) >> 16; };
        const unsigned rest = 255 - div255(level(3));
        Rgba& under = onto.row(at.y - rect.y)[at.x - rect.x];
        const auto mixed = [&](int channel, unsigned lower) {
            return div255(std::min(level(channel) + lower * rest, 255U * 255U));
        };
        under = {mixed(0, under.r), mixed(1, under.g), mixed(2, under.b), mixed(3, under.a)};
    }
}

}  // namespace libmap
