#include "libmap/render/painter.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace libmap {
namespace {

constexpr std::uint32_t no_swatch = UINT32_MAX;

/// The side of a swatch, for a picture of `pixels` that shows the map from `start` on for `length`.
int swatch_side(int block, int start, int length, int pixels) {
    // Where the picture's pixels do not straddle blocks, they can be made exactly, in one step.
    const std::int64_t scaled = std::int64_t{block} * pixels;
    if (scaled % length == 0 && scaled / length <= block &&
        std::int64_t{start} * pixels % length == 0) {
        return static_cast<int>(scaled / length);
    }
    // On real maps this stays over 40 dB from the exact average; the cost grows with its square.
    constexpr double fineness = 2;
    const int least = static_cast<int>(std::ceil(fineness * static_cast<double>(scaled) / length));
    if (least >= block) return block;
    // A side that divides the block's adds no blur of its own.
    for (int side = least; side < 2 * least; ++side) {
        if (block % side == 0) return side;
    }
    return std::min(block, least + least / 2);
}

AxisMapping over_swatches(int block, int swatch, int start, int length, int pixels) {
    return {static_cast<double>(start) * swatch / block,
            static_cast<double>(length) * swatch / (static_cast<double>(block) * pixels)};
}

bool is_one_to_one(AxisMapping mapping) {
    return mapping.step == 1 && mapping.origin == std::floor(mapping.origin);
}

/// Calls `visit(first, count)` for each stretch of a row that differs from `before`. If that is
/// empty, all of the row does.
template <class Row, class Visit>
void for_each_change(Row row, Row before, const Visit& visit) {
    const int length = static_cast<int>(row.size());
    if (before.empty()) return visit(0, length);
    for (int end = 0; end < length;) {
        const std::size_t same =
            equal_bytes(&row[end], &before[end], row.subspan(end).size_bytes());
        const int first = end += static_cast<int>(same / sizeof row[0]);
        while (end < length && row[end] != before[end]) ++end;
        if (end > first) visit(first, end - first);
    }
}

}  // namespace

Painter::Painter(const DrawList& list, const View& view, Rgba background, std::size_t budget)
    : list_(list), view_(view), budget_(budget), stacks_(list) {
    Rgba premultiplied;
    kernels().blend({&premultiplied, 0}, {&background, 0}, {1, 1}, 255);
    const Size block = stacks_.block();
    block_ = blank_ = std::vector(PixelRect::of(block).area(), premultiplied);
    const PixelRect area = view.area;
    swatch_size_ = {swatch_side(block.width, area.x, area.width, view.size.width),
                    swatch_side(block.height, area.y, area.height, view.size.height)};
    across_ = over_swatches(block.width, swatch_size_.width, area.x, area.width, view.size.width);
    down_ = over_swatches(block.height, swatch_size_.height, area.y, area.height, view.size.height);
    if (swatch_size_ == block) return;
    shrinker_.emplace(AxisMapping{0, double(block.width) / swatch_size_.width},
                      AxisMapping{0, double(block.height) / swatch_size_.height},
                      PixelRect::of(swatch_size_));
}

template <class Visit>
void Painter::for_each_row(BlockRect blocks, const Visit& visit) {
    constexpr int blocks_at_once = 1 << 15;
    const int rows_at_once = std::max(1, blocks_at_once / blocks.width);
    for (int top = blocks.y; top < blocks.bottom(); top += rows_at_once) {
        if (stacks_.full()) {
            stacks_ = Stacks(list_);
            swatches_.clear();
            swatch_at_.clear();
            in_strip_.clear();
        }
        const int rows = std::min(rows_at_once, blocks.bottom() - top);
        const auto stacks = stacks_.of({blocks.x, top, blocks.width, rows});
        swatch_at_.resize(stacks_.count(), no_swatch);
        swatches_.reserve(
            std::min(budget_ / sizeof(Rgba),
                     std::bit_ceil(stacks_.count() * PixelRect::of(swatch_size_).area())));
        for (int y = top; y < top + rows; ++y) {
            if (!visit(y, stacks.row(y))) return;
        }
    }
}

BlockRect Painter::blocks_under(PixelRect fine) const {
    const int x = floor_div(fine.x, swatch_size_.width);
    const int y = floor_div(fine.y, swatch_size_.height);
    return {x, y, floor_div(fine.right() - 1, swatch_size_.width) + 1 - x,
            floor_div(fine.bottom() - 1, swatch_size_.height) + 1 - y};
}

