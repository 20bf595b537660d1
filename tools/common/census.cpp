#include "tools/common/census.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "libmap/core/text.hpp"
#include "libmap/lint/rules.hpp"
#include "libmap/meaning/entry_use.hpp"

namespace cli {

void LayerCounts::add(std::span<const std::string> names_in_one_map) {
    for (const std::string& name : std::set(names_in_one_map.begin(), names_in_one_map.end()))
        ++maps_[name];
}

std::vector<std::string> LayerCounts::names() const {
    std::vector<std::string> names;
    names.reserve(maps_.size());
    for (const auto& [name, count] : maps_) names.push_back(name);
    return names;
}

std::string LayerCounts::listed() const {
    constexpr std::size_t most = 12;
    std::vector<std::string> commonest = names();
    std::stable_sort(commonest.begin(), commonest.end(),
                     [&](const auto& a, const auto& b) { return maps_.at(a) > maps_.at(b); });
    commonest.resize(std::min(commonest.size(), most));
    for (std::string& name : commonest) name = '"' + name + '"';
    return libmap::join(commonest, ", ") +
           (maps_.size() > most ? fmt::format(" and {} more", maps_.size() - most) : "");
}

std::vector<std::string> layer_names(const libmap::Scene& scene) {
    std::vector<std::string> names;
    for (const libmap::Layer* layer : all_layers(scene.layers)) {
        if (layer->kind != libmap::LayerKind::image) names.push_back(layer->name);
    }
    return names;
}

void Census::add(const Job& job, bool entries) {
    const libmap::Scene& scene = job.scene;
    const libmap::Conventions& conventions = *scene.conventions;
    if (scene.layers.empty() ||
        (conventions.is_builtin() && conventions.declaration.collision_layers.empty()))
        return;
    const std::vector<std::string> names = layer_names(scene);
    const std::scoped_lock lock(mutex_);
    layers_.add(names);
    any_cells_ |= !scene.cells.empty();
    for (const std::string& glob : conventions.declaration.collision_layers) {
        Layer& asked = asked_layers_[glob];
        asked.typed |= !job.settings.load.collision_layers.empty();
        asked.config = conventions.declaration.config;
        // A layer that the tools made is no longer among the scene's.
        asked.found |= libmap::had_own_collision_layer(scene, glob) ||
                       std::any_of(names.begin(), names.end(), [&](const std::string& name) {
                           return libmap::names_layer(glob, name);
                       });
    }
    if (!entries) return;
    std::size_t number = 0;
    const auto look = [&](const libmap::Entry& entry, const std::string& kind,
                          const auto& is_used) {
        ++number;
        if (entry.place.line == 0) return;
        std::string& unused =
            entries_.try_emplace({entry.place.file, entry.place.line, number}, kind).first->second;
        if (!unused.empty() && is_used()) unused.clear();
    };
    for (const libmap::CellEntry& entry : conventions.cells)
        look(entry, "cell", [&] { return libmap::is_used(entry, scene); });
    for (const libmap::RegionEntry& entry : conventions.regions)
        look(entry, std::string(name_of(entry.kind)),
             [&] { return libmap::is_used(entry, scene); });
}

void Census::require_layers(bool gate) const {
    for (const auto& [glob, asked] : asked_layers_) {
        const bool is_needed = asked.typed || (gate && !any_cells_);
        if (asked.found || !is_needed) continue;
        const std::string hint = libmap::did_you_mean(glob, layers_.names());
        throw libmap::Error(
            {asked.typed ? "" : libmap::utf8(asked.config)},
            fmt::format("there is no collision layer \"{}\"{} {}", glob,
                        hint.empty() ? "; the layers are" : hint + " The layers are",
                        layers_.listed()));
    }
}

libmap::Findings Census::take_unused(bool alone) {
    libmap::Findings findings;
    const auto add_finding = [&](libmap::Place place, const std::string& what) {
        libmap::Finding& finding = findings.emplace_back(
            make_finding(libmap::rules::convention_unused, std::move(place),
                         what + " matches nothing in " + (alone ? "this map" : "any map")));
        if (alone) finding.severity = libmap::Severity::note;
        finding.help = "mapinfo MAPS --suggest-config shows the words that the maps have";
        return &finding;
    };
    for (auto& [glob, asked] : asked_layers_) {
        if (asked.found || asked.typed || !any_cells_) continue;
        libmap::Finding* finding =
            add_finding({libmap::utf8(asked.config)}, "the collision layer \"" + glob + '"');
        finding->help = "the layers are " + layers_.listed() + "; " + finding->help;
        asked.found = true;
    }
    for (auto& [key, kind] : entries_) {
        if (kind.empty()) continue;
        add_finding({std::get<0>(key), std::get<1>(key)}, "this entry of [[" + kind + "s]]")
            ->members = {fmt::format("{} {}", kind, std::get<2>(key))};
        kind.clear();
    }
    return findings;
}

}  // namespace cli
