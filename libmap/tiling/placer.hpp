#pragma once

#include <unordered_map>
#include <vector>

#include "libmap/tiling/autotile.hpp"
#include "libmap/tiling/palette.hpp"

namespace libmap::tiling {

/// Turns the ids that places need into tiles of a layer: picks, composes or reports them.
class Placer {
public:
    Placer(Scene& scene, Layer& layer, const Palette& palette, std::uint64_t seed, bool compose);

    /// Gives a place a tile with this id, from the palette's set `set` if that has one.
    /// One that has to be composed is laid by `finish`.
    void place(TilePos at, const WangId& id, int set);
    /// Gives a place the lone piece. False if the palette has none.
    bool place_lone(TilePos at, const WangId& id, int set);

    /// Composes or reports what was missing, and adds to `result`.
    void finish(TilingResult& result);

private:
    struct Gap {
        TilePos at;
        std::uint32_t need;  ///< In `needs_`.
    };

    void lay(TilePos at, const Variant& variant);

    Scene& scene_;
    Layer& layer_;
    const Palette& palette_;
    std::uint64_t seed_;
    bool compose_;
    std::size_t changed_ = 0;
    std::vector<WangId> needs_;  ///< The ids that no tile has, in the order in which they came up.
    std::unordered_map<std::uint64_t, std::uint32_t> need_numbers_;
    std::vector<Gap> gaps_;
};

}  // namespace libmap::tiling
