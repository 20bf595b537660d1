#include "libmap/formats/map_list.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "libmap/core/system.hpp"
#include "libmap/core/text.hpp"

namespace libmap {
namespace {

/// The format of a file by its content, or else by its extension; null if it is no map.
const Format* sniff_format(const Path& file) {
    std::string head(Probe::head_length, '\0');
    const int opened = os::open_to_read(file);
    const auto length = opened < 0 ? -1 : os::read(opened, head.data(), head.size());
    if (opened >= 0) os::close(opened);
    head.resize(std::max<std::ptrdiff_t>(length, 0));
    std::error_code failure;
    const auto size = std::filesystem::file_size(file, failure);
    const Format* detected = detect_format({extension_of(file), head, failure ? 0 : size});
    if (detected != nullptr) return detected;
    const Format* named = format_for_extension(file);
    return named != nullptr && named->owns_extension_of(file) ? named : nullptr;
}

bool is_plain_file(const Path& path) {
    std::error_code absent;
    return path != "-" && std::filesystem::is_regular_file(path, absent);
}

/// The format of a file that was named outright, if it is one that lists maps; else null.
const Format* listing_format(const Path& file) {
    const Format* format = format_for_extension(file);
    if (format == nullptr || !format->owns_extension_of(file)) {
        // What is read from a pipe to tell its format would be missing afterwards.
        format = is_plain_file(file) ? sniff_format(file) : nullptr;
    }
    return format != nullptr && format->list != nullptr ? format : nullptr;
}

/// A file and the maps that it stands for.
struct Listing {
    Bytes bytes;
    std::vector<MapEntry> maps;
    Journal journal;
    std::multimap<std::string, std::size_t> by_name;  ///< Names in lower case; indices of `maps`.

