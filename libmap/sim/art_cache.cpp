#include "libmap/sim/art_cache.hpp"

namespace libmap {

ArtCache::ArtCache(const ArtLayout& layout) : layout_(&layout), held_(layout.pieces().size()) {}

ArtChange ArtCache::move_to(PixelPos player) {
    const ScreenPos screen = layout_->grid().screen_at(player);
    ArtChange change;
    if (screen == screen_) return change;
    if (screen_) free_outside(screens_around(*screen_, 2), screens_around(screen, 2), change);
    load_within(screen_ ? screens_around(*screen_, 1) : ScreenRect{}, screens_around(screen, 1),
                change);
    screen_ = screen;
    return change;
}

void ArtCache::free_outside(ScreenRect before, ScreenRect kept, ArtChange& change) {
    std::vector<std::uint8_t> is_kept(held_.size());
    for (const ScreenPos screen : kept) {
        for (const int piece : layout_->pieces_on(screen)) is_kept[piece] = 1;
    }
    for (const ScreenPos screen : before) {
        if (kept.contains(screen)) continue;
        for (const int piece : layout_->pieces_on(screen)) {
            if (is_kept[piece] != 0 || !held_[piece]) continue;
            held_[piece] = false;
            bytes_ -= layout_->pieces()[piece].bytes();
            change.free.push_back(piece);
        }
    }
}

void ArtCache::load_within(ScreenRect before, ScreenRect wanted, ArtChange& change) {
    for (const ScreenPos screen : wanted) {
        if (before.contains(screen)) continue;
        for (const int piece : layout_->pieces_on(screen)) {
            if (held_[piece]) continue;
            held_[piece] = true;
            bytes_ += layout_->pieces()[piece].bytes();
            change.load.push_back(piece);
        }
    }
}

}  // namespace libmap
