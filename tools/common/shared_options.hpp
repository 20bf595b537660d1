#pragma once

#include <map>
#include <optional>

#include "tools/common/tool.hpp"

namespace cli {

/// The values of the options that tools have in common.
struct SharedOptions {
    Settings settings;
    libmap::Path config;
    libmap::Path assets;
    libmap::Path depfile;
    libmap::Path sarif;
    libmap::Path baseline;
    libmap::Path write_baseline;
    std::string explain;
    /// By rule, where it is not the default. No severity means that the rule is switched off.
    std::map<std::string, std::optional<libmap::Severity>, std::less<>> severities;
};

/// Adds those that a tool of its kind has.
void add_shared_options(Description& tool, SharedOptions& values);

/// Throws if options contradict each other.
void check_shared_options(const SharedOptions& values, Kind kind);

/// Whether the options ask for this tool's scenes or pictures to be written at all.
bool wants_output(const Settings& settings, Kind kind);

/// Whether the tool's scene or picture goes to standard output.
bool writes_to_standard_output(const Settings& settings, Kind kind);

}  // namespace cli
