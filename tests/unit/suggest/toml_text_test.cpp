#include "libmap/suggest/toml_text.hpp"

#include <doctest/doctest.h>

#include "libmap/core/toml.hpp"

namespace libmap::suggest {

TEST_CASE("whatever a map calls its things, a TOML parser reads the same words back") {
    for (const std::string word :
         {"door", "", "a b", "a.b", "it's", R"(a\d+)", R"('\')", "\"", "a\nb = 1", "\t\x01\x7F",
          "# [x]", "门\x7F", "\xF0\x9F\x8F\xA0"}) {
        CAPTURE(word);
        const Bytes text(toml_comment(word) + toml_key(word) + " = " + toml_string(word));
        const TomlValue read = parse_toml(text, "a.toml");
        REQUIRE(read.items.size() == 1);
        CHECK(read.items[0].key == word);
        CHECK(read.items[0].text == word);
    }
}

TEST_CASE("counts have commas between thousands") {
    CHECK(share(999, 1000) == "999 of 1,000");
    CHECK(grouped(12'345'678) == "12,345,678");
}

}  // namespace libmap::suggest
