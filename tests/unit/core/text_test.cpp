#include "libmap/core/toml.hpp"
#include "tests/support/support.hpp"

using namespace libmap;

TEST_CASE("text reads the same however it was saved, and is written back as it was") {
    const std::string text = "<map name=\"客栈 \xF0\x9F\x8F\xA0\"/>\r\n";
    for (const auto encoding :
         {TextEncoding::plain, TextEncoding::utf8_bom, TextEncoding::utf16le, TextEncoding::utf16be,
          TextEncoding::utf16le_bom, TextEncoding::utf16be_bom}) {
        const Bytes saved(encode_text(text, encoding));
        const DecodedText decoded = decode_text(saved, "a.tmx");
        CHECK(decoded.text.view() == text);
        CHECK(decoded.encoding == encoding);
        CHECK(text_head(saved.view()).view() == text);
        CHECK(text_head(saved.view().substr(0, 13)).view().starts_with("<map"));
    }
    CHECK(encode_text("a\xF0\x9F\x8F\xA0", TextEncoding::utf16le_bom) ==
          std::string("\xFF\xFE"
                      "a\0\x3C\xD8\xE0\xDF",
                      8));
}

TEST_CASE("cut-off UTF-16 is refused at its line") {
    std::string saved = encode_text("one\ntwo", TextEncoding::utf16le_bom);
    saved.pop_back();
    CHECK(test::error_of([&] { decode_text(Bytes(saved), "a.ini"); }) ==
          "a.ini:2: the UTF-16 text is damaged or cut off");
}

TEST_CASE("lines end in LF, CRLF or CR") {
    CHECK(split_lines("a\nb\r\n\rc") == std::vector<std::string_view>{"a", "b", "", "c"});
    CHECK(split_lines("a\n").size() == 1);
}

TEST_CASE("numbers are decimal and whole strings") {
    CHECK(parse_integer(" +002968 ") == 2968);
    CHECK(parse_number("155.5000") == 155.5);
    for (const auto* bad : {"", "12a", "+-1", "0x10", "1e999", "nan", "1 2"}) {
        CHECK_FALSE(parse_integer(bad));
        CHECK_FALSE(parse_number(bad));
    }
}

TEST_CASE("names stay text in a terminal and in markup") {
    CHECK(printable("客\x1b[2J\n\xC2\x9B\xFF") == "客\\x1b[2J\\x0a\\xc2\\x9b\\xff");
    CHECK(escape_markup("<a b=\"c\">&'\n\x01") ==
          "&lt;a b=&quot;c&quot;&gt;&amp;&#39;&#10;\xEF\xBF\xBD");
    CHECK_FALSE(is_valid_utf8("\xC0\xAF"));
    CHECK_FALSE(is_valid_utf8("\xED\xA0\x80"));
}

TEST_CASE("a near name is suggested, and a far one is not") {
    const std::vector<std::string> names{"priority", "seed"};
    CHECK(did_you_mean("priorty", names) == "; did you mean \"priority\"?");
    CHECK(did_you_mean("colour", names).empty());
}

TEST_CASE("TOML errors name their line") {
    const TomlValue top = parse_toml(Bytes("\xEF\xBB\xBF"
                                           "a = 1\r\r[b]\rsede = [2, 'x']\r"),
                                     "t.toml");
    CHECK(top.find("a")->to_int() == 1);
    CHECK(top.find("b")->find("sede")->items.at(1).text == "x");
    CHECK(test::error_of([&] { top.find("b")->allow_keys(std::vector<std::string>{"seed"}); }) ==
          "t.toml:4: unknown key \"sede\" in [b]; did you mean \"seed\"?");
    CHECK(test::error_of([] {
              parse_toml(Bytes("a = 1\nb = \n"), "t.toml");
          }).starts_with("t.toml:2: "));
}

TEST_CASE("letter case is ignored in every script") {
    // The pairs are from Unicode's CaseFolding.txt. The last has its accent as a character.
    for (const auto& [a, b] : {std::pair{"Café", "CAFÉ"},
                               {"Дверь", "дВЕРЬ"},
                               {"ΟΔΟΣ", "οδος"},
                               {"Straße", "STRASSE"},
                               {"门Ａ", "门ａ"},
                               {"CAFE\u0301", "café"}}) {
        CHECK(equal_ignoring_case(a, b));
        CHECK(to_lower(a) == to_lower(b));
    }
    CHECK_FALSE(equal_ignoring_case("café", "cafe"));
    CHECK_FALSE(equal_ignoring_case("café", "cafés"));
    CHECK(to_lower("A\xC9Z") == "a\xC9z");
}
