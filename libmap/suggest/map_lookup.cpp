#include "libmap/suggest/map_lookup.hpp"

#include <algorithm>
#include <cctype>
#include <map>

#include "libmap/core/text.hpp"
#include "libmap/meaning/subject.hpp"
#include "libmap/suggest/hints.hpp"

namespace libmap::suggest {
namespace {

std::string_view without_folder(std::string_view path) {
    return path.substr(path.find_last_of("/\\") + 1);
}

/// An extension has a letter, which the end of a number lacks.
std::string_view stem_of(std::string_view path) {
    path = without_folder(path);
    const std::size_t dot = path.rfind('.');
    const bool has_extension = dot != std::string_view::npos && dot + 1 < path.size() &&
                               path.size() - dot <= 6 &&
                               std::isalpha(static_cast<unsigned char>(path[dot + 1])) != 0;
    return has_extension ? path.substr(0, dot) : path;
}

/// Letters and digits only, in lower case, and without leading zeros.
std::string loose_key(std::string_view name) {
    std::string key = to_lower(name);
    std::erase_if(key, [](unsigned char c) { return c < 128 && std::isalnum(c) == 0; });
    if (!key.empty()) key.erase(0, std::min(key.find_first_not_of('0'), key.size() - 1));
    return key;
}

/// The name after its first word, as "map" is in "map_forest" and "Map003".
std::pair<std::string, std::string> split_first_word(const std::string& name) {
    const std::size_t end = std::min(name.find_first_of("_- 0123456789"), name.size());
    return {to_lower(name.substr(0, end)), name.substr(end)};
}

/// What follows a word such as "to" or "door" in "toTown" or "door_inn"; empty if none leads.
std::string_view after_door_word(std::string_view name) {
    std::size_t end = std::min<std::size_t>(1, name.size());
    while (end < name.size() && name[end] >= 'a' && name[end] <= 'z') ++end;
    const std::string_view word = name.substr(0, end);
    // Before a blank, any other word is a command of a script.
    const bool leads = end < name.size() && (equal_ignoring_case(word, "to") ||
                                             (name[end] != ' ' && hints_at(word, Hint::door)));
    return leads ? name.substr(end) : "";
}

std::vector<MapLabel> labels_of(std::span<const Scene* const> scenes) {
    std::vector<MapLabel> labels;
    for (const Scene* scene : scenes) labels.push_back({scene->file, scene->name});
    return labels;
}

}  // namespace

MapLookup::MapLookup(std::span<const Scene* const> scenes) : names_(labels_of(scenes)) {
    std::map<std::string, std::size_t> first_words;
    for (const Scene* scene : scenes) ++first_words[split_first_word(plain_name_of(*scene)).first];
    for (int map = 0; map < std::ssize(scenes); ++map) {
        const std::string name = plain_name_of(*scenes[map]);
        const auto add = [&](std::string_view text) {
            int& known = loose_.try_emplace(loose_key(text), map).first->second;
            if (known != map && plain_name_of(*scenes[std::max(known, 0)]) != name) known = -1;
        };
        add(name);
        if (const auto [word, rest] = split_first_word(name); 2 * first_words[word] > scenes.size())
            add(rest);
    }
    loose_.erase("");
    add_titles(scenes);
}

/// A title is a property that most maps have, each with a value of its own.
void MapLookup::add_titles(std::span<const Scene* const> scenes) {
    std::map<std::string, std::pair<Index, std::size_t>> properties;
    for (int map = 0; map < std::ssize(scenes); ++map) {
        for (const Property& property : scenes[map]->properties) {
            if (trim(property.value).empty() || hints_at(property.name, Hint::no_door)) continue;
            auto& [index, maps] = properties[to_lower(property.name)];
            index.try_emplace(to_lower(trim(property.value)), map);
            ++maps;
        }
    }
    for (auto& [name, found] : properties) {
        auto& [index, maps] = found;
        if (2 * maps > scenes.size() && 10 * index.size() >= 9 * maps)
            titles_.emplace_back(name, std::move(index));
    }
}

int MapLookup::find(std::string_view text, int spelling, int from) const {
    const auto in = [](const Index& index, const std::string& key) {
        const auto found = index.find(key);
        return found == index.end() ? -1 : found->second;
    };
    if (spelling >= first_title) return in(titles_[spelling - first_title].second, to_lower(text));
    auto match = names_.find(text, from);
    if (!match && spelling == stem) match = names_.find(stem_of(text), from);
    if (match) return match->map;
    if (spelling != loose) return -1;
    const int map = in(loose_, loose_key(stem_of(text)));
    return map >= 0 ? map : in(loose_, loose_key(after_door_word(text)));
}

bool MapLookup::knows(std::string_view text) const {
    constexpr std::size_t longest = 256;
    if (text.empty() || text.size() > longest) return false;
    if (loose_.contains(loose_key(stem_of(text))) ||
        loose_.contains(loose_key(without_folder(text))) ||
        loose_.contains(loose_key(after_door_word(text))))
        return true;
    return std::ranges::any_of(titles_, [lower = to_lower(text)](const auto& title) {
        return title.second.contains(lower);
    });
}

const std::string& MapLookup::title_property(int spelling) const {
    return titles_.at(spelling - first_title).first;
}

}  // namespace libmap::suggest
