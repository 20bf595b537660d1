#include "libmap/automap/rule_layers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "libmap/automap/rules.hpp"
#include "libmap/core/text.hpp"

namespace libmap::automap {
namespace {

/// The name that a misspelt layer was probably meant to have, as the end of a message.
std::string hint_for(const std::string& name) {
    const std::size_t mark = std::min(name.find_first_of("_ -"), name.size());
    const std::string target = mark < name.size() ? name.substr(mark + 1) : "";
    const std::array<std::string, 4> whole{"regions", "regions_input", "regions_output",
                                           "rule_options"};
    std::string hint = did_you_mean(name, whole);
    if (!hint.empty() || target.empty()) return hint;
    const std::array<std::string, 3> prefixes{"input", "inputnot", "output"};
    hint = did_you_mean(to_lower(name.substr(0, mark)), prefixes);
    return hint.empty() ? hint : hint.insert(hint.rfind('"'), '_' + target);
}

class LayerSorter {
public:
    void add(const Layer& layer) {
        const std::string lower = to_lower(layer.name);
        const std::size_t underscore = lower.find('_');
        if (lower.starts_with("regions")) {
            add_regions(layer, lower);
        } else if (lower == "rule_options") {
            if (has_kind(layer, LayerKind::objects)) sorted.options.push_back(&layer);
        } else if (underscore == std::string::npos) {
            Finding& finding = report(rules::automap_unusable, layer,
                                      "names no target, so this rule map is not run");
            finding.message += hint_for(layer.name);
            finding.help = "name it input_NAME or output_NAME, or start its name with //";
        } else if (lower.starts_with("output")) {
            sorted.outputs.push_back(named(layer, LayerRole::output, "output", underscore));
        } else if (!lower.starts_with("input")) {
            report(rules::automap_layer_name, layer,
                   "is neither input nor output, and is left out" + hint_for(layer.name));
        } else if (has_kind(layer, LayerKind::tiles)) {
            sorted.inputs.push_back(lower.starts_with("inputnot")
                                        ? named(layer, LayerRole::input_not, "inputnot", underscore)
                                        : named(layer, LayerRole::input, "input", underscore));
        }
    }

    RuleLayers sorted;

private:
    static RuleLayer named(const Layer& layer, LayerRole role, std::string_view prefix,
                           std::size_t underscore) {
        return {&layer, role, layer.name.substr(prefix.size(), underscore - prefix.size()),
                layer.name.substr(underscore + 1)};
    }

    /// Old rule maps leave the underscore out, as in "RegionsInput".
    void add_regions(const Layer& layer, const std::string& lower) {
        const bool input = lower == "regions" || lower.ends_with("input");
        const bool output = lower == "regions" || lower.ends_with("output");
        if (!input && !output) {
            report(rules::automap_layer_name, layer,
                   "marks neither input nor output, and is left out" + hint_for(layer.name));
        } else if (has_kind(layer, LayerKind::tiles)) {
            if (input) sorted.input_regions.push_back(&layer);
            if (output) sorted.output_regions.push_back(&layer);
        }
    }

    bool has_kind(const Layer& layer, LayerKind kind) {
        if (layer.kind == kind) return true;
        report(rules::automap_layer_name, layer,
               fmt::format("must be {} layer, and is left out",
                           kind == LayerKind::tiles ? "a tile" : "an object"));
        return false;
    }

    Finding& report(const Rule& rule, const Layer& layer, const std::string& what) {
        return sorted.findings.emplace_back(
            make_finding(rule, layer.place, fmt::format("the layer \"{}\" {}", layer.name, what)));
    }
};

/// Far less than a pixel, and far more than the rounding of a coordinate.
constexpr double hair = 1.0 / 1024;

TilePos tile_under(const Projection& projection, PlanePoint point) {
    return tile_of(projection, cell_at(projection, point));
}

bool counts_as_point(const Object& object) {
    const Shape& shape = object.shape;
    return !shape.points.empty() || shape.kind == ShapeKind::point ||
           (shape.width == 0 && shape.height == 0);
}

}  // namespace

RuleLayers sort_rule_layers(const Scene& content) {
    LayerSorter sorter;
    for (const Layer* layer : all_layers(content.layers)) {
        const bool has_content =
            layer->kind == LayerKind::tiles || layer->kind == LayerKind::objects;
        if (has_content && !layer->name.starts_with("//")) sorter.add(*layer);
    }
    RuleLayers& sorted = sorter.sorted;
    if (sorted.inputs.empty() || sorted.outputs.empty()) {
        sorted.findings.push_back(
            make_finding(rules::automap_unusable, Place{utf8(content.file)},
                         fmt::format("the rule map has no layer called {}_NAME, and is not run",
                                     sorted.inputs.empty() ? "input" : "output")));
    }
    return std::move(sorted);
}

MatchType match_type_of(const Scene& content, Tile tile) {
    if (tile.empty()) return MatchType::blank;
    const TileRef found = find_tile(content.tilesets, tile);
    const TileInfo* info = found ? found.info() : nullptr;
    const Property* type = info != nullptr ? find_property(info->properties, "MatchType") : nullptr;
    if (type == nullptr) return MatchType::tile;
    constexpr std::array<std::pair<std::string_view, MatchType>, 5> names{
        {{"Empty", MatchType::empty},
         {"NonEmpty", MatchType::non_empty},
         {"Other", MatchType::other},
         {"Negate", MatchType::negate},
         {"Ignore", MatchType::ignore}}};
    for (const auto& [name, meaning] : names) {
        if (equal_ignoring_case(name, type->value)) return meaning;
    }
    return MatchType::tile;
}

TileRect tiles_of_object(const Projection& projection, const Object& object) {
    const Shape& shape = object.shape;
    PlanePoint from = shape.position;
    PlanePoint to = from;
    if (!counts_as_point(object))
        to = from + PlanePoint{shape.width, object.tile.empty() ? shape.height : -shape.height};
    if (to.x < from.x) std::swap(from.x, to.x);
    if (to.y < from.y) std::swap(from.y, to.y);
    to = {std::max(from.x, to.x - hair), std::max(from.y, to.y - hair)};
    const TilePos first = tile_under(projection, from);
    const TilePos last = tile_under(projection, to);
    return unite(TileRect{first.x, first.y, 1, 1}, TileRect{last.x, last.y, 1, 1});
}

bool only_touches_tiles(const Projection& projection, const Object& object) {
    const PlanePoint at = object.shape.position;
    return counts_as_point(object) &&
           tile_under(projection, at) != tile_under(projection, at - PlanePoint{hair, hair});
}

}  // namespace libmap::automap
