#include "libmap/tiling/compose/composed_tileset.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

#include "libmap/core/text.hpp"
#include "libmap/image/blit.hpp"
#include "libmap/tiling/compose/composer.hpp"
#include "libmap/tiling/compose/frames.hpp"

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
    int last = tiles.empty() ? -1 : std::max(tiles.rbegin()->first, -1);
    for (const auto& [index, info] : tileset.tiles) {
        for (const Frame frame : info.animation)
            last = std::max(last, std::min(frame.tile, tileset.tile_count));
    }
    return last + 1;
}

int whole_rows(std::int64_t tiles) { return static_cast<int>(ceil_div(tiles, sheet_columns)); }

std::vector<TilesetUse>::iterator find_use(Scene& scene, const PaletteSet& part) {
    return std::find_if(scene.tilesets.begin(), scene.tilesets.end(),
                        [&](const TilesetUse& use) { return use.tileset == part.use.tileset; });
}

/// Whether a tileset can grow to `count` tiles without running into the ids of the next.
bool has_room(const Scene& scene, std::vector<TilesetUse>::const_iterator use, std::int64_t count) {
    const std::uint32_t limit =
        use + 1 == scene.tilesets.end() ? ~Tile::flip_mask : (use + 1)->first_id;
    return use->first_id + std::int64_t{whole_rows(count)} * sheet_columns <= limit;
}

