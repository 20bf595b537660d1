#pragma once

#include <span>
#include <string_view>

#include "tests/fuzz/workspace.hpp"

namespace fuzz {

/// One parser under test. Its seeds, and the inputs that once broke it, are in corpus/NAME/.
struct Target {
    std::string_view name;
    /// Throws a `libmap::Error` if the parser refuses the input; any other exception is a fault.
    void (*run)(const libmap::Bytes& input, Workspace& workspace);
};

std::span<const Target> all_targets();

/// Whether the parser took the input. Throws at a fault.
bool try_input(const Target& target, std::string_view input, Workspace& workspace);

}  // namespace fuzz
