#pragma once

#include <string>

#include "tools/common/tool.hpp"

namespace cli {

/// What the tool is for, and how it is called.
std::string short_help(const Description& tool);
std::string full_help(const Description& tool);

/// What `--explain` prints for a rule, or for "all".
std::string explain_rule(const std::string& name);

/// The tool's man page, its completions or its part of the manual: "man", "bash", "zsh",
/// "markdown", or "rules" for the manual's page of rules.
std::string describe_tool(const Description& tool, const std::string& form);

}  // namespace cli
