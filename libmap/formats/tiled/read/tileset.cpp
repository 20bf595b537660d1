#include "libmap/formats/tiled/read/tileset.hpp"

#include <algorithm>

#include "libmap/core/cache.hpp"
#include "libmap/core/file.hpp"
#include "libmap/core/text.hpp"
#include "libmap/formats/tiled/read/inheritance.hpp"
#include "libmap/formats/tiled/read/objects.hpp"
#include "libmap/formats/tiled/read/rule_tileset.hpp"
#include "libmap/formats/tiled/syntax/document.hpp"
#include "libmap/formats/tiled/syntax/names.hpp"

namespace libmap::tiled {
namespace {

/// The Mana World's way to animate a tile, which Tiled understands too.
std::vector<Frame> frames_in_properties(const Properties& properties) {
    std::vector<Frame> frames;
    while (true) {
        const auto number = [&](const std::string& name) -> std::int64_t {
            const Property* property =
                find_property(properties, name + std::to_string(frames.size()));
            return property != nullptr ? parse_integer(property->value).value_or(-1) : -1;
        };
        const std::int64_t tile = number("animation-frame");
        const std::int64_t hundredths = number("animation-delay");
        if (std::min(tile, hundredths) < 0 || std::max(tile, hundredths) > any_size.high)
            return frames;
        frames.push_back({static_cast<int>(tile), static_cast<int>(hundredths * 10)});
    }
}

void add_shape(Object object, TileInfo& info, const Reading& reading) {
    ShapeInfo said{object.name, object.type,
                   with_inherited(std::move(object.properties), {"object", object.type}, reading)};
    if (said != ShapeInfo{})
        info.shape_info[static_cast<int>(info.collision.size())] = std::move(said);
    info.collision.push_back(std::move(object.shape));
}

void read_tile_info(const Node& node, TileInfo& info, ObjectReader& shapes,
                    const Reading& reading) {
    if (!class_of(node).empty()) info.type = class_of(node);
    info.probability = reading.number(node, "probability", info.probability);
    for (Property& property : reading.properties(node))
        info.properties.push_back(std::move(property));
    if (const Picture picture = reading.picture(node)) {
        info.picture = picture;
        info.part = {reading.integer(node, "x", 0, any_size),
                     reading.integer(node, "y", 0, any_size),
                     reading.integer(node, "width", 0, any_size),
                     reading.integer(node, "height", 0, any_size)};
        if (info.part.empty()) info.part = {};
    }
    for (const Node& child : node.children) {
        for (const Node& item : child.children) {
            if (child.name == "objectgroup" && item.name == "object") {
                add_shape(shapes.read(item, reading), info, reading);
            } else if (child.name == "animation" && item.name == "frame") {
                info.animation.push_back({reading.integer(item, "tileid", 0, any_tile_index),
                                          reading.integer(item, "duration", 0, any_id)});
            }
        }
    }
    if (info.animation.empty()) info.animation = frames_in_properties(info.properties);
}

/// Like Tiled, goes by the real picture, which may have grown since the file was saved. The stated
/// size stands in for a picture that cannot be read.
void cut_sheet(const Node& node, Tileset& tileset, const Reading& reading) {
    if (tileset.tile_size.width == 0 || tileset.tile_size.height == 0) {
        reading.fail(node, "the tileset has no tile size");
    }
    Size size;
    try {
        size = tileset.sheet.size();
    } catch (const Error& unreadable) {
        const Node& image = *node.child("image");
        size = {reading.integer(image, "width", 0, any_size),
                reading.integer(image, "height", 0, any_size)};
        if (size.width == 0 || size.height == 0) {
            tileset.columns = reading.integer(node, "columns", 0, any_size);
            tileset.tile_count = reading.integer(node, "tilecount", 0, any_tile_index);
            if (tileset.columns > 0 && tileset.tile_count > 0) return;
            reading.fail(image, std::string("the tileset needs its picture: ") + unreadable.what());
        }
    }
    const auto fitting = [&](int length, int tile) {
        return std::max(length - tileset.margin + tileset.spacing, 0) / (tile + tileset.spacing);
    };
    tileset.columns = fitting(size.width, tileset.tile_size.width);
    const std::int64_t count =
        std::int64_t{tileset.columns} * fitting(size.height, tileset.tile_size.height);
    if (count > any_tile_index.high)
        reading.fail(node, "the tileset has more tiles than there are tile ids");
    tileset.tile_count = static_cast<int>(count);
}

void leave_out_blank_tiles(Tileset& tileset) {
    const Property* used = find_property(tileset.properties, used_tiles_key);
    if (used == nullptr) return;
    const std::int64_t count = parse_integer(used->value).value_or(0);
    // If whole rows were added since, the picture is no longer the one that was written.
    if (count > tileset.tile_count - tileset.columns && count < tileset.tile_count)
        tileset.tile_count = static_cast<int>(count);
    tileset.properties.erase(tileset.properties.begin() + (used - tileset.properties.data()));
}

void read_drawing_hints(const Node& node, Tileset& tileset, const Reading& reading) {
    tileset.object_alignment =
        static_cast<Alignment>(reading.choice(node, "objectalignment", alignment_names));
    tileset.scale_to_grid = node.get("tilerendersize") == "grid";
    tileset.keep_aspect = node.get("fillmode") == "preserve-aspect-fit";
    if (const Node* offset = node.child("tileoffset")) {
        tileset.offset = {reading.integer(*offset, "x", 0), reading.integer(*offset, "y", 0)};
    }
    if (const Node* grid = node.child("grid")) {
        tileset.isometric_grid = grid->get("orientation") == "isometric";
        tileset.grid = {reading.integer(*grid, "width", 0, any_size),
                        reading.integer(*grid, "height", 0, any_size)};
        const bool implied = tileset.grid == tileset.tile_size;
        if (implied || PixelRect::of(tileset.grid).empty()) tileset.grid = {};
    }
    if (const Node* turns = node.child("transformations")) {
        tileset.turns = {reading.flag(*turns, "hflip", false), reading.flag(*turns, "vflip", false),
                         reading.flag(*turns, "rotate", false),
                         reading.flag(*turns, "preferuntransformed", false)};
    }
}

Tileset read_tileset_content(const Node& node, const Reading& reading) {
    Tileset tileset{.name = std::string(node.get("name")),
                    .place = reading.place(node),
                    .tile_size = {reading.integer(node, "tilewidth", 0, any_size),
                                  reading.integer(node, "tileheight", 0, any_size)},
                    .sheet = reading.picture(node),
                    .margin = reading.integer(node, "margin", 0, any_size),
                    .spacing = reading.integer(node, "spacing", 0, any_size),
                    .terrain_sets = read_terrain_sets(node, reading),
                    .properties = reading.effective_properties(node, "tileset")};
    read_drawing_hints(node, tileset, reading);
    ObjectReader shapes(nullptr);
    for (const Node& child : node.children) {
        if (child.name != "tile") continue;
        read_tile_info(child, tileset.tiles[reading.integer(child, "id", 0, any_tile_index)],
                       shapes, reading);
    }
    for (auto& [index, info] : tileset.tiles)
        info.properties = with_inherited(std::move(info.properties), {"tile", info.type}, reading);
    if (tileset.sheet) {
        std::erase_if(tileset.tiles, [](const auto& entry) { return entry.second == TileInfo{}; });
        cut_sheet(node, tileset, reading);
        leave_out_blank_tiles(tileset);
    } else {
        tileset.columns = reading.integer(node, "columns", 0, any_size);
        if (!tileset.tiles.empty()) tileset.tile_count = tileset.tiles.rbegin()->first + 1;
    }
    return tileset;
}

struct TilesetFile {
    Tileset tileset;
    Journal journal;
    Findings flaws;
};

}  // namespace

std::shared_ptr<const Tileset> read_tileset_file(const Path& file, const LoadOptions& options,
                                                 Journal& journal, Findings& flaws,
                                                 const Path& map_project) {
    const std::string name = utf8(file);
    const Path project =
        map_project.empty() ? nearest_project(file.parent_path(), options) : map_project;
    const auto shared = options.cache->get<TilesetFile>(name + '\n' + utf8(project), [&] {
        TilesetFile read;
        const Document document = parse_document(read_file(file), name, "tileset");
        read.tileset = read_tileset_content(
            document.root, {name, file.parent_path(), options, read.journal, read.flaws, project});
        read.tileset.file = file;
        return read;
    });
    append(journal.findings, shared->journal.findings);
    journal.files.insert(journal.files.end(), shared->journal.files.begin(),
                         shared->journal.files.end());
    append(flaws, shared->flaws);
    return {shared, &shared->tileset};
}

TilesetUse read_tileset_use(const Node& node, const Reading& reading) {
    const auto first_id =
        static_cast<std::uint32_t>(reading.integer(node, "firstgid", {}, {1, any_tile_index.high}));
    if (node.get("source").empty())
        return {first_id, std::make_shared<const Tileset>(read_tileset_content(node, reading))};
    if (names_rule_tileset(node.get("source"))) return {first_id, rule_tileset()};
    const Path file = reading.required_file(node, "source", "tileset");
    return {first_id, read_tileset_file(file, reading.options, reading.journal, reading.flaws,
                                        reading.project)};
}

}  // namespace libmap::tiled
