#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "libmap/scene/assets.hpp"

namespace libmap {

enum class MapKind : std::uint8_t { island, caves, dungeon, town, maze };

inline constexpr std::array map_kinds{MapKind::island, MapKind::caves, MapKind::dungeon,
                                      MapKind::town, MapKind::maze};

std::string_view name_of(MapKind kind);

/// The shortest side, in tiles, of a generated map.
inline constexpr int smallest_generated_side = 12;

struct GenerateOptions {
    std::uint64_t seed = 0;
    /// One portal is made for each. If there is none, a portal leads back to the map's own start.
    std::vector<Target> portals;
    std::string name;           ///< What portals call this map; by default, its kind.
    std::optional<int> spawns;  ///< At most so many; if empty, the number follows the map's area.
    double scenery = 1;         ///< The share, from 0 to 1, of trees and props that is kept.
    std::string terrain_set;    ///< If empty, the set that suits the map best.
    /// The terrain for a role: sea, water, shore, land, path or paving. Roles that are left out are
    /// filled by the terrains' properties, names and order.
    std::map<std::string, std::string> roles;
    SharedConventions conventions;  ///< The map carries them.
};

/// Makes a playable map of `size` tiles, with plain terrain tiles and unjoined walls. Its cells
/// match the picture that auto-tiling will give it. The player starts at the first cell of the
/// middle tile, and can walk to every portal and spawn. Linear in the number of tiles.
/// Throws an `Error` if the size or the assets do not allow such a map.
Scene generate_map(MapKind kind, Size size, const Assets& assets,
                   const GenerateOptions& options = {});

/// On a terrain: the roles that it plays, with commas between.
inline constexpr std::string_view terrain_role_property = "tilewright:role";

/// Why a terrain got a role.
enum class RoleReason : std::uint8_t {
    told,      ///< By `GenerateOptions::roles` or `terrain_role_property`.
    blocks,    ///< It cannot be walked on.
    name,      ///< A word of its name.
    hub,       ///< It has transitions to the most others.
    order,     ///< It was the next that had none.
    stand_in,  ///< It plays a like role, and nothing else fits.
};

struct TerrainRole {
    std::string role;
    std::optional<std::string> terrain;  ///< Nothing for the sea and water of a dry map.
    RoleReason reason = RoleReason::told;
};

/// The terrain that `generate_map` takes for each role.
std::vector<TerrainRole> terrain_roles(MapKind kind, const Assets& assets,
                                       const GenerateOptions& options = {});

/// The terrains and wall styles of a tileset, on the grid that it was drawn for.
Assets assets_of_tileset(const std::shared_ptr<const Tileset>& tileset);

}  // namespace libmap
