#pragma once

#include <optional>
#include <string>
#include <vector>

#include "libmap/core/toml.hpp"
#include "libmap/formats/sheets/sheets.hpp"
#include "libmap/scene/pack_assets.hpp"

namespace libmap::sheets {

inline constexpr std::string_view settings_file = "assets.toml";
inline constexpr Rgba magenta{255, 0, 255, 255};

/// A folder that is being read.
struct Folder {
    Path root;
    const LoadOptions& options;
    Journal& journal;
    TomlValue settings;  ///< An empty table if there is no file.
    std::optional<Rgba> key = magenta;

    /// The pictures in and below a sub-folder, whose name may have any letter case. They are in
    /// the order of their names, with numbers compared by value.
    std::vector<Path> pictures_in(std::string_view sub_folder) const;
    /// Not decoded yet, but noted in the journal.
    Picture picture(const Path& file) const;
    /// An empty table if there is no such file.
    TomlValue toml(const Path& file) const;
};

/// The files of a folder that is being written.
struct FolderContent {
    Path root;
    PictureFormat format = PictureFormat::png;
    std::vector<FileContent> files;
    bool shows_magenta = false;  ///< A picture has it as a real colour.

    void add_text(const std::string& name, std::string text);
    void add_picture(const std::string& name_without_extension, const Image& image);
};

/// The items of a list of `count` whole numbers.
std::vector<int> toml_numbers(const TomlValue& list, std::size_t count);
/// In quotes, escaped.
std::string toml_string(std::string_view text);

// element/, in ground_reader.cpp and ground_writer.cpp.

/// The corners that the inner terrain has in the tile at a column and row of a transition sheet,
/// in the order of `GroundTileArt`.
constexpr std::array<bool, 4> inner_corners(TilePos at) {
    return {at.x > 0 && at.y > 0, at.x < 2 && at.y > 0, at.x > 0 && at.y < 2, at.x < 2 && at.y < 2};
}

/// The terrain and the grid; no walls or buildings.
Assets read_ground(const Folder& folder);
/// Returns what the settings file has to say about the terrains.
std::string write_ground(const Tileset& terrain, FolderContent& content);

// build/, in build_folder.cpp and building_file.cpp.

void read_walls_and_buildings(const Folder& folder, Assets& assets);
void write_wall_style(const Tileset& style, FolderContent& content);

/// `description` is the table from the `.toml` beside the picture.
BuildingArt read_building(const Folder& folder, const Path& picture, const TomlValue& description,
                          const Projection& projection);
void write_building(const BuildingArt& art, FolderContent& content);

}  // namespace libmap::sheets
