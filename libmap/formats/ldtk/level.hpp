#pragma once

#include "libmap/formats/ldtk/project.hpp"

// One level as its file has it.

namespace libmap::ldtk {

inline constexpr int highest_value = 9'999;

struct LayerInstance {
    const LayerDef* def = nullptr;
    const TilesetDef* tileset = nullptr;  ///< Null if the layer shows no tiles.
    Place place;
    Size size;  ///< In its own cells.
    PixelPos offset;
    bool visible = true;
    double opacity = 1;
    int seed = 0;
    std::vector<int> optional_groups;  ///< Those that are switched on here.

    IntGrid values;
    std::vector<PlacedTile> tiles;  ///< Lowest first.
    std::vector<Object> entities;

    // The lists in the level's text, with their brackets; empty if it has none.
    std::string_view values_text;
    std::string_view sparse_values_text;  ///< Before 1.0, the values were stored in this form too.
    std::string_view tiles_text;
};

/// The picture behind a level.
struct Backdrop {
    std::string picture;  ///< As the level refers to it.
    Place place;
    PixelPoint corner;  ///< Of the whole picture, which the level's edges crop.
    PixelPoint scale{1, 1};
    std::optional<PixelPoint> repeat_pivot;  ///< If it repeats: where it lines up, as fractions.
};

/// It points into its project.
struct Level {
    Source source;     ///< Its own file, or its part of the project's.
    DecodedText text;  ///< Of that.
    Place place;
    Size size;  ///< In pixels.
    Rgba background;
    std::optional<Backdrop> backdrop;
    Properties fields;
    std::map<int, std::string> field_values;  ///< By the uid of their definition.
    std::vector<LayerInstance> layers;        ///< Lowest first.

    /// Null if there is none.
    const LayerInstance* layer_of(std::optional<int> def_uid) const;
};

/// Reads a level from the project or from its own file. Throws an `Error` with the place.
Level read_level(const Project& project, const LevelEntry& entry);

/// The level that a scene stands for, with the changes that its source has been given.
Level level_of(const Project& project, const Scene& scene);

/// Fields as properties. `level` is the name of the level that has them, and points count in cells
/// of `grid` pixels.
Properties read_fields(const Value& fields, const Project& project, const std::string& level,
                       int grid);

}  // namespace libmap::ldtk
