#include "libmap/compare/player_changes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "libmap/core/text.hpp"
#include "libmap/meaning/places.hpp"
#include "libmap/nav/areas.hpp"

namespace libmap {
namespace {

using Changes = std::vector<PlayerChange>;

/// "at (3,4)", or "within (3,4) to (9,9)"
std::string whereabouts(const std::vector<CellRun>& runs) {
    CellRect box;
    for (const CellRun run : runs) box = unite(box, {run.left, run.y, run.right - run.left, 1});
    if (box.empty()) return "outside the map";
    return box.area() == 1 ? "at " + to_string(box.corner()) : "within " + extent_of(box);
}

/// The cells of `within` that pass the test.
template <class Test>
std::vector<CellRun> cells_where(CellRect within, const Test& test) {
    std::vector<CellRun> runs;
    for (const CellPos cell : within) {
        if (test(cell)) append_cell(runs, cell);
    }
    return runs;
}

void add_cell_changes(const Cells& before, const Cells& after, Changes& changes) {
    const auto add = [&](ChangeKind kind, std::string_view what, const std::vector<CellRun>& runs) {
        if (runs.empty()) return;
        changes.push_back(
            {kind,
             fmt::format("{} {} {}", counted(count_cells(runs), "cell"), what, whereabouts(runs)),
             runs, runs});
    };
    add(ChangeKind::cells_opened, "opened", cells_where(after.bounds(), [&](CellPos cell) {
            return after.walkable(cell) && !before.walkable(cell);
        }));
    add(ChangeKind::cells_closed, "closed", cells_where(before.bounds(), [&](CellPos cell) {
            return before.walkable(cell) && !after.walkable(cell);
        }));
    add(ChangeKind::sides_changed, "got other barred sides",
        cells_where(after.bounds(), [&](CellPos cell) {
            return before.walkable(cell) && after.walkable(cell) &&
                   before.barred().value_or(cell) != after.barred().value_or(cell);
        }));
}

/// The areas of one state of a map, and the starts and doors in them.
struct AreasOfState {
    explicit AreasOfState(const Scene& scene) : areas(label_areas(WalkGrid(scene))) {
        for (const Region& region : scene.regions) {
            if (region.kind != RegionKind::start && region.kind != RegionKind::portal) continue;
            for (const int area : areas.areas_in(cell_runs(scene, region))) {
                holds[area].push_back(describe(region));
                if (region.kind == RegionKind::start) with_start.insert(area);
            }
        }
    }

    bool leads(int from, int to) const {
        return !areas.drops_from(from).empty() && areas.reached_from(std::array{from})[to];
    }

