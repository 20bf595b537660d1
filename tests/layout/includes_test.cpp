#include <algorithm>
#include <map>
#include <set>

#include "libmap/core/file.hpp"
#include "tests/support/support.hpp"

namespace {

using namespace libmap;

/// What each module may use directly; it may also use whatever those may.
const std::map<std::string, std::vector<std::string>> module_uses{
    {"core", {}},
    {"image", {"core"}},
    {"scene", {"image"}},
    {"meaning", {"scene"}},
    {"formats", {"meaning"}},
    {"art", {"scene"}},
    {"compare", {"nav"}},
    {"tiling", {"meaning"}},
    {"automap", {"meaning"}},
    {"nav", {"meaning"}},
    {"render", {"meaning"}},
    {"generate", {"nav"}},
    {"world", {"nav"}},
    {"suggest", {"world"}},
    {"lint", {"suggest"}},
    {"sim", {"world"}},
    {"edit", {"tiling"}},
    {"layouts", {"tiling"}},
    {"report", {"render", "world", "compare", "tiling"}}};

bool may_use(const std::string& module, const std::string& other) {
    const auto& direct = module_uses.at(module);
    return module == other ||
           std::any_of(direct.begin(), direct.end(),
                       [&](const std::string& used) { return may_use(used, other); });
}

struct Include {
    std::string file;    ///< Such as "libmap/nav/areas.cpp".
    std::string header;  ///< With its quotes or brackets.
};

std::vector<Include> includes_under(std::string_view folder) {
    std::vector<Include> includes;
    for (const auto& entry :
         std::filesystem::recursive_directory_iterator(test::source_path(folder))) {
        if (!entry.is_regular_file()) continue;
        const Bytes text = read_file(entry.path());
        const std::string file = relative_reference(entry.path(), test::source_path("."));
        for (const std::string_view line : split_lines(text.view())) {
            if (line.starts_with("#include "))
                includes.push_back({file, std::string(split(line, ' ')[1])});
        }
    }
    REQUIRE(!includes.empty());
    return includes;
}

std::string module_of(std::string_view path) { return std::string(split(path, '/').at(1)); }

}  // namespace

TEST_CASE("modules include each other in one direction only") {
    for (const Include& include : includes_under("libmap")) {
        if (!include.header.starts_with('"')) continue;
        INFO(include.file, " includes ", include.header);
        REQUIRE(include.header.starts_with("\"libmap/"));
        CHECK(may_use(module_of(include.file), module_of(include.header)));
    }
}

TEST_CASE("each library that needs fencing in is included in one place") {
    const std::map<std::string, std::string> only_in{
        {"<stb_", "libmap/image/"},           {"<CLI/", "tools/common/arguments.cpp"},
        {"<toml++/", "libmap/core/toml.cpp"}, {"<unistd.h>", "libmap/core/system.cpp"},
        {"<sys/", "libmap/core/system.cpp"},  {"<windows.h>", "libmap/core/system.cpp"}};
    for (const auto* folder : {"libmap", "tools"}) {
        for (const Include& include : includes_under(folder)) {
            for (const auto& [library, place] : only_in) {
                INFO(include.file, " includes ", include.header);
                if (include.header.starts_with(library)) CHECK(include.file.starts_with(place));
            }
        }
    }
}

TEST_CASE("installed headers include only each other and the standard library") {
    const Bytes list = read_file(test::source_path("libmap/installed-headers.txt"));
    std::set<std::string> installed;
    for (const auto line : split_lines(list.view()))
        installed.insert("libmap/" + std::string(line));
    for (const Include& include : includes_under("libmap")) {
        if (!installed.contains(include.file)) continue;
        INFO(include.file, " includes ", include.header);
        const std::string name = include.header.substr(1, include.header.size() - 2);
        CHECK((installed.contains(name) || name.find('.') == std::string::npos));
    }
}