/// The palette's composed tileset that can take `count` more; null if there is none.
TilesetUse* sheet_with_room(Scene& scene, const Palette& palette, std::size_t count) {
    for (const PaletteSet& part : palette.sets) {
        const auto use = find_use(scene, part);
        if (!is_own_sheet(part) || use == scene.tilesets.end() ||
            tiles_in_use(*use->tileset) > use->tileset->tile_count)
            continue;
        if (has_room(scene, use, tiles_in_use(*use->tileset) + static_cast<std::int64_t>(count)))
            return &*use;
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

/// The `old` pixels, on a sheet with room for all the tileset's tiles.
Image grown_sheet(const Image& old, const Tileset& tileset) {
    const Size tile = tileset.tile_size;
    Image sheet({0, 0, sheet_columns * tile.width, whole_rows(tileset.tile_count) * tile.height});
    paste_image(sheet, old, {});
    return sheet;
}

Image sheet_for(const Tileset& tileset) {
    return grown_sheet(tileset.sheet ? tileset.sheet.pixels() : Image(), tileset);
}

/// The tiles that hold a composed tile's later frames, and are nothing else.
std::vector<int> places_of_frames(const Tileset& tileset, int index) {
    std::vector<int> places;
    if (const TileInfo* info = TileRef{&tileset, index}.info()) {
        for (const Frame frame : info->animation) places.push_back(frame.tile);
    }
    sort_unique(places);
    std::erase_if(places, [&](int place) {
        return place < 0 || place >= tileset.tile_count ||
               tileset.terrain_sets.front().tiles.contains(place);
    });
    return places;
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

struct ComposedFrame {
    const Image* picture;
    int milliseconds;
};

/// Composes a tile at each moment at which its sources change.
class Animator {
public:
    explicit Animator(const Palette& palette) : palette_(palette), first_(palette) {}

    Composer& first() { return first_; }

    /// Just one if the tile stands still. The pictures last as long as the animator.
    std::vector<ComposedFrame> frames(const WangId& id) {
        std::vector<ComposedFrame> all{{&first_.tile(id).pixels, 0}};
        const std::vector<std::int64_t> times = frame_times(palette_, id);
        for (std::size_t i = 0; i + 1 < times.size(); ++i) {
            Composer& composer =
                i == 0 ? first_ : later_.try_emplace(times[i], first_, times[i]).first->second;
            if (composer.can_compose(id) && composer.tile(id).pixels != *all.back().picture)
                all.push_back({&composer.tile(id).pixels, 0});
            all.back().milliseconds += static_cast<int>(times[i + 1] - times[i]);
        }
        return all;
    }

private:
    const Palette& palette_;
    Composer first_;
    std::map<std::int64_t, Composer> later_;
};

/// Gives the first frame the tile's own place, and the others `places`. Returns whether that
/// changed anything.
bool store_frames(Tileset& tileset, Image& sheet, int index, std::span<const ComposedFrame> frames,
                  std::span<const int> places) {
    bool changed = false;
    std::vector<Frame> animation;
    for (std::size_t i = 0; i < frames.size(); ++i) {
        const int place = i == 0 ? index : places[i - 1];
        changed |= paste_tile(sheet, place, *frames[i].picture);
        if (frames.size() > 1) animation.push_back({place, frames[i].milliseconds});
    }
    if (animation.empty() && !tileset.tiles.contains(index)) return changed;
    return std::exchange(tileset.tiles[index].animation, animation) != animation || changed;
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
    Animator animator(palette);
    std::map<std::size_t, std::vector<ComposedFrame>> made;
    std::size_t pictures = 0;
    for (std::size_t i = 0; i < ids.size(); ++i) {
        if (animator.first().can_compose(ids[i]))
            pictures += (made[i] = animator.frames(ids[i])).size();
    }
    std::vector<Tile> tiles(ids.size());
    if (made.empty()) return tiles;

    TilesetUse* old = sheet_with_room(scene, palette, pictures);
    Tileset tileset = old != nullptr ? *old->tileset : empty_sheet(scene, animator.first().model());
    int next = tiles_in_use(tileset);
    tileset.tile_count = std::max(
        tileset.tile_count, whole_rows(next + static_cast<std::int64_t>(pictures)) * sheet_columns);
    Image sheet = sheet_for(tileset);
    TerrainSet& set = tileset.terrain_sets.front();
    std::map<std::size_t, int> indices;
    for (const auto& [i, frames] : made) {
        std::vector<int> places(frames.size());
        std::iota(places.begin(), places.end(), next);
        const int index = indices[i] = places.back();
        next = index + 1;
        store_frames(tileset, sheet, index, frames, places);
        for (const int corner : corner_sides)
            set.tiles[index][corner] = number_in(set, palette, ids[i][corner]);
        if (Properties properties = common_properties(palette, ids[i]); !properties.empty()) {
            tileset.tiles[index].properties = std::move(properties);
        }
    }
    tileset.sheet = Picture::embed(std::move(sheet));

    auto shared = std::make_shared<const Tileset>(std::move(tileset));
    const TilesetUse use = old != nullptr ? * old = {old->first_id, std::move(shared)}
                                          : add_tileset(scene, std::move(shared));
    for (const auto& [i, index] : indices) tiles[i] = use.tile(index);
    return tiles;
}

std::size_t redraw_composed_tiles(Scene& scene, const Palette& palette) {
    Animator animator(palette);
    std::size_t total = 0;
    for (const PaletteSet& part : palette.sets) {
        if (!is_own_sheet(part)) continue;
        const auto use = find_use(scene, part);
        Tileset tileset = *part.use.tileset;
        Image sheet = sheet_for(tileset);
        int next = tiles_in_use(tileset);
        std::size_t changed = 0;
        for (const auto& [index, own_id] : part.set->tiles) {
            const TileTerrain reading = palette.read(part.use.tile(index));
            if (!reading.is_terrain() || !animator.first().can_compose(reading.id)) continue;
            std::vector<ComposedFrame> frames = animator.frames(reading.id);
            std::vector<int> places = places_of_frames(tileset, index);
            while (places.size() + 1 < frames.size() && has_room(scene, use, next + 1))
                places.push_back(next++);
            if (places.size() + 1 < frames.size()) frames.resize(1);
            if (next > tileset.tile_count) {
                tileset.tile_count = whole_rows(next) * sheet_columns;
                sheet = grown_sheet(sheet, tileset);
            }
            changed += store_frames(tileset, sheet, index, frames, places) ? 1 : 0;
        }
        if (changed == 0) continue;
        tileset.sheet = Picture::embed(std::move(sheet));
        use->tileset = std::make_shared<const Tileset>(std::move(tileset));
        total += changed;
    }
    return total;
}

}  // namespace libmap::tiling
