#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "libmap/nav/route_finder.hpp"

namespace libmap {

/// One line of a file of expectations. See docs/formats/expectations.md.
struct Expectation {
    std::string map;   ///< As the section above names it; empty for every map.
    std::string from;  ///< As for `find_route_end`; empty for the map's entrance.
    std::string to;
    bool reachable = true;
    std::optional<double> within;  ///< The greatest length.
    // Where these are empty, the run's movement holds.
    std::optional<bool> fly;
    std::optional<int> agent_size;
    Place place;

    friend bool operator==(const Expectation&, const Expectation&) = default;
};

/// Throws an `Error` with the line if one is not understood.
std::vector<Expectation> parse_expectations(const Bytes& bytes, const std::string& file);

/// Whether an expectation is about the map in that file, which has that name if it shares it.
bool applies_to(const Expectation& expectation, const Path& map, std::string_view map_name);

struct ExpectationResults {
    std::size_t checked = 0;
    Findings findings;          ///< One for each that does not hold, at its line.
    std::vector<Route> routes;  ///< Those that are too long, or should not be there.
};

/// Checks those of the expectations that apply to the scene.
ExpectationResults check_expectations(const Scene& scene, const Movement& movement,
                                      std::span<const Expectation> expectations);

}  // namespace libmap
