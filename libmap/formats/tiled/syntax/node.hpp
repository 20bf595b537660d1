#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "libmap/core/bytes.hpp"
#include "libmap/core/line_counter.hpp"

namespace libmap::tiled {

struct Attribute {
    std::string_view name;
    std::string value;
    std::string_view source;  ///< As XML had it, with the blanks before; empty once changed.
};

/// An element of a Tiled file, in the words of TMX even if the file is JSON. It remembers how it
/// was written, so that what is not changed can be written again just so. Views are of the file's
/// text or of literals.
struct Node {
    std::string_view name;  ///< Empty for a comment, or other text between elements.
    std::vector<Attribute> attributes;
    std::vector<Node> children;
    Bytes text;  ///< Of an element with no children. Tile data is left as the file has it.
    int line = 0;
    std::string_view source;  ///< All of it in the file; empty if the node is new.

    // The parts of an XML element's source that are neither attribute nor child.
    std::string_view lead;      ///< The blanks before it.
    std::string_view head_end;  ///< The end of the start tag.
    std::string_view tail;      ///< Its text and end tag.

    /// An attribute's value; null if there is none.
    const std::string* find(std::string_view attribute) const;
    /// An attribute's value; empty if there is none.
    std::string_view get(std::string_view attribute) const;
    /// The first child of that name; null if there is none.
    const Node* child(std::string_view element) const;
    Node* child(std::string_view element);

    void set(std::string_view attribute, std::string value);
    void unset(std::string_view attribute);
    void set_text(std::string content);
    /// Appends a new child. The reference lasts until the children change again.
    Node& add(std::string_view element);
    void remove(std::string_view element);
};

/// Whether the element is a layer of any kind.
bool is_layer(const Node& node);

/// Whether `word` is among `words`, in which each has a space on both sides.
bool is_listed(std::string_view word, std::string_view words);

/// Whether the element's values come from another file where it has none of its own.
bool has_inherited_values(const Node& node);

/// Puts `members` in the place of the children that `is_member` picks, or at `position` if there
/// are none. Other children, such as comments, stay before the member that they preceded.
void replace_children(Node& parent, const std::function<bool(const Node&)>& is_member,
                      std::vector<Node> members, std::size_t position);

}  // namespace libmap::tiled
