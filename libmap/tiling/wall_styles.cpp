#include "libmap/tiling/wall_styles.hpp"

#include <algorithm>

#include "libmap/core/hash.hpp"
#include "libmap/core/text.hpp"
#include "libmap/tiling/layers.hpp"
#include "libmap/tiling/wall_sets.hpp"

namespace libmap::tiling {
namespace {

bool is_wall_set(const Tileset& tileset, const TerrainSet& set, const WallChoice& choice) {
    if (!joins_by_edges(set)) return false;
    if (!choice.sets.empty())
        return is_among(set.name, choice.sets) || is_among(tileset.name, choice.sets);
    if (find_property(set.properties, wall_property) != nullptr)
        return has_flag(set.properties, wall_property);
    return is_named_as_wall(tileset, set) || (choice.wall_layer && !is_named_as_way(set));
}

bool has_bare_edges(const TerrainSet& set) {
    return std::any_of(set.tiles.begin(), set.tiles.end(), [](const auto& tile) {
        return tile.second != WangId{} && terrains_in(TerrainKind::edge, tile.second).front() == 0;
    });
}

/// The numbers of a set's terrains that are walls: those named so, or else all but the one that
/// stands for no wall, which is the first unless a name, a bare edge or the art says otherwise.
std::vector<int> wall_terrains(const Tileset& tileset, const TerrainSet& set) {
    if (has_flag(set.properties, wall_property) && set.terrains.size() == 2 &&
        names_nothing(set.terrains[0].name))
        return {2};
    std::vector<int> named;
    std::vector<int> others;
    for (int number = 1; number <= std::ssize(set.terrains); ++number) {
        const std::string& name = set.terrains[number - 1].name;
        if (names_a_wall(name)) named.push_back(number);
        if (!names_nothing(name) && !names_a_floor(name) && !names_a_way(name))
            others.push_back(number);
    }
    if (!named.empty()) return named;
    if (set.terrains.size() == 1) return {1};
    if (others.size() == set.terrains.size() && !others.empty() && !has_bare_edges(set))
        std::erase(others, std::max(clearest_terrain(tileset, set), 1));
    return others;
}

/// How many of five pixels, spread over the ground that a tile covers, are opaque.
int opaque_samples(const Image& pixels, PixelRect part, Orientation orientation) {
    const bool square = has_square_tiles(orientation);
    // In sixteenths of the width, from the middle of the ground; a diamond is half as high as wide.
    const std::array<PixelPos, 5> samples =
        square ? std::array<PixelPos, 5>{{{0, 0}, {-7, -7}, {7, -7}, {-7, 7}, {7, 7}}}
               : std::array<PixelPos, 5>{{{0, 0}, {-6, 0}, {6, 0}, {0, -3}, {0, 3}}};
    const int height = square ? part.height : part.width;
    const PixelPos middle{part.x + part.width / 2,
                          part.bottom() - (square ? part.height / 2 : part.width / 4)};
    return static_cast<int>(std::count_if(samples.begin(), samples.end(), [&](PixelPos sample) {
        return pixels
                   .value_or(middle + PixelPos{sample.x * part.width / 16, sample.y * height / 16})
                   .a == 255;
    }));
}

bool says_which_is_lone(const Tileset& tileset) {
    return std::any_of(tileset.tiles.begin(), tileset.tiles.end(), [](const auto& info) {
        return find_property(info.second.properties, lone_property) != nullptr;
    });
}

/// The number of the piece with this id, in the style of the terrain `wall`.
int piece_of(const WangId& id, int wall) {
    int piece = 0;
    for (const int edge : edge_sides) piece |= id[edge] == wall ? piece_bit(edge) : 0;
    return piece;
}

/// Whether a tile with no wall on any side is a pillar, and not a floor or a blank.
bool is_lone_piece(TileRef tile, const TerrainSet& set, const WallChoice& choice,
                   Orientation orientation) {
    if (says_which_is_lone(*tile.tileset)) return is_marked_lone(tile);

    const WangId& id = set.tiles.at(tile.index);
    const std::size_t number = id[top];
    const std::string ground =
        number > 0 && number <= set.terrains.size() ? set.terrains[number - 1].name : "";
    const bool floor = names_a_floor(ground);
    if (names_nothing(ground) || (!choice.lowest_layer && !floor)) return true;
    const bool only = std::count_if(set.tiles.begin(), set.tiles.end(),
                                    [&](const auto& other) { return other.second == id; }) == 1;
    if (only && !choice.may_be_ground && (choice.wall_layer || !floor)) return true;
    const TileArt art = art_of(tile);
    if (!art.picture) return false;
    const int opaque = opaque_samples(art.picture.pixels(), art.part, orientation);
    return opaque > 0 && opaque < 5;
}

/// Where the sheet has room for the lone piece of a set that lists none: before piece 01 if the
/// pieces are in order, else in the only gap of the block that they fill. Negative if nowhere.
int place_of_lone_piece(const Tileset& tileset, const TerrainSet& set, int wall) {
    if (set.tiles.size() < 2) return -1;
    const auto start_of = [&](const auto& tile) {
        return tile.first - piece_of(tile.second, wall);
    };
    const int start = start_of(*set.tiles.begin());
    if (std::all_of(set.tiles.begin(), set.tiles.end(),
                    [&](const auto& tile) { return start_of(tile) == start; }))
        return start;

    const int columns = std::max(tileset.columns, 1);
    TileRect block;
    for (const auto& [index, id] : set.tiles)
        block = unite(block, {index % columns, index / columns, 1, 1});
    if (static_cast<std::size_t>(block.area()) != set.tiles.size() + 1) return -1;
    for (const TilePos at : block) {
        if (!set.tiles.contains(at.y * columns + at.x)) return at.y * columns + at.x;
    }
    return -1;
}

bool is_door(TileRef tile) {
    const TileInfo* info = tile.info();
    return info != nullptr &&
           (equal_ignoring_case(info->type, "door") || equal_ignoring_case(info->type, "gate") ||
            has_flag(info->properties, "door") || has_flag(info->properties, "gate"));
}

}  // namespace

Tile WallStyle::piece(int number, TilePos at) const {
    WangId sides{};
    for (const int edge : edge_sides) sides[edge] = (number & piece_bit(edge)) != 0 ? 1 : 0;
    const Variant* variant = pieces.pick(sides, hash_position(0, at.x, at.y));
    return variant != nullptr ? variant->tile : Tile{};
}

WallStyles::WallStyles(std::vector<TilesetUse> tilesets, Orientation orientation,
                       const WallChoice& choice)
    : tilesets_(std::move(tilesets)), orientation_(orientation) {
    for (const TilesetUse& use : tilesets_) {
        for (const TerrainSet& set : use.tileset->terrain_sets) {
            if (is_wall_set(*use.tileset, set, choice)) add_set(use, set, choice);
        }
    }
}

void WallStyles::add_set(const TilesetUse& use, const TerrainSet& set, const WallChoice& choice) {
    const std::vector<int> walls = wall_terrains(*use.tileset, set);
    if (walls.empty()) return;
    const int first_style = static_cast<int>(styles_.size());
    for (const int number : walls) {
        const std::string& name = walls.size() == 1 ? set.name : set.terrains[number - 1].name;
        styles_.push_back({name.empty() ? use.tileset->name : name});
    }
    for (const int index : tiles_of_set(*use.tileset, set)) {
        const TileRef tile{use.tileset.get(), index};
        if (index < 0 || find_tile(tilesets_, use.tile(index)).tileset != tile.tileset) continue;
        const WangId id = set.tiles.contains(index) ? set.tiles.at(index) : WangId{};
        Piece piece{first_style, {}};
        std::vector<int> styles_shown;
        for (const int edge : edge_sides) {
            const auto wall = std::find(walls.begin(), walls.end(), id[edge]);
            if (wall == walls.end()) continue;
            piece.sides[edge] = 1;
            styles_shown.push_back(first_style + static_cast<int>(wall - walls.begin()));
        }
        if (styles_shown.empty() && !is_lone_piece(tile, set, choice, orientation_)) continue;
        const auto [lowest, highest] =
            std::minmax_element(styles_shown.begin(), styles_shown.end());
        if (!styles_shown.empty()) piece.style = *highest;
        pieces_.try_emplace(use.tile(index).bits, piece);
        // A piece in which two styles meet stays where it fits, but is never picked.
        if (styles_shown.empty() || *lowest == *highest) {
            styles_[piece.style].pieces.add(use, index, piece.sides, orientation_);
        }
    }
    if (walls.size() == 1 && choice.wall_layer && !choice.may_be_ground)
        add_unlisted_lone_piece(use, set, walls.front());
}

/// Tiled does not save an id of no terrain, so a set of one colour cannot list its lone piece.
void WallStyles::add_unlisted_lone_piece(const TilesetUse& use, const TerrainSet& set, int wall) {
    const Tileset& tileset = *use.tileset;
    if (!styles_.back().pieces.having({}).empty() || says_which_is_lone(tileset)) return;
    const int index = place_of_lone_piece(tileset, set, wall);
    const auto lists_it = [&](const TerrainSet& any) { return any.tiles.contains(index); };
    if (index < 0 || find_tile(tilesets_, use.tile(index)).tileset != &tileset ||
        std::any_of(tileset.terrain_sets.begin(), tileset.terrain_sets.end(), lists_it) ||
        is_door({&tileset, index}) || covered_share({&tileset, index}) == 0)
        return;
    pieces_.try_emplace(use.tile(index).bits, Piece{static_cast<int>(styles_.size()) - 1, {}});
    styles_.back().pieces.add(use, index, {}, orientation_);
}

WallReading WallStyles::read(Tile tile) const {
    const auto found = pieces_.find(tile.id());
    const bool door = is_door(find_tile(tilesets_, tile));
    if (door || found == pieces_.end()) return {.door = door};
    WallReading reading{.style = found->second.style};
    const WangId sides = flipped(found->second.sides, tile.flips(), orientation_);
    for (const int edge : edge_sides) reading.piece |= sides[edge] * piece_bit(edge);
    return reading;
}

WallChoice wall_choice_for(const Scene& scene, const Layer& layer) {
    const auto layers = all_layers(scene.layers);
    const auto lowest = std::find_if(layers.begin(), layers.end(), [](const Layer* any) {
        return any->kind == LayerKind::tiles;
    });
    const bool wall_layer =
        names_a_wall(layer.name) || has_flag(layer.properties, standing_property);
    const bool is_lowest = lowest != layers.end() && *lowest == &layer;
    return {.wall_layer = wall_layer,
            .lowest_layer = is_lowest && !wall_layer,
            .may_be_ground = is_lowest};
}

}  // namespace libmap::tiling
