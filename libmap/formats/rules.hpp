#pragma once

#include <array>

#include "libmap/meaning/rules.hpp"

namespace libmap::rules {

// Told by every tool, through the journal.

inline constexpr Rule asset_case{
    "asset-case", Severity::warning, "A file was found only under another letter case.",
    "It loads on Windows and is missing on Linux. Rename the file or correct the reference."};

inline constexpr Rule assets_unused{
    "assets-unused", Severity::warning, "The folder of --assets has nothing that the map uses.",
    "Its terrains, walls and buildings replace only those of the same name, so the map keeps all "
    "its own art. Check the folder and the names."};

inline constexpr Rule option_unused{
    "option-unused", Severity::warning, "An option was given that has no effect.",
    "The run went as it would have without it, which is seldom what was meant. Look for a slip in "
    "its value, or for another option that it needs."};

inline constexpr Rule wrong_extension{
    "wrong-extension", Severity::warning, "A file was written under the extension of another kind.",
    "Other programs go by the extension, and will fail to open it. Give it the extension of what "
    "it holds."};

inline constexpr Rule unknown_tile{
    "unknown-tile", Severity::error, "A layer or object uses a tile id that no tileset has.",
    "The game draws a hole there, or crashes. It happens when a tileset is removed or its picture "
    "shrinks. Repaint the tile."};

inline constexpr Rule content_dropped{
    "content-dropped", Severity::note, "The output format cannot carry part of the map.",
    "The written file has less than the input had. Keep the input, or write a .scene, which holds "
    "everything. This is a warning where a server's format cannot take an edit to its own map."};

inline constexpr Rule unreadable_line{
    "unreadable-line", Severity::error, "A line of a server's script or list makes no sense.",
    "The server skips it, or the rest of its file, so a warp or an NPC is missing from the game. "
    "Most often a space stands where a tab must, or a brace is lost."};

inline constexpr Rule map_not_loaded{
    "map-not-loaded", Severity::warning, "A list or a script names a map that is not loaded.",
    "What stands on that map never appears, and a script that sends a player there fails. Correct "
    "the name, or put the map in the server's index, its list of maps and a cache."};

inline constexpr Rule cache_damaged{
    "cache-damaged", Severity::error, "A file of many maps ends before its last map.",
    "The maps after the cut cannot be loaded. Restore the file, or build the cache again."};

inline constexpr Rule automap_list_cycle{
    "automap-list-cycle", Severity::error, "A list of Automapping rules includes itself.",
    "The line is skipped, and the rest of the list runs once. Remove the line."};

// Kept in `Scene::flaws`, and told by region-lint.

inline constexpr Rule count_mismatch{
    "count-mismatch", Severity::warning, "A stated count differs from the sections that follow.",
    "With too high a count the server looks for sections that are not there. With too low a count "
    "it skips the rest, which may be how someone switched them off."};

inline constexpr Rule duplicate_section{
    "duplicate-section", Severity::warning, "Two sections of an INI file have the same name.",
    "Only the first counts, so what the second describes never appears. Give it a free number."};

inline constexpr Rule missing_file{
    "missing-file", Severity::error, "A scene names a file that does not exist.",
    "Without its cells, monsters, patrols or events the scene loads incompletely or not at all. "
    "For the other files that it names, this is a note."};

inline constexpr std::array of_formats{
    &asset_case,     &assets_unused,      &unknown_tile,  &content_dropped, &bad_number,
    &count_mismatch, &duplicate_section,  &missing_file,  &unreadable_line, &map_not_loaded,
    &cache_damaged,  &automap_list_cycle, &option_unused, &wrong_extension};

}  // namespace libmap::rules
