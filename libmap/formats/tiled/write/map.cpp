#include "libmap/formats/tiled/write/map.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "libmap/core/text.hpp"
#include "libmap/formats/tiled/meaning/layer_matching.hpp"
#include "libmap/formats/tiled/read/rule_tileset.hpp"
#include "libmap/formats/tiled/syntax/names.hpp"
#include "libmap/formats/tiled/write/inheritance.hpp"
#include "libmap/formats/tiled/write/layer_data.hpp"

namespace libmap::tiled {
namespace {

template <class Enum, std::size_t Count>
void update_choice(Node& node, std::string_view name, Enum before, Enum after,
                   const std::array<std::string_view, Count>& names) {
    update_required(node, name, names[static_cast<std::size_t>(before)],
                    names[static_cast<std::size_t>(after)]);
}

std::string_view name_of(BlendMode mode) {
    return blend_mode_names[static_cast<std::size_t>(mode)];
}

void update_grid(Node& root, const Scene& before, const Scene& after) {
    const Projection& old = before.projection;
    const Projection& grid = after.projection;
    update_choice(root, "orientation", old.orientation, grid.orientation, orientation_names);
    update_choice(root, "renderorder", before.render_order, after.render_order, render_order_names);
    // The stated size of an infinite map does not follow its content.
    if (!after.infinite || !before.infinite) {
        const Size stated = before.infinite ? Size{} : before.bounds.size();
        update_required(root, "width", stated.width, after.bounds.width);
        update_required(root, "height", stated.height, after.bounds.height);
    }
    update_required(root, "tilewidth", old.tile.width, grid.tile.width);
    update_required(root, "tileheight", old.tile.height, grid.tile.height);
    update_required(root, "infinite", before.infinite, after.infinite);
    update_optional(root, "hexsidelength", old.hex_side, grid.hex_side);
    update_optional(root, "skewx", old.skew.x, grid.skew.x);
    update_optional(root, "skewy", old.skew.y, grid.skew.y);
    if (is_staggered(grid)) {
        update_choice(root, "staggeraxis", old.stagger_x, grid.stagger_x, std::array{"y"sv, "x"sv});
        update_choice(root, "staggerindex", old.stagger_even, grid.stagger_even,
                      std::array{"odd"sv, "even"sv});
    }
}

/// The highest ids of layers and of objects.
std::pair<int, int> highest_ids(const Scene& map) {
    std::pair highest{0, 0};
    for (const Layer* layer : all_layers(map.layers)) {
        highest.first = std::max(highest.first, layer->id);
        for (const Object& object : layer->objects)
            highest.second = std::max(highest.second, object.id);
    }
    return highest;
}

void update_next_id(Node& root, std::string_view name, int highest_before, int highest) {
    const auto stated = parse_integer(root.get(name));
    if (root.source.empty() || (highest > highest_before && stated && *stated <= highest)) {
        root.set(name, std::to_string(std::int64_t{highest} + 1));
    }
}

bool same_tileset(const Tileset& a, const Tileset& b) {
    if (&a == &b) return true;
    if (a.name != b.name || a.file.empty() != b.file.empty()) return false;
    if (!a.file.empty()) return a.file == b.file || identity_of(a.file) == identity_of(b.file);
    Tileset moved = a;
    moved.place = b.place;
    return moved == b;
}

/// Whether tiles from `first_id` up are used otherwise than by the templates that brought them in.
bool needs_template_tilesets(const Scene& before, const Scene& after, std::uint32_t first_id) {
    const auto uses = [&](const Scene& map) {
        std::vector<std::pair<int, std::uint32_t>> found;
        for (const Layer* layer : all_layers(map.layers)) {
            for (const Object& object : layer->objects) {
                if (object.tile.id() >= first_id) found.emplace_back(object.id, object.tile.bits);
            }
        }
        return found;
    };
    for (const Layer* layer : all_layers(after.layers)) {
        for (const auto stored : layer->tiles.stored()) {
            for (const Tile tile : stored) {
                if (tile.id() >= first_id) return true;
            }
        }
    }
    return uses(before) != uses(after);
}

void update_tilesets(Node& root, const Scene& before, const Scene& after, Writing& writing) {
    std::multimap<std::int64_t, Node*> by_first_id;
    for (Node& child : root.children) {
        if (child.name == "tileset")
            by_first_id.emplace(parse_number(child.get("firstgid")).value_or(0), &child);
    }
    // A tileset that only a template names has no element until something else uses it.
    const bool complete = by_first_id.size() == before.tilesets.size();
    if (before.tilesets == after.tilesets &&
        (complete ||
         !needs_template_tilesets(before, after, before.tilesets[by_first_id.size()].first_id)))
        return;

    std::vector<std::pair<const TilesetUse*, Node*>> written;
    for (const TilesetUse& use : before.tilesets) {
        const auto found = by_first_id.lower_bound(use.first_id);
        if (found != by_first_id.end() && found->first == use.first_id)
            written.emplace_back(&use, by_first_id.extract(found).mapped());
    }
    std::vector<Node> nodes;
    for (const TilesetUse& use : after.tilesets) {
        const auto old = std::find_if(written.begin(), written.end(), [&](const auto& entry) {
            return same_tileset(*entry.first->tileset, *use.tileset);
        });
        if (old != written.end()) {
            update_required(nodes.emplace_back(std::move(*old->second)), "firstgid",
                            old->first->first_id, use.first_id);
            written.erase(old);
            continue;
        }
        Node& node = nodes.emplace_back(Node{.name = "tileset"});
        node.set("firstgid", attribute_text(use.first_id));
        if (is_tiled_file(*use.tileset)) {
            node.set("source", relative_reference(use.tileset->file, writing.folder));
        } else if (*use.tileset == *rule_tileset()) {
            node.set("source", std::string(rule_tileset_reference));
        } else {
            fill_tileset_node(node, *use.tileset, writing);
        }
    }
    const auto first_layer = std::find_if(root.children.begin(), root.children.end(), is_layer);
    replace_children(
        root, [](const Node& node) { return node.name == "tileset"; }, std::move(nodes),
        first_layer - root.children.begin());
}

/// Old XML files leave the size of a tile object out. In JSON that would be a size of 0.
void state_tile_size(Node& node, const Object& object) {
    if (object.tile.empty() || has_inherited_values(node)) return;
    const auto stated = [&](std::string_view name) {
        return parse_number(node.get(name)).value_or(0);
    };
    update_optional(node, "width", stated("width"), object.shape.width);
    update_optional(node, "height", stated("height"), object.shape.height);
}

/// Takes the elements of all layers and objects out of the tree and puts them back where they
/// belong now, so that one that was moved keeps what only its element knows.
class LayerUpdater {
public:
    LayerUpdater(const Scene& before, const Scene& after, DataStyle style, Writing& writing)
        : old_layers_(all_layers(before.layers)),
          matches_(match_layers(before.layers, after.layers)),
          after_(after),
          style_(std::move(style)),
          writing_(writing) {}

