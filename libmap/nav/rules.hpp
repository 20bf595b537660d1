#pragma once

#include <array>

#include "libmap/core/finding.hpp"

namespace libmap::rules {

// Answers to questions about routes.

inline constexpr Rule no_route{
    "no-route", Severity::error, "There is no route between two places.",
    "An end is blocked, or the ends lie in areas that do not meet. The finding names the nearest "
    "open cell, or the fewest cells to open."};

inline constexpr Rule length_mismatch{
    "length-mismatch", Severity::error, "A route's length differs from the one in a scenario file.",
    "The map has changed since the scenario was made, or the scenario is for other moves: Moving "
    "AI's are for eight, with no corner cut."};

inline constexpr Rule route_too_long{
    "route-too-long", Severity::error, "A route takes more steps than an expectation allows.",
    "A short way has been closed, or an end has moved. Open it again, or raise the limit."};

inline constexpr Rule unwanted_route{
    "unwanted-route", Severity::error, "A place that is expected to be out of reach is not.",
    "Players can get round a door, a quest or a fee. Follow the route in the picture, and close "
    "the gap."};

inline constexpr Rule unknown_place{
    "unknown-place", Severity::error, "An expectation names a place that the map does not have.",
    "A region or entity was renamed or removed, so the expectation checks nothing. Correct the "
    "name, or delete the line."};

inline constexpr Rule expectations_skipped{
    "expectations-skipped", Severity::note, "A file has expectations for a map that was not given.",
    "That is normal when only some maps are checked. When all are, the map was renamed or its name "
    "is misspelt; --deny expectations-skipped makes a build notice."};

// The audit of a whole map. An area is entered if it is the largest, has a player start, a portal
// or a landing, or can be dropped into from such an area.

inline constexpr Rule start_cut_off{
    "start-cut-off", Severity::error, "A player start cannot reach any of the map's portals.",
    "A player who starts there can never leave. Open a way, or move the start."};

inline constexpr Rule unreachable_portal{
    "unreachable-portal", Severity::warning, "Nothing leads to the area in which a portal lies.",
    "No player can use it, unless a script puts one there. Open a way to it, or give it the "
    "property `ignore`."};

inline constexpr Rule unreachable_spawn{
    "unreachable-spawn", Severity::warning, "A spawn lies only in areas that nobody enters.",
    "Its monsters appear behind walls, where they cannot be fought or looted. Move it, or open a "
    "way. If a script leads there, declare that with --link, or give the spawn the property "
    "`ignore`."};

inline constexpr Rule unreachable_area{
    "unreachable-area", Severity::note, "A map has open cells that nobody can reach.",
    "Often they are scenery, or a script leads there. But a random drop or teleport can strand "
    "things in them: block those that are not meant to be used."};

inline constexpr Rule edge_leak{
    "edge-leak", Severity::warning, "Players can walk up to the edge of the map.",
    "A gap in the outer wall lets them behind the scenery, or past the portal that should have "
    "taken them to the next map. Close it, or lay a portal across it."};

inline constexpr Rule one_way_trap{"one-way-trap", Severity::warning,
                                   "An area can be landed or dropped into, and not left.",
                                   "A player who gets there is stuck. Add a portal or a ramp; if a "
                                   "script takes them out, declare that with --link."};

inline constexpr Rule no_collision{
    "no-collision", Severity::warning, "Nothing at all is blocked.",
    "The collision layer is empty or was lost in an export, so every route passes, through walls "
    "too."};

inline constexpr std::array of_nav{&no_route,         &length_mismatch,    &route_too_long,
                                   &unwanted_route,   &unknown_place,      &expectations_skipped,
                                   &start_cut_off,    &unreachable_portal, &unreachable_spawn,
                                   &unreachable_area, &edge_leak,          &one_way_trap,
                                   &no_collision};

}  // namespace libmap::rules
