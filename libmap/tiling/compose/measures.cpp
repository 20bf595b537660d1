#include "libmap/tiling/compose/measures.hpp"

#include <algorithm>

namespace libmap::tiling {
namespace {

int per_area(std::int64_t total, const Patchwork& tile) {
    return static_cast<int>(total * 16 / std::ssize(tile.pixels.values()));
}

}  // namespace

int rim_contrast(const Patchwork& pair, const PlainLook& a, const PlainLook& b) {
    std::int64_t total = 0;
    for (const PixelPos pixel : pair.pixels.bounds()) {
        if (pair.shows[pixel] != Patchwork::rim) continue;
        total += std::min(colour_distance(pair.pixels[pixel], a.picture()[pixel]),
                          colour_distance(pair.pixels[pixel], b.picture()[pixel]));
    }
    return per_area(total, pair);
}

int rim_mismatch(const Patchwork& on_a, const PlainLook& a, const Patchwork& on_b,
                 const PlainLook& b) {
    std::int64_t total = 0;
    for (const PixelPos pixel : on_a.pixels.bounds()) {
        const bool both_bare = on_a.shows[pixel] == a.terrain() && on_b.shows[pixel] == b.terrain();
        const bool same = on_a.shows[pixel] == on_b.shows[pixel];
        if (both_bare || (same && on_a.shows[pixel] != Patchwork::rim)) continue;
        // As much as the grounds differ is no fault of the rim.
        const int allowed = same ? colour_distance(a.picture()[pixel], b.picture()[pixel]) : 0;
        total += std::max(colour_distance(on_a.pixels[pixel], on_b.pixels[pixel]) - allowed, 0);
    }
    return per_area(total, on_a);
}

std::size_t contested(const Patchwork& a, const Patchwork& b, Rank terrain) {
    std::size_t count = 0;
    for (const PixelPos pixel : a.shows.bounds()) {
        const bool given = a.shows[pixel] == terrain || b.shows[pixel] == terrain;
        count += given || a.shows[pixel] == Patchwork::outside ? 0 : 1;
    }
    return count;
}

}  // namespace libmap::tiling