    void update(Node& root) {
        const std::vector<const Layer*> layers = all_layers(after_.layers);
        for (std::size_t i = 0; i < layers.size(); ++i) {
            // In the other syntax, a tile object may need its size stated.
            const auto shows_tile = [](const Object& object) { return !object.tile.empty(); };
            if (style_.rewrite && std::ranges::any_of(layers[i]->objects, shows_tile)) continue;
            if (matches_[i] && old_layers_[*matches_[i]]->objects == layers[i]->objects)
                with_same_objects_.insert(old_layers_[*matches_[i]]);
        }
        take_apart(root);
        for (const Node& layer : layer_nodes_) {
            const Node* data = layer.child("data");
            if (data == nullptr) continue;
            style_.model.attributes.clear();
            for (const std::string_view name : {"encoding", "compression"}) {
                if (!data->get(name).empty()) style_.model.set(name, std::string(data->get(name)));
            }
            break;
        }
        put_layers(root, after_.layers);
    }

private:
    struct OldObject {
        const Object* object;
        Node node;
    };

    void take_apart(Node& parent) {
        for (Node& child : parent.children) {
            if (!is_layer(child)) continue;
            const std::size_t index = layer_nodes_.size();
            layer_nodes_.emplace_back();
            if (child.name == "group") take_apart(child);
            auto object = old_layers_[index]->objects.begin();
            const bool stay =
                child.name != "objectgroup" || with_same_objects_.contains(old_layers_[index]);
            for (Node& node : child.children) {
                if (node.name != "object" || stay) continue;
                objects_.emplace(object->id, OldObject{&*object, std::move(node)});
                ++object;
            }
            layer_nodes_[index] = std::move(child);
        }
    }

    void put_layers(Node& parent, const std::vector<Layer>& layers) {
        std::vector<Node> nodes;
        nodes.reserve(layers.size());
        for (const Layer& layer : layers) {
            const std::optional<std::size_t> match = matches_[next_layer_++];
            Node node = match
                            ? std::move(layer_nodes_[*match])
                            : Node{.name = layer_kind_names[static_cast<std::size_t>(layer.kind)]};
            update_layer(node, match ? *old_layers_[*match] : blank_, layer);
            nodes.push_back(std::move(node));
        }
        replace_children(parent, is_layer, std::move(nodes), parent.children.size());
    }

