#include "libmap/automap/automap.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "libmap/automap/matcher.hpp"
#include "libmap/automap/work_map.hpp"
#include "libmap/core/hash.hpp"
#include "libmap/core/text.hpp"

namespace libmap::automap {
namespace {

/// One of the rule's choices by their weights; null if none has any. `fraction` is in [0, 1).
const OutputSet* draw_choice(const PatternRule& rule, double fraction) {
    double total = 0;
    for (const OutputSet& choice : rule.choices) total += choice.weight;
    const double drawn = fraction * total;
    double passed = 0;
    for (const OutputSet& choice : rule.choices) {
        passed += choice.weight;
        if (drawn < passed) return &choice;
    }
    return nullptr;
}

/// One rule map on one map.
class RuleMapRun {
public:
    RuleMapRun(WorkMap& map, const RuleMap& rules, std::uint64_t seed)
        : map_(map),
          rules_(rules),
          seed_(seed),
          area_(map.area_for(rules)),
          bounds_(map.scene().bounds),
          border_(map.scene().infinite ? Border::empty : rules.options.border),
          translate_(rules, map.scene()) {
        for (const TargetLayer& target : rules.inputs) inputs_.push_back(map.input(target));
        for (const TargetLayer& target : rules.outputs) outputs_.push_back(&map.output(target));
    }

    /// `counts` has an entry for each rule.
    void run(std::span<RuleCount> counts) {
        if (rules_.options.delete_tiles) erase_under_inputs();
        if (rules_.options.in_order) {
            for (RuleCount& count : counts) {
                covered_.clear();
                scan(count, [&](TilePos shift) { apply(count, shift); });
            }
            return;
        }
        std::vector<std::vector<TilePos>> matches(counts.size());
        for (std::size_t i = 0; i < counts.size(); ++i)
            scan(counts[i], [&](TilePos shift) { matches[i].push_back(shift); });
        for (std::size_t i = 0; i < counts.size(); ++i) {
            covered_.clear();
            for (const TilePos shift : matches[i]) apply(counts[i], shift);
        }
    }

private:
    void scan(const RuleCount& count, const std::function<void(TilePos)>& found) const {
        const PatternRule& rule = *count.rule;
        if (rule.options.disabled) return;
        TileRect area = area_;
        // The Tiled for which legacy rules were drawn tries them this far past the right and
        // bottom.
        if (rules_.options.legacy) {
            area.width += rule.input_box.width - 1;
            area.height += rule.input_box.height - 1;
        }
        Matcher(rule, inputs_, bounds_, border_, translate_).scan(area, found);
    }

    static bool may_change(OutputLayer& output, const RuleOptions& options) {
        const bool barred = output.locked && !options.ignore_lock;
        output.hit_lock |= barred;
        return !barred;
    }

    void erase_under_inputs() {
        Grid<std::uint8_t, TileSpace> filled(bounds_);
        for (const TileGrid* input : inputs_) {
            if (input == nullptr) continue;
            for (const TilePos at : bounds_) filled[at] |= (*input)[at].empty() ? 0 : 1;
        }
        if (std::ranges::count(filled.values(), 1) == 0) return;
        for (OutputLayer* output : outputs_) {
            if (!may_change(*output, rules_.options.defaults)) continue;
            Layer& layer = *output->layer;
            if (layer.kind == LayerKind::objects)
                map_.objects().erase(layer, bounds_, [&](TilePos at) { return filled[at] != 0; });
            for (const TilePos at : layer.tiles.bounds()) {
                if (filled[at] != 0) layer.tiles[at] = {};
            }
        }
    }

    /// Output wraps like input, but does not pile up on the edge of a map that overflows.
    TilePos destination(TilePos at) const {
        return border_ == Border::wrap ? across_border(at, bounds_, border_) : at;
    }

