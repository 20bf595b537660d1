#pragma once

#include <map>
#include <nlohmann/json_fwd.hpp>
#include <set>
#include <string>
#include <tuple>

#include "libmap/core/bytes.hpp"
#include "libmap/core/finding.hpp"
#include "libmap/core/path.hpp"

namespace libmap {

/// Findings that a project has accepted for now. One is known by its rule, file, object and cell,
/// and by the numbers and quoted names in its message. So it stays known when lines move or the
/// message is reworded, and is new when its facts change. One that sums up several faults is known
/// by those instead: repairing some leaves it hidden, and any further one brings it back.
class Baseline {
public:
    /// Hides nothing.
    Baseline() = default;
    /// Reads the content of `file`. Throws if it is no baseline.
    Baseline(const Bytes& bytes, const Path& file);

    /// Removes the known findings, each at most as often as it was recorded.
    void hide(Findings& findings) const;

    /// The content of a baseline `file` that records these findings. It names maps relative to
    /// itself.
    static std::string encode(const Findings& findings, const Path& file);

private:
    using Key = std::tuple<std::string, std::string, std::optional<int>, std::optional<CellPos>,
                           std::string>;

    /// The faults of one rule that were recorded in one file.
    struct Faults {
        /// By row: the ends of runs of cells, by their starts. None touch.
        std::map<int, std::map<int, int>> runs;
        std::set<std::string> members;

        void add(CellRect run);
        bool has(CellRect run) const;
    };

    void read_entry(const nlohmann::ordered_json& entry, int version);
    bool has_all_faults(const Finding& finding, const std::string& file) const;

    Path folder_;
    std::map<Key, int> counts_;
    std::map<std::pair<std::string, std::string>, Faults> faults_;  ///< By rule and file.
    /// The maps that version 1 listed in its one `map-unreachable`.
    std::set<std::string> unreachable_;
};

}  // namespace libmap
