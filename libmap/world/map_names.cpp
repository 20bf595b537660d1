#include "libmap/world/map_names.hpp"

#include <algorithm>
#include <tuple>

#include "libmap/core/text.hpp"

namespace libmap {
namespace {

/// How many folders one leaves and enters on the way from one file to the other.
std::ptrdiff_t folders_between(std::string_view a, std::string_view b) {
    const auto [rest_a, rest_b] = std::mismatch(a.begin(), a.end(), b.begin(), b.end());
    return std::count(rest_a, a.end(), '/') + std::count(rest_b, b.end(), '/');
}

}  // namespace

MapNames::MapNames(std::span<const MapLabel> labels, SharedConventions conventions)
    : conventions_(std::move(conventions)) {
    // A portal's path may begin above the working directory.
    std::error_code unknown;
    const Path here = std::filesystem::current_path(unknown);
    for (MapLabel label : labels) {
        const int map = static_cast<int>(files_.size());
        if (!label.file.empty()) label.file = (here / label.file).lexically_normal();
        files_.push_back(
            {utf8(Path(label.file).replace_extension()), utf8(label.file.extension())});
        const std::string stem = label.title.empty() ? "" : utf8(label.file.stem());
        for (std::string& text : spellings_of(label)) {
            auto& alike = spellings_[to_lower(text)];
            if (!alike.empty() && alike.back().map == map) continue;
            const bool stem_only = text == stem && text != label.title;
            alike.push_back({map, std::move(text), stem_only});
        }
    }
    for (int map = 0; const MapLabel& label : labels) names_.push_back(plainest_name(map++, label));
}

std::string MapNames::plainest_name(int map, MapLabel label) const {
    label.file = label.file.lexically_normal();
    const std::vector<std::string> spellings = spellings_of(label);
    for (const std::string& name : spellings) {
        const auto match = find(name);
        if (match && match->map == map && !match->other_match) return name;
    }
    return spellings.empty() ? "-" : spellings.back();
}

std::optional<NameMatch> MapNames::find(std::string_view name, std::optional<int> from) const {
    name = trim(unalias(name, *conventions_));
    const std::string plain = plain_map_name(name);
    if (!from) return choose(plain, "", from);
    std::string path;
    if (name.starts_with('.') && is_valid_utf8(name))
        path = utf8(resolve_path(path_from_utf8(files_[*from].path).parent_path(), name));
    const auto match = choose(plain, path, from);
    return match ? match
                 : choose(without_tiled_extension(plain), without_tiled_extension(path), from);
}

/// `path` is where the name leads from the map `from`, if it is plainly relative to that.
std::optional<NameMatch> MapNames::choose(std::string_view plain, std::string_view path,
                                          std::optional<int> from) const {
    const auto found = spellings_.find(to_lower(plain));
    if (plain.empty() || found == spellings_.end()) return std::nullopt;

    const auto rank = [&](const Spelling& spelling) {
        const File& file = files_[spelling.map];
        const bool led_to =
            !path.empty() && (path == file.path || path == file.path + file.extension);
        return std::tuple(spelling.stem_only, spelling.text != plain, !led_to,
                          from && file.path != files_[*from].path,
                          from ? folders_between(file.path, files_[*from].path) : 0,
                          from && file.extension != files_[*from].extension);
    };
    NameMatch match{found->second.front().map};
    auto best = rank(found->second.front());
    for (const Spelling& spelling : std::span(found->second).subspan(1)) {
        if (const auto next = rank(spelling); next < best) {
            best = next;
            match = {spelling.map};
        } else if (next == best && !match.other_match) {
            match.other_match = spelling.map;
        }
    }
    match.stem_only = std::get<0>(best);
    match.other_case = std::get<1>(best);
    return match;
}

}  // namespace libmap
