#include <fmt/core.h>

#include "libmap/core/parallel.hpp"
#include "libmap/core/text.hpp"
#include "libmap/lint/checks.hpp"
#include "libmap/lint/rules.hpp"

namespace libmap::lint {
namespace {

constexpr int no_passage = -1;

/// The portal that takes someone who lands on a cell. Where several overlap, the first fires.
std::optional<int> fired_by_landing(const World& world, int map, CellPos cell) {
    const auto& regions = world.scene(map).regions;
    const auto first = world.portals(map).first_at(cell);
    if (!first || regions[*first].fires_on_arrival) return first;
    for (const int portal : world.portals(map).at(cell)) {
        if (regions[portal].fires_on_arrival) return portal;
    }
    return std::nullopt;
}

/// The first of a passage's landings on which a portal fires, else any.
CellPos firing_landing(const World& world, const Passage& passage) {
    const int map = passage.target->map;
    for (const CellPos cell : passage.several_landings) {
        if (world.arrival_on(map, cell) == Arrival::open && fired_by_landing(world, map, cell))
            return cell;
    }
    return *passage.landing;
}

/// For each portal, the one that it lands in.
std::vector<int> next_passages(const World& world) {
    std::vector<int> next(world.passages().size(), no_passage);
    parallel_for(world.size(), world.options().threads, [&](std::size_t index, int) {
        const int map = static_cast<int>(index);
        const auto& regions = world.scene(map).regions;
        const auto fires = [](const Region& region) {
            return region.kind == RegionKind::portal && region.fires_on_arrival;
        };
        if (std::none_of(regions.begin(), regions.end(), fires)) return;
        for (const int number : world.passages_to(map)) {
            const Passage& passage = world.passages()[number];
            if (!passage.region) continue;
            if (const auto portal = fired_by_landing(world, map, firing_landing(world, passage))) {
                next[number] =
                    static_cast<int>(&world.passage_of(map, *portal) - world.passages().data());
            }
        }
    });
    return next;
}

/// For each passage, the length of the cycle that it is on, or 0.
std::vector<int> cycle_lengths(const std::vector<int>& next) {
    std::vector<int> lengths(next.size());
    std::vector<int> seen_from(next.size(), no_passage);
    for (int start = 0; start < static_cast<int>(next.size()); ++start) {
        int at = start;
        for (; at != no_passage && seen_from[at] == no_passage; at = next[at])
            seen_from[at] = start;
        if (at == no_passage || seen_from[at] != start) continue;
        int length = 1;
        for (int other = next[at]; other != at; other = next[other]) ++length;
        for (; lengths[at] == 0; at = next[at]) lengths[at] = length;
    }
    return lengths;
}

std::string free_cell_help(const World& world, int map, CellPos landing) {
    constexpr int reach = 4;
    const WalkGrid& grid = world.grid(map);
    const RegionIndex& portals = world.portals(map);
    std::optional<CellPos> best;
    int least = 0;
    for (const CellPos offset : CellRect{0, 0, 1, 1}.grown(reach)) {
        const int distance = offset.x * offset.x + offset.y * offset.y;
        const CellPos cell = landing + offset;
        if ((!best || distance < least) && grid.open(cell) && !portals.first_at(cell)) {
            best = cell;
            least = distance;
        }
    }
    return best ? "the nearest open cell outside a portal is " + to_string(*best)
                : "move the landing out of the portal";
}

Finding loop_finding(const World& world, Passage passage, const Passage& next, int cycle) {
    passage.landing = firing_landing(world, passage);
    const std::string where =
        fmt::format("{} of {}", to_string(*passage.landing), world.name(next.map));
    std::string what = "lands in itself, at " + where;
    if (cycle != 1) {
        what = fmt::format("lands in {}, at {}",
                           describe(world.scene(next.map).regions[*next.region]), where);
    }
    if (cycle > 1) what += fmt::format(", and so back in itself: a cycle of {} portals", cycle);
    Finding finding = landing_finding(rules::portal_loop, world, passage, what);
    if (cycle == 0 || world.portal_of(next).conditional)
        finding.severity = std::min(finding.severity, Severity::warning);
    // A cycle that is broken elsewhere leaves the lesser fault of landing in a portal.
    finding.members = {fmt::format("#{} to {}", world.portal_of(passage).object, where)};
    if (cycle > 0) finding.members.push_back(finding.members[0] + ", in a cycle");
    finding.help = free_cell_help(world, next.map, *passage.landing);
    return finding;
}

}  // namespace

std::vector<Findings> check_loops(const World& world) {
    const auto passages = world.passages();
    const std::vector<int> next = next_passages(world);
    const std::vector<int> cycles = cycle_lengths(next);
    std::vector<Findings> by_map(world.size());
    for (std::size_t i = 0; i < passages.size(); ++i) {
        if (next[i] == no_passage) continue;
        by_map[passages[i].map].push_back(
            loop_finding(world, passages[i], passages[next[i]], cycles[i]));
    }
    return by_map;
}

}  // namespace libmap::lint
