#include "libmap/tiling/palette.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "libmap/core/text.hpp"
#include "libmap/tiling/terrain_order.hpp"
#include "libmap/tiling/wall_sets.hpp"

namespace libmap::tiling {
namespace {

using SetGroup = std::vector<PaletteSet>;

constexpr TileTerrain base_ground_reading{.kind = TileTerrain::Kind::terrain, .plain = true};

/// The index of a tile in the set's tileset; negative if it is from another.
int index_in(const PaletteSet& part, Tile tile) {
    const std::int64_t index = std::int64_t{tile.id()} - part.use.first_id;
    return !tile.empty() && index >= 0 && index < part.id_count ? static_cast<int>(index) : -1;
}

std::size_t coverage(const PaletteSet& part, const Survey& survey) {
    std::size_t count = 0;
    for (std::size_t number = 0; number < survey.tiles.size(); ++number) {
        if (part.set->tiles.contains(index_in(part, survey.tiles[number])))
            count += survey.counts[number];
    }
    return count;
}

void collect_sets(std::span<const TilesetUse> tilesets, bool borrowed, const std::string& only,
                  SetGroup& sets) {
    for (std::size_t i = 0; i < tilesets.size(); ++i) {
        const TilesetUse& use = tilesets[i];
        const bool composed = has_flag(use.tileset->properties, composed_property);
        std::int64_t id_count = use.tileset->tile_count;
        if (i + 1 < tilesets.size()) {
            id_count = std::min<std::int64_t>(id_count, tilesets[i + 1].first_id - use.first_id);
        }
        for (const TerrainSet& set : use.tileset->terrain_sets) {
            if (has_flag(set.properties, wall_property)) continue;
            if (!composed && !only.empty() && !equal_ignoring_case(set.name, only)) continue;
            sets.push_back({use, &set, static_cast<int>(id_count), composed, borrowed});
        }
    }
}

/// Puts the sets in the order in which they get to read a tile.
void sort_by_claim(SetGroup& sets, const Survey* survey) {
    std::map<const TerrainSet*, std::size_t> covered;
    for (const PaletteSet& part : sets) {
        covered[part.set] = survey != nullptr ? coverage(part, *survey) : 0;
    }
    std::stable_sort(sets.begin(), sets.end(), [&](const PaletteSet& a, const PaletteSet& b) {
        return a.composed != b.composed ? b.composed : covered[a.set] > covered[b.set];
    });
}

/// Sets can be linked only if they have the same one.
std::string grid_of(const PaletteSet& part) {
    const Tileset& tileset = *part.use.tileset;
    return fmt::format("{} {} {} {} ", static_cast<int>(part.set->kind), tileset.tile_size.width,
                       tileset.tile_size.height, to_string(tileset.offset));
}

/// Two sets are linked by name if they share one of these.
std::vector<std::string> links_of(const PaletteSet& part) {
    const Tileset& tileset = *part.use.tileset;
    const std::string grid = grid_of(part);
    std::vector<std::string> links;
    for (std::size_t n = 1; n <= part.set->terrains.size(); ++n)
        links.push_back(grid + to_lower(terrain_name(tileset, *part.set, n)));
    return links;
}

/// Whether two sets describe the same tile in ways that cannot both hold, as a set of yellow and
/// blue does beside one of yellow alone.
bool contradict(const PaletteSet& a, const PaletteSet& b) {
    if (a.use.tileset != b.use.tileset) return false;
    const auto name = [](const PaletteSet& part, std::size_t number) {
        return to_lower(terrain_name(*part.use.tileset, *part.set, number));
    };
    for (const auto& [index, id] : a.set->tiles) {
        const auto other = b.set->tiles.find(index);
        if (other == b.set->tiles.end()) continue;
        for (int side = 0; side < 8; ++side) {
            if (name(a, id[side]) != name(b, other->second[side])) return true;
        }
    }
    return false;
}

/// Each group starts with the first set that is left, and takes all that are linked to it and have
/// no contradiction with it, in order. Art links sets too, while the group has room for their
/// terrains. Composed tiles start no group.
std::vector<SetGroup> group_sets(const SetGroup& sets) {
    std::map<std::string, std::set<std::size_t>> left_by_link;
    for (std::size_t i = 0; i < sets.size(); ++i) {
        for (const std::string& link : links_of(sets[i])) left_by_link[link].insert(i);
    }
    std::vector<SetGroup> groups;
    std::vector<bool> taken(sets.size());
    for (std::size_t first = 0; first < sets.size() && !sets[first].composed; ++first) {
        if (taken[first]) continue;
        SetGroup& group = groups.emplace_back();
        std::map<const Tileset*, SetGroup> by_tileset;
        std::set<std::string> followed;
        std::size_t terrains = 0;
        for (std::set<std::size_t> linked{first}; !linked.empty();) {
            const std::size_t next = linked.extract(linked.begin()).value();
            const PaletteSet& part = sets[next];
            SetGroup& siblings = by_tileset[part.use.tileset.get()];
            if (std::any_of(siblings.begin(), siblings.end(),
                            [&](const PaletteSet& other) { return contradict(other, part); }))
                continue;
            const std::vector<std::string> links = links_of(part);
            const auto is_followed = [&](const std::string& link) {
                return followed.contains(link);
            };
            if (next != first && terrains + part.set->terrains.size() > max_terrains &&
                std::ranges::none_of(links, is_followed))
                continue;
            taken[next] = true;
            terrains += part.set->terrains.size();
            const bool has_sample = part.bare.is_clear() || part.bare.is_opaque();
            for (std::size_t other = 0; other < sets.size() && has_sample; ++other) {
                if (!taken[other] && show_the_same(part.bare, sets[other].bare) &&
                    grid_of(part) == grid_of(sets[other]))
                    linked.insert(other);
            }
            group.push_back(siblings.emplace_back(part));
            for (const std::string& link : links) {
                std::set<std::size_t>& left = left_by_link[link];
                left.erase(next);
                if (followed.insert(link).second) linked.insert(left.begin(), left.end());
            }
            linked.erase(next);
        }
    }
    return groups;
}

WangId in_ranks(const PaletteSet& part, const WangId& id) {
    WangId ranked{};
    for (int side = 0; side < 8; ++side) {
        if (has_side(part.set->kind, side) && id[side] < part.ranks.size())
            ranked[side] = part.ranks[id[side]];
    }
    return ranked;
}

bool is_lone(const PaletteSet& part, int index) {
    return part.set->kind != TerrainKind::corner && is_marked_lone({part.use.tileset.get(), index});
}

/// A tile's id in ranks; nothing if the set does not have the tile. A lone piece needs no id.
std::optional<WangId> id_in(const PaletteSet& part, int index) {
    if (index < 0 || index >= part.id_count) return std::nullopt;
    const auto found = part.set->tiles.find(index);
    const bool listed = found != part.set->tiles.end();
    if (!listed && !is_stray_lone_piece({part.use.tileset.get(), index})) return std::nullopt;
    const WangId id = listed ? in_ranks(part, found->second) : WangId{};
    return id != WangId{} || is_lone(part, index) ? std::optional(id) : std::nullopt;
}

/// No Wang id describes a transition that is turned by sixths.
bool is_turned_hexagon(Tile tile, const Projection& projection) {
    return projection.orientation == Orientation::hexagonal &&
           (tile.bits & (Tile::flip_diagonal | Tile::rotate_120)) != 0;
}

void add_tiles(Palette& palette, int number) {
    const PaletteSet& part = palette.sets[number];
    if (part.composed && part.borrowed) return;
    const VariantSource origin = part.composed   ? VariantSource::composed
                                 : part.borrowed ? VariantSource::borrowed
                                                 : VariantSource::drawn;
    for (const int index : tiles_of_set(*part.use.tileset, *part.set)) {
        const auto id = id_in(part, index);
        if (!id) continue;
        const Orientation orientation = palette.projection.orientation;
        if (is_lone(part, index)) {
            palette.lone_pieces.add(part.use, index, {}, orientation, origin, number);
            palette.has_lone_piece = true;
            continue;
        }
        palette.variants.add(part.use, index, *id, orientation, origin, number);
        const auto terrains = terrains_in(palette.kind, *id);
        if (terrains.front() == 0) palette.base = 0;
        if (terrains.size() == 2 && !part.composed) {
            ++palette.shared_tiles[terrains[0] * palette.terrains.size() + terrains[1]];
            ++palette.shared_tiles[terrains[1] * palette.terrains.size() + terrains[0]];
        }
    }
}

void relate_terrains(Palette& palette) {
    // Fewer tiles than this with a corner of no terrain are an oversight, not a transition.
    constexpr std::size_t least_rim = 4;
    const std::size_t count = palette.terrains.size();
    for (std::size_t rank = 1; rank < count; ++rank) {
        const auto shared = std::span(palette.shared_tiles).subspan(rank * count, rank);
        const auto most = std::max_element(shared.begin(), shared.end());
        palette.terrains[rank].ground =
            *most > 0 ? static_cast<Rank>(most - shared.begin()) : palette.base;
        palette.terrains[rank].fades = shared[0] >= least_rim;
    }
}

/// Finds the terrains whose transitions are drawn on a ground, and a plain tile of that ground.
void find_base_ground(Palette& palette, const std::vector<TilesetUse>& tilesets) {
    ColourSample ground;
    for (const PaletteSet& part : palette.sets) {
        for (std::size_t n = 1; n < part.ranks.size() && !part.bare.empty(); ++n) {
            PaletteTerrain& terrain = palette.terrains[part.ranks[n]];
            const ColourSample bare = sample_no_terrain(palette.projection, *part.use.tileset,
                                                        *part.set, static_cast<int>(n));
            if (!terrain.fades || !bare.is_opaque()) continue;
            terrain.on_base_ground = true;
            ground.add(bare);
        }
    }
    if (ground.empty()) return;
    palette.base_ground.emplace(palette.projection, tilesets, std::move(ground));
    // By name, so that every layer and map composes with the same tile.
    std::multimap<std::string_view, int> by_name;
    for (int number = 0; number < std::ssize(palette.sets); ++number) {
        if (!palette.sets[number].bare.empty())
            by_name.emplace(palette.sets[number].use.tileset->name, number);
    }
    for (const auto& [name, number] : by_name) {
        const PaletteSet& part = palette.sets[number];
        const int index = palette.base_ground->choose_model(*part.use.tileset);
        if (index < 0 || index >= part.id_count) continue;
        palette.variants.add(part.use, index, {}, palette.projection.orientation,
                             part.borrowed ? VariantSource::borrowed : VariantSource::drawn,
                             number);
        return;
    }
}

Palette make_palette(SetGroup sets, const Projection& projection,
                     std::span<const std::string> priority) {
    Palette palette{.kind = sets.front().set->kind,
                    .projection = projection,
                    .terrains = rank_terrains(sets, priority),
                    .sets = std::move(sets)};
    palette.base = palette.terrains.size() > 1 ? 1 : 0;
    palette.shared_tiles.resize(palette.terrains.size() * palette.terrains.size());
    for (std::size_t number = 0; number < palette.sets.size(); ++number) {
        PaletteSet& part = palette.sets[number];
        part.ranks = {0};
        for (std::size_t n = 1; n <= part.set->terrains.size(); ++n) {
            part.ranks.push_back(palette.rank_of(terrain_name(*part.use.tileset, *part.set, n)));
        }
        palette.walls |= is_named_as_wall(*part.use.tileset, *part.set);
        add_tiles(palette, static_cast<int>(number));
    }
    relate_terrains(palette);
    return palette;
}

}  // namespace

Rank Palette::rank_of(std::string_view name) const {
    for (std::size_t rank = 1; rank < terrains.size(); ++rank) {
        if (equal_ignoring_case(terrains[rank].name, name)) return static_cast<Rank>(rank);
    }
    return 0;
}

TileTerrain Palette::read(Tile tile) const {
    if (tile.empty()) return {.kind = TileTerrain::Kind::empty};
    for (std::size_t number = 0; number < sets.size(); ++number) {
        const PaletteSet& part = sets[number];
        const int index = index_in(part, tile);
        const auto id = id_in(part, index);
        if (!id) continue;
        TileTerrain reading{.id = flipped(*id, tile.flips(), projection.orientation),
                            .kind = TileTerrain::Kind::terrain,
                            .lone = is_lone(part, index),
                            .set = static_cast<int>(number)};
        for (const Rank rank : terrains_in(kind, *id)) reading.highest = {rank, reading.highest[0]};
        reading.plain = *id == plain_id(kind, reading.highest[0]);
        if (!reading.plain && !reading.lone && is_turned_hexagon(tile, projection)) break;
        if (reading.lone) {
            reading.id = plain_id(kind, base);
            reading.highest = {*std::max_element(part.ranks.begin(), part.ranks.end())};
        }
        return reading;
    }
    const GroundMatch match = base_ground ? base_ground->match(tile) : GroundMatch::none;
    if (match == GroundMatch::plain) return base_ground_reading;
    return {.kind = TileTerrain::Kind::foreign, .on_ground = match == GroundMatch::decorated};
}

TileRef Palette::source_of(const Variant& variant) const {
    const PaletteSet& part = sets[variant.group];
    return {part.use.tileset.get(), index_in(part, variant.tile)};
}

std::vector<Palette> make_palettes(const Scene& scene, const PaletteRequest& request) {
    SetGroup sets;
    collect_sets(scene.tilesets, false, request.terrain_set, sets);
    collect_sets(request.borrowed, true, request.terrain_set, sets);
    sort_by_claim(sets, request.survey);
    for (PaletteSet& part : sets) {
        if (!request.by_tags_alone && !part.composed && part.set->kind == TerrainKind::corner)
            part.bare = sample_no_terrain(scene.projection, *part.use.tileset, *part.set);
    }
    std::vector<TilesetUse> tilesets = scene.tilesets;
    tilesets.insert(tilesets.end(), request.borrowed.begin(), request.borrowed.end());
    std::vector<Palette> palettes;
    for (SetGroup& group : group_sets(sets)) {
        palettes.push_back(make_palette(std::move(group), scene.projection, request.priority));
        find_base_ground(palettes.back(), tilesets);
    }
    return palettes;
}

std::vector<std::vector<TileTerrain>> read_survey(std::span<const Palette> palettes,
                                                  const Survey& survey) {
    std::vector<std::vector<TileTerrain>> readings(palettes.size(),
                                                   std::vector<TileTerrain>(survey.tiles.size()));
    for (std::size_t number = Survey::beyond + 1; number < survey.tiles.size(); ++number) {
        bool taken = false;
        for (std::size_t i = 0; i < palettes.size(); ++i) {
            readings[i][number] = taken ? TileTerrain{.kind = TileTerrain::Kind::foreign}
                                        : palettes[i].read(survey.tiles[number]);
            taken |= readings[i][number].is_terrain();
        }
    }
    // What looks much like the base ground and is laid in areas is one of its variants.
    for (std::size_t i = 0; i < palettes.size(); ++i) {
        if (std::ranges::none_of(readings[i], &TileTerrain::on_ground)) continue;
        const auto fills = tiles_that_fill(survey, Lattice(palettes[i].projection));
        for (std::size_t number = 0; number < fills.size(); ++number) {
            if (fills[number] && readings[i][number].on_ground)
                readings[i][number] = base_ground_reading;
        }
    }
    return readings;
}

std::string terrain_name(const Tileset& tileset, const TerrainSet& set, std::size_t number) {
    if (number == 0 || number > set.terrains.size()) return {};
    const std::string& name = set.terrains[number - 1].name;
    const auto earlier = std::span(set.terrains).first(number - 1);
    const bool repeated = std::any_of(earlier.begin(), earlier.end(), [&](const Terrain& other) {
        return equal_ignoring_case(other.name, name);
    });
    if (!name.empty() && !repeated) return name;
    const std::string set_name =
        set.name.empty() ? std::to_string(&set - tileset.terrain_sets.data() + 1) : set.name;
    return tileset.name + '/' + set_name + '/' + std::to_string(number);
}

}  // namespace libmap::tiling
