#include "libmap/nav/route_end.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <limits>

#include "libmap/core/text.hpp"
#include "libmap/meaning/places.hpp"
#include "libmap/nav/barrier.hpp"
#include "libmap/nav/rules.hpp"
#include "libmap/nav/search/step_search.hpp"

namespace libmap {
namespace {

RouteEnd end_at(CellPos cell) { return {to_string(cell), {{cell.y, cell.x, cell.x + 1}}}; }

/// Picks regions and entities by name, number and kind.
using Chooser = std::function<bool(const std::string& name, int object, std::string_view kind)>;

/// The chosen ones as one end, labelled `plural` if there are several. Nothing if there are none.
std::optional<RouteEnd> gather_end(const Scene& scene, const WalkGrid& grid,
                                   const std::string& plural, const Chooser& chosen) {
    std::vector<std::string> labels;
    std::vector<CellRun> cells;
    for (const Region& region : scene.regions) {
        if (!chosen(region.name, region.object, name_of(region.kind))) continue;
        labels.push_back(describe(region));
        for (const CellRun run : cell_runs(scene, region)) cells.push_back(run);
    }
    for (const Entity& entity : scene.entities) {
        if (!chosen(entity.name, entity.object, name_of(entity.kind))) continue;
        labels.push_back(describe(entity));
        for (const PlanePoint point : entity.points) {
            const CellPos cell = cell_at(scene.projection, point);
            if (grid.bounds().contains(cell)) cells.push_back(end_at(cell).cells[0]);
        }
    }
    if (labels.empty()) return std::nullopt;
    return RouteEnd{labels.size() == 1 ? labels[0] : plural, grid.touching(cells)};
}

std::optional<RouteEnd> end_of_kind(const Scene& scene, const WalkGrid& grid,
                                    std::string_view text) {
    return gather_end(scene, grid, "any " + to_lower(text), [&](auto&, int, std::string_view kind) {
        return equal_ignoring_case(kind, text);
    });
}

/// The same for the objects that are neither.
std::optional<RouteEnd> gather_objects(const Scene& scene, const WalkGrid& grid,
                                       const std::string& plural, const Chooser& chosen) {
    const Places places(scene);
    std::vector<std::string> labels;
    std::vector<CellRun> cells;
    for (const NamedPlace& place : places.all()) {
        if (!chosen(place.name, place.object, "")) continue;
        labels.push_back(place.name.empty() ? fmt::format("object #{}", place.object)
                                            : fmt::format("object \"{}\"", place.name));
        for (const CellRun run : cell_runs(scene.projection, place.shape, grid.bounds()))
            cells.push_back(run);
    }
    if (labels.empty()) return std::nullopt;
    return RouteEnd{labels.size() == 1 ? labels[0] : plural, grid.touching(cells)};
}

std::optional<RouteEnd> named_end(const Scene& scene, const WalkGrid& grid, std::string_view text) {
    if (text.empty()) return std::nullopt;
    const std::array<Chooser, 3> choosers{
        [&](auto& name, int, auto) { return name == text; },
        [&](auto& name, int, auto) { return equal_ignoring_case(name, text); },
        [&](auto&, int object, auto) {
            return text[0] == '#' && parse_integer(text.substr(1)) == object;
        }};
    const std::string plural = fmt::format("any \"{}\"", text);
    for (const Chooser& chosen : choosers) {
        if (auto end = gather_end(scene, grid, plural, chosen)) return end;
    }
    if (auto end = end_of_kind(scene, grid, text)) return end;
    for (const Chooser& chosen : choosers) {
        if (auto end = gather_objects(scene, grid, plural, chosen)) return end;
    }
    return std::nullopt;
}

}  // namespace

std::optional<CellPos> parse_cell(std::string_view text) {
    text = trim(text);
    if (text.starts_with('(') && text.ends_with(')')) text = text.substr(1, text.size() - 2);
    const auto parts = split(text, ',');
    if (parts.size() != 2) return std::nullopt;
    const auto x = parse_integer(parts[0]);
    const auto y = parse_integer(parts[1]);
    constexpr std::int64_t most = std::numeric_limits<int>::max() - 1;
    if (!x || !y || std::max(*x, *y) > most || std::min(*x, *y) < -most) return std::nullopt;
    return CellPos{static_cast<int>(*x), static_cast<int>(*y)};
}

RouteEnd find_route_end(const Scene& scene, const WalkGrid& grid, std::string_view text) {
    if (const auto cell = parse_cell(text)) {
        const CellRect bounds = grid.bounds();
        if (bounds.contains(*cell)) return end_at(*cell);
        throw Error(fmt::format("{} is outside the map, whose cells run from {}", to_string(*cell),
                                extent_of(bounds)));
    }
    if (auto end = named_end(scene, grid, text)) return std::move(*end);
    const std::vector<std::string> names = Places(scene).names();
    throw Error(fmt::format("\"{}\" is neither a cell X,Y nor the name of a region or entity{}",
                            text,
                            text.find(':') == std::string_view::npos ? did_you_mean(text, names)
                                                                     : "; MAP:NAME needs --world"));
}

RouteEnd map_entrance(const Scene& scene, const WalkGrid& grid, const Areas& areas) {
    for (const RegionKind kind : {RegionKind::start, RegionKind::portal}) {
        if (auto end = end_of_kind(scene, grid, name_of(kind))) return std::move(*end);
    }
    if (areas.count() == 0) return {"the map", {}};
    return end_at(areas.first_cell(areas.largest()));
}

std::optional<CellPos> leading_cell(const WalkGrid& grid, std::span<const CellRun> cells) {
    for (const CellRun run : cells) {
        for (CellPos cell{run.left, run.y}; cell.x < run.right; ++cell.x) {
            if (grid.open(cell)) return cell;
        }
    }
    if (cells.empty()) return std::nullopt;
    return CellPos{std::max(cells[0].left, grid.bounds().x), std::max(cells[0].y, grid.bounds().y)};
}

bool reaches(const Areas& areas, const RouteEnd& from, const RouteEnd& to) {
    const std::vector<bool> reached = areas.reached_from(areas.areas_in(from.cells));
    const std::vector<int> goals = areas.areas_in(to.cells);
    return std::any_of(goals.begin(), goals.end(), [&](int area) { return reached[area]; });
}

Finding explain_closed_end(const Scene& scene, const WalkGrid& grid, const RouteEnd& end,
                           std::string message) {
    const auto cell = leading_cell(grid, end.cells);
    const int size = grid.movement().agent_size;
    const bool single = end.cells.size() == 1 && end.cells[0].left + 1 == end.cells[0].right;
    const auto& blocked =
        grid.movement().fly ? scene.cells.fly_blocked() : scene.cells.walk_blocked();
    message += end.label;
    if (!cell) {
        message += " has no cell on the map";
    } else if (size > 1 && !(single && grid.bounds().contains(*cell) && blocked[*cell])) {
        message += fmt::format(" has no room for an agent of size {}", size);
    } else {
        message += " is blocked";
    }
    Finding finding = make_finding(rules::no_route, Place{}, std::move(message), cell);
    if (cell) finding.help = nearest_open_help(grid, *cell);
    return finding;
}

Finding explain_no_route(const Scene& scene, const WalkGrid& grid, const Areas& areas,
                         const RouteEnd& from, const RouteEnd& to) {
    const std::string opening = fmt::format("no route from {} to {}: ", from.label, to.label);
    const std::vector<int> first = areas.areas_in(from.cells);
    const std::vector<int> last = areas.areas_in(to.cells);
    if (first.empty()) return explain_closed_end(scene, grid, from, opening);
    if (last.empty()) return explain_closed_end(scene, grid, to, opening);

    const auto name = [&](const std::vector<int>& some) {
        if (some.size() > 1) return describe_areas(areas, some);
        return fmt::format("area {} ({})", some[0] + 1, counted(areas.size(some[0]), "cell"));
    };
    Finding finding =
        make_finding(rules::no_route, Place{},
                     fmt::format("{}they lie in {} and in {}{}", opening, name(first), name(last),
                                 reaches(areas, to, from) ? ", and the way leads only back" : ""),
                     leading_cell(grid, to.cells));
    finding.members = {from.label + " to " + to.label};
    const auto is_goal = [&](CellPos cell) { return nav::runs_hold(to.cells, cell); };
    if (const auto barrier = find_barrier(scene, grid, from.cells, is_goal)) {
        finding.help = describe(*barrier);
        finding.marks = barrier->cells();
    }
    return finding;
}

std::string nearest_open_help(const WalkGrid& grid, CellPos cell) {
    const auto open = nearest_open(grid, cell);
    return open ? "the nearest open cell is " + to_string(*open) : "the map has no open cell";
}

std::string describe_areas(const Areas& areas, std::span<const int> some) {
    std::size_t cells = 0;
    for (const int area : some) cells += areas.size(area);
    if (some.size() == 1) return "an area of " + counted(cells, "cell");
    return fmt::format("{} areas with {} cells", some.size(), cells);
}

std::vector<int> largest_among(const Areas& areas, std::span<const int> some, std::size_t most) {
    std::vector<int> largest(std::min(most, some.size()));
    std::partial_sort_copy(
        some.begin(), some.end(), largest.begin(), largest.end(),
        [&](int a, int b) { return std::pair(areas.size(b), a) < std::pair(areas.size(a), b); });
    return largest;
}

}  // namespace libmap
