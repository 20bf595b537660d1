#include <zlib.h>

#include "libmap/core/binary.hpp"
#include "tests/unit/image/pictures.hpp"

using namespace libmap;
using namespace std::string_literals;

namespace {

/// Builds an Aseprite file of one frame and 4x1 pixels.
class AsepriteFile {
public:
    explicit AsepriteFile(int bits) : bits_(bits) {}

    void layer(int flags, int type = 0, int depth = 0, int opacity = 255, int blend = 0) {
        chunk(0x2004,
              words({flags, type, depth, 0, 0, blend, opacity, 0, 1}) + "L" + words({0, 0}));
    }
    void cel(int layer, int x, const std::string& pixels, int z_index = 0) {
        const int width = static_cast<int>(pixels.size()) * 8 / bits_;
        chunk(0x2005, cel_head(layer, x, 2, z_index) + words({width, 1}) + packed(pixels));
    }
    /// With two tiles of 2x1 pixels, of which the first is empty.
    void tilemap(int layer, const std::string& tile_pixels, const std::string& tiles) {
        const std::string sheet = packed(std::string(tile_pixels.size(), '\0') + tile_pixels);
        chunk(0x2023, words({0, 0, 2, 0, 2, 0, 2, 1}) + std::string(18, '\0') +
                          words({static_cast<int>(sheet.size()), 0}) + sheet);
        chunk(0x2005, cel_head(layer, 0, 3, 0) +
                          words({2, 1, 32, 0xFFFF, 0x1FFF, 0, 0x8000, 0, 0x4000, 0, 0x2000}) +
                          std::string(10, '\0') + packed(tiles));
    }
    /// The colour `n` has a red of `n`.
    void reds() {
        std::string entries;
        for (int red = 0; red < 4; ++red) entries += words({0, red, 0xFF00});
        chunk(0x2019, words({4, 0, 0, 0, 3, 0, 0, 0, 0, 0}) + entries);
    }

    std::string bytes() const {
        std::string file = words({0, 0, 0xA5E0, 1, 4, 1, bits_, 1});
        file.resize(128);
        return file + words({0, 0, 0xF1FA, count_, 0, 0, 0, 0}) + chunks_;
    }
    std::string red_digits() const {
        const Image image = decode_image(bytes(), "art");
        std::string text;
        for (const Rgba pixel : image.values())
            text += pixel.a == 0 ? "." : std::to_string(pixel.r);
        return text;
    }

private:
    static std::string words(std::initializer_list<int> values) {
        std::string out;
        for (const int value : values) append_binary(out, static_cast<std::uint16_t>(value));
        return out;
    }
    static std::string cel_head(int layer, int x, int kind, int z_index) {
        return words({layer, x, 0}) + '\xFF' + words({kind, z_index}) + std::string(5, '\0');
    }
    static std::string packed(const std::string& bytes) {
        uLongf length = compressBound(bytes.size());
        std::string out(length, '\0');
        compress(reinterpret_cast<Bytef*>(out.data()), &length,
                 reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
        return out.substr(0, length);
    }
    void chunk(int type, const std::string& content) {
        chunks_ += words({static_cast<int>(content.size()) + 6, 0, type}) + content;
        ++count_;
    }

    int bits_;
    int count_ = 0;
    std::string chunks_;
};

}  // namespace

TEST_CASE("an Aseprite file's visible layers are flattened in their order") {
    AsepriteFile file(8);
    file.reds();
    file.layer(1);
    file.layer(1);
    file.layer(0, 1);     // A hidden group…
    file.layer(1, 0, 1);  // …and a layer in it.
    file.layer(1);
    file.cel(0, -1, "\3\1\1\1"s);
    file.cel(1, 1, "\2\0"s);
    file.cel(3, 0, "\3\3\3\3"s);
    CHECK(file.red_digits() == "121.");
    file.cel(4, 2, "\3\3"s, -4);
    CHECK(file.red_digits() == "1213");
}

TEST_CASE("Aseprite's layers have an opacity, in colour and in grey") {
    AsepriteFile colour(32);
    colour.layer(1);
    colour.layer(1, 0, 0, 51);
    colour.cel(0, 0, "\x64\0\0\xFF"s);
    colour.cel(1, 0, "\xC8\0\0\xFF\xC8\0\0\xFF"s);
    const Image image = decode_image(colour.bytes(), "art");
    CHECK(image[{0, 0}] == Rgba{120, 0, 0, 255});
    CHECK(image[{1, 0}] == Rgba{200, 0, 0, 51});

    AsepriteFile grey(16);
    grey.layer(1);
    grey.cel(0, 3, "\7\x80"s);
    CHECK(decode_image(grey.bytes(), "art")[{3, 0}] == Rgba{7, 7, 7, 128});
}

TEST_CASE("an Aseprite tilemap is drawn with its flips") {
    AsepriteFile file(8);
    file.reds();
    file.layer(1, 2);
    file.tilemap(0, "\1\2"s, "\1\0\0\0\1\0\0\x80"s);
    CHECK(file.red_digits() == "1221");
}

TEST_CASE("an Aseprite file that is cut off, or that blends otherwise, is refused") {
    AsepriteFile file(8);
    file.layer(1, 0, 0, 255, 1);
    file.cel(0, 0, "\1"s);
    const std::string bytes = file.bytes();
    CHECK(test::error_of([&] { decode_image(bytes, "art"); }).find("blend mode") !=
          std::string::npos);
    for (std::size_t length = 6; length < bytes.size(); ++length) {
        CHECK(test::error_of([&] {
                  decode_image(bytes.substr(0, length), "art");
              }).find("cut off") != std::string::npos);
    }
}
