#include "libmap/formats/tiled/read/project.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <utility>

#include "libmap/core/cache.hpp"
#include "libmap/core/file.hpp"
#include "libmap/core/limits.hpp"
#include "libmap/core/text.hpp"
#include "libmap/formats/tiled/read/reading.hpp"
#include "libmap/formats/tiled/syntax/translate.hpp"

namespace libmap::tiled {
namespace {

/// With those of the classes within it. Nesting multiplies them, so a small file could have any
/// number.
constexpr std::size_t most_members = 1024;

/// `folder` is absolute.
Path project_at_or_above(const Path& folder, Cache& cache) {
    return *cache.get<Path>("project:" + utf8(folder), [&] {
        Path first;
        std::error_code failure;
        for (std::filesystem::directory_iterator entry(folder, failure), end;
             !failure && entry != end; entry.increment(failure)) {
            const Path& file = entry->path();
            std::error_code ignored;
            if (extension_of(file) != ".tiled-project" || !entry->is_regular_file(ignored))
                continue;
            // macOS leaves such files of its own beside each file in an archive.
            if (utf8(file.filename()).starts_with("._")) continue;
            if (first.empty() || file < first) first = file;
        }
        const bool is_last = !first.empty() || !folder.has_relative_path();
        return is_last ? first : project_at_or_above(folder.parent_path(), cache);
    });
}

std::string member_text(const Json& value) {
    if (!value.is_container()) return value.kind == Json::Kind::null ? "" : value.value();
    std::string text;
    print_json(value, "", text);
    return text;
}

std::string text_at(const Json& object, std::string_view key) {
    const Json* value = object.find(key);
    return value != nullptr ? member_text(*value) : "";
}

/// The items of an object's array, which may be absent.
const std::vector<Json>& list_at(const Json& object, std::string_view key, Json::Kind kind,
                                 const Path& file) {
    static const std::vector<Json> none;
    const Json* list = object.find(key);
    if (list == nullptr) return none;
    const auto fits = [&](const Json& item) { return item.kind == kind; };
    if (list->kind != Json::Kind::array ||
        !std::all_of(list->items.begin(), list->items.end(), fits)) {
        throw Error({utf8(file), list->line},
                    fmt::format("\"{}\" must be a list of {}", key,
                                kind == Json::Kind::object ? "objects" : "texts"));
    }
    return list->items;
}

Property read_member(const Json& json, const Path& file) {
    Property member{text_at(json, "name"), text_at(json, "value"), text_at(json, "type"),
                    text_at(json, json.find("propertyType") ? "propertyType" : "propertytype")};
    if (member.name.empty()) throw Error({utf8(file), json.line}, "a class's member has no name");
    if (member.type == "string") member.type.clear();
    if (member.type == "file" && !member.value.empty() && !is_url(member.value))
        member.value = utf8(resolve_path(file.parent_path(), member.value));
    const Json* value = json.find("value");
    if (member.type == "class" && (value == nullptr || value->kind != Json::Kind::object))
        member.value = "{}";
    return member;
}

/// How many members a class has at all depths. Throws at `place` if they have no end.
std::size_t count_members(const CustomClass& type, const CustomClasses& classes, int depth,
                          const std::string& name, const Place& place) {
    std::size_t count = type.members.size();
    for (const Property& member : type.members) {
        const auto inner = classes.find(member.custom_type);
        if (member.type != "class" || inner == classes.end() || count > most_members) continue;
        if (inner->first == name)
            throw Error(place, fmt::format("the class \"{}\" contains itself", name));
        limits::nesting.check(depth, place);
        count += count_members(inner->second, classes, depth + 1, name, place);
    }
    if (count <= most_members) return count;
    throw Error(place, fmt::format("the class \"{}\" has more than {} members, with those of the "
                                   "classes in it",
                                   name, most_members));
}

/// The properties that a class's value sets, with the types that `declared` gives them.
Properties members_set_in(const Property& outer, const Properties& declared) {
    const Bytes text(outer.value.empty() ? std::string("{}") : outer.value);
    const Json set = parse_json(text, "the property " + outer.name);
    Properties members;
    for (const Json& value : set.items) {
        const std::string name = json_unescape(value.key);
        const auto known = std::find_if(declared.begin(), declared.end(),
                                        [&](const Property& other) { return other.name == name; });
        Property& member = members.emplace_back(known != declared.end() ? *known : Property{name});
        member.value = member_text(value);
        // A path here is relative to the file that set it, which the value does not tell.
        if (member.type == "file" || member.type == "class") member.type.clear();
        if (value.kind == Json::Kind::object) member.type = "class";
    }
    return members;
}

/// `values` are what is said of one property of a class type, strongest first.
void add_class_members(const std::string& prefix, const Properties& values,
                       const CustomClasses& classes, Properties& out) {
    const auto type = classes.find(values.front().custom_type);
    const Properties declared = type != classes.end() ? type->second.members : Properties();
    std::map<std::string, Properties> said;
    for (const Property& value : values) {
        if (value.type != "class") continue;
        for (const Property& member : members_set_in(value, declared))
            said[member.name].push_back(member);
    }
    for (const Property& member : declared) said[member.name].push_back(member);
    for (const auto& [name, member] : said) {
        const Property& first = member.front();
        out.push_back({prefix + name, first.value, first.type, first.custom_type, true});
        if (first.type == "class") add_class_members(prefix + name + '.', member, classes, out);
    }
}

}  // namespace

Path nearest_project(const Path& folder, const LoadOptions& options) {
    Cache unshared;
    Cache& cache = options.cache ? *options.cache : unshared;
    return *cache.get<Path>("project of:" + utf8(folder), [&] {
        std::error_code ignored;
        const Path start = std::filesystem::absolute(folder / ".", ignored).lexically_normal();
        Path found = project_at_or_above(start.parent_path(), cache);
        if (found.empty() || folder.is_absolute()) return found;
        return path_from_utf8(relative_reference(found, "."));
    });
}

CustomClasses parse_project(const Bytes& bytes, const Path& file) {
    const Bytes text = decode_text(bytes, utf8(file)).text;
    const Json root = parse_json(text, utf8(file));
    if (root.kind != Json::Kind::object)
        throw Error({utf8(file), root.line}, "not a Tiled project: it is no JSON object");
    CustomClasses classes;
    std::map<std::string, int> lines;
    for (const Json& type : list_at(root, "propertyTypes", Json::Kind::object, file)) {
        // A value of an enum is stored as its text or number, which needs no definition.
        if (text_at(type, "type") != "class") continue;
        CustomClass read;
        if (type.find("useAs") != nullptr) read.uses.emplace();
        for (const Json& use : list_at(type, "useAs", Json::Kind::string, file))
            read.uses->push_back(use.value());
        for (const Json& member : list_at(type, "members", Json::Kind::object, file))
            read.members.push_back(read_member(member, file));
        const std::string name = text_at(type, "name");
        if (name.empty()) continue;
        classes.emplace(name, std::move(read));
        lines.emplace(name, type.line);
    }
    for (const auto& [name, type] : classes)
        count_members(type, classes, 0, name, {utf8(file), lines[name]});
    return classes;
}

Properties members_of(const Property& outer, const CustomClasses& classes) {
    Properties members;
    add_class_members(outer.name + '.', {outer}, classes, members);
    return members;
}

}  // namespace libmap::tiled
