#pragma once

#include <array>

#include "libmap/core/finding.hpp"

namespace libmap::rules {

inline constexpr Rule missing_transition{
    "missing-transition", Severity::error, "No tile has the terrains that a place needs.",
    "The tile there is left as it was, and shows a seam. Draw the tile, repaint the place, or let "
    "autotile compose it."};

inline constexpr Rule patch_vanishes{
    "patch-vanishes", Severity::warning, "A painted patch is too thin to outlast its transitions.",
    "A terrain loses its outer ring to those of higher priority, so a patch less than three tiles "
    "wide disappears. Paint it wider, or raise its terrain with --priority."};

inline constexpr Rule untiled_seam{
    "untiled-seam", Severity::warning,
    "Roughly painted terrain meets ground that it cannot be joined to.",
    "The edge stays square. The message gives the cause, such as a tile that is in no terrain set, "
    "and the help gives the cure."};

inline constexpr Rule missing_wall_piece{
    "missing-wall-piece", Severity::error, "A wall style lacks the piece that a place needs.",
    "The piece there is left as it was, and does not meet its neighbours. Draw the piece, or let "
    "the tileset flip or rotate another."};

inline constexpr Rule wall_not_blocking{
    "wall-not-blocking", Severity::error, "A wall stands on open cells.",
    "Players walk through it. wallfix blocks such cells, unless it runs with --check or "
    "--no-collision; then it reports them."};

inline constexpr Rule wall_gap{
    "wall-gap", Severity::warning, "Two walls touch only at a corner.",
    "Their pieces do not join, and a walker who may step diagonally slips between them. Add a wall "
    "on one of the two open tiles."};

inline constexpr Rule no_wall_set{
    "no-wall-set", Severity::note, "A map uses edge sets, but none that is known to be a wall.",
    "Roads and rivers are edge sets too, so wallfix does not guess. Name the set with --wall-set, "
    "or give it the property tilewright:wall."};

inline constexpr Rule unknown_wall_tiles{
    "unknown-wall-tiles", Severity::warning, "A layer for walls has tiles, but no wall pieces.",
    "Nothing in it is joined or blocked. Put the pieces into an edge set, and give the one that "
    "stands alone the bool property tilewright:lone."};

inline constexpr Rule world_not_used{
    "world-not-used", Severity::note, "A folder of maps holds a .world file.",
    "Maps that are found in a folder are tiled each by itself. Name the .world file instead, and "
    "they match along their shared edges."};

inline constexpr Rule no_earlier_copy{"no-earlier-copy", Severity::note,
                                      "--since has no copy of a map to compare it with.",
                                      "The map was added since, or all its tiles have moved. It is "
                                      "tiled as it would be without --since."};

inline constexpr Rule unknown_name{
    "unknown-name", Severity::warning,
    "An option names a layer, terrain or set that a map does not have.",
    "The option does nothing for this map. That is a typing mistake, unless the name is meant for "
    "other maps of the batch."};

inline constexpr Rule stale_auto_tiles{
    "stale-auto-tiles", Severity::warning,
    "The stored tiles of an LDtk auto-layer are not those that its rules lay.",
    "The game draws the stored tiles, which no longer fit the level's IntGrid or its rules. "
    "autotile --check reports them, and autotile without it lays them anew."};

inline constexpr std::array of_tiling{&missing_transition, &patch_vanishes, &missing_wall_piece,
                                      &wall_not_blocking,  &wall_gap,       &no_wall_set,
                                      &unknown_wall_tiles, &world_not_used, &unknown_name,
                                      &stale_auto_tiles,   &untiled_seam,   &no_earlier_copy};

}  // namespace libmap::rules
