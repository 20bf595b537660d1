#include "tools/autotile/automapping.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <tuple>

#include "libmap/automap/rule_layers.hpp"
#include "libmap/automap/rules.hpp"
#include "libmap/core/text.hpp"
#include "libmap/formats/tiled/rule_list.hpp"
#include "libmap/formats/tiled/tiled.hpp"
#include "libmap/meaning/layers.hpp"
#include "libmap/tiling/layers.hpp"

namespace cli {
namespace {

namespace automap = libmap::automap;

constexpr std::string_view where_rules_go =
    "put a rules.txt beside the maps, name one in the Tiled project, or pass --rules FILE";

struct LoadedRuleMap {
    automap::RuleMap rules;
    libmap::Journal journal;
};

/// Whether the word after `--rules` is its value, and not the first of the maps.
bool names_rules(const std::string& word) {
    const libmap::Path path = libmap::path_from_utf8(word);
    std::error_code unknown;
    if (libmap::extension_of(path) == ".txt") return true;
    // A mistyped name must not let other rules run. No file is called FILE#NAME.
    if (!std::filesystem::exists(path, unknown)) return word.find('#') == std::string::npos;
    if (!std::filesystem::is_regular_file(path, unknown)) return false;
    try {
        libmap::Journal unread;
        const libmap::Scene content = libmap::read_tiled_content(path, {}, unread);
        const automap::RuleLayers layers = automap::sort_rule_layers(content);
        return !layers.inputs.empty() || !layers.outputs.empty();
    } catch (const libmap::Error&) {
        return false;  // It is reported when it is read as a map.
    }
}

/// Whether a map that was found in a folder is a rule map, and so none to work on.
bool is_rule_map(const libmap::Scene& scene) {
    const automap::RuleLayers layers = automap::sort_rule_layers(scene);
    return !layers.inputs.empty() && !layers.outputs.empty();
}

automap::Options options_for(const libmap::Scene& scene, const libmap::AutotileOptions& options,
                             const libmap::TilingScope& scope) {
    automap::Options chosen{
        .seed = options.seed, .layers = options.layers, .skip_layers = scope.skip_layers};
    if (scope.area) chosen.area = libmap::tiles_under(scene.projection, *scope.area);
    chosen.is_locked = [locked = libmap::tiling::LockedTiles(scene, scene.bounds)](
                           libmap::TilePos at) { return locked[at]; };
    return chosen;
}

/// Reports those of the names that neither the map nor the rules have for a layer.
void check_layer_names(const Job& job,
                       std::span<const std::shared_ptr<const automap::RuleMap>> maps,
                       const automap::Options& options, libmap::Findings& findings) {
    std::set<std::string> names;
    for (const libmap::Layer* layer : all_layers(job.scene.layers)) names.insert(layer->name);
    for (const auto& map : maps) {
        for (const automap::TargetLayer& output : map->outputs) names.insert(output.name);
    }
    const std::vector<std::string> known(names.begin(), names.end());
    libmap::tiling::check_names(options.layers, known, "layer", findings);
    libmap::tiling::check_names(options.skip_layers, known, "layer", findings);
}

void tell_counts(Job& job, const automap::Outcome& outcome) {
    if (!job.settings.json) return;
    Json counts = Json::array();
    for (const auto& [map, rule, matches, applied] : outcome.counts) {
        counts.push_back({{"file", libmap::utf8(map->file)},
                          {"x", rule->box.x},
                          {"y", rule->box.y},
                          {"matches", matches},
                          {"applied", applied}});
    }
    job.json()["rules"] = std::move(counts);
    job.json()["changed_objects"] = outcome.changed_objects;
}

}  // namespace

Automapping::Automapping(TilingTool& tool) : shared_(tool.shared_options()) {
    Option& option = tool.option("--rules", rules_,
                                 "Run Tiled's Automapping rules instead: those in FILE, or else "
                                 "the rules.txt beside each map or in its Tiled project");
    option.is_value = names_rules;
    option.set = [this](const std::string& text) {
        if (text == "true" || text == "false") {
            rules_ = text == "true" ? std::optional(libmap::Path()) : std::nullopt;
            return;
        }
        parse_value(text, rules_);
        if (std::error_code unknown; !std::filesystem::exists(*rules_, unknown))
            throw libmap::Error(fmt::format("there is no file \"{}\"", text));
    };
    tool.at_end([this](Result& run) { conclude(run); });
}

Automapping::RuleMaps Automapping::rule_maps_for(Job& job) {
    const libmap::LoadOptions& load = job.settings.load;
    const libmap::Path& file = job.scene.file;
    const libmap::Path rules =
        rules_->empty() ? libmap::find_automap_rules(file.parent_path(), load, job.journal)
                        : *rules_;
    if (rules.empty() && job.alone)
        throw libmap::Error("no Automapping rules were found; " + std::string(where_rules_go));
    (rules.empty() ? lacked_rules_ : found_rules_) = true;

    RuleMaps maps;
    const libmap::Path name =
        job.scene.name.empty() ? file : libmap::path_from_utf8(job.scene.name);
    for (const libmap::Path& path :
         rules.empty() ? std::vector<libmap::Path>() : list_rule_maps(rules, name, job.journal)) {
        const auto loaded = loaded_.get<LoadedRuleMap>(libmap::utf8(path), [&] {
            LoadedRuleMap read;
            read.rules = automap::read_rule_map(read_tiled_content(path, load, read.journal));
            return read;
        });
        const libmap::Journal& journal = loaded->journal;
        job.journal.files.insert(job.journal.files.end(), journal.files.begin(),
                                 journal.files.end());
        const bool told = std::ranges::any_of(
            maps, [&](const auto& earlier) { return earlier.get() == &loaded->rules; });
        if (!told) libmap::append(job.findings, journal.findings);
        if (!told) libmap::append(job.findings, loaded->rules.findings);
        maps.emplace_back(loaded, &loaded->rules);
    }
    if (maps.empty()) {
        job.findings.push_back(libmap::make_finding(
            libmap::rules::automap_no_rules, libmap::Place{},
            rules.empty() ? "no Automapping rules were found for this map"
                          : libmap::utf8(rules) + " lists no rule map for this map"));
    }
    return maps;
}

libmap::TilingResult Automapping::run(Job& job, const libmap::AutotileOptions& options) {
    if (!job.alone && is_rule_map(job.scene)) {
        job.discard = true;
        return {};
    }
    const RuleMaps maps = rule_maps_for(job);
    if (maps.empty()) return {};
    const automap::Options chosen = options_for(job.scene, options, shared_.scope);
    automap::Outcome outcome;
    const auto apply = [&](libmap::Scene& scene) {
        outcome = automap::apply_rules(scene, maps, chosen);
        tally(scene, outcome);
    };
    if (std::ranges::any_of(maps, [](const auto& map) { return lays_objects(*map); })) {
        libmap::edit_as_in_tiled(job.scene, job.settings.load, apply);
    } else {
        apply(job.scene);
    }
    check_layer_names(job, maps, chosen, outcome.findings);
    tell_counts(job, outcome);
    return {.changed_tiles = outcome.changed_tiles,
            .findings = std::move(outcome.findings),
            .changed_objects = outcome.changed_objects};
}

void Automapping::tally(const libmap::Scene& scene, const automap::Outcome& outcome) {
    const std::scoped_lock lock(mutex_);
    for (const libmap::Layer* layer : all_layers(scene.layers)) {
        if (layer->kind == libmap::LayerKind::tiles) layer_names_.insert(layer->name);
    }
    // The least place, so that the report does not depend on which map came first.
    for (const automap::TargetLayer* input : outcome.missing_inputs) {
        libmap::Place& place = missing_inputs_.try_emplace(input->name, input->place).first->second;
        if (std::tie(input->place.file, input->place.line) < std::tie(place.file, place.line))
            place = input->place;
    }
}

void Automapping::conclude(Result& run) const {
    if (lacked_rules_ && !found_rules_)
        throw libmap::Error("no map has Automapping rules; " + std::string(where_rules_go));
    const std::vector<std::string> names(layer_names_.begin(), layer_names_.end());
    for (const auto& [name, place] : missing_inputs_) {
        if (layer_names_.contains(name)) continue;
        run.findings.push_back(libmap::make_finding(
            libmap::rules::automap_missing_input, place,
            fmt::format("the rules read the tile layer \"{}\", which no map has{}", name,
                        libmap::did_you_mean(name, names))));
    }
}

}  // namespace cli
