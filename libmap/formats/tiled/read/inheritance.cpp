#include "libmap/formats/tiled/read/inheritance.hpp"

#include <algorithm>
#include <set>
#include <string>

#include "libmap/core/cache.hpp"
#include "libmap/core/file.hpp"
#include "libmap/core/text.hpp"

namespace libmap::tiled {
namespace {

const Properties* class_defaults(std::string_view use, std::string_view name,
                                 const Reading& reading) {
    if (name.empty()) return nullptr;
    const CustomClasses& classes = classes_of(reading);
    const auto found = classes.find(name);
    if (found == classes.end()) return nullptr;
    const auto& uses = found->second.uses;
    const bool applies = !uses || std::find(uses->begin(), uses->end(), use) != uses->end();
    return applies ? &found->second.members : nullptr;
}

/// `ignore` counts with any value, so a class that merely offers it would silence every finding.
bool is_unset_ignore(const Property& member) {
    return equal_ignoring_case(member.name, "ignore") &&
           (member.value.empty() || parse_bool(member.value) == false);
}

}  // namespace

const CustomClasses& classes_of(const Reading& reading) {
    static const CustomClasses none;
    if (reading.project.empty()) return none;
    if (!reading.classes) {
        reading.journal.files.push_back(reading.project);
        reading.classes = reading.options.cache->get<CustomClasses>(utf8(reading.project), [&] {
            return parse_project(read_file(reading.project), reading.project);
        });
    }
    return *reading.classes;
}

Properties with_inherited(Properties own, const Heir& heir, const Reading& reading) {
    const bool has_tiles_class = heir.type.empty() && heir.tile != nullptr;
    const std::string_view type = has_tiles_class ? std::string_view(heir.tile->type) : heir.type;
    const Properties* defaults = class_defaults(heir.use, type, reading);
    if (defaults == nullptr && has_tiles_class) defaults = class_defaults("tile", type, reading);

    std::set<std::string> names;  // Filled when first needed, since most things inherit nothing.
    const auto inherit = [&](const Property& property) {
        if (names.empty()) {
            for (const Property& present : own) names.insert(present.name);
        }
        if (names.insert(property.name).second) own.emplace_back(property).inherited = true;
    };
    if (heir.tile != nullptr) {
        for (const Property& property : heir.tile->properties) {
            // Tilewright's own notes describe the tile, such as the pictures of a building.
            if (!property.inherited && !property.name.starts_with("tilewright:")) inherit(property);
        }
    }
    if (defaults != nullptr) {
        for (const Property& member : *defaults) {
            if (!is_unset_ignore(member)) inherit(member);
        }
    }
    // NOLINTNEXTLINE(modernize-loop-convert): `inherit` appends to `own`.
    for (std::size_t i = 0, count = own.size(); i < count; ++i) {
        if (own[i].type != "class") continue;
        for (const Property& member : members_of(own[i], classes_of(reading))) inherit(member);
    }
    return own;
}

}  // namespace libmap::tiled
