#include "libmap/core/words.hpp"

#include "tests/support/support.hpp"

using namespace libmap;

TEST_CASE("a name is parted at blanks, digits, capitals and common qualifiers") {
    const auto parted = [](std::string_view name) { return join(words_of(name), " "); };
    CHECK(parted("Stone_wall2") == "stone wall");
    CHECK(parted("mossyWall") == "mossy wall");
    CHECK(parted("DARKSTONEWALL") == "dark stone wall");
    CHECK(parted("sandy woods") == "sandy woods");
    CHECK(parted("12 - ").empty());
}

TEST_CASE("only a whole word or its plural matches") {
    CHECK(has_word("Iron fences", "wall fence"));
    CHECK(has_word("bushes", "bush"));
    CHECK_FALSE(has_word("Defence", "wall fence"));
    CHECK_FALSE(has_word("Seasonal grass", "sea"));
    CHECK_FALSE(has_word("street lamp", "tree"));
}
