#pragma once

#include <deque>

#include "libmap/world/world.hpp"
#include "tests/support/support.hpp"

namespace test {

/// Adds a rectangular region, numbered after the others. The reference lasts until the next one.
libmap::Region& add_region(libmap::Scene& scene, libmap::RegionKind kind, libmap::CellRect cells);

/// Adds a portal to a target such as "isle:3,4".
libmap::Region& add_portal(libmap::Scene& scene, libmap::CellRect cells, std::string_view target);

/// Sketched maps that make up a world.
class Atlas {
public:
    /// Adds a map in the notation of `sketch`, in which `S` is also a player start, and `a`, `b`…
    /// are portals to the first, second… of `targets`. A portal is the box around its letter.
    libmap::Scene& add(std::string_view file, std::initializer_list<std::string_view> rows,
                       std::initializer_list<std::string_view> targets = {});

    /// The maps must not change while it is in use.
    libmap::World world(libmap::WorldOptions options = {}) const;

private:
    std::deque<libmap::Scene> scenes_;
};

}  // namespace test
