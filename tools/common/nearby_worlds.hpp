#pragma once

#include <map>
#include <span>

#include "tools/common/job.hpp"

namespace cli {

/// The places that `.world` files give to maps which were not named through them.
class NearbyWorlds {
public:
    /// Reads those in each map's folder, and in the folders above it up to the one that was named.
    /// One that cannot be read is told of in the run's text.
    NearbyWorlds(std::span<Job* const> jobs, Result& run);

    /// How the first world that has the map lists it; null if none has, or it has a place already.
    const libmap::MapEntry* find(const libmap::MapEntry& map) const;

private:
    void add(const libmap::Path& world, Result& run);

    std::map<libmap::Path, libmap::MapEntry> listed_;
};

}  // namespace cli
