#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "libmap/image/kernels.hpp"

namespace libmap {

/// How the pixels along one axis of a result lie over those of its source: pixel `i` covers the
/// source from `origin + i × step` to where the next begins.
struct AxisMapping {
    double origin = 0;
    double step = 1;
};

/// Resizes premultiplied pixels by area average. The source is fed from the top in strips, so it
/// need never be whole.
class Resampler {
public:
    /// Prepares to make the pixels `result`.
    Resampler(AxisMapping across, AxisMapping down, PixelRect result);

    /// The source pixels that are needed.
    PixelRect source() const { return source_; }

    /// Takes `count` rows of the source from row `top` on, and writes the rows of the result that
    /// they complete. `strip` starts at the column `source().x`, and `to` at the result's corner.
    /// Strips must follow each other; one that holds the first row of `source()` starts anew.
    void feed(SourceRows strip, int top, int count, TargetRows to);

private:
    /// For each pixel of the result along one axis, the source pixels and their weights.
    struct Taps {
        Taps(AxisMapping mapping, int first, int count, int total);

        int span = 0;  ///< Weights kept for each pixel, padded with zeros.
        std::vector<int> starts;
        std::vector<int> ends;
        std::vector<std::int16_t> weights;
    };

    Taps columns_;
    Taps rows_;
    PixelRect source_;
    std::vector<std::uint16_t> sums_;
    int square_side_ = 0;  ///< For `Kernels::average_squares`, if that can do the job.
    int next_row_ = 0;
};

}  // namespace libmap
