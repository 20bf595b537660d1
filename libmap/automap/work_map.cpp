#include "libmap/automap/work_map.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "libmap/automap/extent.hpp"
#include "libmap/automap/rules.hpp"
#include "libmap/core/limits.hpp"
#include "libmap/core/text.hpp"

namespace libmap::automap {
namespace {

/// The lowest layer that is the target, after the groups that it is in. Empty if there is none.
std::vector<Layer*> path_to(std::vector<Layer>& layers, const std::string& name, LayerKind kind) {
    for (Layer& layer : layers) {
        std::vector<Layer*> path = path_to(layer.children, name, kind);
        if (path.empty() && (layer.kind != kind || layer.name != name)) continue;
        path.insert(path.begin(), &layer);
        return path;
    }
    return {};
}

bool names_any(const std::vector<std::string>& names, const std::vector<Layer*>& path) {
    return std::ranges::any_of(names, [&](const std::string& name) {
        return std::ranges::any_of(
            path, [&](const Layer* layer) { return equal_ignoring_case(name, layer->name); });
    });
}

bool holds_nothing(const Layer& layer) {
    return layer.objects.empty() && std::ranges::all_of(layer.tiles.values(), &Tile::empty);
}

}  // namespace

WorkMap::WorkMap(Scene& scene, std::span<const std::shared_ptr<const RuleMap>> rule_maps,
                 const Options& options)
    : scene_(scene),
      options_(options),
      content_before_(scene),
      bounds_before_(scene.bounds),
      area_(scene.infinite ? whole_chunks(scene.bounds) : scene.bounds),
      layer_count_(scene.layers.size()),
      tileset_count_(scene.tilesets.size()),
      objects_(scene.projection) {
    for (const auto& rules : rule_maps) add_output_tilesets(scene, *rules);
    add_outputs(rule_maps);
}

void WorkMap::add_outputs(std::span<const std::shared_ptr<const RuleMap>> rule_maps) {
    for (const auto& rules : rule_maps) {
        for (const auto& [name, kind, place] : rules->outputs) {
            const auto [entry, is_new] = outputs_.try_emplace({name, kind});
            if (!is_new) continue;
            entry->second.named_at = place;
            if (!path_to(scene_.layers, name, kind).empty()) continue;
            limits::layers.check(std::ssize(all_layers(scene_.layers)) + 1, place);
            Layer& layer = add_tile_layer(scene_, name);
            layer.kind = kind;
            if (kind != LayerKind::tiles) layer.tiles = {};
            entry->second.added = true;
        }
    }
    // Only now do the layers stay where they are.
    for (auto& [target, output] : outputs_) {
        const std::vector<Layer*> path = path_to(scene_.layers, target.first, target.second);
        output.layer = path.back();
        output.locked = std::ranges::any_of(path, &Layer::locked);
        output.in_scope = (options_.layers.empty() || names_any(options_.layers, path)) &&
                          !names_any(options_.skip_layers, path);
        if (!output.added) output.tiles_before = output.layer->tiles;
        output.properties_before = output.layer->properties;
    }
}

const TileGrid* WorkMap::input(const TargetLayer& target) const {
    const std::vector<Layer*> path = path_to(scene_.layers, target.name, LayerKind::tiles);
    return path.empty() ? nullptr : &path.back()->tiles;
}

TileRect WorkMap::area_for(const RuleMap& rules) {
    if (!scene_.infinite) return area_;
    int reach = 0;
    for (const PatternRule& rule : rules.rules)
        reach = std::max({reach, rule.box.width, rule.box.height});
    set_tile_bounds(scene_, unite(scene_.bounds, whole_chunks(area_.grown(2 * reach))));
    return area_;
}

void WorkMap::put(OutputLayer& output, TilePos at, Tile tile) {
    if (!scene_.bounds.contains(at)) return;
    output.layer->tiles[at] = tile;
    if (!area_.contains(at) && !tile.empty()) area_ = unite(area_, {at.x, at.y, 1, 1});
}

/// Returns how many tiles stay changed.
std::size_t WorkMap::keep_to_scope(OutputLayer& output) const {
    TileGrid& tiles = output.layer->tiles;
    const TileRect area = output.in_scope ? options_.area.value_or(tiles.bounds()) : TileRect{};
    std::size_t changed = 0;
    for (const TilePos at : tiles.bounds()) {
        const Tile before = output.tiles_before.value_or(at);
        if (tiles[at] == before) continue;
        if (area.contains(at) && !(options_.is_locked && options_.is_locked(at))) {
            ++changed;
        } else {
            tiles[at] = before;
        }
    }
    if (!output.in_scope) output.layer->properties = output.properties_before;
    return changed;
}

void WorkMap::report_output(const OutputLayer& output, Findings& findings) const {
    const Layer& layer = *output.layer;
    if (output.hit_lock && output.in_scope) {
        findings.push_back(make_finding(
            rules::automap_locked, layer.place,
            fmt::format("the layer \"{}\" is locked, so rules left it alone", layer.name)));
    }
    if (!output.added || holds_nothing(layer)) return;
    // Layers such as "Over" and "Over2" are meant to be two.
    const auto stem_of = [](std::string_view name) {
        return name.substr(0, name.find_last_not_of("0123456789 _-") + 1);
    };
    std::vector<std::string> unwritten;
    for (const Layer* other : all_layers(std::as_const(scene_.layers))) {
        if (other->kind == layer.kind && !outputs_.contains({other->name, other->kind}) &&
            (stem_of(other->name) != stem_of(layer.name) || trim(layer.name) == other->name))
            unwritten.push_back(other->name);
    }
    // Of short names, too many resemble each other by chance.
    std::erase_if(unwritten, [&](const std::string& name) {
        return name.size() < 5 && !equal_ignoring_case(name, trim(layer.name));
    });
    if (const std::string hint = did_you_mean(layer.name, unwritten); !hint.empty()) {
        findings.push_back(
            make_finding(rules::automap_layer_name, output.named_at,
                         fmt::format("the rules add a layer \"{}\"{}", layer.name, hint)));
    }
}

void WorkMap::remove_unused_layers() {
    std::vector<Layer>& layers = scene_.layers;
    if (layers.size() == layer_count_) return;
    int id = layers[layer_count_].id;
    layers.erase(std::remove_if(layers.begin() + layer_count_, layers.end(), holds_nothing),
                 layers.end());
    for (Layer& layer : std::span(layers).subspan(layer_count_)) layer.id = id++;
}

/// An infinite map ends up as large as its tiles, which is how it will be read again.
void WorkMap::follow_tiles() {
    const TileRect tiles = scene_.infinite ? bounds_of_tiles(scene_) : TileRect{};
    set_tile_bounds(scene_, unite(bounds_before_, tiles));
    fit_cells(scene_);
    content_before_.update(scene_);
    if (!tiles.empty()) set_tile_bounds(scene_, tiles);
    fit_cells(scene_);
}

void WorkMap::finish(Outcome& outcome) {
    outcome.changed_objects = objects_.commit(scene_, [&](const Layer& layer, TileRect tiles) {
        return outputs_.at({layer.name, layer.kind}).in_scope &&
               (!options_.area || !intersect(*options_.area, tiles).empty());
    });
    for (auto& [target, output] : outputs_) {
        outcome.changed_tiles += keep_to_scope(output);
        report_output(output, outcome.findings);
    }
    outputs_.clear();
    remove_unused_layers();
    remove_unused_tilesets(scene_, tileset_count_);
    if (outcome.changed_tiles + outcome.changed_objects > 0) {
        follow_tiles();
    } else {
        set_tile_bounds(scene_, bounds_before_);
    }
}

}  // namespace libmap::automap
