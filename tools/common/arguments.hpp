#pragma once

#include <string>
#include <vector>

#include "tools/common/tool.hpp"

namespace cli {

/// A command line, taken apart but not yet applied: the config file goes first.
struct Arguments {
    struct Value {
        const Option* option;
        std::string text;
    };

    std::vector<libmap::Path> inputs;
    std::vector<Value> values;  ///< In the order given.
    bool help = false;
    bool version = false;
    std::string describe;  ///< What the build asks for; see `describe_tool`.

    bool has(const Option& option) const;
    /// Sets the options. Throws an `Error` that names the one with a bad value.
    void apply() const;
};

/// Throws an `Error` at an unknown option or a missing value.
Arguments parse_arguments(const Description& tool, std::vector<std::string> words);

}  // namespace cli
