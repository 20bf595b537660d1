#pragma once

#include <array>
#include <vector>

#include "libmap/tiling/compose/patchwork.hpp"

// How much a part of a tile looks like a terrain. All is in integers, so that every machine reads a
// sheet alike.
//
// The weights and limits of detection were tuned on Tiled's desert, blob and isometric examples,
// the Liberated Pixel Cup's terrain, and the caves and ground of Source of Mana. On those, changing
// any one weight by half changes few tiles. docs/benchmarks.md has the results.

namespace libmap::layouts {

/// The unlikeness from which a spot is taken for something else.
inline constexpr int foreign = 1000;

/// The colour distance up to which a pixel counts as a copy of another.
inline constexpr int same_colour = 9;

/// The colours of some pixels, wherever each lies: for brightness, two hues and alpha, the mean of
/// each quarter of the sorted values. Its distance is a sliced Wasserstein distance (Rabin, Peyré,
/// Delon and Bernot, "Wasserstein barycenter and its application to texture mixing", 2011).
using Texture = std::array<int, 16>;

using Pixels = std::vector<PixelPos>;

/// The parts of a tile that are compared. Each comes in two sizes: the smaller one stays clear of a
/// wide rim, and the larger one holds enough of a coarse pattern.
struct Spots {
    static constexpr int middle = 8;
    static constexpr int sizes = 2;

    explicit Spots(const tiling::Footprint& footprint);

    /// By size; then by the positions of a `WangId`, and `middle`.
    std::array<std::array<Pixels, 9>, sizes> at;
    /// By size: squares all over the tile.
    std::array<std::vector<Pixels>, sizes> windows;
};

/// One spot of one tile.
struct Sample {
    Sample(const Image& picture, const Spots& spots, int spot);

    const Image* tile;
    std::array<const Pixels*, Spots::sizes> pixels{};
    std::array<Texture, Spots::sizes> textures{};
};

/// What a terrain looks like, from one plain tile.
class Exemplar {
public:
    /// The plain tile of a road is a `crossing`, whose corners show the ground and are left out.
    Exemplar(const Image& plain, const Spots& spots, bool crossing = false);

    /// 0 for the plain tile's own pixels, and `foreign` or more for what is plainly not it.
    int unlikeness(const Sample& sample) const;

private:
    const Image* plain_;
    std::array<std::vector<Texture>, Spots::sizes> windows_;
    std::vector<bool> colours_;
};

/// The same measure for no terrain at all.
int unlikeness_to_clear(const Sample& sample);

}  // namespace libmap::layouts