    void apply(RuleCount& count, TilePos shift) {
        const PatternRule& rule = *count.rule;
        ++count.matches;
        const TilePos at = destination(rule.input_box.corner() + shift);
        Random random(
            hash_position(hash_position(seed_, rule.input_box.x, rule.input_box.y), at.x, at.y));
        if (!random.chance(rule.options.probability)) return;
        chosen_.clear();
        for (const LayerOutput& output : rule.always) chosen_.push_back(&output);
        if (const OutputSet* choice = draw_choice(rule, random.fraction())) {
            for (const LayerOutput& output : choice->layers) chosen_.push_back(&output);
        }
        if (rule.options.no_overlap && !claim_room(rule, shift)) return;
        ++count.applied;
        map_.objects().begin_match();
        for (const LayerOutput* output : chosen_) lay(rule, *output, shift);
    }

    /// Notes the places of the chosen outputs, unless the rule has been at one of them before.
    bool claim_room(const PatternRule& rule, TilePos shift) {
        const int reach = 2 * std::max(rule.box.width, rule.box.height);
        for (const LayerOutput* output : chosen_) {
            const auto& covered =
                covered_.try_emplace(output->target, area_.grown(reach)).first->second;
            const auto is_taken = [&](TilePos at) { return covered[at + shift] != 0; };
            if (std::ranges::any_of(output->footprint, is_taken)) return false;
        }
        for (const LayerOutput* output : chosen_) {
            auto& covered = covered_.at(output->target);
            for (const TilePos at : output->footprint) covered[at + shift] = 1;
        }
        return true;
    }

    void lay(const PatternRule& rule, const LayerOutput& output, TilePos shift) {
        OutputLayer& target = *outputs_[output.target];
        if (!may_change(target, rule.options)) return;
        const auto on_map = [&](Tile tile) {
            if (const auto translated = translate_(tile)) return *translated;
            throw Error(
                rules_.outputs[output.target].place,
                fmt::format("the rule at {} lays a tile that the map's tileset \"{}\" lacks",
                            to_string(rule.box.corner()),
                            find_tile(rules_.tilesets, tile).tileset->name));
        };
        for (const auto& [at, tile] : output.tiles)
            map_.put(target, destination(at + shift), on_map(tile));
        for (const Object& object : output.objects)
            map_.objects().lay(*target.layer, object, shift, on_map(object.tile));
        for (const Property& property : output.properties)
            set_property(target.layer->properties, property);
    }

    WorkMap& map_;
    const RuleMap& rules_;
    std::uint64_t seed_;
    TileRect area_;
    TileRect bounds_;
    Border border_;
    TileTranslator translate_;
    std::vector<const TileGrid*> inputs_;
    std::vector<OutputLayer*> outputs_;
    std::vector<const LayerOutput*> chosen_;
    /// By target: where the present rule has laid something.
    std::map<std::size_t, Grid<std::uint8_t, TileSpace>> covered_;
};

}  // namespace

bool lays_objects(const RuleMap& rules) {
    return std::ranges::count(rules.outputs, LayerKind::objects, &TargetLayer::kind) > 0;
}

Outcome apply_rules(Scene& scene, std::span<const std::shared_ptr<const RuleMap>> rule_maps,
                    const Options& options) {
    if (scene.layers.empty())
        throw Error({utf8(scene.file)}, "the map has no layers for Automapping rules to read");
    Outcome outcome;
    for (const auto& rules : rule_maps)
        report_foreign_tilesets(*rules, scene.tilesets, outcome.findings);
    WorkMap map(scene, rule_maps, options);
    std::map<std::string, int> turns;
    for (const auto& rules : rule_maps) {
        for (const TargetLayer& target : rules->inputs) {
            if (map.input(target) == nullptr) outcome.missing_inputs.push_back(&target);
        }
        for (const PatternRule& rule : rules->rules) outcome.counts.push_back({rules.get(), &rule});
        // By name, and not by place in the list, so that adding a rule map disturbs no other.
        const std::string name = utf8(rules->file.stem());
        const std::uint64_t seed =
            hash_position(mix(options.seed) ^ hash_bytes(name), turns[name]++, 0);
        RuleMapRun(map, *rules, seed).run(std::span(outcome.counts).last(rules->rules.size()));
    }
    map.finish(outcome);
    return outcome;
}

}  // namespace libmap::automap
