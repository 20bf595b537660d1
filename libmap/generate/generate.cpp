#include "libmap/generate/generate.hpp"

#include <fmt/core.h>

#include <array>

#include "libmap/generate/assemble.hpp"
#include "libmap/generate/kinds.hpp"

namespace libmap {

std::string_view name_of(MapKind kind) {
    constexpr std::array names{"island", "caves", "dungeon", "town", "maze"};
    return names.at(static_cast<std::size_t>(kind));
}

Scene generate_map(MapKind kind, Size size, const Assets& assets, const GenerateOptions& options) {
    using namespace generate;
    if (std::min(size.width, size.height) < smallest_generated_side) {
        throw Error(fmt::format("{}x{} is too small: a generated map needs {} tiles a side",
                                size.width, size.height, smallest_generated_side));
    }
    const Materials materials = make_materials(assets, options, kind == MapKind::island);
    Draft draft = blank_draft(size, materials);
    Random random(options.seed);
    constexpr std::array drafters{draft_island, draft_caves, draft_dungeon, draft_town, draft_maze};
    drafters.at(static_cast<std::size_t>(kind))(draft, materials, random);
    close_diagonal_gaps(draft);
    grade_slopes(draft);

    GenerateOptions named = options;
    if (named.name.empty()) named.name = name_of(kind);
    return assemble(draft, materials, named);
}

std::vector<TerrainRole> terrain_roles(MapKind kind, const Assets& assets,
                                       const GenerateOptions& options) {
    return generate::make_materials(assets, options, kind == MapKind::island).terrain_roles();
}

Assets assets_of_tileset(const std::shared_ptr<const Tileset>& tileset) {
    Assets assets{.terrain = tileset};
    assets.projection.tile = tileset->grid.width > 0 ? tileset->grid : tileset->tile_size;
    if (tileset->isometric_grid) assets.projection.orientation = Orientation::isometric;
    for (const TerrainSet& set : tileset->terrain_sets) {
        if (has_flag(set.properties, wall_property)) assets.walls = {tileset};
    }
    return assets;
}

}  // namespace libmap
