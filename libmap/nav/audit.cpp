#include "libmap/nav/audit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "libmap/core/text.hpp"
#include "libmap/nav/barrier.hpp"
#include "libmap/nav/grid_internals.hpp"
#include "libmap/nav/route_end.hpp"
#include "libmap/nav/rules.hpp"
#include "libmap/nav/search/step_search.hpp"

namespace libmap {
namespace {

/// A region as the agent meets it.
struct Site {
    const Region* region;
    std::vector<CellRun> cells;
    std::vector<int> areas;

    bool any_in(const std::vector<bool>& marked) const {
        return std::any_of(areas.begin(), areas.end(), [&](int area) { return marked[area]; });
    }
};

/// Gives the finding the cells of the areas that are not entered. On a huge map that would take as
/// long as the audit, so there the first cell of each must do.
void extend_over_unentered(Finding& finding, const Areas& areas, const std::vector<bool>& entered,
                           CellRect bounds) {
    constexpr std::size_t most_cells = 1 << 18;
    for (int area = 0; bounds.area() > most_cells && area < areas.count(); ++area) {
        if (!entered[area]) extend(finding, areas.first_cell(area));
    }
    for (const CellPos cell : bounds.area() > most_cells ? CellRect{} : bounds) {
        const int area = areas.area_at(cell);
        if (area != no_area && !entered[area]) extend(finding, cell);
    }
}

/// One note for all the areas that are not entered, which lists only the large ones.
std::optional<Finding> note_unentered(const Areas& areas, const std::vector<bool>& entered) {
    constexpr std::size_t least_listed = 10;  // cells
    constexpr std::size_t most_listed = 5;    // areas
    std::vector<int> unentered;
    for (int area = 0; area < areas.count(); ++area) {
        if (!entered[area]) unentered.push_back(area);
    }
    if (unentered.empty()) return std::nullopt;
    const std::vector<int> largest = largest_among(areas, unentered, most_listed);
    std::string message = "nobody can reach " + describe_areas(areas, unentered);
    if (unentered.size() == 1) {
        message += " at " + to_string(areas.first_cell(largest[0]));
    } else {
        std::vector<std::string> parts;
        for (const int area : largest) {
            if (areas.size(area) < least_listed && !parts.empty()) break;
            parts.push_back(
                fmt::format("{} at {}", areas.size(area), to_string(areas.first_cell(area))));
            std::erase(unentered, area);
        }
        if (!unentered.empty()) parts.push_back("and besides " + describe_areas(areas, unentered));
        message += ": " + join(parts, ", ");
    }
    return make_finding(rules::unreachable_area, Place{}, std::move(message),
                        areas.first_cell(largest[0]));
}

class Audit {
public:
    Audit(const Scene& scene, const WalkGrid& grid, const Areas& areas,
          const WorldContext& surroundings)
        : scene_(scene), grid_(grid), areas_(areas), around_(surroundings) {
        for (const Region& region : scene.regions) add_site(region);
        for (const CellPos cell : surroundings.landings) {
            for (const int area : areas_on(cell)) {
                landings_.emplace(area, cell);
                landings_in_[area].push_back(cell);
            }
        }
        has_exit_.assign(areas.count(), surroundings.exit_anywhere);
        for (const CellPos cell : surroundings.exits) {
            for (const int area : areas_on(cell)) has_exit_[area] = true;
        }
        for (const CellRect box : surroundings.exit_boxes) {
            for (const int area : areas.areas_in(runs_of(box))) has_exit_[area] = true;
        }
        std::vector<int> entrances{areas.largest()};
        for (const Site& start : starts_) {
            entrances.insert(entrances.end(), start.areas.begin(), start.areas.end());
        }
        for (const CellPos cell : surroundings.starts) entrances.push_back(areas.area_at(cell));
        for (const auto& [area, cell] : landings_) entrances.push_back(area);
        entered_without_portals_ = areas.reached_from(entrances);
        for (const auto& [area, portals] : portals_in_) entrances.push_back(area);
        entered_ = areas.reached_from(entrances);
    }

    Findings run() && {
        if (blocks_nothing()) {
            findings_.push_back(
                make_finding(rules::no_collision, Place{}, "no cell of the map is blocked"));
        }
        for (const Site& start : starts_) check_start(start);
        for (const Site& portal : portals_) check_portal(portal);
        for (const Site& spawn : spawns_) check_spawn(spawn);
        check_traps();
        if (scene_.unlisted_ways) {
            for (Finding& finding : findings_) finding.severity = Severity::note;
        }
        if (!scene_.closed_border) check_border();
        if (auto note = note_unentered(areas_, entered_)) {
            extend_over_unentered(*note, areas_, entered_, grid_.bounds());
            findings_.push_back(std::move(*note));
        }
        return std::move(findings_);
    }

private:
    void add_site(const Region& region) {
        if (region.kind == RegionKind::trigger) return;
        Site site{&region, grid_.touching(cell_runs(scene_, region)), {}};
        site.areas = areas_.areas_in(site.cells);
        if (region.kind == RegionKind::portal) {
            for (const int area : site.areas) portals_in_[area].push_back(portals_.size());
            portals_.push_back(std::move(site));
        } else {
            (region.kind == RegionKind::start ? starts_ : spawns_).push_back(std::move(site));
        }
    }

