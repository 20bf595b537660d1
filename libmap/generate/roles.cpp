// Decides which terrain plays which role: the user's word first, then what blocks and the names,
// then the order of the set.

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <ranges>
#include <set>
#include <tuple>

#include "libmap/core/text.hpp"
#include "libmap/core/words.hpp"
#include "libmap/generate/materials.hpp"
#include "libmap/meaning/cell_properties.hpp"
#include "libmap/scene/wang_id.hpp"

namespace libmap::generate {
namespace {

constexpr std::string_view sea_words = "ocean sea seawater";
constexpr std::string_view water_words = "water lake river pond lava";
/// In the order in which they choose. Earlier words count for more.
constexpr std::array<std::pair<Surface, std::string_view>, 4> dry_words{
    {{Surface::land, "grass grassy meadow lawn snow snowy"},
     {Surface::shore, "sand sandy beach desert"},
     {Surface::path, "path pathway road dirt earth mud muddy"},
     {Surface::paving, "paving pavement paved cobble cobbled stone floor brick"}}};

/// `sea`, `water` or `none`. The last noun says what a thing is, so "River stones" are dry, and
/// "deep" makes a sea only of water, or of nothing at all.
Surface wet_role_of(std::string_view name) {
    const std::vector<std::string> words = words_of(name);
    const bool deep = has_word(name, "deep");
    for (const std::string& word : std::views::reverse(words)) {
        if (is_one_of(word, sea_words)) return Surface::sea;
        if (is_one_of(word, water_words))
            return deep || has_word(name, sea_words) ? Surface::sea : Surface::water;
        const auto is_dry = [&](const auto& role) { return is_one_of(word, role.second); };
        if (is_one_of(word, "rock bank bed shore") ||
            std::any_of(dry_words.begin(), dry_words.end(), is_dry))
            return Surface::none;
    }
    return deep && words.size() == 1 ? Surface::sea : Surface::none;
}

[[noreturn]] void refuse_tileset(const Tileset& tileset, const std::string& cause) {
    throw Error({utf8(tileset.file)}, cause);
}

/// Whether the set can paint a coast: by their names, some of its terrains are wet and some dry.
bool has_coast(const TerrainSet& set) {
    const auto wet = std::count_if(
        set.terrains.begin(), set.terrains.end(),
        [](const Terrain& terrain) { return wet_role_of(terrain.name) != Surface::none; });
    return set.kind != TerrainKind::edge && wet > 0 && wet < std::ssize(set.terrains);
}

bool has_told_terrains(const TerrainSet& set, const GenerateOptions& options) {
    return std::all_of(options.roles.begin(), options.roles.end(), [&](const auto& role) {
        return std::any_of(set.terrains.begin(), set.terrains.end(), [&](const Terrain& terrain) {
            return equal_ignoring_case(terrain.name, role.second);
        });
    });
}

const TerrainSet& choose_terrain_set(const Tileset& tileset, const GenerateOptions& options,
                                     bool needs_water) {
    const std::string& wanted = options.terrain_set;
    const TerrainSet* best = nullptr;
    const auto merit = [&](const TerrainSet& set) {
        return std::tuple(has_told_terrains(set, options), needs_water && has_coast(set),
                          set.kind == TerrainKind::corner, set.terrains.size());
    };
    std::vector<std::string> names;
    for (const TerrainSet& set : tileset.terrain_sets) {
        if (has_flag(set.properties, wall_property)) continue;
        names.push_back(set.name);
        if (!wanted.empty() && !equal_ignoring_case(set.name, wanted)) continue;
        if (best == nullptr || merit(set) > merit(*best)) best = &set;
    }
    if (best != nullptr) return *best;
    refuse_tileset(
        tileset, names.empty() ? "the tileset has no terrain set; add one in Tiled's tileset editor"
                               : fmt::format("there is no terrain set \"{}\"; the sets are {}",
                                             wanted, join(names, ", ")));
}

Paint make_paint(const Tileset& tileset, const TerrainSet& set, int number,
                 const Conventions& conventions) {
    const Terrain& terrain = set.terrains[number - 1];
    // By whether the tiles themselves block walkers, and fliers.
    std::map<std::pair<bool, bool>, Paint> variants;
    for (const auto& [index, id] : set.tiles) {
        const auto shown = terrains_in(set.kind, id);
        if (shown.size() != 1 || shown.front() != number || index >= tileset.tile_count) continue;
        const TileInfo* known = TileRef{&tileset, index}.info();
        const TileInfo info = known != nullptr ? *known : TileInfo{};
        const CellProperties said = cell_properties(info.properties, conventions);
        Paint& paint =
            variants[{said.blocks_walking() || !info.collision.empty(), said.blocks_flying()}];
        paint.tiles.push_back(index);
        paint.weights.push_back(std::max(info.probability, 1e-12) +
                                (paint.weights.empty() ? 0 : paint.weights.back()));
    }
    if (variants.empty()) return {terrain.name, true};
    // Variants that block, such as a stump in the grass, are used only if there are no others.
    auto& [blocks, paint] = *variants.begin();
    const CellProperties said = cell_properties(terrain.properties, conventions);
    return {terrain.name, blocks.first || said.blocks_walking(),
            blocks.second || said.blocks_flying(), std::move(paint.tiles),
            std::move(paint.weights)};
}

/// The roles while they are being given out.
class Casting {
public:
    explicit Casting(Materials& materials)
        : paints_(materials.paints), roles_(materials.roles), reasons_(materials.reasons) {
        roles_.assign(role_names().size() + 1, 0);
        reasons_.assign(roles_.size(), RoleReason::told);
    }

