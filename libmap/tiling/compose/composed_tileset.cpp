#include "libmap/tiling/compose/composed_tileset.hpp"

#include <algorithm>

#include "libmap/core/text.hpp"
#include "libmap/tiling/compose/composer.hpp"

namespace libmap::tiling {
namespace {

/// The sheet only ever grows downward, so a tile keeps its place.
constexpr int sheet_columns = 16;

/// Whether the tileset is still as it was made here, so that it can be written to.
bool is_own_sheet(const PaletteSet& part) {
    const Tileset& tileset = *part.use.tileset;
    return part.composed && !part.borrowed && tileset.file.empty() && tileset.sheet &&
           tileset.columns == sheet_columns && tileset.margin == 0 && tileset.spacing == 0 &&
           tileset.terrain_sets.size() == 1;
}

int tiles_in_use(const Tileset& tileset) {
    const auto& tiles = tileset.terrain_sets.front().tiles;
    return tiles.empty() ? 0 : std::max(tiles.rbegin()->first + 1, 0);
}

int whole_rows(std::int64_t tiles) { return static_cast<int>(ceil_div(tiles, sheet_columns)); }

std::vector<TilesetUse>::iterator find_use(Scene& scene, const PaletteSet& part) {
    return std::find_if(scene.tilesets.begin(), scene.tilesets.end(),
                        [&](const TilesetUse& use) { return use.tileset == part.use.tileset; });
}

/// The palette's composed tileset that can take `count` more without running into the ids of the
/// next tileset; null if there is none.
TilesetUse* sheet_with_room(Scene& scene, const Palette& palette, std::size_t count) {
    for (const PaletteSet& part : palette.sets) {
        const auto use = find_use(scene, part);
        if (!is_own_sheet(part) || use == scene.tilesets.end() ||
            tiles_in_use(*use->tileset) > use->tileset->tile_count)
            continue;
        const std::uint32_t limit =
            use + 1 == scene.tilesets.end() ? ~Tile::flip_mask : (use + 1)->first_id;
        const int rows = whole_rows(tiles_in_use(*use->tileset) + static_cast<std::int64_t>(count));
        if (use->first_id + std::int64_t{rows} * sheet_columns <= limit) return &*use;
    }
    return nullptr;
}

Tileset empty_sheet(const Scene& scene, const Tileset& model) {
    const auto taken = [&](const std::string& name) {
        return std::any_of(scene.tilesets.begin(), scene.tilesets.end(),
                           [&](const TilesetUse& use) { return use.tileset->name == name; });
    };
    std::string name = "composed";
    for (int number = 2; taken(name); ++number) name = "composed " + std::to_string(number);
    return {.name = name,
            .tile_size = model.tile_size,
            .columns = sheet_columns,
            .offset = model.offset,
            .scale_to_grid = model.scale_to_grid,
            .keep_aspect = model.keep_aspect,
            .isometric_grid = model.isometric_grid,
            .grid = model.grid,
            .terrain_sets = {{.name = name}},
            .properties = {{std::string(composed_property), "true", "bool"}}};
}

/// The pixels of a tileset, on a sheet with room for `count` tiles.
Image sheet_for(const Tileset& tileset, int count) {
    const Size tile = tileset.tile_size;
    Image sheet({0, 0, sheet_columns * tile.width, whole_rows(count) * tile.height});
    if (!tileset.sheet) return sheet;
    const Image& old = tileset.sheet.pixels();
    for (const PixelPos pixel : intersect(old.bounds(), sheet.bounds())) sheet[pixel] = old[pixel];
    return sheet;
}

/// Returns whether that changed the sheet.
bool paste_tile(Image& sheet, int index, const Image& picture) {
    const Size size = picture.bounds().size();
    const PixelPos corner{index % sheet_columns * size.width, index / sheet_columns * size.height};
    bool changed = false;
    for (const PixelPos pixel : picture.bounds()) {
        const Rgba colour = picture[pixel].a == 0 ? Rgba{} : picture[pixel];
        changed |= sheet[corner + pixel] != colour;
        sheet[corner + pixel] = colour;
    }
    return changed;
}

/// The set's own number for a terrain, which is added if need be.
std::uint8_t number_in(TerrainSet& set, const Palette& palette, Rank rank) {
    if (rank == 0) return 0;
    const PaletteTerrain& terrain = palette.terrains[rank];
    const auto known = std::find_if(
        set.terrains.begin(), set.terrains.end(),
        [&](const Terrain& other) { return equal_ignoring_case(other.name, terrain.name); });
    const auto number = static_cast<std::uint8_t>(known - set.terrains.begin() + 1);
    if (known == set.terrains.end())
        set.terrains.push_back({.name = terrain.name, .colour = terrain.colour});
    return number;
}

/// What the plain tiles of all the id's terrains say alike: where two kinds of water meet, the
/// tile is still not walkable.
Properties common_properties(const Palette& palette, const WangId& id) {
    std::optional<Properties> common;
    for (const Rank terrain : terrains_in(TerrainKind::corner, id)) {
        const auto plain = palette.variants.having(plain_id(TerrainKind::corner, terrain));
        const TileInfo* info = plain.empty() ? nullptr : palette.source_of(plain.front()).info();
        if (info == nullptr) return {};
        if (!common) common = info->properties;
        std::erase_if(*common, [&](const Property& property) {
            return std::find(info->properties.begin(), info->properties.end(), property) ==
                   info->properties.end();
        });
    }
    return common.value_or(Properties{});
}

}  // namespace

std::vector<Tile> add_composed_tiles(Scene& scene, const Palette& palette,
                                     std::span<const WangId> ids) {
    Composer composer(palette);
    std::vector<std::size_t> possible;
    for (std::size_t i = 0; i < ids.size(); ++i) {
        if (composer.can_compose(ids[i])) possible.push_back(i);
    }
    std::vector<Tile> tiles(ids.size());
    if (possible.empty()) return tiles;

    TilesetUse* old = sheet_with_room(scene, palette, possible.size());
    Tileset tileset = old != nullptr ? *old->tileset : empty_sheet(scene, composer.model());
    const int first = tiles_in_use(tileset);
    const int count = first + static_cast<int>(possible.size());
    tileset.tile_count = std::max(tileset.tile_count, whole_rows(count) * sheet_columns);
    Image sheet = sheet_for(tileset, tileset.tile_count);
    TerrainSet& set = tileset.terrain_sets.front();
    for (int index = first; index < count; ++index) {
        const WangId& id = ids[possible[index - first]];
        paste_tile(sheet, index, composer.tile(id).pixels);
        for (const int corner : corner_sides)
            set.tiles[index][corner] = number_in(set, palette, id[corner]);
        if (Properties properties = common_properties(palette, id); !properties.empty()) {
            tileset.tiles[index].properties = std::move(properties);
        }
    }
    tileset.sheet = Picture::embed(std::move(sheet));

    auto shared = std::make_shared<const Tileset>(std::move(tileset));
    const TilesetUse use = old != nullptr ? * old = {old->first_id, std::move(shared)}
                                          : add_tileset(scene, std::move(shared));
    for (int index = first; index < count; ++index)
        tiles[possible[index - first]] = use.tile(index);
    return tiles;
}

std::size_t redraw_composed_tiles(Scene& scene, const Palette& palette) {
    Composer composer(palette);
    std::size_t total = 0;
    for (const PaletteSet& part : palette.sets) {
        if (!is_own_sheet(part)) continue;
        Tileset tileset = *part.use.tileset;
        Image sheet = sheet_for(tileset, tileset.tile_count);
        std::size_t changed = 0;
        for (const auto& [index, own_id] : part.set->tiles) {
            const Reading reading = palette.read(part.use.tile(index));
            if (!reading.is_terrain() || !composer.can_compose(reading.id)) continue;
            changed += paste_tile(sheet, index, composer.tile(reading.id).pixels) ? 1 : 0;
        }
        if (changed == 0) continue;
        tileset.sheet = Picture::embed(std::move(sheet));
        find_use(scene, part)->tileset = std::make_shared<const Tileset>(std::move(tileset));
        total += changed;
    }
    return total;
}

}  // namespace libmap::tiling
