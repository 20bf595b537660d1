#include "libmap/tiling/variants.hpp"

#include <limits>

namespace libmap::tiling {

void Variants::add(const TilesetUse& use, int index, const WangId& id, Orientation orientation,
                   VariantSource origin, int group) {
    const TileInfo* info = TileRef{use.tileset.get(), index}.info();
    const double probability = info != nullptr ? info->probability : 1;
    // A tile of probability 0 is meant to be placed by hand, but it is better than a seam.
    const bool by_hand = !(probability > 0);
    const auto weight =
        by_hand ? 1 : static_cast<std::uint64_t>(std::clamp(probability * 0x1p20, 1.0, 0x1p40));
    const AllowedTurns turns = use.tileset->turns;
    for (const std::uint32_t flips : allowed_flips(turns, orientation)) {
        const bool shunned = flips != 0 && turns.prefer_unturned;
        const int reluctance = static_cast<int>(origin) * 4 + (by_hand ? 2 : 0) + (shunned ? 1 : 0);
        by_id_[key_of(flipped(id, flips, orientation))].push_back(
            {Tile{use.tile(index).bits | flips}, weight, origin, reluctance, group});
    }
}

std::span<const Variant> Variants::having(const WangId& id) const {
    const auto found = by_id_.find(key_of(id));
    return found == by_id_.end() ? std::span<const Variant>{} : found->second;
}

const Variant* Variants::pick(const WangId& id, std::uint64_t hash, int group) const {
    const auto variants = having(id);
    if (variants.size() <= 1) return variants.empty() ? nullptr : variants.data();

    const auto cost = [&](const Variant& v) {
        return v.reluctance * 2 + (v.group == group ? 0 : 1);
    };
    int least = std::numeric_limits<int>::max();
    std::uint64_t total = 0;
    for (const Variant& variant : variants) {
        if (cost(variant) < least) total = 0;
        least = std::min(least, cost(variant));
        if (cost(variant) == least) total += variant.weight;
    }
    std::uint64_t point = hash % total;
    for (const Variant& variant : variants) {
        if (cost(variant) != least) continue;
        if (point < variant.weight) return &variant;
        point -= variant.weight;
    }
    return nullptr;
}

}  // namespace libmap::tiling