    int operator[](Surface role) const { return roles_[static_cast<std::size_t>(role)]; }

    /// The paints that have no role yet, and do or do not block.
    std::vector<int> spare(bool blocking) const {
        std::vector<int> found;
        for (int i = 1; i < std::ssize(paints_); ++i) {
            const bool taken = std::find(roles_.begin(), roles_.end(), i) != roles_.end();
            if (!taken && !paints_[i].tiles.empty() && paints_[i].walk_blocked == blocking) {
                found.push_back(i);
            }
        }
        return found;
    }

    void fill_by_name() {
        // A terrain that blocks is the likelier water.
        for (const bool blocking : {true, false}) {
            for (const int paint : spare(blocking)) {
                const Surface role = wet_role_of(paints_[paint].name);
                if (role != Surface::none) fill(role, paint, RoleReason::name);
            }
        }
        for (const auto& [role, words] : dry_words) {
            for (const std::string_view word : split(words, ' ')) {
                for (const int paint : spare(false)) {
                    const std::string& name = paints_[paint].name;
                    if (has_word(name, word) && wet_role_of(name) == Surface::none)
                        fill(role, paint, RoleReason::name);
                }
            }
        }
    }

    /// Does nothing if the role is taken.
    void fill(Surface role, int paint, RoleReason reason) {
        if ((*this)[role] != 0 || paint == 0) return;
        roles_[static_cast<std::size_t>(role)] = paint;
        reasons_[static_cast<std::size_t>(role)] = reason;
    }

