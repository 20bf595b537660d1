#pragma once

#include <deque>
#include <optional>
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
    /// One that has to be composed is laid by `finish`. With no terrain at any corner, it is the
    /// base ground, or else empty.
    void place(TilePos at, const WangId& id, int set);
    /// Gives a place the lone piece. False if the palette has none.
    bool place_lone(TilePos at, int set);

    /// Composes or reports what was missing, and adds to `result`.
    void finish(TilingResult& result);

private:
    struct Gap {
        TilePos at;
        std::uint32_t need;  ///< In `needs_`.
    };

    /// What was last found for an id and a set. A table of these answers nearly every call.
    struct Recent {
        std::uint64_t key = 0;
        int set = -1;
        const Variant* only = nullptr;      ///< If there is no choice.
        std::optional<std::uint32_t> need;  ///< If there is no tile.
    };

    Recent look_up(const WangId& id, int set);
    void lay(TilePos at, const Variant& variant);

    Scene& scene_;
    Layer& layer_;
    const Palette& palette_;
    std::uint64_t seed_;
    bool compose_;
    std::size_t changed_ = 0;
    std::vector<WangId> needs_;  ///< The ids that no tile has, in the order in which they came up.
    std::unordered_map<std::uint64_t, std::uint32_t> need_numbers_;
    std::deque<Gap> gaps_;
    static constexpr int recent_bits = 11;
    std::vector<Recent> recent_ = std::vector<Recent>(std::size_t{1} << recent_bits);
};

}  // namespace libmap::tiling
