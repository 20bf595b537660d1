#include "libmap/automap/rule_map.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <map>
#include <utility>

#include "libmap/automap/options.hpp"
#include "libmap/automap/patches.hpp"
#include "libmap/automap/rules.hpp"
#include "libmap/core/text.hpp"

namespace libmap::automap {
namespace {

struct InputSource {
    const Layer* layer = nullptr;
    bool negated = false;
    InputOptions options;
};

struct OutputSource {
    const Layer* layer = nullptr;
    std::size_t target = 0;
    Properties properties;
};

struct OutputIndex {
    std::string name;
    std::vector<OutputSource> layers;
    double weight = 1;
};

/// The number of the layer's target in the list, to which it is added if need be.
std::size_t target_number(std::vector<TargetLayer>& targets, const RuleLayer& layer) {
    const auto found = std::ranges::find_if(targets, [&](const TargetLayer& target) {
        return target.name == layer.target && target.kind == layer.layer->kind;
    });
    if (found != targets.end()) return found - targets.begin();
    targets.push_back({layer.target, layer.layer->kind, layer.layer->place});
    return targets.size() - 1;
}

void add_once(std::vector<TilePattern>& patterns, TilePattern pattern) {
    if (std::ranges::count(patterns, pattern) == 0) patterns.push_back(pattern);
}

class RuleReader {
public:
    RuleReader(const Scene& content, const RuleLayers& layers, RuleMap& map)
        : content_(content), layers_(layers), map_(map) {
        for (const RuleLayer& input : layers.inputs) {
            inputs_[input.index][target_number(map.inputs, input)].push_back(
                {input.layer, input.role == LayerRole::input_not,
                 read_input_options(*input.layer, map.findings)});
        }
        for (const RuleLayer& output : layers.outputs) {
            auto index = std::ranges::find(outputs_, output.index, &OutputIndex::name);
            if (index == outputs_.end()) index = outputs_.insert(index, {output.index});
            OutputOptions options = read_output_options(*output.layer, map.findings);
            index->weight = options.weight.value_or(index->weight);
            index->layers.push_back(
                {output.layer, target_number(map.outputs, output), std::move(options.copied)});
        }
    }

    void add_rule(const Patch& patch) {
        PatternRule rule{.box = patch.box, .options = map_.options.defaults};
        for (const TilePos at : patch.input)
            rule.input_box = unite(rule.input_box, {at.x, at.y, 1, 1});
        for (const auto& index : inputs_) {
            InputSet set;
            for (const auto& [target, sources] : index.second) {
                if (auto input = read_input(patch, target, sources))
                    set.push_back(std::move(*input));
            }
            // An index that only other rules use must not match everywhere.
            if (!set.empty()) rule.inputs.push_back(std::move(set));
        }
        const bool has_output = read_outputs(patch, rule);
        if (rule.inputs.empty()) {
            report_idle(patch, "input", map_.outputs.front().place);
        } else if (has_output) {
            map_.rules.push_back(std::move(rule));
        } else if (!map_.options.delete_tiles) {  // Such a rule map may be there only to erase.
            report_idle(patch, "output", map_.inputs[rule.inputs[0][0].target].place);
        }
    }

private:
    /// What the layers of one index and target say of one place. Nothing if all are blank there.
    std::optional<Condition> read_condition(TilePos at, const std::vector<InputSource>& sources,
                                            TileChoice& used) const {
        Condition condition{at};
        bool said = false;
        bool negated = false;
        for (const auto& [layer, is_not, options] : sources) {
            const Tile tile = layer->tiles.value_or(at);
            MatchType type = match_type_of(content_, tile);
            if (type == MatchType::empty && !is_not) used.empty = true;
            if (type == MatchType::blank && options.auto_empty) type = MatchType::empty;
            TileChoice& choice = is_not ? condition.unwanted : condition.wanted;
            if (type == MatchType::tile) {
                add_once(choice.tiles, {tile, options.ignored_flips});
                if (!is_not) add_once(used.tiles, {tile, options.ignored_flips});
            }
            choice.empty |= type == MatchType::empty;
            choice.non_empty |= type == MatchType::non_empty;
            choice.other |= type == MatchType::other;
            negated |= type == MatchType::negate;
            said |= type != MatchType::blank;
        }
        if (negated) std::swap(condition.wanted, condition.unwanted);
        return said ? std::optional(std::move(condition)) : std::nullopt;
    }

