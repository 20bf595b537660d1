#include <fmt/core.h>

#include <set>
#include <tuple>

#include "libmap/core/text.hpp"
#include "libmap/lint/checks.hpp"
#include "libmap/lint/rules.hpp"
#include "libmap/nav/route_end.hpp"

namespace libmap::lint {

std::vector<Findings> check_script_links(const World& world) {
    std::vector<Findings> by_target(world.size());
    // Copies of an NPC, and all that call a function, share its lines.
    std::set<std::tuple<std::string_view, int, int, CellPos>> told;
    for (int map = 0; map < world.size(); ++map) {
        for (const ScriptLink& link : world.scene(map).script_links) {
            const auto match = world.names().find(link.target.map, map);
            if (!link.target.cell || !match || match->map >= world.size()) continue;
            const CellPos cell = *link.target.cell;
            const Arrival arrival = world.arrival_on(match->map, cell);
            if (arrival == Arrival::open ||
                !told.emplace(link.place.file, link.place.line, match->map, cell).second) {
                continue;
            }
            const bool inside = arrival == Arrival::blocked;
            Finding& finding = by_target[match->map].emplace_back(
                make_finding(rules::script_lands_blocked, link.place,
                             fmt::format(R"(script "{}" may send a player to {})", link.script,
                                         inside ? "the blocked cell " + to_string(cell)
                                                : to_string(cell) + ", outside the map"),
                             cell));
            const WalkGrid& grid = world.grid(match->map);
            finding.help = inside ? nearest_open_help(grid, cell)
                                  : "the map's cells are " + extent_of(grid.bounds());
        }
    }
    return by_target;
}

}  // namespace libmap::lint
