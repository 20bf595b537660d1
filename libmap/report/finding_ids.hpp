#pragma once

#include <map>
#include <string>

#include "libmap/core/finding.hpp"

namespace libmap {

/// Names the findings of one page, for links. A name depends on what was found and on which map,
/// but not on lines, folders or other findings, so it lasts when the page is made again.
class FindingIds {
public:
    /// `map` is the short name of the finding's map, if it has one.
    std::string next(const Finding& finding, const std::string& map);

private:
    std::map<std::string, int> uses_;
};

/// "maps/inn.tmx:12, object 3". `map_file` counts if the finding names no file.
std::string describe_place(const Finding& finding, const std::string& map_file);

}  // namespace libmap
