#include "libmap/formats/tiled/write/references.hpp"

#include <map>

#include "libmap/core/file.hpp"
#include "libmap/formats/tiled/read/reading.hpp"

namespace libmap::tiled {
namespace {

/// The attribute of an element that names a file; empty if none does.
std::string_view reference_attribute(const Node& node) {
    if (node.name == "tileset" || node.name == "image") return "source";
    if (node.name == "object") return "template";
    if (node.name == "export") return "target";
    return (node.name == "property" || node.name == "item") && node.get("type") == "file" ? "value"
                                                                                          : "";
}

bool is_absolute_reference(std::string_view reference) {
    const bool has_drive = reference.size() > 2 && reference[1] == ':';
    return has_drive || reference.starts_with('/') || reference.starts_with('\\') ||
           is_url(reference);
}

/// Remembers each reference, since thousands of objects may share a template.
void rebase_below(Node& node, const Path& from, const Path& to,
                  std::map<std::string, std::string>& known) {
    const std::string_view attribute = reference_attribute(node);
    if (const std::string old(node.get(attribute)); !old.empty() && !is_absolute_reference(old)) {
        const auto [entry, is_new] = known.try_emplace(old);
        if (is_new) {
            const Path target = resolve_path(from, old);
            const Path real = find_ignoring_case(target).value_or(target);
            entry->second = identity_of(resolve_path(to, old)) == identity_of(target)
                                ? old
                                : relative_reference(real, to);
        }
        node.set(attribute, entry->second);
    }
    for (Node& child : node.children) rebase_below(child, from, to, known);
}

}  // namespace

void rebase_references(Node& node, const Path& from, const Path& to) {
    std::map<std::string, std::string> known;
    if (identity_of(from) != identity_of(to)) rebase_below(node, from, to, known);
}

}  // namespace libmap::tiled
