#include <fmt/core.h>

#include "libmap/core/text.hpp"
#include "libmap/lint/checks.hpp"
#include "libmap/lint/rules.hpp"
#include "libmap/nav/route_end.hpp"

namespace libmap::lint {

Findings check_entities(const World& world, int map) {
    const Scene& scene = world.scene(map);
    if (scene.entities.empty() || !has_known_size(scene)) return {};
    const WalkGrid& grid = world.grid(map);
    Findings findings;
    for (const Entity& entity : scene.entities) {
        if (entity.kind == EntityKind::patrol || entity.points.empty()) continue;
        const CellPos cell = cell_at(scene.projection, entity.points.front());
        if (grid.open(cell)) continue;
        const bool inside = grid.bounds().contains(cell);
        if (inside && !entity.needs_open_cell) continue;
        Finding& finding = findings.emplace_back(make_finding(
            inside ? rules::entity_blocked : rules::entity_out_of_bounds, entity,
            fmt::format("{} stands {} {}{}", describe(entity),
                        inside ? "on the blocked cell" : "outside the map, at", to_string(cell),
                        entity.placeholder ? ", until a script moves it" : ""),
            cell));
        finding.help = inside ? nearest_open_help(grid, cell)
                              : "keep it within the cells " + extent_of(grid.bounds());
        if (entity.placeholder) finding.severity = Severity::note;
    }
    return findings;
}

}  // namespace libmap::lint
