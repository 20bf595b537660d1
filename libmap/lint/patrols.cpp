#include <fmt/core.h>

#include <map>

#include "libmap/core/text.hpp"
#include "libmap/lint/checks.hpp"
#include "libmap/lint/rules.hpp"
#include "libmap/nav/route_end.hpp"

namespace libmap::lint {
namespace {

struct Patrol {
    const Entity* route = nullptr;
    bool checked = false;
    bool sound = false;
};

bool can_walk(const Areas& areas, CellPos from, CellPos to) {
    const int start = areas.area_at(from);
    const int goal = areas.area_at(to);
    return start == goal || (!areas.drops().empty() && areas.reached_from({&start, 1})[goal]);
}

/// One finding for a route: about its first point that cannot be walked to.
std::optional<Finding> route_finding(const World& world, int map, const Entity& route) {
    const WalkGrid& grid = world.grid(map);
    std::optional<CellPos> previous;
    for (std::size_t i = 0; i < route.points.size(); ++i) {
        const CellPos cell = cell_at(grid.projection(), route.points[i]);
        const auto fault = [&](const std::string& what, std::string help) {
            Finding finding = make_finding(
                rules::patrol_unreachable, route,
                fmt::format("point {} of {}, at {}, {}", i, describe(route), to_string(cell), what),
                cell);
            finding.help = std::move(help);
            if (previous) finding.marks = {*previous};
            return finding;
        };
        if (!grid.open(cell)) {
            return fault(grid.bounds().contains(cell) ? "is blocked" : "is outside the map",
                         nearest_open_help(grid, cell));
        }
        if (previous && !can_walk(world.areas(map), *previous, cell)) {
            return fault("cannot be reached from the one before, at " + to_string(*previous),
                         "move one of the two, or open a way between them");
        }
        previous = cell;
    }
    return std::nullopt;
}

/// `route` has points. A monster on a blocked cell has its own finding.
std::optional<Finding> approach_finding(const World& world, int map, const Entity& monster,
                                        const Entity& route) {
    if (monster.placeholder || monster.points.empty()) return std::nullopt;
    const WalkGrid& grid = world.grid(map);
    const CellPos home = cell_at(grid.projection(), monster.points.front());
    const CellPos first = cell_at(grid.projection(), route.points.front());
    if (!grid.open(home) || can_walk(world.areas(map), home, first)) return std::nullopt;
    Finding finding = make_finding(
        rules::patrol_unreachable, monster,
        fmt::format("{}, at {}, cannot reach {}, which begins at {}", describe(monster),
                    to_string(home), describe(route), to_string(first)),
        home);
    finding.marks = {first};
    finding.help = "put the monster at " + to_string(first) + ", or open a way there";
    return finding;
}

/// A monster stands still whether its route is missing or, if it `exists`, empty.
Finding unknown_route_finding(const Scene& scene, const Entity& monster, bool exists) {
    Finding finding =
        make_finding(rules::patrol_unknown, monster,
                     fmt::format("{} walks patrol #{}, which {}", describe(monster),
                                 *monster.patrol, exists ? "has no points" : "is missing"),
                     cell_of(scene, monster));
    finding.help = exists ? "correct the number, or give the route points"
                          : "correct the number, or add the route";
    return finding;
}

}  // namespace

Findings check_patrols(const World& world, int map) {
    const Scene& scene = world.scene(map);
    std::map<int, Patrol> patrols;
    for (const Entity& entity : scene.entities) {
        if (entity.kind == EntityKind::patrol) patrols.try_emplace(entity.object, Patrol{&entity});
    }
    // A missing patrol file is one fault, not one for each monster.
    const auto lacks_file = [](const Finding& flaw) {
        return flaw.rule == "missing-file" && flaw.severity == Severity::error;
    };
    if (patrols.empty() && std::any_of(scene.flaws.begin(), scene.flaws.end(), lacks_file))
        return {};

    Findings findings;
    const auto add = [&](std::optional<Finding> finding) {
        if (finding) findings.push_back(std::move(*finding));
        return finding.has_value();
    };
    for (const Entity& monster : scene.entities) {
        if (monster.kind == EntityKind::patrol || !monster.patrol) continue;
        const auto found = patrols.find(*monster.patrol);
        if (found == patrols.end() || found->second.route->points.empty()) {
            add(unknown_route_finding(scene, monster, found != patrols.end()));
        } else if (has_known_size(scene)) {
            Patrol& patrol = found->second;
            if (!patrol.checked) patrol.sound = !add(route_finding(world, map, *patrol.route));
            patrol.checked = true;
            if (patrol.sound) add(approach_finding(world, map, monster, *patrol.route));
        }
    }
    return findings;
}

}  // namespace libmap::lint