    void add(MapEntry map) {
        by_name.emplace(to_lower(short_name(map.file, map.name)), maps.size());
        // Listed files in different folders may have one stem.
        if (map.name.empty() && map.relative != map.file.stem())
            by_name.emplace(to_lower(utf8(map.relative)), maps.size());
        maps.push_back(std::move(map));
    }
};

Listing read_listing(const Path& file, const Format& format, const LoadOptions& options) {
    Listing listing{.bytes = read_file(file), .journal = {.files = {file}}};
    if (listing.bytes.size() == 0) throw Error({utf8(file)}, "the file is empty");
    std::set<std::string> names;
    for (MapEntry& map : format.list({file, listing.bytes, options, listing.journal})) {
        if (map.file.empty()) {
            if (map.name.empty()) throw Error({utf8(file)}, "one of its maps has no name");
            if (!names.insert(map.name).second)
                throw Error({utf8(file)}, "two of its maps are named \"" + map.name + '"');
            map.file = file;
            map.relative = file.filename();
            map.format = &format;
        }
        if (map.position && map.world.empty()) map.world = file;
        listing.add(std::move(map));
    }
    return listing;
}

/// A file that holds maps is read once for all of them, unless it changes.
std::shared_ptr<const Listing> listing_of(const Path& file, const Format& format,
                                          const LoadOptions& options) {
    const LoadOptions cached = with_cache(options);
    const auto read = [&] { return read_listing(file, format, cached); };
    if (format.only_lists()) return std::make_shared<const Listing>(read());
    std::error_code absent;
    const auto changed = std::filesystem::last_write_time(file, absent).time_since_epoch().count();
    return cached.cache->get<Listing>(
        fmt::format("{}:{}:{}", changed, std::filesystem::file_size(file, absent), utf8(file)),
        read);
}

/// The maps of a file of any format, with what listing them has to tell added to the journal.
std::shared_ptr<const Listing> open_listing(const Path& file, const Format* format,
                                            const LoadOptions& options, Journal& journal) {
    if (format == nullptr) {
        auto itself = std::make_shared<Listing>();
        itself->add({.file = file, .relative = file.filename()});
        return itself;
    }
    auto listing = listing_of(file, *format, options);
    append(journal.findings, listing->journal.findings);
    journal.files.insert(journal.files.end(), listing->journal.files.begin(),
                         listing->journal.files.end());
    return listing;
}

/// `FILE#NAME` as its two parts. A path that exists is a file's name, whatever is in it.
std::pair<Path, std::optional<std::string>> split_map_path(const Path& path) {
    const std::string text = utf8(path);
    std::error_code absent;
    std::size_t mark = text.rfind('#');
    if (mark == std::string::npos || std::filesystem::exists(path, absent)) return {path, {}};
    for (; mark != std::string::npos && mark > 0; mark = text.rfind('#', mark - 1)) {
        const Path file = path_from_utf8(text.substr(0, mark));
        if (is_plain_file(file)) return {file, text.substr(mark + 1)};
    }
    return {path, {}};
}

/// The first few names, and how many more there are.
std::string some_names(std::span<const std::string> names) {
    const std::size_t shown = std::min<std::size_t>(names.size(), 8);
    return join(names.first(shown), ", ") +
           (shown < names.size() ? fmt::format(" and {} more", names.size() - shown) : "");
}

std::vector<std::string> names_in(const Listing& listing) {
    std::vector<std::string> names;
    names.reserve(listing.maps.size());
    for (const MapEntry& map : listing.maps) names.push_back(short_name(map.file, map.name));
    return names;
}

/// The map of just that name, or else the only one that has it in another letter case.
const MapEntry& pick_map(const Listing& listing, const Path& file, const std::string& name) {
    const auto [first, last] = listing.by_name.equal_range(to_lower(name));
    std::vector<std::string> fitting;
    for (auto found = first; found != last; ++found) {
        const MapEntry& map = listing.maps[found->second];
        fitting.push_back(map.name.empty() ? utf8(map.relative) : map.name);
        if (fitting.back() == name) return map;
    }
    if (fitting.size() == 1) return listing.maps[first->second];
    if (!fitting.empty()) {
        throw Error({utf8(file)},
                    fmt::format("\"{}\" may mean any of {}", name, some_names(fitting)));
    }
    const std::vector<std::string> names = names_in(listing);
    std::string help = did_you_mean(name, names);
    if (help.empty() && !names.empty()) help = "; it has " + some_names(names);
    throw Error({utf8(file)}, fmt::format("it has no map \"{}\"{}", name, help));
}

/// Adds the files below `folder`, but for hidden ones. Each real folder is entered once.
void find_files(const Path& folder, std::set<Path>& entered, std::vector<Path>& files,
                Journal& journal) {
    if (!entered.insert(identity_of(folder)).second) return;
    journal.files.push_back(folder);
    std::vector<std::filesystem::directory_entry> entries;
    std::error_code failure;
    for (std::filesystem::directory_iterator entry(folder, failure), end; !failure && entry != end;
         entry.increment(failure)) {
        if (!utf8(entry->path().filename()).starts_with('.')) entries.push_back(*entry);
    }
    if (failure) throw Error({utf8(folder)}, "cannot read the folder: " + failure.message());
    std::sort(entries.begin(), entries.end(),
              [](const auto& a, const auto& b) { return utf8(a.path()) < utf8(b.path()); });
    for (const auto& entry : entries) {
        if (entry.is_directory(failure)) {
            find_files(entry.path(), entered, files, journal);
        } else if (!entry.is_other(failure)) {
            files.push_back(entry.path());
        }
    }
}

/// The files of maps in a folder and below it, each with its format.
std::vector<MapEntry> map_files_in(const Path& folder, Journal& journal,
                                   const FileFilter& leaves_out) {
    std::set<Path> entered;
    std::vector<Path> files;
    find_files(folder, entered, files, journal);

    std::vector<MapEntry> maps;
    std::set<Path> owned;
    for (const Path& file : files) {
        // Backups and temporary copies have a map's content under another extension.
        if (file.has_extension() && format_for_extension(file) == nullptr) continue;
        const Format* format = sniff_format(file);
        if (format == nullptr || !format->found_in_folders) continue;
        if (!leaves_out || !leaves_out(file)) {
            maps.push_back({.file = folder == "." ? file.lexically_normal() : file,
                            .relative = file.lexically_relative(folder),
                            .format = format});
        }
        if (format->companions == nullptr) continue;
        try {
            for (const Path& companion : format->companions(file))
                owned.insert(companion.lexically_normal());
        } catch (const Error&) {
            continue;  // Reading the map will report it.
        }
    }
    std::erase_if(maps,
                  [&](const MapEntry& map) { return owned.contains(map.file.lexically_normal()); });
    return maps;
}

std::vector<MapEntry> maps_in_folder(const Path& folder, Journal& journal,
                                     const LoadOptions& options, const FileFilter& leaves_out) {
    std::vector<MapEntry> maps;
    for (MapEntry& found : map_files_in(folder, journal, leaves_out)) {
        if (found.format->list == nullptr) {
            maps.push_back({.file = std::move(found.file), .relative = std::move(found.relative)});
            continue;
        }
        try {
            const auto listing = open_listing(found.file, found.format, options, journal);
            for (const MapEntry& map : listing->maps)
                maps.emplace_back(map).relative = found.relative.parent_path() / map.relative;
        } catch (const Error&) {
            maps.push_back(std::move(found));  // Loading it will meet the error again.
        }
    }
    return maps;
}

}  // namespace

Path own_file_of(const MapEntry& map) {
    if (map.name.empty()) return map.relative;
    std::string name = map.name;
    const auto is_unfit = [](char c) {
        return static_cast<unsigned char>(c) < ' ' ||
               std::string_view(R"(/\:*?"<>|)").find(c) != std::string_view::npos;
    };
    std::replace_if(name.begin(), name.end(), is_unfit, '_');
    if (name.front() == '.') name.front() = '_';
    // With an extension of some kind, a dot in the name is not taken for the start of one.
    name += map.relative.has_extension() ? utf8(map.relative.extension()) : ".map";
    return map.relative.parent_path() / map.relative.stem() / path_from_utf8(name);
}

std::vector<MapEntry> list_maps(const Path& path, Journal& journal, const LoadOptions& options,
                                const FileFilter& leaves_out) {
    std::error_code absent;
    if (path != "-" && std::filesystem::is_directory(path, absent))
        return maps_in_folder(path, journal, options, leaves_out);
    const auto [file, name] = split_map_path(path);
    const auto listing = open_listing(file, listing_format(file), options, journal);
    return name ? std::vector{pick_map(*listing, file, *name)} : listing->maps;
}

MapEntry find_map(const Path& path, const LoadOptions& options, Journal& journal) {
    const auto [file, name] = split_map_path(path);
    const auto listing = open_listing(file, listing_format(file), options, journal);
    if (name) return pick_map(*listing, file, *name);
    if (listing->maps.size() == 1) return listing->maps.front();
    if (listing->maps.empty()) throw Error({utf8(file)}, "it holds no maps");
    throw Error({utf8(file)}, fmt::format("it holds {} maps; name one as FILE#NAME: {}",
                                          listing->maps.size(), some_names(names_in(*listing))));
}

LoadedScene load_map(const MapEntry& map, const LoadOptions& options, Journal& journal) {
    const LoadOptions cached = with_cache(options);
    if (map.format == nullptr) {
        const Bytes bytes = map.file == "-" ? read_standard_input() : read_file(map.file);
        return decode_scene(map.file, bytes, cached, journal, map);
    }
    // The file may have changed since it was listed.
    const auto listing = listing_of(map.file, *map.format, cached);
    return decode_scene(map.file, listing->bytes, cached, journal,
                        pick_map(*listing, map.file, map.name));
}

}  // namespace libmap