    Areas areas;
    std::map<int, std::vector<std::string>> holds;
    std::set<int> with_start;
};

/// The areas of `parts` that are split from another in one area of `whole`, each with that other:
/// the part that has a start, or else the largest.
std::map<int, int> split_areas(const Areas& whole, const AreasOfState& parts, CellRect shared) {
    std::vector<std::set<int>> parts_of(whole.count());
    std::pair last{no_area, no_area};
    for (const CellPos cell : shared) {
        const std::pair here{whole.area_at(cell), parts.areas.area_at(cell)};
        if (here != last && here.first != no_area && here.second != no_area)
            parts_of[here.first].insert(here.second);
        last = here;
    }
    const auto rank = [&](int area) {
        return std::pair(parts.with_start.contains(area), parts.areas.size(area));
    };
    std::map<int, int> split;
    for (const std::set<int>& all : parts_of) {
        if (all.size() < 2) continue;
        const int main = *std::max_element(all.begin(), all.end(),
                                           [&](int a, int b) { return rank(a) < rank(b); });
        for (const int part : all) {
            if (part != main) split.emplace(part, main);
        }
    }
    return split;
}

/// A part that is cut off now, or was until now: the one is the other seen backwards.
void add_area_changes(ChangeKind kind, const AreasOfState& whole, const AreasOfState& parts,
                      CellRect bounds, Changes& changes) {
    constexpr std::size_t most_named = 3;
    const std::map<int, int> split = split_areas(whole.areas, parts, bounds);
    if (split.empty()) return;
    std::vector<std::vector<CellRun>> cells(parts.areas.count());
    for (const CellPos cell : bounds) {
        if (const int area = parts.areas.area_at(cell); area != no_area)
            append_cell(cells[area], cell);
    }
    const bool cut = kind == ChangeKind::area_cut_off;
    for (const auto& [part, main] : split) {
        const char* verb = !cut                      ? "is joined to"
                           : parts.leads(main, part) ? "has no way back to"
                                                     : "is cut off from";
        std::string message = fmt::format(
            "an area of {} {} {} the one at {}", counted(parts.areas.size(part), "cell"),
            whereabouts(cells[part]), verb, to_string(parts.areas.first_cell(main)));
        if (const auto held = parts.holds.find(part); held != parts.holds.end()) {
            const std::size_t named = std::min(held->second.size(), most_named);
            message += "; it has " + join(std::span(held->second).first(named), ", ");
            if (named < held->second.size())
                message += fmt::format(" and {} more", held->second.size() - named);
        }
        PlayerChange& change = changes.emplace_back(PlayerChange{kind, std::move(message)});
        (cut ? change.after : change.before) = std::move(cells[part]);
    }
}

struct Door {
    const Region* region = nullptr;
    std::vector<CellRun> cells;
    std::string leads_to;
    const Door* twin = nullptr;  ///< The same door in the other state.
};

std::vector<Door> doors_of(const Scene& scene) {
    std::vector<Door> doors;
    for (const Region& region : scene.regions) {
        if (region.kind != RegionKind::portal) continue;
        const std::string landing =
            describe_landing(region.target, scene.projection.cells_per_tile);
        doors.push_back({&region, cell_runs(scene, region),
                         std::string(trim(region.target.map + ' ' + landing))});
    }
    return doors;
}

/// Pairs the doors that are still single and have one key. An empty key pairs none.
template <class Key>
void pair_doors(std::vector<Door>& before, std::vector<Door>& after, const Key& key) {
    std::multimap<std::string, Door*> single;
    for (Door& door : before) {
        if (door.twin == nullptr) single.emplace(key(door), &door);
    }
    single.erase("");
    for (Door& door : after) {
        const auto [first, last] = single.equal_range(key(door));
        if (door.twin != nullptr || first == last) continue;
        door.twin = first->second;
        first->second->twin = &door;
        single.erase(first);
    }
}

void add_door_changes(const Scene& old_scene, const Scene& new_scene, Changes& changes) {
    std::vector<Door> before = doors_of(old_scene);
    std::vector<Door> after = doors_of(new_scene);
    // The surest signs of being the same door come first.
    pair_doors(before, after,
               [](const Door& door) { return whereabouts(door.cells) + door.leads_to; });
    pair_doors(before, after, [](const Door& door) {
        return door.region->name.empty() ? "" : door.region->name + '\n' + door.leads_to;
    });
    pair_doors(before, after, [](const Door& door) { return door.region->name; });
    pair_doors(before, after, [](const Door& door) { return door.leads_to; });
    pair_doors(before, after, [](const Door& door) { return whereabouts(door.cells); });

    const auto goal = [](const Door& door) {
        return door.leads_to.empty() ? "nowhere" : door.leads_to;
    };
    const auto whole_story = [&](const Door& door, std::string_view verb) {
        return fmt::format("{} to {} {} {}", describe(*door.region), goal(door), verb,
                           whereabouts(door.cells));
    };
    for (const Door& door : after) {
        const Door* old = door.twin;
        if (old == nullptr) {
            changes.push_back({ChangeKind::door_added, whole_story(door, "added"), {}, door.cells});
            continue;
        }
        if (old->cells != door.cells) {
            changes.push_back({ChangeKind::door_moved,
                               fmt::format("{} moved: it was {}, and is {}", describe(*door.region),
                                           whereabouts(old->cells), whereabouts(door.cells)),
                               old->cells, door.cells});
        }
        if (old->leads_to != door.leads_to) {
            changes.push_back({ChangeKind::door_retargeted,
                               fmt::format("{} leads to {} instead of {}", describe(*door.region),
                                           goal(door), goal(*old)),
                               old->cells, door.cells});
        }
    }
    for (const Door& door : before) {
        if (door.twin == nullptr)
            changes.push_back(
                {ChangeKind::door_removed, whole_story(door, "removed"), door.cells, {}});
    }
}

}  // namespace

std::string_view name_of(ChangeKind kind) {
    constexpr std::array names{"cells-opened", "cells-closed", "sides-changed",
                               "area-cut-off", "area-joined",  "door-added",
                               "door-removed", "door-moved",   "door-retargeted"};
    return names.at(static_cast<std::size_t>(kind));
}

std::size_t count_cells(const std::vector<CellRun>& runs) {
    std::size_t count = 0;
    for (const CellRun run : runs) count += run.right - run.left;
    return count;
}

void append_cell(std::vector<CellRun>& runs, CellPos cell) {
    if (runs.empty() || runs.back().y != cell.y || runs.back().right != cell.x)
        runs.push_back({cell.y, cell.x, cell.x});
    ++runs.back().right;
}

std::vector<PlayerChange> player_changes(const Scene& before, const Scene& after,
                                         const CompareOptions& options) {
    const auto wants = [&](Aspect aspect) {
        return options.only.empty() ||
               std::count(options.only.begin(), options.only.end(), aspect) > 0;
    };
    Changes changes;
    // A map with no cells says nothing about walking.
    if (wants(Aspect::cells) && !before.cells.empty() && !after.cells.empty())
        add_cell_changes(before.cells, after.cells, changes);
    if (!changes.empty()) {
        const AreasOfState old_areas(before);
        const AreasOfState new_areas(after);
        add_area_changes(ChangeKind::area_cut_off, old_areas, new_areas, after.cells.bounds(),
                         changes);
        add_area_changes(ChangeKind::area_joined, new_areas, old_areas, before.cells.bounds(),
                         changes);
    }
    if (wants(Aspect::regions)) add_door_changes(before, after, changes);
    return changes;
}

}  // namespace libmap
