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

/// Resizes premultiplied pixels by area average: first across, and then down. The source may be fed
/// from the top in strips, so it need never be whole.
class Resampler {
public:
    /// Prepares to make the pixels `result`.
    Resampler(AxisMapping across, AxisMapping down, PixelRect result);

    /// Prepares for other rows of the same columns. The strip that was taken in stays.
    void move_to_rows(int top, int height);

    PixelRect result() const { return result_; }
    /// The source pixels that are needed.
    PixelRect source() const { return source_; }

    /// Makes all of the result. `from` starts at the corner of `source()`.
    void resize(SourceRows from, TargetRows to);

    /// Takes in what is new in a strip of `count` rows: the source's columns from `left` up to
    /// `right`. The others must be as in the strip before. `strip` starts at the column
    /// `source().x`.
    void narrow(SourceRows strip, int count, int left, int right);
    /// Takes that strip for the source's rows from `top` on, and writes the rows of the result that
    /// they complete. `to` starts at the result's corner. Strips must follow each other; one that
    /// holds the first row of `source()` starts anew.
    void feed(int top, TargetRows to);

private:
    /// For each pixel of the result along one axis, the source pixels and their weights.
    struct Taps {
        Taps() = default;
        Taps(AxisMapping mapping, int first, int count, int total);

        /// Lays them out for `Kernels::weigh_columns`, counted from the first source pixel.
        void arrange_as_columns();

        int span = 0;  ///< Weights kept for each pixel, padded with zeros.
        std::vector<int> starts;
        std::vector<int> ends;
        std::vector<std::int16_t> weights;
    };

    AxisMapping across_;
    AxisMapping down_;
    PixelRect result_;
    Taps columns_;
    Taps rows_;
    PixelRect source_;
    Image narrowed_;  ///< The strip, resized across.
    std::vector<std::uint16_t> sums_;
    int square_side_ = 0;  ///< For `Kernels::average_squares`, if that can do the job.
    int next_row_ = 0;
};

}  // namespace libmap
