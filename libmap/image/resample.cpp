#include "libmap/image/resample.hpp"

#include <algorithm>
#include <cmath>

namespace libmap {

Resampler::Taps::Taps(AxisMapping mapping, int first, int count, int total)
    : starts(count), ends(count) {
    // An edge that misses a pixel's border only by rounding must not bring in another pixel.
    constexpr double slack = 1e-6;
    const auto edge = [&](int i) { return mapping.origin + (first + i) * mapping.step; };
    for (int i = 0; i < count; ++i) {
        starts[i] = static_cast<int>(std::floor(edge(i) + slack));
        ends[i] = std::max(static_cast<int>(std::ceil(edge(i + 1) - slack)), starts[i] + 1);
        span = std::max(span, ends[i] - starts[i]);
    }
    span = std::min((span + 3) & ~3, ends.back() - starts.front());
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

void Resampler::Taps::arrange_as_columns() {
    const int first = starts.front();
    for (std::size_t i = 0; i < starts.size(); ++i) {
        // Padding that would reach past the source goes in front.
        const int past = std::max(starts[i] + span - ends.back(), 0);
        starts[i] -= first + past;
        const auto own = std::span(weights).subspan(span * i, span);
        if (past > 0) std::rotate(own.begin(), own.end() - past, own.end());
    }
    starts.resize((starts.size() + 3) & ~3U);
    weights.resize(span * starts.size());
}

Resampler::Resampler(AxisMapping across, AxisMapping down, PixelRect result)
    : across_(across),
      down_(down),
      result_(result),
      columns_(across, result.x, result.width, 16'384),
      source_{columns_.starts.front(), 0, columns_.ends.back() - columns_.starts.front(), 0},
      sums_(4 * static_cast<std::size_t>((result.width + 7) & ~7)) {
    columns_.arrange_as_columns();
    move_to_rows(result.y, result.height);
    const bool on_borders =
        across.origin == std::floor(across.origin) && down.origin == std::floor(down.origin);
    for (const int side : {2, 4, 8}) {
        if (on_borders && across.step == side && down.step == side) square_side_ = side;
    }
}

void Resampler::move_to_rows(int top, int height) {
    rows_ = Taps(down_, top, height, 256);
    result_ = {result_.x, top, result_.width, height};
    source_.y = rows_.starts.front();
    source_.height = rows_.ends.back() - source_.y;
}

void Resampler::resize(SourceRows from, TargetRows to) {
    if (square_side_ != 0) return kernels().average_squares(to, from, result_.size(), square_side_);
    narrow(from, source_.height, source_.x, source_.right());
    feed(source_.y, to);
}

void Resampler::narrow(SourceRows strip, int count, int left, int right) {
    if (narrowed_.bounds().height != count)
        narrowed_ = Image({0, 0, (result_.width + 7) & ~7, count});
    const auto in_result = [&](int column) {
        return std::clamp((column - across_.origin) / across_.step - result_.x, 0.0,
                          1.0 * result_.width);
    };
    const int first = static_cast<int>(in_result(left)) & ~3;
    const int end = (std::min(static_cast<int>(in_result(right)) + 1, result_.width) + 3) & ~3;
    if (first == end) return;
    kernels().weigh_columns(rows_of(narrowed_).from({first, 0}), strip, {end - first, count},
                            &columns_.starts[first], &columns_.weights[first * columns_.span],
                            columns_.span);
}

void Resampler::feed(int top, TargetRows to) {
    if (top <= source_.y) next_row_ = 0;
    for (; next_row_ < result_.height; ++next_row_) {
        const int start = rows_.starts[next_row_];
        const int from = std::max(start, top);
        const int until = std::min(rows_.ends[next_row_], top + narrowed_.bounds().height);
        if (from >= until) return;
        const bool whole = until == rows_.ends[next_row_];
        const std::size_t weight =
            static_cast<std::size_t>(rows_.span) * next_row_ + (from - start);
        kernels().weigh_rows(whole ? to.row(next_row_) : nullptr, sums_.data(),
                             rows_of(narrowed_).from({0, from - top}),
                             {result_.width, until - from}, &rows_.weights[weight], from > start);
        if (!whole) return;
    }
}

}  // namespace libmap
