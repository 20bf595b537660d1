#pragma once

#include <vector>

#include "libmap/tiling/compose/patchwork.hpp"

namespace libmap::tiling {

/// What a terrain looks like where it lies plain.
class PlainLook {
public:
    /// `variants` is not empty, and starts with the commonest.
    PlainLook(Rank terrain, std::vector<Image> variants);

    Rank terrain() const { return terrain_; }
    const std::vector<Image>& variants() const { return variants_; }
    const Image& picture() const { return variants_.front(); }
    Rgba mean() const { return mean_; }
    /// Whether some variant has nearly this colour anywhere.
    bool has_colour(Rgba colour) const;
    /// How far a colour is from the nearest in a sample of the commonest variant.
    int distance_to(Rgba colour) const;

private:
    Rank terrain_;
    std::vector<Image> variants_;
    Rgba mean_;
    std::vector<bool> colours_;  ///< By six bits of each channel.
};

/// Finds where a transition tile shows each of its terrains plain, by comparing it with their plain
/// tiles. `a` has the corners `corners_of_a`, and `b` the others.
Patchwork segment_transition(Image picture, const PlainLook& a, const PlainLook& b,
                             CornerBits corners_of_a, const Footprint& footprint);

}  // namespace libmap::tiling
