#pragma once

#include <optional>
#include <set>
#include <span>

#include "libmap/compare/compare.hpp"
#include "tools/common/job.hpp"

namespace mapinfo {

/// `--diff`
class Diff {
public:
    libmap::Path other;

    /// If two whole folders, or two files of many maps, are compared: tells of the maps that only
    /// `other` has, and fails the run if there are any. Only the first call does anything.
    void find_removed(std::span<const libmap::MapEntry> maps, std::span<const libmap::Path> inputs,
                      cli::Result& run);

    /// Compares the map with `other`, or with its namesake there. Fails the job if they differ, and
    /// draws them if `picture` is given.
    void describe(cli::Job& job, const std::vector<libmap::Aspect>& only,
                  const libmap::Path& picture) const;

private:
    /// What pairs a map with its namesake.
    std::string key_of(const libmap::MapEntry& map) const;
    libmap::Path namesake_of(const libmap::MapEntry& map) const;

    std::optional<std::set<std::string>> others_;  ///< The keys of all the maps in `other`.
};

}  // namespace mapinfo
