#include "libmap/formats/tiled/meaning/buildings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "libmap/core/text.hpp"
#include "libmap/formats/format.hpp"
#include "libmap/formats/tiled/read/reading.hpp"
#include "libmap/formats/tiled/write/picture_files.hpp"
#include "libmap/meaning/layers.hpp"
#include "libmap/scene/anchor.hpp"

namespace libmap::tiled {
namespace {

constexpr std::string_view building_key = "tilewright:building";  ///< The art's name.
constexpr std::string_view body_key = "tilewright:body";
constexpr std::string_view roof_key = "tilewright:roof";

constexpr std::array<std::pair<std::string_view, PixelPos BuildingArt::*>, 5> point_keys{{
    {"tilewright:anchor", &BuildingArt::anchor},
    {"tilewright:main", &BuildingArt::main},
    {"tilewright:left", &BuildingArt::left},
    {"tilewright:right", &BuildingArt::right},
    {"tilewright:sort", &BuildingArt::sort},
}};
constexpr std::array<std::pair<std::string_view, std::vector<CellPos> BuildingArt::*>, 2>
    cell_list_keys{{
        {"tilewright:footprint", &BuildingArt::footprint},
        {"tilewright:covered", &BuildingArt::covered},
    }};

/// The points of a property like "3,4 5,-6".
std::vector<CellPos> listed_points(TileRef tile, std::string_view name) {
    std::vector<CellPos> points;
    const Property* property = find_property(tile.info()->properties, name);
    if (property == nullptr) return points;
    for (const std::string_view pair : split(property->value, ' ')) {
        if (pair.empty()) continue;
        const std::vector<std::string_view> parts = split(pair, ',');
        const auto part = [&](std::size_t i) {
            const auto value = parts.size() == 2 ? parse_integer(parts[i]) : std::nullopt;
            if (!value || *value < Range{}.low || *value > Range{}.high) {
                throw Error(tile.tileset->place,
                            fmt::format("{} of tile {} has \"{}\", not a point like 3,4", name,
                                        tile.index, pair));
            }
            return static_cast<int>(*value);
        };
        points.push_back({part(0), part(1)});
    }
    return points;
}

bool same_pixels(const Picture& a, const Picture& b) {
    return a == b || (a && b && a.pixels() == b.pixels());
}

Image with_roof(const BuildingArt& art) {
    Image whole = art.body.pixels();
    const Image& roof = art.roof.pixels();
    for (const PixelPos at : intersect(whole.bounds(), roof.bounds())) {
        const Rgba top = roof[at];
        const Rgba below = whole[at];
        const int top_share = top.a * 255;
        const int below_share = below.a * (255 - top.a);
        const int total = top_share + below_share;
        if (total == 0) continue;
        const auto mix = [&](int over, int under) {
            return static_cast<std::uint8_t>((over * top_share + under * below_share + total / 2) /
                                             total);
        };
        whole[at] = {mix(top.r, below.r), mix(top.g, below.g), mix(top.b, below.b),
                     static_cast<std::uint8_t>((total + 127) / 255)};
    }
    return whole;
}

TileInfo tile_for_art(const BuildingArt& art, PictureFiles& pictures) {
    TileInfo info{.picture = art.body, .properties = {{std::string(building_key), art.name}}};
    if (art.roof) {
        info.picture = Picture::embed(with_roof(art));
        info.properties.push_back(
            {std::string(body_key), utf8(pictures.plain_file(art.body, art.name)), "file"});
        info.properties.push_back(
            {std::string(roof_key), utf8(pictures.plain_file(art.roof, art.name)), "file"});
    }
    // Asked for here, so that the file has the art's name and not the tileset's.
    pictures.plain_file(info.picture, art.name);
    for (const auto& [name, field] : point_keys) {
        info.properties.push_back(
            {std::string(name), fmt::format("{},{}", (art.*field).x, (art.*field).y)});
    }
    for (const auto& [name, field] : cell_list_keys) {
        std::vector<std::string> pairs;
        for (const CellPos cell : art.*field) pairs.push_back(fmt::format("{},{}", cell.x, cell.y));
        if (!pairs.empty()) info.properties.push_back({std::string(name), join(pairs, " ")});
    }
    return info;
}

/// From the top left of a tile object's picture to its position.
PixelPoint corner_to_position(TileRef tile, const Projection& projection) {
    const Size size = pixel_size_of(tile);
    const PixelPoint anchor = anchor_fraction(tile, projection);
    const PixelPos offset = tile.tileset->offset;
    return {anchor.x * size.width - offset.x, anchor.y * size.height - offset.y};
}

}  // namespace

std::shared_ptr<const BuildingArt> BuildingReader::art(Tile id) {
    const auto [known, is_new] = known_.try_emplace(id.id());
    if (!is_new) return known->second;
    const TileRef tile = find_tile(map_.tilesets, id);
    const TileInfo* info = tile.info();
    const Property* name =
        info != nullptr && info->picture ? find_property(info->properties, building_key) : nullptr;
    if (name == nullptr) return nullptr;

    const auto picture = [&](std::string_view key, const Picture& otherwise) {
        const Property* file = find_property(info->properties, key);
        if (file == nullptr || file->value.empty()) return otherwise;
        const auto found = find_asset({}, file->value, tile.tileset->place, journal_);
        return shared_picture(found.value_or(path_from_utf8(file->value)), std::nullopt, options_);
    };
    BuildingArt art{.name = name->value,
                    .body = picture(body_key, info->picture),
                    .roof = picture(roof_key, {})};
    for (const auto& [key, field] : point_keys) {
        for (const CellPos point : listed_points(tile, key)) art.*field = {point.x, point.y};
    }
    for (const auto& [key, field] : cell_list_keys) art.*field = listed_points(tile, key);
    return known->second = std::make_shared<const BuildingArt>(std::move(art));
}

std::optional<Building> BuildingReader::read(const Object& object, PlanePoint layer_offset) {
    if (object.tile.empty() || object.tile.flips() != 0 || object.shape.rotation != 0 ||
        !object.visible || object.opacity != 1)
        return std::nullopt;
    auto shown = art(object.tile);
    if (!shown) return std::nullopt;
    const TileRef tile = find_tile(map_.tilesets, object.tile);
    const Size size = pixel_size_of(tile);
    if (object.shape.width != size.width || object.shape.height != size.height) return std::nullopt;
    const Projection& projection = map_.projection;
    const PixelPoint corner = to_pixels(projection, object.shape.position + layer_offset) -
                              corner_to_position(tile, projection);
    // Placing the picture rounded the cell's centre down to a whole pixel.
    const PixelPoint anchor = corner + PixelPoint{shown->anchor.x + 0.25, shown->anchor.y + 0.25};
    return Building{object.id, std::move(shown), cell_at(projection, to_plane(projection, anchor)),
                    object.place};
}

std::map<const BuildingArt*, Tile> building_tiles(Scene& map,
                                                  const std::vector<Building>& buildings,
                                                  const LoadOptions& options,
                                                  PictureFiles& pictures) {
    Journal ignored;
    BuildingReader reader(map, options, ignored);
    const auto find_in_map = [&](const BuildingArt& art) {
        for (const TilesetUse& use : map.tilesets) {
            for (const auto& [index, info] : use.tileset->tiles) {
                const auto other = reader.art(use.tile(index));
                if (!other || other->name != art.name) continue;
                BuildingArt saved = art;
                saved.body = same_pixels(art.body, other->body) ? other->body : art.body;
                saved.roof = same_pixels(art.roof, other->roof) ? other->roof : art.roof;
                if (saved == *other) return use.tile(index);
            }
        }
        return Tile{};
    };
    std::map<const BuildingArt*, Tile> tiles;
    std::vector<const BuildingArt*> missing;
    const auto index_of = [&](const BuildingArt& art) {
        const auto equal = [&](const BuildingArt* other) { return *other == art; };
        return static_cast<int>(std::find_if(missing.begin(), missing.end(), equal) -
                                missing.begin());
    };
    for (const Building& building : buildings) {
        const auto [entry, is_new] = tiles.try_emplace(building.art.get());
        if (!is_new) continue;
        entry->second = find_in_map(*building.art);
        if (entry->second.empty() && index_of(*building.art) == std::ssize(missing)) {
            missing.push_back(entry->first);
        }
    }
    if (missing.empty()) return tiles;

    Tileset added{.name = "buildings",
                  .object_alignment = Alignment::bottom_left,
                  .properties = {role_property(roles::buildings)}};
    for (const BuildingArt* art : missing) {
        const Size size = art->body.size();
        added.tile_size = {std::max(added.tile_size.width, size.width),
                           std::max(added.tile_size.height, size.height)};
        added.tiles[added.tile_count++] = tile_for_art(*art, pictures);
    }
    const TilesetUse use = add_tileset(map, std::make_shared<const Tileset>(std::move(added)));
    for (auto& [art, tile] : tiles) {
        if (tile.empty()) tile = use.tile(index_of(*art));
    }
    return tiles;
}

void write_building(const Building& building, Tile tile, const Scene& map, PlanePoint layer_offset,
                    Object& object) {
    const TileRef found = find_tile(map.tilesets, tile);
    const Size size = pixel_size_of(found);
    const PixelPos corner = picture_corner(map.projection, building);
    const PixelPoint position =
        PixelPoint{1.0 * corner.x, 1.0 * corner.y} + corner_to_position(found, map.projection);
    object.tile = tile;
    object.shape = {.kind = ShapeKind::rectangle,
                    .position = to_plane(map.projection, position) - layer_offset,
                    .width = 1.0 * size.width,
                    .height = 1.0 * size.height};
}

}  // namespace libmap::tiled
