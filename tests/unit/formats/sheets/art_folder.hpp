#pragma once

#include "libmap/core/binary.hpp"
#include "libmap/formats/sheets/sheets.hpp"
#include "libmap/image/blit.hpp"
#include "tests/support/support.hpp"

namespace test {

/// A folder of art as a game would have it, in 24-bit BMPs.
class ArtFolder : public TempDir {
public:
    /// A sheet of flat tiles. Red is `mark`; green and blue are the tile's column and row.
    void sheet(std::string_view name, libmap::Size tile, libmap::Size count, int mark,
               bool diamonds = false, libmap::Rgba key = {255, 0, 255}) const {
        const libmap::Size size{tile.width * count.width, tile.height * count.height};
        std::string pixels;
        for (int y = size.height - 1; y >= 0; --y) {
            for (int x = 0; x < size.width; ++x) {
                const int across = std::abs(2 * (x % tile.width) + 1 - tile.width) * tile.height;
                const int down = std::abs(2 * (y % tile.height) + 1 - tile.height) * tile.width;
                const bool keyed = diamonds && across + down > tile.width * tile.height;
                pixels += static_cast<char>(keyed ? key.b : y / tile.height);
                pixels += static_cast<char>(keyed ? key.g : x / tile.width);
                pixels += static_cast<char>(keyed ? key.r : mark);
            }
            pixels.resize((pixels.size() + 3) / 4 * 4);
        }
        std::string bytes = "BM";
        const int length = 54 + static_cast<int>(pixels.size());
        for (const int field :
             {length, 0, 54, 40, size.width, size.height, 24 << 16 | 1, 0, 0, 0, 0, 0, 0}) {
            libmap::append_binary(bytes, field);
        }
        write(name, bytes + pixels);
    }

    /// DB016 and DB020 with both their transition sheets, which are marked 1 and 2.
    void two_terrains(libmap::Size tile, bool diamonds) const {
        sheet("Element/Base/DB016.BMP", tile, {1, 4}, 16, diamonds);
        sheet("Element/Base/db020.bmp", tile, {1, 4}, 20, diamonds);
        sheet("Element/Transition/DB020-DB016.bmp", tile, {3, 3}, 1, diamonds);
        sheet("Element/Transition/db016-DB020.Bmp", tile, {3, 3}, 2, diamonds);
    }

    libmap::Assets read() const {
        libmap::Journal journal;
        return libmap::read_assets(path(), {}, journal);
    }

    /// Whether reading fails with a message that has these words.
    bool refused(std::string_view words) const {
        const std::string message = error_of([&] { read(); });
        INFO(message);
        return message.find(words) != std::string::npos;
    }
};

/// The colour in the middle of a tile.
inline libmap::Rgba colour_of(libmap::TileRef tile) {
    const libmap::TileArt art = art_of(tile);
    return art.picture
        .pixels()[{art.part.x + art.part.width / 2, art.part.y + art.part.height / 2}];
}

}  // namespace test
