#include <algorithm>

#include "libmap/core/sequences.hpp"
#include "libmap/core/text.hpp"
#include "libmap/edit/editor.hpp"
#include "libmap/edit/palette.hpp"
#include "libmap/edit/selection.hpp"
#include "libmap/edit/things.hpp"

namespace libmap {
namespace {

using Words = std::vector<std::string>;

void add_prefixed(Words& to, std::string_view prefix, const Words& words) {
    for (const std::string& word : words) to.push_back(std::string(prefix) + word);
}

Words tile_layer_names(const Scene& scene) {
    Words names;
    for (const Layer* layer : all_layers(scene.layers)) {
        if (layer->kind == LayerKind::tiles) names.push_back(layer->name);
    }
    return names;
}

/// For a command that takes an AREA, of which `count` words have been typed.
Words after_area_command(const std::string& command, std::size_t count, const Scene& scene,
                         const EditOptions& options) {
    using editing::ArtKind;
    const bool switches = command == "walk" || command == "fly";
    const std::size_t area_at =
        switches || command == "paint" || command == "height" || command == "intgrid" ? 2 : 1;
    if (count == area_at) return {editing::area_words.begin(), editing::area_words.end()};
    if (count < area_at && switches) return {"on", "off"};
    if (count < area_at)
        return command == "paint" ? art_names(scene, options, ArtKind::terrain) : Words{};
    Words words;
    if (command == "wall") add_prefixed(words, "style=", art_names(scene, options, ArtKind::wall));
    if (command == "paint" || command == "intgrid" || command.ends_with("wall"))
        add_prefixed(words, "layer=", tile_layer_names(scene));
    return words;
}

Words thing_names(const Scene& scene, const std::string& kind) {
    Words names;
    for (const editing::Handle& thing : editing::all_things(scene)) {
        if (kind.empty() ? thing.name.empty() : !is_of_kind(thing, kind)) continue;
        names.push_back(kind.empty() ? thing.name : std::to_string(thing.number));
    }
    return names;
}

}  // namespace

std::vector<std::string> Editor::completions(std::span<const std::string> words) const {
    Words next;
    const std::string command = words.empty() ? "help" : to_lower(words[0]);
    const std::string second = words.size() == 2 ? to_lower(words[1]) : "";
    const auto is_one_of = [&](std::initializer_list<std::string_view> names) {
        return std::find(names.begin(), names.end(), command) != names.end();
    };
    if (command == "help") {
        next = options_.other_commands;
        for (const CommandHelp& help : commands()) next.emplace_back(help.name);
    } else if (is_one_of({"paint", "wall", "unwall", "intgrid", "block", "open", "walk", "fly",
                          "height"})) {
        next = after_area_command(command, words.size(), scene_, options_);
    } else if (command == "add" && second == "building") {
        next = art_names(scene_, options_, editing::ArtKind::building);
    } else if (words.size() > 2 && is_one_of({"add", "set"})) {
        next = {"name=", "id=", "script=", "to=", "patrol="};
    } else if (command == "add" && words.size() == 1) {
        next = editing::addable_kinds();
    } else if (command == "list") {
        next = editing::kind_words();
    } else if (words.size() <= 2 && is_one_of({"move", "set", "remove"})) {
        next = thing_names(scene_, second);
        if (second.empty()) add_prefixed(next, "", editing::kind_words());
    }
    sort_unique(next);
    return next;
}

}  // namespace libmap
