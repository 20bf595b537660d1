#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "libmap/nav/areas.hpp"

namespace libmap {

/// Where a route is to begin or end: on any of some cells.
struct RouteEnd {
    std::string label;           ///< For messages: `(3,4)`, `portal "gate"`.
    std::vector<CellRun> cells;  ///< In reading order; they need not be open.
};

/// Reads "3,4" or "(3,4)"; nothing if the text is anything else.
std::optional<CellPos> parse_cell(std::string_view text);

/// What a user means by `text`: a cell; all the regions and entities of that name, in another
/// letter case if none has this one; the one numbered `#12`; all the regions of a kind,
/// such as `start`; or else other objects, by name or number. Throws an `Error` without a place if
/// the map has no such thing.
RouteEnd find_route_end(const Scene& scene, const WalkGrid& grid, std::string_view text);

/// Where players come from: the player starts, else the portals, else the largest area.
RouteEnd map_entrance(const Scene& scene, const WalkGrid& grid, const Areas& areas);

/// The first of some cells that is open, or else the first.
std::optional<CellPos> leading_cell(const WalkGrid& grid, std::span<const CellRun> cells);

/// Whether there is a route. It takes no search.
bool reaches(const Areas& areas, const RouteEnd& from, const RouteEnd& to);

/// A `no-route` finding that says why there is none: which end is blocked and the open cell nearest
/// to it, or the areas of both ends and what lies between them.
Finding explain_no_route(const Scene& scene, const WalkGrid& grid, const Areas& areas,
                         const RouteEnd& from, const RouteEnd& to);

/// The same for an end that has no open cell. The reason is added to `message`.
Finding explain_closed_end(const Scene& scene, const WalkGrid& grid, const RouteEnd& end,
                           std::string message);

/// "the nearest open cell is (3,4)", or that there is none.
std::string nearest_open_help(const WalkGrid& grid, CellPos cell);

/// "an area of 12 cells", "2 areas with 30 cells"
std::string describe_areas(const Areas& areas, std::span<const int> some);

/// Up to `most` of some areas, the largest first.
std::vector<int> largest_among(const Areas& areas, std::span<const int> some, std::size_t most);

}  // namespace libmap
