#pragma once

#include "libmap/formats/tiled/read/inheritance.hpp"
#include "libmap/formats/tiled/syntax/node.hpp"
#include "libmap/formats/tiled/write/picture_files.hpp"
#include "libmap/scene/layer.hpp"

// Writing is updating: each function changes an element from saying `before` to saying `after`,
// and touches nothing else. A new element is an empty one, updated from default values.

namespace libmap::tiled {

/// A file whose elements are being written.
struct Writing {
    Path folder;  ///< Where references start.
    PictureFiles& pictures;
    const Reading& source;  ///< Its project tells what is inherited.
    Journal& journal;
    std::string_view newline = "\n";
    std::vector<Bytes> texts;                           ///< What new elements have views of.
    const std::vector<TilesetUse>* tilesets = nullptr;  ///< Of the map, for its objects.
};

std::string attribute_text(std::string_view value);
std::string attribute_text(double value);
std::string attribute_text(Rgba colour);

/// An attribute that is left out where it has the value `unsaid`.
template <class T>
void update_optional(Node& node, std::string_view name, const T& before, const T& after,
                     const T& unsaid = T{}) {
    if (before == after) return;
    if (after == unsaid && !has_inherited_values(node)) {
        node.unset(name);
    } else {
        node.set(name, attribute_text(after));
    }
}

/// An attribute that a new element always has.
template <class T>
void update_required(Node& node, std::string_view name, const T& before, const T& after) {
    if (before != after || node.source.empty()) node.set(name, attribute_text(after));
}

/// Leaves out what `heir` inherits.
void update_properties(Node& owner, const Properties& effective_before,
                       const Properties& effective_after, Writing& writing, const Heir& heir = {});
void update_object(Node& node, const Object& before, const Object& after, Writing& writing);
Node object_node(const Object& object, Writing& writing);

/// An <image>. A new file's name starts with `label`.
Node image_node(const Picture& picture, std::string_view label, Writing& writing);

/// Gives a <tileset> all that the tileset holds.
void fill_tileset_node(Node& node, const Tileset& tileset, Writing& writing);

/// Whether the tileset is in a file that Tiled reads, to which a map can refer.
bool is_tiled_file(const Tileset& tileset);

}  // namespace libmap::tiled
