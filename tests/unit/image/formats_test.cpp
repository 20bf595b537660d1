#include <cstdlib>

#include "libmap/core/binary.hpp"
#include "libmap/image/writers.hpp"
#include "tests/unit/image/pictures.hpp"

using namespace libmap;
using namespace std::string_literals;

namespace {

/// `table` is the palette or the masks.
std::string bmp_file(Size size, std::uint16_t bits, int method, const std::string& table,
                     const std::string& pixels, int header = 40) {
    std::string file = "BM";
    for (const int word : {0, 0, 54 + int(table.size()), header, size.width, size.height}) {
        append_binary(file, word);
    }
    append_binary(file, std::uint16_t{1});
    append_binary(file, bits);
    for (const int word : {method, 0, 0, 0, 0, 0}) append_binary(file, word);
    return file + table + pixels;
}

const std::string four_reds = "\0\0\0\0\0\0\1\0\0\0\2\0\0\0\3\0"s;

/// Each pixel's red as a digit, or a dot if it is transparent; a slash ends a row.
std::string reds_of(const std::string& file) {
    const Image image = decode_image(file, "art");
    std::string text;
    for (const PixelPos at : image.bounds()) {
        text += image[at].a == 0 ? '.' : char('0' + image[at].r);
        if (at.x == image.bounds().width - 1) text += '/';
    }
    return text;
}

std::string tga_file(char kind, char descriptor, const std::string& pixels) {
    return "\0\0"s + kind + "\0\0\0\0\0\0\0\0\0\2\0\1\0\x20"s + descriptor + pixels;
}

std::string jpeg_of(const Image& image, int threads) {
    std::string jpeg;
    write_jpeg(bands_of(image, threads), 90, [&](std::string_view bytes) { jpeg += bytes; });
    return jpeg;
}

}  // namespace

TEST_CASE("a BMP is read bottom up, or top down if its height is negative") {
    const std::string rows = "\0\0\1\0\0\0\2\0"s;
    CHECK(reds_of(bmp_file({1, 2}, 24, 0, "", rows)) == "2/1/");
    CHECK(reds_of(bmp_file({1, -2}, 24, 0, "", rows)) == "1/2/");
    CHECK(decode_image_size(bmp_file({1, -2}, 24, 0, "", rows), "art") == Size{1, 2});
    CHECK(reds_of(bmp_file({3, 1}, 4, 0, four_reds, "\x32\x10\0\0"s)) == "321/");
    CHECK(decode_image(bmp_file({1, 1}, 16, 0, "", "\x1F\x7C"), "art")[{}] ==
          Rgba{255, 0, 255, 255});
}

TEST_CASE("the BMPs that stb lacks are read: two bits a pixel, and ten a channel") {
    CHECK(reds_of(bmp_file({3, 2}, 2, 0, four_reds, "\xE4\0\0\0\x6C"s)) == "123/321/");
    const std::string masks = "\0\0\xF0\x3F\0\xFC\x0F\0\xFF\3\0\0"s;
    CHECK(decode_image(bmp_file({1, 1}, 32, 3, masks, "\0\2\xF0\x3F"s), "art")[{}] ==
          Rgba{255, 0, 128, 255});
}

TEST_CASE("run-length BMPs are read") {
    CHECK(reds_of(bmp_file({5, 3}, 8, 1, four_reds,
                           "\2\3\0\3\1\2\1\0\0\0"
                           "\1\2\0\2\2\1"
                           "\x09\1\0\1"s)) == "...11/2..../33121/");
    CHECK(reds_of(bmp_file({8, 1}, 4, 2, four_reds, "\3\x12\0\5\x32\x10\x30\0\0\1"s)) ==
          "12132103/");
}

TEST_CASE("a BMP has alpha only if it names a mask for it, and uses it") {
    const std::string masks = "\0\0\xFF\0\0\xFF\0\0\xFF\0\0\0\0\0\0\xFF"s;
    CHECK(reds_of(bmp_file({2, 1}, 32, 0, "", "\0\0\1\0\0\0\2\x55"s)) == "12/");
    CHECK(reds_of(bmp_file({2, 1}, 32, 3, masks, "\0\0\1\0\0\0\2\x55"s, 56)) == ".2/");
    CHECK(reds_of(bmp_file({2, 1}, 32, 3, masks, "\0\0\1\0\0\0\2\0"s, 56)) == "12/");
}

