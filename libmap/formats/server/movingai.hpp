#pragma once

#include <string>
#include <vector>

#include "libmap/formats/format.hpp"

namespace libmap {

/// The text maps of the Moving AI benchmarks. See docs/formats/movingai.md.
extern const Format movingai_format;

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
