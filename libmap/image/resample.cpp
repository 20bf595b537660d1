#include "libmap/image/resample.hpp"

#include <algorithm>
#include <cmath>

namespace libmap {

Resampler::Taps::Taps(AxisMapping mapping, int first, int count, int total)
    : span(static_cast<int>(std::ceil(mapping.step))), starts(count), ends(count) {
    // An edge that misses a pixel's border only by rounding must not bring in another pixel.
    constexpr double slack = 1e-6;
    const auto edge = [&](int i) { return mapping.origin + (first + i) * mapping.step; };
    for (int i = 0; i < count; ++i) {
        starts[i] = static_cast<int>(std::floor(edge(i) + slack));
        ends[i] = std::max(static_cast<int>(std::ceil(edge(i + 1) - slack)), starts[i] + 1);
        span = std::max(span, ends[i] - starts[i]);
    }
    span = (span + 3) & ~3;
    weights.resize(static_cast<std::size_t>(span) * count);
    const double per_pixel = total / mapping.step;
    for (int i = 0; i < count; ++i) {
        // Rounding the running total, not each weight, keeps their sum exact.
        std::int16_t* weight = &weights[static_cast<std::size_t>(span) * i];
        int given = 0;
        for (int border = starts[i] + 1; border < ends[i]; ++border) {
            const int due = static_cast<int>(std::lrint((border - edge(i)) * per_pixel));
            *weight++ = static_cast<std::int16_t>(due - given);
            given = due;
        }
        *weight = static_cast<std::int16_t>(total - given);
    }
}

Resampler::Resampler(AxisMapping across, AxisMapping down, PixelRect result)
    : columns_(across, result.x, result.width, 16'384), rows_(down, result.y, result.height, 256) {
    source_ = {columns_.starts.front(), rows_.starts.front(),
               columns_.ends.back() - columns_.starts.front(),
               rows_.ends.back() - rows_.starts.front()};
    for (int& start : columns_.starts) start -= source_.x;
    sums_.resize(4 * (static_cast<std::size_t>(source_.width) + columns_.span + 8));
    const bool on_borders =
        across.origin == std::floor(across.origin) && down.origin == std::floor(down.origin);
    for (const int side : {2, 4, 8}) {
        if (on_borders && across.step == side && down.step == side && result.width >= 4)
            square_side_ = side;
    }
}

void Resampler::feed(SourceRows strip, int top, int count, TargetRows to) {
    const Kernels& run = kernels();
    if (square_side_ != 0 && top == source_.y && count == source_.height) {
        const Size size{source_.width / square_side_, source_.height / square_side_};
        return run.average_squares(to, strip, size, square_side_);
    }
    if (top <= source_.y) next_row_ = 0;
    for (; next_row_ < std::ssize(rows_.starts); ++next_row_) {
        const int start = rows_.starts[next_row_];
        const int from = std::max(start, top);
        const int until = std::min(rows_.ends[next_row_], top + count);
        if (from >= until) return;
        const std::size_t weight =
            static_cast<std::size_t>(rows_.span) * next_row_ + (from - start);
        run.weigh_rows(sums_.data(), strip.from({0, from - top}), {source_.width, until - from},
                       &rows_.weights[weight], from > start);
        if (until < rows_.ends[next_row_]) return;
        run.weigh_columns(to.row(next_row_), static_cast<int>(columns_.starts.size()), sums_.data(),
                          columns_.starts.data(), columns_.weights.data(), columns_.span);
    }
}

}  // namespace libmap
