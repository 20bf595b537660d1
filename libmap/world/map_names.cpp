#include "libmap/world/map_names.hpp"

#include <algorithm>
#include <tuple>

#include "libmap/core/text.hpp"

namespace libmap {
namespace {

/// "c", "b/c" and "a/b/c" for "a/b/c".
std::vector<std::string_view> path_endings(std::string_view path) {
    std::vector<std::string_view> endings;
    for (std::size_t at = path.size(); at > 0; --at) {
        if (path[at - 1] == '/') endings.push_back(path.substr(at));
    }
    endings.push_back(path);
    return endings;
}

/// How many folders one leaves and enters on the way from one file to the other.
std::ptrdiff_t folders_between(std::string_view a, std::string_view b) {
    const auto [rest_a, rest_b] = std::mismatch(a.begin(), a.end(), b.begin(), b.end());
    return std::count(rest_a, a.end(), '/') + std::count(rest_b, b.end(), '/');
}

/// A name as `MapNames` stores it. Steps upward say nothing about the path's ending.
std::string plain_map_name(std::string_view name) {
    std::string plain(trim(name));
    std::replace(plain.begin(), plain.end(), '\\', '/');
    while (plain.starts_with("./") || plain.starts_with("../")) plain.erase(0, plain.find('/') + 1);
    return plain;
}

}  // namespace

MapNames::MapNames(std::span<const Path> files) {
    for (const Path& file : files) {
        const int map = static_cast<int>(files_.size());
        const File& added = files_.emplace_back(
            File{utf8(file.lexically_normal().replace_extension()), utf8(file.extension())});
        for (const auto ending : path_endings(added.path)) {
            const std::string key = to_lower(ending);
            maps_[key].push_back(map);
            if (!added.extension.empty()) maps_[key + to_lower(added.extension)].push_back(map);
        }
    }
    for (std::size_t map = 0; map < files_.size(); ++map) {
        names_.push_back(shortest_name(static_cast<int>(map)));
    }
}

std::string MapNames::shortest_name(int map) const {
    const File& file = files_[map];
    if (file.path.empty()) return "-";
    for (const std::string& extension : {std::string(), file.extension}) {
        for (const auto ending : path_endings(file.path)) {
            std::string name = std::string(ending) + extension;
            const auto match = find(name);
            if (match && match->map == map && !match->rival) return name;
        }
    }
    return file.path + file.extension;
}

std::optional<NameMatch> MapNames::find(std::string_view name, std::optional<int> from) const {
    const std::string plain = plain_map_name(name);
    const auto found = maps_.find(to_lower(plain));
    if (plain.empty() || found == maps_.end()) return std::nullopt;

    const auto rank = [&](int map) {
        const File& file = files_[map];
        const bool exact =
            file.path.ends_with(plain) || (file.path + file.extension).ends_with(plain);
        return std::tuple(!exact, from ? folders_between(file.path, files_[*from].path) : 0,
                          from && file.extension != files_[*from].extension);
    };
    NameMatch match{found->second.front()};
    auto best = rank(match.map);
    for (const int map : std::span(found->second).subspan(1)) {
        if (const auto next = rank(map); next < best) {
            best = next;
            match = {map};
        } else if (next == best && !match.rival) {
            match.rival = map;
        }
    }
    match.other_case = std::get<0>(best);
    return match;
}

}  // namespace libmap