    void update_layer(Node& node, const Layer& before, const Layer& after) {
        update_optional(node, "id", before.id, after.id);
        update_required(node, "name", before.name, after.name);
        update_optional(node, "class", before.type, after.type);
        if (after.kind == LayerKind::tiles)
            update_layer_data(node, before.tiles, after.tiles, style_);
        update_optional(node, "visible", before.visible, after.visible, true);
        update_optional(node, "locked", before.locked, after.locked);
        update_optional(node, "mode", name_of(before.blend), name_of(after.blend), "normal"sv);
        update_optional(node, "opacity", before.opacity, after.opacity, 1.0);
        update_optional(node, "tintcolor", before.tint, after.tint, blank_.tint);
        if (before.offset != after.offset) {
            node.set("offsetx", attribute_text(after.offset.x));
            node.set("offsety", attribute_text(after.offset.y));
        }
        update_properties(node, before.properties, after.properties, writing_,
                          {"layer", after.type});
        if (after.kind == LayerKind::objects) put_objects(node, before, after);
        if (after.kind == LayerKind::image) update_image(node, before, after);
        if (after.kind == LayerKind::group) put_layers(node, after.children);
    }

    void put_objects(Node& node, const Layer& before, const Layer& after) {
        const auto order = [](const Layer& layer) {
            return layer.sort_by_y ? "topdown"sv : "index"sv;
        };
        update_optional(node, "draworder", order(before), order(after), "topdown"sv);
        if (with_same_objects_.contains(&before)) return;
        std::vector<Node> nodes;
        nodes.reserve(after.objects.size());
        for (const Object& object : after.objects) {
            // An object with no line was not read but made, with the id of one that is gone.
            const auto old = objects_.lower_bound(object.id);
            if (old == objects_.end() || old->first != object.id || object.place.line == 0) {
                nodes.push_back(object_node(object, writing_));
                continue;
            }
            update_object(nodes.emplace_back(std::move(old->second.node)), *old->second.object,
                          object, writing_);
            if (style_.rewrite) state_tile_size(nodes.back(), object);
            objects_.erase(old);
        }
        replace_children(
            node, [](const Node& child) { return child.name == "object"; }, std::move(nodes),
            node.children.size());
    }

    void update_image(Node& node, const Layer& before, const Layer& after) {
        // Tiled takes the `x` and `y` of old files for an offset only in XML.
        if (style_.rewrite && after.offset != PixelPoint{} && node.find("offsetx") == nullptr) {
            node.set("offsetx", attribute_text(after.offset.x));
            node.set("offsety", attribute_text(after.offset.y));
            node.unset("x");
            node.unset("y");
        }
        update_optional(node, "repeatx", before.repeat_x, after.repeat_x);
        update_optional(node, "repeaty", before.repeat_y, after.repeat_y);
        if (before.picture == after.picture) return;
        node.remove("image");
        if (after.picture) node.children.push_back(image_node(after.picture, after.name, writing_));
    }

    const Layer blank_{};
    std::vector<const Layer*> old_layers_;
    std::vector<Node> layer_nodes_;  ///< One for each of `old_layers_`.
    std::multimap<int, OldObject> objects_;
    std::set<const Layer*> with_same_objects_;  ///< Old layers whose elements can stay in place.
    std::vector<std::optional<std::size_t>> matches_;
    std::size_t next_layer_ = 0;
    const Scene& after_;
    DataStyle style_;
    Writing& writing_;
};

}  // namespace

void update_map(Node& root, const Scene& before, const Scene& after, const Reading& source,
                bool new_syntax, Writing& writing) {
    writing.tilesets = &after.tilesets;
    update_grid(root, before, after);
    update_optional(root, "backgroundcolor", before.background, after.background);
    const auto [old_layer, old_object] = highest_ids(before);
    const auto [layer, object] = highest_ids(after);
    update_next_id(root, "nextlayerid", old_layer, layer);
    update_next_id(root, "nextobjectid", old_object, object);
    const std::string type(root.get("class"));
    update_properties(root, before.properties, after.properties, writing, {"map", type});
    update_tilesets(root, before, after, writing);
    DataStyle style{.source = source,
                    .model = {.name = "data", .attributes = {{"encoding", "csv"}}},
                    .newline = writing.newline,
                    .old_bounds = before.bounds,
                    .chunked = after.infinite,
                    .rewrite = new_syntax || before.infinite != after.infinite};
    LayerUpdater(before, after, std::move(style), writing).update(root);
    writing.tilesets = nullptr;
    note_changed_classes(root, after.tilesets, source, writing.folder, writing.journal);
}

}  // namespace libmap::tiled
