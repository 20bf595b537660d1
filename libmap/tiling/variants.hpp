#pragma once

#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "libmap/tiling/wang.hpp"

namespace libmap::tiling {

/// A variant is taken only if none of an earlier origin fits.
enum class VariantSource : std::uint8_t {
    drawn,
    composed,
    borrowed,  ///< From a tileset that only a neighbouring map has.
};

struct Variant {
    Tile tile;
    std::uint64_t weight = 0;
    VariantSource origin = VariantSource::drawn;
    int reluctance = 0;  ///< Only the variants with the least are picked from.
    int group = 0;       ///< The caller's number for the set that it came from.
};

/// The tiles that have each Wang id.
class Variants {
public:
    /// Adds a tile that shows `id`, in every turn that its tileset allows.
    void add(const TilesetUse& use, int index, const WangId& id, Orientation orientation,
             VariantSource origin = VariantSource::drawn, int group = 0);

    std::span<const Variant> having(const WangId& id) const;

    /// One of the tiles that have `id`, by probability, and from `group` if that has one.
    /// The same `hash` gives the same tile. Null if there is none.
    const Variant* pick(const WangId& id, std::uint64_t hash, int group = 0) const;

private:
    std::unordered_map<std::uint64_t, std::vector<Variant>> by_id_;
};

}  // namespace libmap::tiling
