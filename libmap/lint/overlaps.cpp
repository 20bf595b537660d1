#include <fmt/core.h>

#include <limits>
#include <tuple>

#include "libmap/core/text.hpp"
#include "libmap/lint/checks.hpp"
#include "libmap/lint/rules.hpp"

namespace libmap::lint {
namespace {

/// A portal in the sweep.
struct SweptPortal {
    int region = 0;
    int target = 0;  ///< The same number for the same map and landing.
    const RegionCells* cells = nullptr;
    bool named = false;  ///< By a finding.
};

struct SweptRun {
    int left = 0;
    int right = std::numeric_limits<int>::min();
    SweptPortal* portal = nullptr;
};

struct Overlap {
    int earlier;
    int later;
    CellPos cell;
};

/// A pile of n portals has n² pairs. Only those are kept that name a portal not yet named.
void note_overlap(SweptPortal& a, SweptPortal& b, CellPos cell, std::vector<Overlap>& found) {
    if (a.named && b.named) return;
    a.named = b.named = true;
    found.push_back({std::min(a.region, b.region), std::max(a.region, b.region), cell});
}

/// `runs` are those of row `y`, from the left.
void sweep_row(std::span<const SweptRun> runs, int y, std::vector<Overlap>& found) {
    SweptRun farthest;
    SweptRun farthest_other;          // Of those whose target is not that of `farthest`.
    std::vector<SweptRun> unmatched;  // Have met no other target, so they all have the same.
    for (const SweptRun& run : runs) {
        const auto differs = [&](const SweptRun& other) {
            return other.portal != nullptr && other.portal->target != run.portal->target;
        };
        if (!unmatched.empty() && differs(unmatched.front())) {
            for (const SweptRun& other : unmatched) {
                if (other.right > run.left) {
                    note_overlap(*other.portal, *run.portal, {run.left, y}, found);
                }
            }
            unmatched.clear();
        }
        const SweptRun& neighbour = differs(farthest) ? farthest : farthest_other;
        if (neighbour.right > run.left)
            note_overlap(*neighbour.portal, *run.portal, {run.left, y}, found);
        if (!run.portal->named) unmatched.push_back(run);

        if (run.right > farthest.right) {
            if (differs(farthest)) farthest_other = farthest;
            farthest = run;
        } else if (differs(farthest) && run.right > farthest_other.right) {
            farthest_other = run;
        }
    }
}

/// Names every portal that overlaps one with another target, in time linear in their rows.
std::vector<Overlap> sweep_rows(std::vector<SweptPortal> portals) {
    const auto box_of = [](const SweptPortal& portal) { return portal.cells->box(); };
    std::sort(portals.begin(), portals.end(), [&](const SweptPortal& a, const SweptPortal& b) {
        return std::tuple(box_of(a).y, box_of(a).x, a.region) <
               std::tuple(box_of(b).y, box_of(b).x, b.region);
    });
    const auto leftward = [](const SweptRun& a, const SweptRun& b) { return a.left < b.left; };
    std::vector<Overlap> found;
    std::vector<SweptRun> runs;        // Those of rectangles stay from row to row.
    std::vector<SweptPortal*> shapes;  // Those of the others are made anew.
    auto next = portals.begin();
    for (int y = 0; next != portals.end() || !shapes.empty(); ++y) {
        if (shapes.empty()) y = box_of(*next).y;  // Two rectangles first meet in a top row.
        std::erase_if(runs, [&](const SweptRun& run) {
            return !run.portal->cells->fills_box() || box_of(*run.portal).bottom() <= y;
        });
        const auto kept = static_cast<std::ptrdiff_t>(runs.size());
        for (; next != portals.end() && box_of(*next).y == y; ++next) {
            if (next->cells->fills_box()) {
                runs.push_back({box_of(*next).x, box_of(*next).right(), &*next});
            } else {
                shapes.push_back(&*next);
            }
        }
        for (SweptPortal* portal : shapes) {
            portal->cells->any_run_in_row(y, [&](CellRun run) {
                runs.push_back({run.left, run.right, portal});
                return false;
            });
        }
        if (!shapes.empty()) std::stable_sort(runs.begin() + kept, runs.end(), leftward);
        if (kept > 0) std::inplace_merge(runs.begin(), runs.begin() + kept, runs.end(), leftward);
        if (runs.size() > 1) sweep_row(runs, y, found);
        std::erase_if(shapes,
                      [&](const auto* portal) { return box_of(*portal).bottom() <= y + 1; });
    }
    return found;
}

/// The portals with cells and a whole target, which is numbered.
std::vector<SweptPortal> portals_to_sweep(const World& world, int map) {
    using Key = std::tuple<std::string, bool, std::optional<CellPos>>;
    std::vector<std::pair<Key, int>> keys;
    const RegionIndex& index = world.portals(map);
    for (const Passage& passage : world.passages_from(map)) {
        if (!passage.region || index.cells(*passage.region).empty()) continue;
        const Region& portal = world.portal_of(passage);
        if (portal.conditional || repeats_object(world.scene(map), portal)) continue;
        const Target& target = portal.target;
        if (passage.target && (passage.landing || passage.arrival == Arrival::open)) {
            keys.push_back(
                {{world.name(passage.target->map), true, passage.landing}, *passage.region});
        } else if (lands_at_place(target) ||
                   (!target.map.empty() && (target.landing(1) || target.pixel))) {
            keys.push_back(
                {{to_lower(describe_target(target)), false, std::nullopt}, *passage.region});
        }
    }
    std::sort(keys.begin(), keys.end());
    std::vector<SweptPortal> portals;
    for (std::size_t i = 0; i < keys.size(); ++i) {
        const bool same = i > 0 && keys[i].first == keys[i - 1].first;
        const int region = keys[i].second;
        portals.push_back(
            {region, same ? portals.back().target : static_cast<int>(i), &index.cells(region)});
    }
    return portals;
}

Finding overlap_finding(const Region& portal, const Region& other, CellPos cell) {
    Finding finding =
        make_finding(rules::region_overlap, portal,
                     fmt::format("{} to {} overlaps {} to {}, at {}", describe(portal),
                                 describe_target(portal.target), describe(other),
                                 describe_target(other.target), to_string(cell)),
                     cell);
    finding.help = "move or shrink one of them, or give both the same target";
    return finding;
}

}  // namespace

Findings check_overlaps(const World& world, int map) {
    if (world.passages_from(map).size() < 2) return {};
    const auto& regions = world.scene(map).regions;
    const std::vector<SweptPortal> all = portals_to_sweep(world, map);
    std::vector<SweptPortal> heeded = all;
    const bool some_ignored = std::erase_if(heeded, [&](const SweptPortal& p) {
                                  return regions[p.region].ignored();
                              }) > 0;

    // Ignored portals get a sweep of their own, so that they hide no overlap between others.
    Findings findings;
    for (const auto [earlier, later, cell] : sweep_rows(std::move(heeded))) {
        findings.push_back(overlap_finding(regions[later], regions[earlier], cell));
    }
    if (!some_ignored) return findings;
    std::vector<bool> told(regions.size());
    for (auto [earlier, later, cell] : sweep_rows(all)) {
        if (!regions[later].ignored()) std::swap(earlier, later);
        if (regions[later].ignored() && !told[later]) {
            told[later] = true;
            findings.push_back(overlap_finding(regions[later], regions[earlier], cell));
        }
    }
    return findings;
}

}  // namespace libmap::lint
