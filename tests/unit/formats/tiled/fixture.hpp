#pragma once

#include <string>
#include <vector>

#include "libmap/formats/tiled/tiled.hpp"
#include "tests/support/support.hpp"

namespace test {

/// A folder with `sheet.png`: eight tiles of 16 pixels in two rows, of which the first is clear.
class TiledFolder : public TempDir {
public:
    TiledFolder();

    /// Writes a map into the folder and reads it.
    libmap::Scene load(std::string_view text, std::string_view name = "map.tmx");
    /// The message with which reading fails, without the folder's name.
    std::string refusal(std::string_view text, std::string_view name = "map.tmx");
    /// Saves a scene in the folder, and returns the file's text.
    std::string save(const libmap::Scene& scene, std::string_view name = "map.tmx");
    /// Saves a scene in the folder and reads it again.
    libmap::Scene reload(const libmap::Scene& scene, std::string_view name = "map.tmx");

    libmap::LoadOptions options;
    libmap::Journal journal;
};

/// A <tileset> on `sheet.png` that holds `content`.
std::string sheet_tileset(std::string_view content = "", int first_id = 1);

/// A map of 3×2 tiles of 16 pixels.
std::string small_map(std::string_view content, std::string_view attributes = "");

std::string csv_layer(std::string_view name, std::string_view tiles);

/// A <tile> or other element's <properties>, from `name=value` pairs.
std::string properties_xml(std::initializer_list<std::string_view> pairs);

std::vector<std::uint32_t> tile_bits(const libmap::Layer& layer);

/// The cells as in `sketch`, with `/` between rows and `^` where only fliers are blocked.
std::string drawing_of(const libmap::Cells& cells);

/// The lines that only one of two texts has, after `-` and `+`.
std::string changed_lines(std::string_view before, std::string_view after);

/// `text` with the first `from` replaced, which must be there.
std::string replaced(std::string text, std::string_view from, std::string_view to);

/// Checks that two scenes hold the same, wherever their files and pictures are.
void check_same_content(const libmap::Scene& a, const libmap::Scene& b);

}  // namespace test
