#include "libmap/generate/materials.hpp"

#include <algorithm>

#include "libmap/core/text.hpp"
#include "libmap/core/words.hpp"

namespace libmap::generate {
namespace {

LonePiece lone_piece_of(const std::shared_ptr<const Tileset>& style) {
    for (const TerrainSet& set : style->terrain_sets) {
        if (!has_flag(set.properties, wall_property) || set.tiles.empty()) continue;
        for (const auto& [index, sides] : set.tiles) {
            const TileInfo* info = TileRef{style.get(), index}.info();
            if (info != nullptr && has_flag(info->properties, lone_property)) return {style, index};
        }
        // Any piece will do, since joining replaces it.
        return {style, set.tiles.rbegin()->first};
    }
    return {};
}

Wall role_of_style(const Tileset& style) {
    if (has_word(style.name, "fence hedge palisade rail railing")) return Wall::fence;
    return has_word(style.name, "rock rocky cliff cave cavern") ? Wall::rock : Wall::masonry;
}

void cast_walls(Materials& materials, const std::vector<std::shared_ptr<const Tileset>>& styles) {
    for (const auto& style : styles) {
        LonePiece& piece = materials.walls[static_cast<std::size_t>(role_of_style(*style))];
        if (!piece.tileset) piece = lone_piece_of(style);
    }
    LonePiece stand_in = materials.walls[static_cast<std::size_t>(Wall::masonry)];
    if (!stand_in.tileset && !styles.empty()) stand_in = lone_piece_of(styles.front());
    for (LonePiece& piece : materials.walls) {
        if (!piece.tileset) piece = stand_in;
    }
}

Scenery role_of_building(const BuildingArt& art) {
    constexpr std::size_t smallest_house = 16;  // Cells.
    constexpr std::array<std::pair<Scenery, std::string_view>, 12> hints{
        {{Scenery::house, "house"},
         {Scenery::conifer, "pine spruce conifer"},
         {Scenery::palm, "palm"},
         {Scenery::garden_tree, "cherry maple apple"},
         {Scenery::tree, "tree"},
         {Scenery::boat, "boat rowboat sailboat ship"},
         {Scenery::crop, "crop wheat"},
         {Scenery::bush, "bush plant shrub"},
         {Scenery::crystal, "crystal mushroom"},
         {Scenery::boulder, "rock boulder"},
         {Scenery::well, "well fountain statue"},
         {Scenery::clutter, "prop barrel crate"}}};
    if (art.roof) return Scenery::house;
    for (const auto& [role, words] : hints) {
        if (has_word(art.name, words)) return role;
    }
    return art.footprint.size() >= smallest_house ? Scenery::house : Scenery::tree;
}

}  // namespace

std::vector<std::string> role_names() {
    return {"sea", "water", "shore", "land", "path", "paving"};
}

int Paint::pick(std::uint64_t hash) const {
    const double wanted = static_cast<double>(hash >> 11) * 0x1p-53 * weights.back();
    return tiles[std::upper_bound(weights.begin(), weights.end() - 1, wanted) - weights.begin()];
}

std::optional<Surface> Materials::surface_named(std::string_view name) const {
    const std::vector<std::string> names = role_names();
    for (int i = 1; i < std::ssize(paints); ++i) {
        if (paints[i].tiles.empty() || !equal_ignoring_case(paints[i].name, name)) continue;
        // Its role, if it has one. The terrains themselves follow the roles.
        return static_cast<Surface>(std::find(roles.begin(), roles.end(), i) - roles.begin());
    }
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (equal_ignoring_case(names[i], name)) return static_cast<Surface>(i + 1);
    }
    return std::nullopt;
}

std::vector<TerrainRole> Materials::terrain_roles() const {
    std::vector<TerrainRole> given;
    for (const std::string& role : role_names()) {
        const std::size_t surface = given.size() + 1;
        const int paint = roles[surface];
        given.push_back({role, paint == 0 ? std::nullopt : std::optional(paints[paint].name),
                         reasons[surface]});
    }
    return given;
}

Art Materials::pick(Scenery kind, std::uint64_t hash) const {
    if (const auto found = buildings.find(kind); found != buildings.end()) {
        return found->second[hash % found->second.size()];
    }
    const bool is_tree = kind > Scenery::tree && kind <= Scenery::garden_tree;
    return is_tree ? pick(Scenery::tree, hash) : nullptr;
}

Materials make_materials(const Assets& assets, const GenerateOptions& options, bool needs_water) {
    if (!assets.terrain) throw Error("the assets have no terrain: element/base has no sheet");
    Materials materials{assets.projection, assets.terrain};
    cast_terrains(materials, options, needs_water);
    cast_walls(materials, assets.walls);
    for (const Art& art : assets.buildings)
        materials.buildings[role_of_building(*art)].push_back(art);
    return materials;
}

}  // namespace libmap::generate
