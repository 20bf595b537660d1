#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "libmap/formats/ragnarok/cursor.hpp"
#include "libmap/scene/scene.hpp"

// What a script file says about places. Nothing in it is run.
namespace libmap::ragnarok {

/// Holds every cell of any map.
inline constexpr CellRect any_cell{0, 0, 1 << 15, 1 << 15};

/// A command that sends players to a map which it names outright.
struct WarpCommand {
    Target target;  ///< `random` also if the cell is computed.
    int line = 0;
    std::string from_map;  ///< Empty unless the command names the map that it empties…
    CellRect from;         ///< …and then the part of it.
};

/// What stands between the braces of an NPC or a function.
struct Code {
    std::vector<WarpCommand> warps;
    std::vector<std::string> calls;     ///< Names of functions.
    std::vector<std::string> switches;  ///< Names of the NPCs and warps that it turns on or off.
    std::vector<std::string> switch_prefixes;  ///< Likewise, of names whose ends are computed.
};

enum class Defines : std::uint8_t { warp, spawn, npc, function, duplicate };

/// One line at the top level of a script, with its code.
struct Definition {
    Defines what = Defines::npc;
    Place place;
    std::string map;  ///< Empty if it stands on none.
    CellPos cell;
    std::optional<CellPos> span;       ///< As written. A duplicate's, if it copies an NPC…
    std::optional<CellPos> warp_span;  ///< …and if it copies a warp.
    std::string name;
    std::string original;   ///< The unique name of what a duplicate copies.
    Target target;          ///< Of a warp.
    bool switched = false;  ///< A warp that is not always on, as with a state in brackets.
    bool can_be_clicked = true;
    Code code;
};

/// The definitions in a script's text. Lines that make no sense become findings, and are passed.
std::vector<Definition> parse_script(std::string_view text, const std::string& file,
                                     Findings& findings);

/// Reads from an opening brace to its partner, or else up to the next definition.
Code parse_code(Cursor& cursor, const std::string& file, Findings& findings);

/// Whether a line has the first two fields of a definition.
bool starts_definition(std::string_view line);

/// A number that fits the servers' 16 bits.
std::optional<int> parse_coordinate(std::string_view text);

/// A landing, of which (0,0) means any open cell.
Target target_at(std::string_view map, CellPos cell);

}  // namespace libmap::ragnarok