void Painter::make_swatch(Stacks::Id stack) {
    const std::size_t area = PixelRect::of(swatch_size_).area();
    if ((swatches_.size() + area) * sizeof(Rgba) > budget_) {
        swatches_.clear();
        std::fill(swatch_at_.begin(), swatch_at_.end(), no_swatch);
    }
    swatch_at_[stack] = static_cast<std::uint32_t>(swatches_.size());
    swatches_.insert(swatches_.end(), blank_.begin(),
                     blank_.begin() + static_cast<std::ptrdiff_t>(area));
    const TargetRows made{&swatches_[swatch_at_[stack]], swatch_size_.width};
    if (!shrinker_) return stacks_.paint(stack, made);

    const Size block = stacks_.block();
    if (!stacks_.has_floor(stack)) block_ = blank_;
    const TargetRows composed{block_.data(), block.width};
    stacks_.paint(stack, composed);
    shrinker_->resize(composed, made);
}

inline SourceRows Painter::swatch(Stacks::Id stack) {
    if (swatch_at_[stack] == no_swatch) make_swatch(stack);
    return {&swatches_[swatch_at_[stack]], swatch_size_.width};
}

void Painter::lay_row(PixelPos corner, StackRow stacks, PixelRect fine, TargetRows to) {
    const auto copy = kernels().copy;
    for (std::size_t i = 0; i < stacks.size(); ++i, corner.x += swatch_size_.width) {
        const PixelRect part =
            intersect({corner.x, corner.y, swatch_size_.width, swatch_size_.height}, fine);
        copy(to.from(part.corner() - fine.corner()), swatch(stacks[i]).from(part.corner() - corner),
             part.size());
    }
}

void Painter::paint_one_to_one(PixelRect part, TargetRows to) {
    const PixelRect fine{part.x + static_cast<int>(across_.origin),
                         part.y + static_cast<int>(down_.origin), part.width, part.height};
    const BlockRect blocks = blocks_under(fine);
    for_each_row(blocks, [&](int y, StackRow stacks) {
        lay_row({blocks.x * swatch_size_.width, y * swatch_size_.height}, stacks, fine, to);
        return true;
    });
}

void Painter::paint_resampled(PixelRect part, TargetRows to) {
    if (resampler_ && resampler_->result().x == part.x &&
        resampler_->result().width == part.width) {
        resampler_->move_to_rows(part.y, part.height);
    } else {
        resampler_.emplace(across_, down_, part);
        in_strip_.clear();
    }
    Resampler& resampler = *resampler_;
    const PixelRect fine = resampler.source();
    const BlockRect blocks = blocks_under(fine);
    for_each_row(blocks, [&](int y, StackRow stacks) {
        const PixelRect strip{fine.x, y * swatch_size_.height, fine.width, swatch_size_.height};
        strip_.resize(strip.area());
        const TargetRows rows{strip_.data(), strip.width};
        // Most blocks are like the one above, and that part of the strip is done already.
        for_each_change(stacks, StackRow(in_strip_), [&](int first, int count) {
            const int left = (blocks.x + first) * swatch_size_.width;
            lay_row({left, strip.y}, stacks.subspan(first, count), strip, rows);
            resampler.narrow(rows, strip.height, left, left + count * swatch_size_.width);
        });
        in_strip_.assign(stacks.begin(), stacks.end());
        resampler.feed(strip.y, to);
        return true;
    });
}

void Painter::paint(PixelRect part, TargetRows to) {
    if (is_one_to_one(across_) && is_one_to_one(down_)) return paint_one_to_one(part, to);
    paint_resampled(part, to);
}

bool Painter::opaque() {
    bool all = true;
    const auto is_opaque = [&](Stacks::Id stack) {
        return stacks_.has_floor(stack) ||
               kernels().coverage(swatch(stack), swatch_size_) == Coverage::opaque;
    };
    const PixelRect fine = Resampler(across_, down_, PixelRect::of(view_.size)).source();
    for_each_row(blocks_under(fine), [&](int, StackRow stacks) {
        return all = std::all_of(stacks.begin(), stacks.end(), is_opaque);
    });
    return all;
}

}  // namespace libmap
