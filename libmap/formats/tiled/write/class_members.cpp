#include "libmap/formats/tiled/write/class_members.hpp"

#include <algorithm>
#include <set>
#include <string>
#include <vector>

#include "libmap/core/text.hpp"
#include "libmap/formats/rules.hpp"
#include "libmap/formats/tiled/read/inheritance.hpp"

namespace libmap::tiled {
namespace {

const Property* declared_member(const Node& outer, const Node& member, const Reading& source) {
    const CustomClasses& classes = classes_of(source);
    const auto type = classes.find(outer.get("propertytype"));
    if (type == classes.end()) return nullptr;
    for (const Property& declared : type->second.members) {
        if (declared.name == member.get("name")) return &declared;
    }
    return nullptr;
}

/// Calls `visit(outer, member, declared)` for every member at any depth, the outer ones first.
/// `declared` is null if the project does not know the member.
template <class Visit>
void for_each_member(Node& node, const Reading& source, const Visit& visit) {
    const bool is_value = node.name == "property" || node.name == "item";
    Node* members = is_value && node.get("type") == "class" ? node.child("properties") : nullptr;
    if (members != nullptr) {
        for (Node& member : members->children) {
            if (member.name == "property")
                visit(node, member, declared_member(node, member, source));
        }
    }
    for (Node& child : node.children) for_each_member(child, source, visit);
}

/// The type that a reader of JSON sees in the member's bare value; empty for a text.
std::string_view evident_type(const Node& member) {
    const std::string_view type = member.get("type");
    if (is_listed(type, " int float object "))
        return parse_integer(member.get("value")) ? "int" : "float";
    return is_listed(type, " bool class list ") ? type : "";
}

/// Whether JSON stores a value of the type `declared` as one that looks like `evident`.
bool is_stored_as(std::string_view declared, std::string_view evident) {
    if (evident.empty()) return declared.empty() || is_listed(declared, " file color ");
    return declared == evident || (evident == "int" && is_listed(declared, " float object "));
}

}  // namespace

void restore_member_types(Node& root, const Reading& source) {
    for_each_member(root, source, [](const Node&, Node& member, const Property* declared) {
        if (declared == nullptr || !is_stored_as(declared->type, evident_type(member))) return;
        if (!declared->type.empty()) member.set("type", declared->type);
        if (!declared->custom_type.empty()) member.set("propertytype", declared->custom_type);
    });
}

void note_lost_member_types(Node& root, const Reading& source, Journal& journal) {
    std::set<std::string> lost;
    for_each_member(root, source, [&](const Node& outer, Node& member, const Property* declared) {
        const std::string_view type = member.get("type") == "string" ? "" : member.get("type");
        const std::string_view custom = member.get("propertytype");
        if (type == evident_type(member) && custom.empty()) return;
        if (declared != nullptr && declared->type == type && declared->custom_type == custom)
            return;
        lost.insert('"' + std::string(outer.get("propertytype")) + '.' +
                    std::string(member.get("name")) + '"');
    });
    if (lost.empty()) return;
    Finding note = make_finding(rules::content_dropped, Place{},
                                "Tiled's JSON has no place for the types of the class members " +
                                    join(std::vector<std::string>(lost.begin(), lost.end()), ", "));
    note.help = "keep the file under a .tiled-project that declares them; their values are kept";
    journal.findings.push_back(std::move(note));
}

}  // namespace libmap::tiled
