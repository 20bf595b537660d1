#include "libmap/formats/map_list.hpp"

#include <algorithm>
#include <set>

#include "libmap/core/system.hpp"
#include "libmap/formats/format.hpp"
#include "libmap/formats/tiled/tiled.hpp"

namespace libmap {
namespace {

/// The format of a file in a folder; null if it is no map.
const Format* sniff_format(const Path& file) {
    // Backups and temporary copies have a map's content under another extension.
    const Format* named = format_for_extension(file);
    if (named == nullptr && extension_of(file) != ".xml" && file.has_extension()) return nullptr;

    std::string head(Probe::head_length, '\0');
    const int opened = os::open_to_read(file);
    const auto length = opened < 0 ? -1 : os::read(opened, head.data(), head.size());
    if (opened >= 0) os::close(opened);
    head.resize(std::max<std::ptrdiff_t>(length, 0));
    std::error_code failure;
    const auto size = std::filesystem::file_size(file, failure);
    const Format* detected = detect_format({extension_of(file), head, failure ? 0 : size});
    if (detected != nullptr) return detected;
    return named != nullptr && named->extension == extension_of(file) ? named : nullptr;
}

/// Adds the files below `folder`, but for hidden ones. Each real folder is entered once.
void find_files(const Path& folder, std::set<Path>& entered, std::vector<Path>& files) {
    if (!entered.insert(identity_of(folder)).second) return;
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
            find_files(entry.path(), entered, files);
        } else if (!entry.is_other(failure)) {
            files.push_back(entry.path());
        }
    }
}

std::vector<MapEntry> maps_in_folder(const Path& folder) {
    std::set<Path> entered;
    std::vector<Path> files;
    find_files(folder, entered, files);

    std::vector<MapEntry> maps;
    std::set<Path> owned;
    for (const Path& file : files) {
        const Format* format = sniff_format(file);
        if (format == nullptr) continue;
        maps.push_back({.file = folder == "." ? file.lexically_normal() : file,
                        .relative = file.lexically_relative(folder)});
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

}  // namespace

std::vector<MapEntry> list_maps(const Path& path, Journal& journal) {
    std::error_code absent;
    if (path != "-" && std::filesystem::is_directory(path, absent)) return maps_in_folder(path);
    if (extension_of(path) == ".world") return read_world(path, journal);
    return {{.file = path, .relative = path.filename()}};
}

}  // namespace libmap
