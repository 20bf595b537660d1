#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "libmap/scene/scene.hpp"

namespace libmap {

class Cache;

struct LoadOptions {
    /// The layer of a Tiled map that blocks cells. If empty, "collision" in any letter case.
    std::string collision_layer;
    /// A project's own names for the tile properties walkable, solid, collides, flyable and height,
    /// each mapped to one of those.
    std::map<std::string, std::string> property_names;
    /// Of the text in a server's INI files, such as "gbk" or "utf-8". If empty, it is guessed.
    std::string encoding;
    /// Has no effect: a scene holds a copy of each file, which no later save can disturb.
    bool map_files = false;
    /// Lets maps share their tilesets and pictures; see `make_cache`.
    std::shared_ptr<Cache> cache;
    /// The game's words; see `read_conventions`. Without them, a `.scene` keeps those that it
    /// carries, and any other map gets the built-in ones. `collision_layer`, `collision_layers` and
    /// `property_names` are short forms, which replace their part of the conventions.
    std::optional<SharedConventions> conventions;
    std::vector<std::string> collision_layers;  ///< Globs; they count beside `collision_layer`.
};

/// What reading or writing has to tell besides its result.
struct Journal {
    Findings findings;  ///< Such as an asset found in another letter case, or dropped content.
    std::vector<Path> files;  ///< Every file on which the result depends.
};

std::shared_ptr<Cache> make_cache();

/// The conventions that a `tilewright.toml` declares. Throws an `Error` with the line of a mistake.
SharedConventions read_conventions(const Path& config);

/// Reads a map of any format, which is detected by content. Throws an `Error` if it cannot.
/// `FILE#NAME` is one map of a file that has many; with a cache, that file is parsed only once.
Scene load_scene(const Path& file, const LoadOptions& options = {}, Journal* journal = nullptr);

struct SaveOptions {
    /// scene, map, rgn, nav, scn, tmx, tmj or movingai. If empty, the file that the map was read
    /// from keeps its format, and any other gets that of its extension.
    std::string format;
    LoadOptions reading;  ///< The options with which the file will be read again.
};

/// Writes a map and its companion files. Each is replaced whole or not at all.
void save_scene(const Scene& scene, const Path& file, const SaveOptions& options = {},
                Journal* journal = nullptr);

}  // namespace libmap
