#include "libmap/formats/exclude.hpp"

#include "tests/support/support.hpp"

namespace {

bool excludes(const std::vector<std::string>& globs, std::string_view path) {
    return libmap::is_excluded(globs, path);
}

}  // namespace

TEST_CASE("a glob with no slash fits a name at any depth") {
    CHECK(excludes({"LICENSE.*"}, "LICENSE.map"));
    CHECK(excludes({"LICENSE.*"}, "a/b/license.map"));
    CHECK(excludes({"old"}, "a/old/b.tmx"));
    CHECK(excludes({"*.tmx"}, "../beside/b.tmx"));
    CHECK_FALSE(excludes({"old"}, "a/older/b.tmx"));
    CHECK_FALSE(excludes({".*"}, "../b.tmx"));
    CHECK_FALSE(excludes({"", "/", "!"}, "b.tmx"));
}

TEST_CASE("a glob with a slash starts at the config's folder, and its star stays in one folder") {
    CHECK(excludes({"maps/*.tmx"}, "maps/a.tmx"));
    CHECK(excludes({"./a.tmx"}, "a.tmx"));
    CHECK_FALSE(excludes({"maps/*.tmx"}, "maps/deep/a.tmx"));
    CHECK_FALSE(excludes({"maps/*.tmx"}, "game/maps/a.tmx"));
    CHECK_FALSE(excludes({"/a.tmx"}, "maps/a.tmx"));
}

TEST_CASE("two stars stand for any number of folders") {
    CHECK(excludes({"a/**/b.tmx"}, "a/b.tmx"));
    CHECK(excludes({"a/**/b.tmx"}, "a/x/y/b.tmx"));
    CHECK(excludes({"**/rules/*"}, "x/rules/b.tmx"));
    CHECK(excludes({"rules/**"}, "rules/x/b.tmx"));
    CHECK(excludes({"**"}, "b.tmx"));
    CHECK_FALSE(excludes({"rules/**"}, "rules"));
    CHECK_FALSE(excludes({"rules/**"}, "x/rules/b.tmx"));
}

TEST_CASE("a slash at the end asks for a folder, and a later ! takes files back") {
    CHECK(excludes({"old/"}, "a/old/b.tmx"));
    CHECK_FALSE(excludes({"old/"}, "a/old"));
    CHECK_FALSE(excludes({"*.tmx", "!town.*"}, "town.tmx"));
    CHECK(excludes({"!town.*", "*.tmx"}, "town.tmx"));
}
