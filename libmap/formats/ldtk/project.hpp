#pragma once

#include <array>
#include <map>
#include <memory>

#include "libmap/core/text.hpp"
#include "libmap/formats/format.hpp"
#include "libmap/formats/ldtk/value.hpp"
#include "libmap/scene/auto_layer.hpp"

// What all the levels of a project share.

namespace libmap::ldtk {

struct TilesetDef {
    Tileset tileset;      ///< With no picture yet.
    std::string picture;  ///< As the project refers to it. Empty for the editor's own icons.
    Size picture_size;
    std::vector<bool> opaque;
};

struct IntGridValue {
    std::string name;
    Rgba colour;
    int group = 0;
    std::string group_name;
};

struct RuleGroup {
    int uid = 0;
    std::string name;
    bool active = true;
    bool is_optional = false;
    std::vector<std::string> biomes;
    bool needs_all_biomes = false;
    std::vector<AutoRule> rules;  ///< The active ones.
    std::vector<int> rule_uids;   ///< Of them all.
};

enum class LayerType : std::uint8_t { int_grid, entities, tiles, automatic };

struct LayerDef {
    int uid = 0;
    std::string name;
    LayerType type = LayerType::tiles;
    int grid = 16;
    std::optional<int> tileset;
    PixelPoint tile_pivot;
    bool has_parallax = false;
    std::map<int, IntGridValue> values;
    std::vector<RuleGroup> rule_groups;
    std::optional<int> source;       ///< The layer whose values the rules look at.
    std::optional<int> spared_by;    ///< The layer under whose tiles the rules lay none.
    std::optional<int> biome_field;  ///< Of a level.
};

struct LevelEntry {
    std::string name;   ///< No other level of the project has it.
    Value json;         ///< In the project's file.
    Path file;          ///< Its own; empty if it is in the project's.
    std::string world;  ///< Empty in a project that has only one.
    PixelPos position;
    int depth = 0;
};

/// It points into itself, and so stays where it was made.
struct Project {
    /// Throws an `Error` with the place of what is wrong. Levels are only listed.
    Project(const Path& project_path, const Bytes& bytes);
    Project(const Project&) = delete;
    Project& operator=(const Project&) = delete;
    Project(Project&&) = delete;
    Project& operator=(Project&&) = delete;
    ~Project() = default;

    /// Throws if there is no such level.
    const LevelEntry& level_named(std::string_view name) const;
    Value root() const { return {json, file}; }

    Path path;
    std::string file;  ///< The path, for messages.
    DecodedText source;
    Json json;
    std::array<int, 3> version{};

    std::map<int, TilesetDef> tilesets;  ///< By uid, as the layers are.
    std::map<int, LayerDef> layers;
    int grid =
        16;  ///< The side of a scene's tiles: every IntGrid's cell is a whole number of them.

    std::vector<LevelEntry> levels;
    std::map<std::string, std::size_t, std::less<>> level_by_name;
    std::map<std::string, std::size_t> level_by_iid;
};

/// The project in this file, parsed once for all who ask.
std::shared_ptr<const Project> project_of(const Input& input);

/// The project that a scene was read from.
std::shared_ptr<const Project> project_of(const Scene& scene, const LoadOptions& options);

RuleGroup read_rule_group(const Value& json);

}  // namespace libmap::ldtk