    /// Those in which the agent can cover a cell: one at most, unless it is large.
    std::vector<int> areas_on(CellPos cell) const {
        if (!grid_.bounds().contains(cell)) return {};
        const CellRun run{cell.y, cell.x, cell.x + 1};
        return areas_.areas_in(grid_.touching({&run, 1}));
    }

    bool blocks_nothing() const {
        if (!GridInternals::barred(grid_).empty()) return false;
        const BitGrid& blocked = scene_.cells.walk_blocked();
        for (int y = blocked.bounds().y; y < blocked.bounds().bottom(); ++y) {
            const auto row = blocked.row(y);
            if (std::any_of(row.begin(), row.end(), [](auto word) { return word != 0; }))
                return false;
        }
        return true;
    }

    /// Adds a finding about a site, with what parts it from the areas for which `wanted` holds.
    void report(const Rule& rule, const Site& site, const std::string& what,
                const std::function<bool(int area)>& wanted) {
        Finding finding = make_finding(rule, *site.region, describe(*site.region) + what,
                                       leading_cell(grid_, site.cells));
        finding.members = {describe(*site.region) + " at " +
                           to_string(finding.cell.value_or(CellPos{}))};
        if (site.areas.empty()) {
            if (finding.cell) finding.help = nearest_open_help(grid_, *finding.cell);
        } else if (barriers_left_ > 0) {
            --barriers_left_;
            const auto is_goal = [&](CellPos cell) { return wanted(areas_.area_at(cell)); };
            if (const auto barrier = find_barrier(scene_, grid_, site.cells, is_goal)) {
                finding.help = describe(*barrier);
                finding.marks = barrier->cells();
            }
        }
        findings_.push_back(std::move(finding));
    }

    void check_start(const Site& start) {
        if (portals_.empty()) return;
        const std::vector<bool> reached = areas_.reached_from(start.areas);
        const auto in_reach = [&](const auto& entry) { return reached[entry.first]; };
        if (std::any_of(portals_in_.begin(), portals_in_.end(), in_reach)) return;
        if (around_.exit_anywhere && !start.areas.empty()) return;
        for (const CellPos exit : around_.exits) {
            for (const int area : areas_on(exit)) {
                if (reached[area]) return;
            }
        }
        const std::string why = start.areas.empty() ? "it has no open cell"
                                : portals_in_.empty()
                                    ? "no portal has an open cell"
                                    : "it is shut in " + describe_areas(areas_, start.areas);
        report(rules::start_cut_off, start, " cannot reach any portal: " + why,
               [&](int area) { return portals_in_.contains(area); });
    }

    // A portal or spawn with no open cell is region-lint's to report.

    void check_portal(const Site& portal) {
        if (!around_.world_known || portal.areas.empty() || portal.any_in(entered_without_portals_))
            return;
        const auto has_another = [&](int area) { return portals_in_.at(area).size() > 1; };
        if (std::any_of(portal.areas.begin(), portal.areas.end(), has_another)) return;
        report(
            rules::unreachable_portal, portal,
            fmt::format(" lies in {} to which nothing leads", describe_areas(areas_, portal.areas)),
            [&](int area) { return entered_without_portals_[area]; });
        const auto& leaving = around_.portals_to_other_maps;
        if (std::count(leaving.begin(), leaving.end(), portal.region - scene_.regions.data()) > 0) {
            Finding& finding = findings_.back();
            finding.severity = Severity::note;
            finding.help = fmt::format("the way in may be on \"{}\", which was not checked",
                                       portal.region->target.map);
            finding.marks.clear();
        }
    }

    void check_spawn(const Site& spawn) {
        if (spawn.areas.empty() || spawn.any_in(entered_)) return;
        report(rules::unreachable_spawn, spawn,
               fmt::format(" is walled in: it lies in {} that nobody enters",
                           describe_areas(areas_, spawn.areas)),
               [&](int area) { return entered_[area]; });
    }

