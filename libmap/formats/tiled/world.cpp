#include <fmt/core.h>

#include <algorithm>
#include <regex>
#include <set>

#include "libmap/core/text.hpp"
#include "libmap/formats/tiled/read/reading.hpp"
#include "libmap/formats/tiled/syntax/translate.hpp"
#include "libmap/formats/tiled/tiled.hpp"

namespace libmap {
namespace tiled {
namespace {

constexpr Range world_pixels{-(1 << 29), 1 << 29};

/// The objects of one of the world's lists.
std::vector<Node> world_items(const Json& world, std::string_view list, std::string_view name) {
    std::vector<Node> nodes;
    Dropped ignored;
    if (const Json* items = world.find(list)) {
        for (const Json& item : items->items) nodes.push_back(from_json(item, name, ignored));
    }
    return nodes;
}

std::set<std::string> file_names_in(const Path& folder) {
    std::set<std::string> names;
    std::error_code failure;
    for (std::filesystem::directory_iterator entry(folder.empty() ? "." : folder, failure), end;
         !failure && entry != end; entry.increment(failure)) {
        std::error_code broken;
        if (entry->is_regular_file(broken)) names.insert(utf8(entry->path().filename()));
    }
    if (failure) throw Error({utf8(folder)}, "cannot read the folder: " + failure.message());
    return names;
}

std::regex compile_pattern(const Node& pattern, const Reading& reading) {
    // The library's parser recurses once for each character.
    constexpr std::size_t longest = 500;
    const std::string text(pattern.get("regexp"));
    if (text.size() > longest)
        reading.fail(pattern, fmt::format("the pattern is longer than {} characters", longest));
    // It also lets the number of a repeat or a back reference overflow.
    static const std::regex huge_number(R"([\\{,]\d{10})");
    if (std::regex_search(text, huge_number))
        reading.fail(pattern, fmt::format("a count in the pattern \"{}\" is too large", text));
#ifdef __GLIBCXX__
    constexpr auto flags = std::regex::ECMAScript | std::regex_constants::__polynomial;
#else
    constexpr auto flags = std::regex::ECMAScript;
#endif
    try {
        std::regex compiled(text, flags);
        if (compiled.mark_count() == 2) return compiled;
    } catch (const std::regex_error&) {
        reading.fail(pattern, fmt::format("\"{}\" is not a regular expression", text));
    }
    reading.fail(pattern,
                 fmt::format("the pattern \"{}\" must capture two numbers, x and y", text));
}

void add_matching_maps(const Node& pattern, const Reading& reading, std::vector<MapEntry>& maps) {
    const std::regex expression = compile_pattern(pattern, reading);
    for (const std::string& name : file_names_in(reading.folder)) {
        std::smatch match;
        // Like Tiled, search; but a backup such as "0-0.tmx~" is no map of the world.
        const Path file = reading.folder / path_from_utf8(name);
        if (format_for_extension(file) == nullptr || !std::regex_search(name, match, expression))
            continue;
        const auto coordinate = [&](int capture, std::string_view multiplier,
                                    std::string_view offset) {
            const double value = parse_number(match.str(capture)).value_or(0) *
                                     reading.integer(pattern, multiplier, 1, world_pixels) +
                                 reading.integer(pattern, offset, 0, world_pixels);
            if (value < world_pixels.low || value > world_pixels.high)
                reading.fail(pattern, fmt::format("the pattern puts \"{}\" too far away", name));
            return static_cast<int>(value);
        };
        maps.push_back({.file = file,
                        .position = PixelPos{coordinate(1, "multiplierX", "offsetX"),
                                             coordinate(2, "multiplierY", "offsetY")}});
    }
}

MapEntry listed_map(const Node& map, const Reading& reading) {
    const std::string_view name = map.get("fileName");
    if (name.empty()) reading.fail(map, "the map has no fileName");
    // A missing map is listed all the same: it is reported in its turn, and the others are done.
    const auto found = find_asset(reading.folder, name, reading.place(map), reading.journal);
    return {.file = found.value_or(resolve_path(reading.folder, name)),
            .position = PixelPos{reading.integer(map, "x", 0, world_pixels),
                                 reading.integer(map, "y", 0, world_pixels)}};
}

/// The deepest folder that holds the world and all its maps, so that none is written outside an
/// output folder.
Path common_folder(const Path& folder, const std::vector<MapEntry>& maps) {
    Path common = folder;
    for (const MapEntry& map : maps) {
        for (const Path& step : path_from_utf8(relative_reference(map.file, common))) {
            if (step == "..") common /= step;
        }
    }
    return common;
}

}  // namespace
}  // namespace tiled

std::vector<MapEntry> read_world(const Path& file, Journal& journal) {
    const LoadOptions options;
    Findings flaws;
    const tiled::Reading reading{utf8(file), file.parent_path(), options, journal, flaws};
    const Bytes text = decode_text(read_file(file), reading.file).text;
    if (trim(text.view()).empty()) throw Error({reading.file}, "the file is empty");
    const tiled::Json world = tiled::parse_json(text, reading.file);
    if (world.find("maps") == nullptr && world.find("patterns") == nullptr) {
        throw Error({reading.file}, "not a Tiled world: it has neither maps nor patterns");
    }
    journal.files.push_back(file);

    std::vector<MapEntry> maps;
    for (const tiled::Node& map : tiled::world_items(world, "maps", "entry"))
        maps.push_back(tiled::listed_map(map, reading));
    for (const tiled::Node& pattern : tiled::world_items(world, "patterns", "pattern"))
        tiled::add_matching_maps(pattern, reading, maps);
    std::set<Path> seen;
    std::erase_if(maps,
                  [&](const MapEntry& map) { return !seen.insert(identity_of(map.file)).second; });
    const Path common = tiled::common_folder(reading.folder, maps);
    for (MapEntry& map : maps) {
        map.world = file;
        map.relative = path_from_utf8(relative_reference(map.file, common)).relative_path();
    }
    return maps;
}

}  // namespace libmap
