#include "libmap/lint/lint.hpp"

#include <tuple>

#include "libmap/core/parallel.hpp"
#include "libmap/core/text.hpp"
#include "libmap/lint/checks.hpp"

namespace libmap {
namespace {

/// Scenes share files, and what is out of place in one scene may be right in the others.
Findings naming_scene(Findings findings, const Scene& scene) {
    // A map that has a name is named in its findings anyway.
    if (findings.empty() || !scene.name.empty()) return findings;
    const std::string stem = to_lower(utf8(scene.file.stem()));
    for (Finding& finding : findings) {
        const std::string& file = finding.place.file;
        if (file.empty() || to_lower(file.substr(file.rfind('/') + 1)).starts_with(stem)) continue;
        finding.help += " (checked against " + utf8(scene.file.filename()) + ')';
    }
    return findings;
}

Findings check_one_map(const World& world, int map, const ScriptList* scripts) {
    const Scene& scene = world.scene(map);
    Findings findings = scene.flaws;
    append(findings, naming_scene(lint::check_regions(world, map), scene));
    append(findings, lint::check_ids(scene));
    if (scripts != nullptr) append(findings, lint::check_scripts(scene, *scripts));
    append(findings, lint::check_targets(scene));
    append(findings, lint::check_overlaps(world, map));
    append(findings, lint::check_corridors(world, map));
    append(findings, naming_scene(lint::check_entities(world, map), scene));
    append(findings, naming_scene(lint::check_patrols(world, map), scene));
    return findings;
}

void sort_by_place(Findings& findings) {
    const auto before = [](const Finding& a, const Finding& b) {
        return std::tie(a.place.file, a.place.line, a.object) <
               std::tie(b.place.file, b.place.line, b.object);
    };
    if (!std::is_sorted(findings.begin(), findings.end(), before)) {
        std::stable_sort(findings.begin(), findings.end(), before);
    }
}

}  // namespace

Findings lint_map(const Scene& scene, const Movement& movement, const ScriptList* scripts) {
    Findings findings = check_one_map(World({&scene}, {movement}), 0, scripts);
    sort_by_place(findings);
    return findings;
}

std::vector<Findings> lint_world(const World& world, const ScriptList* scripts) {
    std::vector<Findings> by_map = lint::check_loops(world);
    std::vector<Findings> of_scripts = lint::check_script_links(world);
    parallel_for(by_map.size(), world.options().threads, [&](std::size_t index, int) {
        const int map = static_cast<int>(index);
        Findings findings = check_one_map(world, map, scripts);
        append(findings, lint::check_landings(world, map));
        append(findings, std::move(by_map[map]));
        append(findings, std::move(of_scripts[map]));
        sort_by_place(findings);
        by_map[map] = std::move(findings);
    });
    return by_map;
}

}  // namespace libmap