    void stand_in(Surface role, Surface other) { fill(role, (*this)[other], RoleReason::stand_in); }

private:
    const std::vector<Paint>& paints_;
    std::vector<int>& roles_;
    std::vector<RoleReason>& reasons_;
};

Surface role_named(std::string_view role, const Place& place) {
    const std::vector<std::string> roles = role_names();
    const auto known = std::find(roles.begin(), roles.end(), to_lower(role));
    if (known != roles.end()) return static_cast<Surface>(known - roles.begin() + 1);
    throw Error(place,
                fmt::format("there is no role \"{}\"; the roles are {}", role, join(roles, ", ")));
}

void fill_as_told(Casting& casting, const Materials& materials, const TerrainSet& set,
                  const GenerateOptions& options) {
    std::vector<std::string> terrains;
    terrains.reserve(materials.paints.size());
    for (const Paint& paint : materials.paints) terrains.push_back(paint.name);
    const auto give = [&](Surface role, int paint, const std::string& terrain) {
        if (materials.paints[paint].tiles.empty()) {
            refuse_tileset(
                *materials.ground,
                fmt::format("there is no plain tile of a terrain \"{}\"; the terrains are {}",
                            terrain, join(std::span(terrains).subspan(1), ", ")));
        }
        casting.fill(role, paint, RoleReason::told);
    };
    for (const auto& [role, terrain] : options.roles) {
        int paint = static_cast<int>(terrains.size()) - 1;
        while (paint > 0 && !equal_ignoring_case(terrains[paint], terrain)) --paint;
        give(role_named(role, {}), paint, terrain);
    }
    for (int paint = 1; paint < std::ssize(terrains); ++paint) {
        const Property* said =
            find_property(set.terrains[paint - 1].properties, terrain_role_property);
        if (said == nullptr || said->value.empty()) continue;
        for (const std::string_view role : split(said->value, ','))
            give(role_named(role, {utf8(materials.ground->file)}), paint, terrains[paint]);
    }
}

/// The candidate that has transitions to more terrains than any other does; else 0.
int hub_among(const TerrainSet& set, const std::vector<int>& candidates) {
    std::map<int, std::set<int>> met;
    for (const auto& [index, id] : set.tiles) {
        const auto shown = terrains_in(set.kind, id);
        for (const int terrain : shown) met[terrain].insert(shown.begin(), shown.end());
    }
    for (const int hub : candidates) {
        const auto below = [&](int other) {
            return other == hub || met[other].size() < met[hub].size();
        };
        if (std::all_of(candidates.begin(), candidates.end(), below)) return hub;
    }
    return 0;
}

/// Gives the spare terrains, in their order, to the most needed of the roles that are still open.
void fill_by_order(Casting& casting, bool needs_water) {
    const std::vector<int> spare = casting.spare(false);
    std::set<Surface> chosen;
    for (const Surface role :
         {Surface::land, Surface::water, Surface::path, Surface::paving, Surface::shore}) {
        if (casting[role] == 0 && chosen.size() < spare.size()) chosen.insert(role);
    }
    auto next = spare.begin();
    for (const Surface role : chosen) {
        // Water's terrain is set aside even in a dry map, so that all kinds have the same land.
        const int paint = *next++;
        if (role != Surface::water || needs_water) casting.fill(role, paint, RoleReason::order);
    }
}

}  // namespace

void cast_terrains(Materials& materials, const GenerateOptions& options, bool needs_water) {
    using enum Surface;
    const TerrainSet& set = choose_terrain_set(*materials.ground, options, needs_water);
    materials.grows_rims = set.kind == TerrainKind::corner;
    materials.paints = {{"", true, true}};
    for (int number = 1; number <= std::ssize(set.terrains); ++number) {
        materials.paints.push_back(
            make_paint(*materials.ground, set, number, *options.conventions));
    }

    Casting casting(materials);
    fill_as_told(casting, materials, set, options);
    casting.fill_by_name();
    casting.stand_in(water, sea);
    for (const int paint : casting.spare(true)) casting.fill(water, paint, RoleReason::blocks);
    casting.stand_in(land, shore);
    casting.fill(land, hub_among(set, casting.spare(false)), RoleReason::hub);
    fill_by_order(casting, needs_water);
    for (const Surface other : {path, paving}) casting.stand_in(land, other);
    casting.stand_in(sea, water);
    casting.stand_in(shore, land);
    for (const Surface other : {paving, land}) casting.stand_in(path, other);
    casting.stand_in(paving, path);

    for (const Surface role : {sea, water}) materials.paints[casting[role]].walk_blocked = true;
    for (const Surface role : {land, shore, path, paving}) {
        if (!materials.blocks(role)) continue;
        refuse_tileset(*materials.ground,
                       casting[role] == 0
                           ? "no terrain has a plain tile that can be walked on"
                           : fmt::format("\"{}\" blocks walking, so it cannot be the {}",
                                         materials.paints[casting[role]].name,
                                         role_names()[static_cast<std::size_t>(role) - 1]));
    }
    for (int paint = 1; paint < std::ssize(materials.paints); ++paint)
        materials.roles.push_back(paint);
}

}  // namespace libmap::generate
