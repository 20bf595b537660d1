#include "libmap/formats/tiled/write/conversion.hpp"

#include <algorithm>
#include <array>

#include "libmap/core/text.hpp"

namespace libmap::tiled {

void prepare_for_xml(Node& node) {
    static constexpr auto order = std::to_array<std::string_view>(
        {"version", "tiledversion", "firstgid", "id", "template", "name", "type", "class",
         "propertytype", "gid", "orientation", "renderorder", "source", "x", "y", "width", "height",
         "tilewidth", "tileheight"});
    const auto rank = [](const Attribute& attribute) {
        return std::find(order.begin(), order.end(), attribute.name);
    };
    std::stable_sort(node.attributes.begin(), node.attributes.end(),
                     [&](const Attribute& a, const Attribute& b) { return rank(a) < rank(b); });
    for (Node& child : node.children) prepare_for_xml(child);
}

void prepare_for_json(Node& node, const Reading& source, Writing& writing) {
    if (Node* image = node.child("image"); image != nullptr && image->get("source").empty()) {
        if (const Picture picture = source.picture(node))
            *image = image_node(picture, node.get("name"), writing);
    }
    if (node.name == "data" && !equal_ignoring_case(node.get("encoding"), "base64"))
        node.set("encoding", "csv");
    for (Node& child : node.children) prepare_for_json(child, source, writing);
}

}  // namespace libmap::tiled
