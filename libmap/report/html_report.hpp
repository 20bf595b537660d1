#pragma once

#include <span>
#include <string>

#include "libmap/report/findings_picture.hpp"

namespace libmap {

struct HtmlReport {
    std::string title;
    std::span<const MapFindings> maps;   ///< With their landings gathered.
    std::span<const Finding> general;    ///< Those that belong to no map.
    std::span<const Rule* const> rules;  ///< Those of them that were broken are explained.
};

/// One page that needs no other file. It shows each map that has findings, and each finding in a
/// close-up: for a landing, both the portal and where it lands.
std::string write_html_report(const HtmlReport& report, int threads = 1);

}  // namespace libmap
