#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "libmap/core/pattern.hpp"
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

void add_matching_maps(const Node& pattern, const Reading& reading, std::vector<MapEntry>& maps) {
    const Pattern expression(std::string(pattern.get("regexp")), Pattern::Extent::anywhere,
                             reading.place(pattern));
    if (expression.group_count() != 2) {
        reading.fail(pattern, fmt::format("the pattern \"{}\" must capture two numbers, x and y",
                                          expression.text()));
    }
    reading.journal.files.push_back(reading.folder.empty() ? "." : reading.folder);
    for (const std::string& name : file_names_in(reading.folder)) {
        // Like Tiled, search; but a backup such as "0-0.tmx~" is no map of the world, nor is a
        // hidden file.
        const Path file = reading.folder / path_from_utf8(name);
        const Format* format = format_for_extension(file);
        if (format == nullptr || format->list != nullptr || name.starts_with('.')) continue;
        const auto groups = expression.match(name);
        if (!groups) continue;
        const auto coordinate = [&](int capture, std::string_view multiplier,
                                    std::string_view offset) {
            const double value = parse_number((*groups)[capture]).value_or(0) *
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

Match match_world(const Probe& probe) {
    return probe.extension == ".world" ? Match::by_name : Match::no;
}

std::vector<MapEntry> list_world(const Input& input) {
    Findings flaws;
    const Reading reading{input.name(), input.path.parent_path(), input.options, input.journal,
                          flaws};
    const Bytes text = decode_text(input.bytes, reading.file).text;
    if (trim(text.view()).empty()) throw Error({reading.file}, "the file is empty");
    const Json world = parse_json(text, reading.file);
    if (world.find("maps") == nullptr && world.find("patterns") == nullptr) {
        throw Error({reading.file}, "not a Tiled world: it has neither maps nor patterns");
    }

    std::vector<MapEntry> maps;
    for (const Node& map : world_items(world, "maps", "entry"))
        maps.push_back(listed_map(map, reading));
    for (const Node& pattern : world_items(world, "patterns", "pattern"))
        add_matching_maps(pattern, reading, maps);
    std::set<Path> seen;
    const Path own_folder = identity_of(reading.folder);
    std::erase_if(maps, [&](const MapEntry& map) {
        std::error_code absent;
        const bool beside = map.file.parent_path() == reading.folder &&
                            !std::filesystem::is_symlink(map.file, absent);
        return !seen.insert(beside ? own_folder / map.file.filename() : identity_of(map.file))
                    .second;
    });
    const Path common = common_folder(reading.folder, maps);
    for (MapEntry& map : maps) {
        map.world = input.path;
        map.relative = path_from_utf8(relative_reference(map.file, common)).relative_path();
    }
    return maps;
}

}  // namespace
}  // namespace tiled

const Format world_format{
    .name = "world",
    .extension = ".world",
    .found_in_folders = false,
    .match = tiled::match_world,
    .list = tiled::list_world,
};

}  // namespace libmap
