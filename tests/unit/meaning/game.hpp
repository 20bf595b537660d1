#pragma once

#include <fmt/core.h>

#include "libmap/core/file.hpp"
#include "libmap/formats/io.hpp"
#include "libmap/image/codec.hpp"
#include "tests/support/support.hpp"

namespace test {

/// A folder with a config, a sheet of eight tiles, and a map of 4×2 tiles of 16 pixels.
class Game : public TempDir {
public:
    Game() { write("sheet.png", encode_png(libmap::Image({0, 0, 128, 16}, {9, 9, 9, 255}))); }

    void declare(std::string_view config) {
        options.conventions = libmap::read_conventions(write("tilewright.toml", config));
    }

    /// `tiles` is what the tileset says of its tiles, whose ids start at 1.
    libmap::Scene load(std::string_view layers, std::string_view tiles = "") {
        return libmap::load_scene(
            write(
                "map.tmx",
                fmt::format(
                    R"(<map orientation="orthogonal" width="4" height="2" tilewidth="16" tileheight="16">
<tileset firstgid="1" name="art" tilewidth="16" tileheight="16" tilecount="8" columns="8"><image source="sheet.png"/>{}</tileset>
{}
</map>)",
                    tiles, layers)),
            options);
    }

    libmap::Scene reload(const libmap::Scene& scene) {
        save_scene(scene, *this / "map.tmx");
        return libmap::load_scene(*this / "map.tmx", options);
    }

    std::string text() const { return std::string(libmap::read_file(*this / "map.tmx").view()); }

    libmap::LoadOptions options;
};

inline std::string tiles(std::string_view name, std::string_view csv, std::string_view more = "") {
    return fmt::format(
        R"(<layer name="{}" width="4" height="2" {}><data encoding="csv">{}</data></layer>)", name,
        more, csv);
}

inline std::string objects(std::string_view content) {
    return fmt::format("<objectgroup name=\"Things\">\n{}\n</objectgroup>", content);
}

inline std::string with(std::initializer_list<std::pair<const char*, const char*>> properties) {
    std::string xml = "<properties>";
    for (const auto& [name, value] : properties)
        xml += fmt::format(R"(<property name="{}" value="{}"/>)", name, value);
    return xml + "</properties>";
}

/// `#` blocks all and `~` walkers; an open cell is `.`, or its barred sides as a hexadecimal digit.
inline std::string drawn(const libmap::Cells& cells) {
    std::string text;
    for (const libmap::CellPos at : cells.bounds()) {
        const libmap::Cell cell = cells[at];
        if (at.x == 0 && at.y > 0) text += '/';
        text += !cell.walk_blocked ? ".123456789abcdef"[cell.barred] : cell.fly_blocked ? '#' : '~';
    }
    return text;
}

}  // namespace test
