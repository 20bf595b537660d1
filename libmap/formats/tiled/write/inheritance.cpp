#include "libmap/formats/tiled/write/inheritance.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <string>

#include "libmap/core/text.hpp"
#include "libmap/formats/rules.hpp"

namespace libmap::tiled {
namespace {

bool inherits_value(const PropertyIndex& properties, const Property& property) {
    const Property* found = properties.find(property.name);
    return found != nullptr && found->inherited && found->value == property.value;
}

/// Whether `name` is that of a member of one of the properties.
bool is_member_of(const PropertyIndex& properties, std::string_view name) {
    for (auto dot = name.find('.'); dot != std::string_view::npos; dot = name.find('.', dot + 1)) {
        const Property* outer = properties.find(name.substr(0, dot));
        if (outer != nullptr && outer->type == "class") return true;
    }
    return false;
}

void gather_classes(const Node& node, std::set<std::string>& names) {
    const std::string_view name =
        node.name == "property" ? node.get("propertytype") : class_of(node);
    if (!name.empty()) names.emplace(name);
    for (const Node& child : node.children) gather_classes(child, names);
}

/// Adds those of `names` that two projects define differently.
void add_changed_classes(const std::set<std::string>& names, const Path& from, const Path& to,
                         const Reading& source, std::set<std::string>& changed) {
    if (names.empty() || from == to) return;
    const auto classes_in = [&](const Path& project) {
        return classes_of(
            {source.file, source.folder, source.options, source.journal, source.flaws, project});
    };
    CustomClasses before = classes_in(from);
    CustomClasses after = classes_in(to);
    for (const std::string& name : names) {
        const bool has_members = !before[name].members.empty() || !after[name].members.empty();
        if (has_members && before[name] != after[name]) changed.insert('"' + name + '"');
    }
}

}  // namespace

PropertyIndex::PropertyIndex(const Properties& properties) {
    for (const Property& property : properties) by_name_.emplace(property.name, &property);
}

const Property* PropertyIndex::find(std::string_view name) const {
    const auto found = by_name_.lower_bound(name);
    return found != by_name_.end() && found->first == name ? found->second : nullptr;
}

bool PropertyIndex::holds(const Property& property) const {
    const auto [first, last] = by_name_.equal_range(property.name);
    return std::any_of(first, last, [&](const auto& entry) { return *entry.second == property; });
}

Properties stated_properties(const Properties& before, const Properties& after, const Heir& heir,
                             const Reading& source, Journal& journal) {
    const PropertyIndex in_before(before);
    Properties stated = after;
    std::erase_if(stated,
                  [&](const Property& p) { return p.inherited || inherits_value(in_before, p); });
    const auto is_inherited = [](const Property& property) { return property.inherited; };
    if (stated.size() == after.size() && std::none_of(before.begin(), before.end(), is_inherited))
        return stated;

    const Properties inherited = with_inherited(stated, heir, source);
    const PropertyIndex effective(inherited);
    const PropertyIndex in_after(after);
    std::set<std::string> names;
    for (const Property& property : stated) names.insert(property.name);
    for (const Property& property : after) {
        // A member that was left alone follows its outer property.
        const bool follows =
            inherits_value(in_before, property) && is_member_of(in_before, property.name);
        if (follows || inherits_value(effective, property) || !names.insert(property.name).second)
            continue;
        stated.emplace_back(property).inherited = false;
    }
    for (const Property& old : before) {
        if (!old.inherited || in_after.find(old.name) || !inherits_value(effective, old)) continue;
        const Finding note = make_finding(
            rules::content_dropped, Place{},
            fmt::format("the property \"{}\" comes from a class or a tile, so Tiled cannot leave "
                        "it out; give it another value instead",
                        old.name));
        if (std::count(journal.findings.begin(), journal.findings.end(), note) == 0)
            journal.findings.push_back(note);
    }
    return stated;
}

void note_changed_classes(const Node& root, std::span<const TilesetUse> tilesets,
                          const Reading& source, const Path& folder, Journal& journal) {
    const Path project = nearest_project(folder, source.options);
    if (project == source.project || (!project.empty() && !source.project.empty() &&
                                      identity_of(project) == identity_of(source.project)))
        return;
    std::set<std::string> names;
    std::set<std::string> changed;
    gather_classes(root, names);
    add_changed_classes(names, source.project, project, source, changed);
    for (const TilesetUse& use : tilesets) {
        if (use.tileset->file.empty()) continue;
        const Path own = nearest_project(use.tileset->file.parent_path(), source.options);
        names.clear();
        for (const auto& [index, info] : use.tileset->tiles) {
            if (!info.type.empty()) names.insert(info.type);
        }
        add_changed_classes(names, source.project.empty() ? own : source.project,
                            project.empty() ? own : project, source, changed);
    }
    if (changed.empty()) return;
    const auto title = [](const Path& file) { return file.empty() ? "no project" : utf8(file); };
    Finding note = make_finding(
        rules::content_dropped, Place{},
        fmt::format(
            "the default properties of {} change: they came from {}, and the written file has {}",
            join(std::vector<std::string>(changed.begin(), changed.end()), ", "),
            title(source.project), title(project)));
    note.help = "keep the file within the project's folder, or put a copy of the project above it";
    journal.findings.push_back(std::move(note));
}

}  // namespace libmap::tiled