TEST_CASE("a TGA is read plain or in runs, and an unset alpha channel is dropped") {
    CHECK(reds_of(tga_file(2, 8, "\0\0\1\0\0\0\2\xFF"s)) == ".2/");
    CHECK(reds_of(tga_file(2, 16, "\0\0\1\0\0\0\2\0"s)) == "21/");
    CHECK(reds_of(tga_file(10, 8, "\x81\0\0\3\xFF"s)) == "33/");
}

TEST_CASE("a JPEG comes back close to what was written, and black where that was transparent") {
    Image image({0, 0, 40, 300}, {200, 90, 30, 255});
    for (const PixelPos at : PixelRect{0, 200, 40, 100}) image[at].a = 0;
    const std::string jpeg = jpeg_of(image, 1);
    CHECK(jpeg_of(image, 3) == jpeg);
    const Image back = decode_image(jpeg, "art");
    REQUIRE(back.bounds() == image.bounds());
    CHECK(std::abs(back[{20, 150}].r - 200) <= 2);
    CHECK(back[{20, 250}] == Rgba{0, 0, 0, 255});
}

TEST_CASE("a JPEG that is too wide is refused, not cut") {
    const Image wide({0, 0, 65'536, 1});
    CHECK(test::mentions(test::error_of([&] { jpeg_of(wide, 1); }), "65536x1"));
}

TEST_CASE("a GIF's first frame lies on its background, or on nothing if a colour is transparent") {
    // A screen of 3×1 with the reds 1 to 4 and the last for a background; a frame of 2×1 at (1,0).
    const std::string head = "GIF89a\3\0\1\0\x81\3\0\1\0\0\2\0\0\3\0\0\4\0\0"s;
    const std::string frame = ",\1\0\0\0\2\0\1\0\0\2\2\x44\x0A\0"s;
    CHECK(reds_of(head + frame + ";") == "412/");
    CHECK(reds_of(head + "!\xF9\4\1\0\0\1\0"s + frame + frame + ";") == ".1./");
    const std::string file = head + frame;
    for (std::size_t length = 6; length < file.size(); ++length)
        CHECK(test::decoding_error(file.substr(0, length)) == "art: the GIF is cut off");
    CHECK(test::decoding_error(head + ";") == "art: the GIF is damaged");
}

TEST_CASE("a cut-off picture is refused in every format") {
    for (const std::string& file :
         {bmp_file({4, 2}, 24, 0, "", std::string(24, 7)),
          bmp_file({2, 2}, 8, 1, four_reds, "\2\1\0\0\2\1"s), tga_file(2, 8, std::string(8, 7)),
          tga_file(10, 8, "\1" + std::string(8, 7)), jpeg_of(test::noise({16, 16}, 2), 1)}) {
        REQUIRE(test::decoding_error(file) == "no error");
        for (std::size_t length = 0; length < file.size(); ++length) {
            CHECK(test::decoding_error(file.substr(0, length)).starts_with("art: "));
        }
        CHECK(test::mentions(test::decoding_error(file.substr(0, file.size() - 3)), "cut off"));
    }
}

TEST_CASE("what is no picture, or too large a one, is named as such") {
    CHECK(test::decoding_error("") == "art: the file is empty");
    CHECK(test::decoding_error("<?xml version=\"1.0\"?><map/>") ==
          "art: not a BMP, GIF, PNG, JPEG, WebP, TGA or Aseprite picture");
    CHECK(test::mentions(test::decoding_error(bmp_file({50'000, 50'000}, 8, 1, four_reds, "")),
                         "pixels"));
    CHECK(test::mentions(test::decoding_error(bmp_file({1, INT32_MIN}, 24, 0, "", "")), "pixels"));
}