    /// Nothing if the rule does not use these layers.
    std::optional<LayerInput> read_input(const Patch& patch, std::size_t target,
                                         const std::vector<InputSource>& sources) const {
        LayerInput input{target};
        TileChoice used;
        std::vector<TilePos> blanks;
        for (const TilePos at : patch.input) {
            if (auto condition = read_condition(at, sources, used)) {
                input.conditions.push_back(std::move(*condition));
            } else {
                blanks.push_back(at);
            }
        }
        const bool legacy = layers_.is_legacy();
        if (input.conditions.empty() && (!legacy || blanks.empty())) return std::nullopt;
        std::erase_if(input.conditions, [](const Condition& condition) {
            return condition.wanted.is_blank() && condition.unwanted.is_blank();
        });
        for (Condition& condition : input.conditions) {
            for (TileChoice* choice : {&condition.wanted, &condition.unwanted})
                choice->empty |= choice->other && !used.empty;
            if (condition.wanted.is_blank()) condition.wanted = {.empty = true, .non_empty = true};
        }
        if (legacy && std::ranges::none_of(sources, &InputSource::negated)) {
            for (const TilePos at : blanks) input.conditions.push_back({at, {.other = true}});
        }
        input.used = std::move(used.tiles);
        return input;
    }

    /// Nothing if the layer is blank in the patch.
    std::optional<LayerOutput> read_output(const Patch& patch, const OutputSource& source) const {
        LayerOutput output{.target = source.target, .properties = source.properties};
        bool blank = true;
        for (const TilePos at : patch.output) {
            const Tile tile = source.layer->tiles.value_or(at);
            const MatchType type = match_type_of(content_, tile);
            if (type == MatchType::blank) continue;
            blank = false;
            output.footprint.push_back(at);
            if (type == MatchType::tile) output.tiles.emplace_back(at, tile);
            if (type == MatchType::empty) output.tiles.emplace_back(at, Tile{});
        }
        for (const Object& object : source.layer->objects) {
            const TileRect covered = tiles_of_object(content_.projection, object);
            if (intersect(covered, patch.box).empty()) continue;
            const std::size_t known = output.footprint.size();
            std::ranges::copy_if(patch.output, std::back_inserter(output.footprint),
                                 [&](TilePos at) { return covered.contains(at); });
            if (output.footprint.size() > known) output.objects.push_back(object);
        }
        if (blank && output.objects.empty()) return std::nullopt;
        return output;
    }

    /// Returns whether the rule has any.
    bool read_outputs(const Patch& patch, PatternRule& rule) const {
        bool any = false;
        for (const OutputIndex& index : outputs_) {
            OutputSet set{.weight = index.weight};
            for (const OutputSource& source : index.layers) {
                if (auto output = read_output(patch, source))
                    set.layers.push_back(std::move(*output));
            }
            any |= !set.layers.empty();
            // In the legacy form every index takes part in the draw, even a blank or nameless one.
            if (index.name.empty() && !layers_.is_legacy()) {
                rule.always = std::move(set.layers);
            } else if (!set.layers.empty() || layers_.is_legacy()) {
                rule.choices.push_back(std::move(set));
            }
        }
        return any;
    }

    void report_idle(const Patch& patch, std::string_view lacking, const Place& place) {
        map_.findings.push_back(make_finding(
            rules::automap_idle_rule, place,
            fmt::format("the rule at {} has no {}", to_string(patch.box.corner()), lacking)));
    }

    const Scene& content_;
    const RuleLayers& layers_;
    RuleMap& map_;
    /// By index, then by target.
    std::map<std::string, std::map<std::size_t, std::vector<InputSource>>> inputs_;
    std::vector<OutputIndex> outputs_;
};

}  // namespace

RuleMap read_rule_map(const Scene& content) {
    const RuleLayers layers = sort_rule_layers(content);
    RuleMap map{.file = content.file, .tilesets = content.tilesets, .findings = layers.findings};
    if (has_errors(map.findings)) return map;
    map.options = read_map_options(content, layers.is_legacy(), map.findings);
    RuleReader reader(content, layers, map);
    for (const Patch& patch : find_patches(content, layers)) reader.add_rule(patch);
    for (const Layer* layer : layers.options)
        apply_rule_options(*layer, content.projection, map.rules, map.findings);
    return map;
}

}  // namespace libmap::automap
