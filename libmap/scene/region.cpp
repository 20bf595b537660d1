#include "libmap/scene/region.hpp"

#include <array>

namespace libmap {

std::string_view name_of(RegionKind kind) {
    constexpr std::array<std::string_view, 4> names{"trigger", "portal", "spawn", "start"};
    return names.at(static_cast<std::size_t>(kind));
}

std::string_view name_of(EntityKind kind) {
    constexpr std::array<std::string_view, 3> names{"monster", "npc", "patrol"};
    return names.at(static_cast<std::size_t>(kind));
}

std::optional<CellPos> Target::landing(int cells_per_tile) const {
    if (cell || !tile) return cell;
    const auto scaled = [&](std::int64_t tiles) {
        constexpr std::int64_t beyond_any_map = 1 << 30;
        return static_cast<int>(
            std::clamp(tiles * cells_per_tile, -beyond_any_map, beyond_any_map));
    };
    return CellPos{scaled(tile->x), scaled(tile->y)};
}

}  // namespace libmap
