#pragma once

#include <string>
#include <vector>

#include "libmap/formats/format.hpp"

namespace libmap {

/// The text maps of the Moving AI benchmarks. See docs/formats/movingai.md.
extern const Format movingai_format;

namespace server {

/// For formats that cannot keep them: notes in the journal if the scene came from a Moving AI map
/// with letters that say more than whether a cell is open, blocked or water.
void note_terrain_letters(const Scene& scene, std::string_view format, const Output& output);

}  // namespace server

/// One line of a `.scen` file: a route and its optimal length.
struct Scenario {
    CellPos from;
    CellPos to;
    double length = 0;  ///< In cells, with √2 for a diagonal and no corner cut.
    Size map_size;
    std::string map;  ///< The map's file, as the line names it.
    int line = 0;
};

/// The routes of a `.scen` file, in its order. Throws an `Error` with the line if one is malformed.
std::vector<Scenario> parse_scenarios(const Bytes& bytes, const std::string& file);

}  // namespace libmap