    void check_traps() {
        std::map<int, std::pair<CellPos, std::string>> ways_in;
        for (const auto& [area, cell] : landings_) ways_in[area] = {cell, "a portal lands"};
        for (const AreaDrop& drop : areas_.drops()) {
            if (!entered_[drop.from] || ways_in.contains(drop.to)) continue;
            const bool by_height = !GridInternals::within_limits(grid_, drop.landing, drop.edge);
            ways_in[drop.to] = {
                drop.landing, fmt::format("a {} from {} ends", by_height ? "drop" : "one-way step",
                                          to_string(drop.edge))};
        }
        for (const auto& [area, way_in] : ways_in) {
            if (portals_in_.contains(area) || !areas_.drops_from(area).empty()) continue;
            if (has_exit_[area]) continue;
            const auto& [cell, how] = way_in;
            findings_.push_back(
                make_finding(rules::one_way_trap, Place{},
                             fmt::format("{} at {}, in an area of {} with no way out", how,
                                         to_string(cell), counted(areas_.size(area), "cell")),
                             cell));
            extend(findings_.back(), cell);
            for (const CellPos landing : landings_in_[area]) extend(findings_.back(), landing);
        }
    }

    /// Whether a portal takes away whoever steps on a cell of this area.
    bool in_portal(CellPos cell, int area) const {
        const auto portals = portals_in_.find(area);
        if (portals == portals_in_.end()) return false;
        return std::any_of(portals->second.begin(), portals->second.end(),
                           [&](std::size_t i) { return nav::runs_hold(portals_[i].cells, cell); });
    }

    /// Whether each side by which a cell at the edge of `room` faces outward is barred, or has
    /// another map beyond it.
    bool fenced(CellPos cell, CellRect room) const {
        int outward =
            (cell.x == room.x ? side::left : 0) | (cell.x + 1 == room.right() ? side::right : 0) |
            (cell.y == room.y ? side::up : 0) | (cell.y + 1 == room.bottom() ? side::down : 0);
        const int size = grid_.movement().agent_size;
        for (const auto& [edge, cells] : around_.shared_edges) {
            if (!intersect(cells, {cell.x, cell.y, size, size}).empty()) outward &= ~edge;
        }
        return (GridInternals::barred(grid_).value_or(cell) & outward) == outward;
    }

    void check_border() {
        CellRect room = grid_.bounds();
        room.width -= grid_.movement().agent_size - 1;
        room.height -= grid_.movement().agent_size - 1;
        std::vector<int> entrances;
        entrances.reserve(portals_in_.size() + landings_.size());
        for (const auto& [area, portals] : portals_in_) entrances.push_back(area);
        for (const auto& [area, cell] : landings_) entrances.push_back(area);
        const std::vector<bool> walked = areas_.reached_from(entrances);
        std::map<int, std::vector<CellPos>> leaks;
        for (int y = room.y; y < room.bottom(); ++y) {
            const bool whole_row = y == room.y || y + 1 == room.bottom();
            const int stride = whole_row ? 1 : std::max(room.width - 1, 1);
            for (CellPos cell{room.x, y}; cell.x < room.right(); cell.x += stride) {
                const int area = areas_.area_at(cell);
                if (area == no_area || !walked[area]) continue;
                if (!in_portal(cell, area) && !fenced(cell, room)) leaks[area].push_back(cell);
            }
        }
        for (auto& [area, cells] : leaks) {
            Finding finding = make_finding(
                rules::edge_leak, Place{},
                fmt::format("players can walk to the map's edge on {}, the first at {}",
                            counted(cells.size(), "cell"), to_string(cells.front())),
                cells.front());
            for (const CellPos cell : cells) extend(finding, cell);
            finding.marks = std::move(cells);
            findings_.push_back(std::move(finding));
        }
    }

    const Scene& scene_;
    const WalkGrid& grid_;
    const Areas& areas_;
    const WorldContext& around_;
    std::vector<Site> starts_;
    std::vector<Site> portals_;
    std::vector<Site> spawns_;
    std::map<int, std::vector<std::size_t>> portals_in_;  ///< By area; into `portals_`.
    std::map<int, CellPos> landings_;                     ///< The first in each area.
    std::map<int, std::vector<CellPos>> landings_in_;     ///< All of them.
    std::vector<bool> has_exit_;
    std::vector<bool> entered_;
    std::vector<bool> entered_without_portals_;
    /// Each search for a barrier may cover the map, so on a huge one only the first few get one.
    std::size_t barriers_left_ = 4 + (std::size_t{1} << 26) / grid_.bounds().area();
    Findings findings_;
};

}  // namespace

Findings audit_map(const Scene& scene, const WalkGrid& grid, const Areas& areas,
                   const WorldContext& surroundings) {
    return Audit(scene, grid, areas, surroundings).run();
}

}  // namespace libmap
