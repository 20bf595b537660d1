// Changes to the sources of a `.scn` scene, and the flaws that follow from them.

#include <algorithm>
#include <iterator>
#include <map>
#include <set>
#include <utility>

#include "libmap/formats/rules.hpp"
#include "libmap/formats/server/scn.hpp"
#include "libmap/formats/server/scn_items.hpp"
#include "libmap/formats/server/scn_sources.hpp"

namespace libmap::server {
namespace {

/// A scene may name one file under several keys, so all sources of that path change.
void edit_file(Scene& scene, const Path& file, const Bytes& bytes) {
    for (Source& source : scene.sources) {
        if (source.path == file) source.edited = bytes;
    }
}

/// Reads the lists again, and gives the scene their flaws in the place of those that they had.
std::map<const ListKind*, ListContent> reread_lists(Scene& scene) {
    std::map<const ListKind*, ListContent> lists;
    for (const ListKind* kind : scene_lists) {
        const Source* source = find_source(scene, kind->source);
        if (!source) continue;
        const IniFile file = parse_source(scene, *source);
        lists[kind] = read_list(file, *kind);
        lists[kind].lower_counts.clear();  // They point into the file.
        std::erase_if(scene.flaws, [&](const Finding& f) { return f.place.file == file.name; });
    }
    for (const ListKind* kind : lists_as_read) append(scene.flaws, std::move(lists[kind].flaws));
    return lists;
}

/// Drops the flaw that the file under a key of the `.scn` is missing, since saving makes one.
void drop_missing_file(Scene& scene, const IniFile& scn, std::string_view key_name) {
    const IniSection* system = scn.find(system_section);
    if (!system) return;
    const IniKey* key = system->find(key_name);
    const bool named = key && !key->value.empty();
    if (!named && key_name != nav_key) return;
    const Place place{scn.name, named ? key->line : system->line};
    std::erase_if(scene.flaws, [&](const Finding& flaw) {
        return flaw.rule == rules::missing_file.name && flaw.place == place;
    });
}

/// Gives the scene an empty file for a list that it lacks, under the name that saving would use.
void add_list_file(Scene& scene, const ListKind& kind) {
    const Source origin = *find_source(scene, "scn");
    const IniFile scn = parse_source(scene, origin);
    drop_missing_file(scene, scn, kind.scene_key);
    const IniField field{std::string(kind.scene_key), utf8(origin.path.stem()).append(kind.suffix)};
    if (!fits_ini(field.key, field.value)) throw Error("the list's file can have no name");
    IniEditor editor(scn);
    editor.set(system_section, field);
    edit_file(scene, origin.path, editor.finish());
    scene.sources.push_back({.format = std::string(kind.source),
                             .path = resolve_path(origin.path.parent_path(), field.value),
                             .edited = Bytes(empty_list(kind))});

    // A new key moves the lines below it.
    std::erase_if(scene.flaws, [&](const Finding& flaw) {
        return flaw.rule == rules::duplicate_section.name && flaw.place.file == scn.name;
    });
    append(scene.flaws, repeated_sections(parse_source(scene, *find_source(scene, "scn"))));
}

/// Puts the scene's own items in the place of those that were read back, since they may hold more
/// than a section can. `numbers` has the section of each of `own`.
template <class Item>
void prefer_own(std::vector<Item>& read, std::vector<Item> own, const std::vector<int>& numbers) {
    for (std::size_t i = 0; i < own.size(); ++i) {
        const auto item = std::partition_point(
            read.begin(), read.end(), [&](const Item& other) { return other.object < numbers[i]; });
        if (item == read.end() || item->object != numbers[i])
            throw Error("a section does not read back");
        own[i].object = item->object;
        own[i].place = item->place;
        if constexpr (std::is_same_v<Item, Entity>) {
            own[i].patrol = item->patrol;
            own[i].placeholder = item->placeholder;
        }
        *item = std::move(own[i]);
    }
}

/// Returns whether anything changed.
bool update_lists(Scene& scene) {
    const std::size_t flaws = scene.flaws.size();
    if (!scene.cells.empty() && !find_source(scene, "nav"))
        drop_missing_file(scene, parse_source(scene, *find_source(scene, "scn")), nav_key);

    std::map<const ListKind*, std::vector<int>> numbers;
    NewNumbers routes;
    bool changed = false;
    for (const ListKind* kind : scene_lists) {
        std::set<std::string> lost;
        const auto items = list_items(scene, *kind, routes, lost);
        if (!find_source(scene, kind->source)) {
            if (items.empty()) continue;
            add_list_file(scene, *kind);
        }
        const Source source = *find_source(scene, kind->source);
        SplicedList spliced = splice_list(parse_source(scene, source), *kind, items);
        if (kind == &patrol_list) routes = std::move(spliced.new_numbers);
        numbers[kind] = std::move(spliced.numbers);
        if (!spliced.changed) continue;
        edit_file(scene, source.path, spliced.bytes);
        changed = true;
    }
    if (!changed) return scene.flaws.size() != flaws;

    auto lists = reread_lists(scene);
    prefer_own(lists[&event_list].regions, std::move(scene.regions), numbers[&event_list]);
    scene.regions = std::move(lists[&event_list].regions);
    std::map<const ListKind*, std::vector<Entity>> own;
    for (Entity& entity : std::exchange(scene.entities, {}))
        own[list_of(scene, entity)].push_back(std::move(entity));
    for (const ListKind* kind : {&monster_list, &patrol_list}) {
        prefer_own(lists[kind].entities, std::move(own[kind]), numbers[kind]);
        std::ranges::move(lists[kind].entities, std::back_inserter(scene.entities));
    }
    std::ranges::move(own[nullptr], std::back_inserter(scene.entities));
    return true;
}

/// Returns how many counts change.
int lower_list_counts(Scene& scene, const ListKind& kind) {
    const Source* source = find_source(scene, kind.source);
    if (!source) return 0;
    const IniFile file = parse_source(scene, *source);
    const auto counts = read_list(file, kind).lower_counts;
    if (counts.empty()) return 0;
    IniEditor editor(file);
    for (const LowerCount& count : counts) editor.set(*count.section, count.field);
    edit_file(scene, source->path, editor.finish());
    return static_cast<int>(counts.size());
}

}  // namespace
}  // namespace libmap::server

namespace libmap {

int lower_counts(Scene& scene) {
    int changed = 0;
    for (const auto* kind : server::scene_lists) changed += server::lower_list_counts(scene, *kind);
    if (changed > 0) server::reread_lists(scene);
    return changed;
}

std::optional<Scene> with_lists_updated(const Scene& scene) {
    if (!find_source(scene, "scn")) return std::nullopt;
    try {
        Scene updated = scene;
        if (server::update_lists(updated)) return updated;
    } catch (const Error&) {
        // The scene may be on its way to another format. Saving it as a `.scn` tells the cause.
        return std::nullopt;
    }
    return std::nullopt;
}

}  // namespace libmap
