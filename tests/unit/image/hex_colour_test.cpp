#include "libmap/image/hex_colour.hpp"

#include "tests/support/support.hpp"

using namespace libmap;

TEST_CASE("a colour has six hexadecimal digits, or eight with alpha first") {
    CHECK(parse_hex_colour("#1020fF") == Rgba{0x10, 0x20, 0xff, 255});
    CHECK(parse_hex_colour("80102030") == Rgba{0x10, 0x20, 0x30, 0x80});
    for (const char* text : {"", "#", "#123", "1020304", "##102030", "-10203", "0x1020", "10203g"})
        CHECK_FALSE(parse_hex_colour(text));
}

TEST_CASE("a colour that must be opaque has no alpha") {
    CHECK(parse_hex_rgb("#102030") == Rgba{0x10, 0x20, 0x30, 255});
    CHECK(parse_hex_rgb("102030") == Rgba{0x10, 0x20, 0x30, 255});
    CHECK_FALSE(parse_hex_rgb("ff102030"));
    CHECK_FALSE(parse_hex_rgb("#ff102030"));
}
