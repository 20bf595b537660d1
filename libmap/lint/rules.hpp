#pragma once

#include <array>

#include "libmap/core/finding.hpp"

namespace libmap::rules {

// Regions.

inline constexpr Rule region_inverted{
    "region-inverted", Severity::error,
    "A rectangle's right is before its left, or its bottom above its top.",
    "A server tests left <= x < right and top <= y < bottom, which no cell passes, so the region "
    "never fires. Swap the sides; region-lint --fix does it."};

inline constexpr Rule region_empty{
    "region-empty", Severity::error, "A server's rectangle has no area.",
    "The right and bottom sides are not part of a rectangle, so one whose sides coincide holds no "
    "cell and never fires. Make it at least one cell wide and high."};

inline constexpr Rule region_out_of_bounds{
    "region-out-of-bounds", Severity::error, "A region lies outside the map, wholly or in part.",
    "Nobody can enter what is outside, and a server that marks a region's cells may write past its "
    "grid. It is usually left over from cropping the map. Move or shrink the region. One that is "
    "only partly outside is a warning."};

inline constexpr Rule region_blocked{
    "region-blocked", Severity::error, "Every cell of a region is blocked.",
    "Nobody can step into it and nothing can appear in it. Move the region, or open a cell. For a "
    "spawn of no size this is a warning, since many servers then pick a cell nearby. So it is for "
    "a conditional region, which a script may fire from afar."};

inline constexpr Rule region_overlap{
    "region-overlap", Severity::error, "Two portals with different targets share a cell.",
    "Where a player ends up then depends on the order in which the server tests its portals. Move "
    "or shrink one of them. Other regions may overlap freely."};

inline constexpr Rule duplicate_id{
    "duplicate-id", Severity::warning, "Two regions of a map, or monsters of a file, share an id.",
    "A script that looks the id up gets only one of them. It comes from copying, or from merging "
    "two people's edits. Give one a free id. For monsters, where it is common and mostly harmless, "
    "there is one note for each file."};

inline constexpr Rule unknown_script{
    "unknown-script", Severity::error, "A script id is not among those given with --scripts.",
    "The region or monster does nothing, or the server fails when a player first meets it. Correct "
    "the id, or add the script."};

inline constexpr Rule cells_unknown{
    "cells-unknown", Severity::warning, "A map has regions, but does not say which cells block.",
    "Nothing that depends on walking could be checked on it, so a clean result means little. Name "
    "the layer that blocks with --collision-layer, or let mapinfo --suggest-config find the game's "
    "words. All such maps of a run share one finding."};

// Monsters, NPCs and patrols.

inline constexpr Rule entity_blocked{
    "entity-blocked", Severity::warning, "A monster or NPC stands on a blocked cell.",
    "A monster there cannot move, and may be out of every player's reach. An NPC behind a counter "
    "can be meant so. Where a script replaces the position, this is a note."};

inline constexpr Rule entity_out_of_bounds{
    "entity-out-of-bounds", Severity::warning, "A monster or NPC stands outside the map.",
    "The server drops it or moves it to the edge. Often the file was copied from a larger scene. "
    "Where a script replaces the position, this is a note."};

inline constexpr Rule patrol_unreachable{
    "patrol-unreachable", Severity::error, "A monster cannot walk its patrol route.",
    "A point of the route is blocked, outside the map or walled off, so the monster stops there "
    "or searches for a way on every tick. Move the point. Routes that no monster uses are not "
    "checked, since scenes share their patrol files."};

inline constexpr Rule patrol_unknown{
    "patrol-unknown", Severity::warning, "A monster names a patrol route that is missing or empty.",
    "The monster stands still. Correct the number, or add the route or its points."};

// Portals.

inline constexpr Rule portal_incomplete{
    "portal-incomplete", Severity::error, "A portal does not say which map or cell it leads to.",
    "The game ignores it, or sends the player to the corner of a map. Give it dest_map, dest_x and "
    "dest_y, or the game's own words for them. If a script picks the target, give it an ignore "
    "property. In a game's own words, an object that has only a landing gets a warning."};

inline constexpr Rule portal_cuts_corridor{
    "portal-cuts-corridor", Severity::warning,
    "A portal lies across the only way from a landing to another portal.",
    "A player who heads for the far portal is carried off by the near one. Move or shrink it so "
    "that one can walk past. Player starts count as landings; those of other maps' portals need "
    "--world."};

inline constexpr Rule portal_unknown_map{
    "portal-unknown-map", Severity::error, "A portal leads to a map that the world does not have.",
    "The player is disconnected, or saved on a map that cannot be loaded. Correct the name, or "
    "check all the maps in one run. To check part of a world, use --allow portal-unknown-map."};

inline constexpr Rule portal_map_case{
    "portal-map-case", Severity::warning, "A portal names its map in another letter case.",
    "It works on Windows and leads nowhere on Linux. Spell the name as the file does."};

inline constexpr Rule portal_ambiguous_map{
    "portal-ambiguous-map", Severity::warning, "A portal's map name fits several maps equally.",
    "Which one the game loads is left to chance, and only the first was checked. Rename one, or "
    "keep old copies out of the folder."};

inline constexpr Rule portal_unknown_place{
    "portal-unknown-place", Severity::error, "A portal lands at an object that its target lacks.",
    "The game ignores the portal, or puts the player at the map's corner. It happens when the "
    "object is renamed or deleted, since nothing on that map shows who lands there. Correct the "
    "name, or add the object."};

inline constexpr Rule portal_ambiguous_place{
    "portal-ambiguous-place", Severity::warning,
    "A portal lands at a name that several objects on its target have.",
    "Only the first was checked, and the game may take another. Rename the objects. If the game "
    "tells them apart in some other way, say so with places or place-name in the config."};

inline constexpr Rule portal_lands_outside{
    "portal-lands-outside", Severity::error, "A portal lands outside its target map.",
    "The server refuses the move or puts the player anywhere. Usually x and y are swapped, are in "
    "pixels, or date from before the map was cropped."};

inline constexpr Rule portal_lands_blocked{
    "portal-lands-blocked", Severity::error, "A portal lands on a blocked cell.",
    "The player is stuck in a wall, or the server moves them to a random cell. It happens when the "
    "target map is repainted, since nothing there shows the landing. Move the landing."};

inline constexpr Rule portal_lands_partly_blocked{
    "portal-lands-partly-blocked", Severity::warning,
    "Some of the cells on which a portal may land are blocked or outside the map.",
    "Most players arrive safely, so it is easy to miss, but one who enters at the wrong end of the "
    "door is stuck. Shrink the door or the place, or open the cells."};

inline constexpr Rule script_lands_blocked{
    "script-lands-blocked", Severity::warning,
    "A script, which may never run, sends a player onto a blocked cell.",
    "The player is put in a wall, or anywhere at all if the cell is outside the map. Move the "
    "landing, unless the script opens that cell first or its branch is never taken."};

inline constexpr Rule portal_loop{
    "portal-loop", Severity::error, "A portal lands in a portal.",
    "The player is sent on at once, or with the first step. If that leads back to the first "
    "portal, they bounce for ever and cannot even log in to escape: an error. Otherwise it is a "
    "warning. Move the landing next to the other portal."};

// The world as a whole.

inline constexpr Rule map_unreachable{
    "map-unreachable", Severity::warning, "No chain of portals leads from the start to a map.",
    "Players never see it. Add a portal; or, if a script takes them there, declare that with "
    "--link or in the [world] table of tilewright.toml. Needs --start."};

inline constexpr Rule no_way_back{
    "no-way-back", Severity::warning, "A portal leads to a place from which the start is lost.",
    "Players who take it never return to the rest of the world. Add a portal back; or, if a script "
    "brings them back, declare that with --link or in the [world] table of tilewright.toml. Needs "
    "--start."};

inline constexpr Rule link_broken{
    "link-broken", Severity::warning, "A declared link names no map, or no open cell.",
    "The link no longer says what the script does, so what is reported as reachable may not be. "
    "Correct it where it is declared: with --link, or in the [world] table of tilewright.toml."};

// What the tools did not understand.

inline constexpr Rule doors_not_understood{
    "doors-not-understood", Severity::error,
    "Objects that are no portals name other maps, and few or no portals are known.",
    "They are most likely the game's doors, and none of them was checked. Run mapinfo "
    "--suggest-config on the maps, and save what it prints as tilewright.toml."};

inline constexpr Rule no_portals{
    "no-portals", Severity::warning, "Nothing joins any two maps of a world.",
    "No landing was checked, so a clean result says nothing about doors. mapinfo --suggest-config "
    "finds those that are written in the maps. Doors that the game keeps elsewhere can be given in "
    "a portal table."};

inline constexpr Rule convention_unused{
    "convention-unused", Severity::warning,
    "An entry of the config, or a layer that it names, matches nothing in any map.",
    "It is often a slip of the pen, and then walls or doors go unchecked. mapinfo --suggest-config "
    "shows the words that the maps have. When only one map is checked, this is a note."};

inline constexpr std::array of_lint{&region_inverted,      &region_empty,
                                    &region_out_of_bounds, &region_blocked,
                                    &region_overlap,       &duplicate_id,
                                    &unknown_script,       &cells_unknown,
                                    &entity_blocked,       &entity_out_of_bounds,
                                    &patrol_unreachable,   &patrol_unknown,
                                    &portal_incomplete,    &portal_cuts_corridor,
                                    &portal_unknown_map,   &portal_map_case,
                                    &portal_ambiguous_map, &portal_lands_outside,
                                    &portal_lands_blocked, &portal_loop,
                                    &script_lands_blocked, &map_unreachable,
                                    &no_way_back,          &link_broken,
                                    &portal_unknown_place, &portal_lands_partly_blocked,
                                    &doors_not_understood, &no_portals,
                                    &convention_unused,    &portal_ambiguous_place};

}  // namespace libmap::rules
