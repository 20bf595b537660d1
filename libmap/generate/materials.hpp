#pragma once

#include <array>
#include <optional>

#include "libmap/generate/generate.hpp"

namespace libmap::generate {

// Generators think in roles. The materials say which of the assets plays each.

/// Values past the last role stand for the terrains themselves; see `Materials::surface_named`.
enum class Surface : std::uint16_t { none, sea, water, shore, land, path, paving };
enum class Wall : std::uint8_t { none, masonry, fence, rock };
enum class Scenery : std::uint8_t {
    none,
    house,
    tree,
    conifer,
    palm,
    garden_tree,
    bush,
    boulder,
    crystal,
    clutter,
    well,
    crop,
    boat
};

using Art = std::shared_ptr<const BuildingArt>;

/// A terrain as something to paint with.
struct Paint {
    std::string name;
    bool walk_blocked = false;
    bool fly_blocked = false;
    std::vector<int> tiles;       ///< The plain ones.
    std::vector<double> weights;  ///< Of each of them together with those before it.

    /// One of the tiles, by weight.
    int pick(std::uint64_t hash) const;
};

/// The piece that artists place, and that joining turns into the right one.
struct LonePiece {
    std::shared_ptr<const Tileset> tileset;  ///< Null if the assets have no walls.
    int tile = 0;
};

struct Materials {
    Projection projection;
    std::shared_ptr<const Tileset> ground;
    bool grows_rims = true;           ///< The terrains are a corner set.
    std::vector<Paint> paints;        ///< Lowest priority first; element 0 is the void.
    std::vector<int> roles;           ///< For each `Surface`, an index into `paints`.
    std::vector<RoleReason> reasons;  ///< For each role among those.
    std::array<LonePiece, 4> walls;
    std::map<Scenery, std::vector<Art>> buildings;

    int paint_of(Surface surface) const { return roles[static_cast<std::size_t>(surface)]; }
    bool blocks(Surface surface) const { return paints[paint_of(surface)].walk_blocked; }
    bool has_water() const { return paint_of(Surface::water) != 0; }
    /// Whether `a` grows a rim into `b`.
    bool outranks(Surface a, Surface b) const { return grows_rims && paint_of(a) > paint_of(b); }

    /// A terrain or a role by name, in any letter case.
    std::optional<Surface> surface_named(std::string_view name) const;
    std::vector<TerrainRole> terrain_roles() const;
    /// One of the buildings of a kind; null if there is none.
    Art pick(Scenery kind, std::uint64_t hash) const;
};

/// The names of the roles, from `Surface::sea` on.
std::vector<std::string> role_names();

/// If `needs_water` and no terrain looks like water, a spare one takes the role, and blocks.
/// Throws an `Error` if there is no terrain to walk on, or if an option names an unknown one.
Materials make_materials(const Assets& assets, const GenerateOptions& options, bool needs_water);

/// The part of `make_materials` that fills in `paints`, `roles`, `reasons` and `grows_rims`.
void cast_terrains(Materials& materials, const GenerateOptions& options, bool needs_water);

}  // namespace libmap::generate
