#pragma once

#include <cstdint>
#include <string_view>

#include "libmap/core/error.hpp"

namespace libmap {

/// A bound on input, past which a reader refuses before it allocates.
struct Limit {
    std::int64_t most;
    std::string_view unit;

    /// Throws an `Error` that names the limit if `count` is past it.
    void check(std::int64_t count, const Place& place) const;
};

namespace limits {
inline constexpr Limit side{16'384, "cells a side"};
inline constexpr Limit layers{1'024, "layers"};
inline constexpr Limit nesting{64, "levels of nesting"};
inline constexpr Limit objects{1'000'000, "objects"};
}  // namespace limits

}  // namespace libmap
