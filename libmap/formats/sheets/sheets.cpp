#include "libmap/formats/sheets/sheets.hpp"

#include <fmt/core.h>

#include "libmap/core/text.hpp"
#include "libmap/formats/sheets/folder.hpp"
#include "libmap/image/hex_colour.hpp"

namespace libmap {
namespace {

std::optional<Rgba> parse_key_colour(const TomlValue& value) {
    const std::string& text = value.expect(TomlValue::Kind::text).text;
    if (equal_ignoring_case(text, "none")) return std::nullopt;
    if (const auto colour = parse_hex_rgb(text)) return colour;
    throw Error(value.place, R"("key_colour" must be like "#ff00ff", or "none")");
}

std::string grid_settings(const Projection& projection) {
    return fmt::format("orientation = \"{}\"\ntile_size = [{}, {}]\ncells_per_tile = {}\n",
                       has_square_tiles(projection.orientation) ? "orthogonal" : "isometric",
                       projection.tile.width, projection.tile.height, projection.cells_per_tile);
}

}  // namespace

Assets read_assets(const Path& folder, const LoadOptions& options, Journal& journal) {
    if (std::error_code error; !std::filesystem::is_directory(folder, error)) {
        throw Error({utf8(folder)}, "no such folder of assets");
    }
    sheets::Folder source{folder, options, journal};
    source.settings = source.toml(folder / sheets::settings_file);
    source.settings.allow_keys(std::vector<std::string>{"key_colour", "orientation", "tile_size",
                                                        "cells_per_tile", "terrain"});
    if (const TomlValue* key = source.settings.find("key_colour")) {
        source.key = parse_key_colour(*key);
    }
    Assets assets = sheets::read_ground(source);
    sheets::read_walls_and_buildings(source, assets);
    if (!assets.terrain && assets.walls.empty() && assets.buildings.empty()) {
        throw Error({utf8(folder)}, "no assets: there is no picture in element/base or build");
    }
    return assets;
}

std::vector<FileContent> encode_assets(const Assets& assets, const Path& folder,
                                       PictureFormat format) {
    sheets::FolderContent content{folder, format};
    std::string settings = grid_settings(assets.projection);
    if (assets.terrain) settings += sheets::write_ground(*assets.terrain, content);
    for (const auto& style : assets.walls) sheets::write_wall_style(*style, content);
    for (const auto& building : assets.buildings) sheets::write_building(*building, content);
    if (content.shows_magenta) settings.insert(0, "key_colour = \"none\"\n");
    content.add_text(std::string(sheets::settings_file), std::move(settings));
    return std::move(content.files);
}

}  // namespace libmap
