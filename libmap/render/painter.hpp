#pragma once

#include <optional>
#include <vector>

#include "libmap/image/resample.hpp"
#include "libmap/render/stacks.hpp"
#include "libmap/render/view.hpp"

namespace libmap {

/// Draws parts of one picture of a draw list, on one thread.
///
/// Each different block is composed once at full size, and kept as a swatch: shrunk so far that it
/// is still a few times finer than the picture. The picture is the area average of the swatches.
class Painter {
public:
    /// `list` must outlive the painter. Swatches are kept up to about `budget` bytes.
    Painter(const DrawList& list, const View& view, Rgba background, std::size_t budget);

    /// Writes a part of the picture, premultiplied.
    void paint(PixelRect part, TargetRows to);

    /// True only if every pixel of the picture is opaque.
    bool opaque();

private:
    using StackRow = std::span<const Stacks::Id>;

    /// Calls `visit(y, stacks)` for each row of blocks, from the top, while it returns true.
    template <class Visit>
    void for_each_row(BlockRect blocks, const Visit& visit);
    /// The blocks that hold these pixels of the swatches laid side by side.
    BlockRect blocks_under(PixelRect fine) const;
    /// Copies what lies within `fine` of one row of swatches; `to` starts at the corner of `fine`.
    void lay_row(PixelPos corner, StackRow stacks, PixelRect fine, TargetRows to);
    void paint_one_to_one(PixelRect part, TargetRows to);
    void paint_resampled(PixelRect part, TargetRows to);
    /// Lasts until the next call.
    SourceRows swatch(Stacks::Id stack);
    void make_swatch(Stacks::Id stack);

    const DrawList& list_;
    View view_;
    std::size_t budget_;
    Stacks stacks_;
    Size swatch_size_;
    AxisMapping across_;  ///< Of the picture over the swatches.
    AxisMapping down_;

    std::optional<Resampler> shrinker_;  ///< From a block to its swatch, if they differ.
    std::vector<Rgba> swatches_;
    std::vector<std::uint32_t> swatch_at_;  ///< By stack: where in `swatches_`, if it is made.
    std::vector<Rgba> blank_;               ///< A block of the background.
    std::vector<Rgba> block_;

    std::optional<Resampler> resampler_;  ///< From swatches to the part that was painted last.
    std::vector<Rgba> strip_;             ///< The row of swatches that it has taken in.
    std::vector<Stacks::Id> in_strip_;    ///< Their stacks, or none if the strip is out of date.
};

}  // namespace libmap
