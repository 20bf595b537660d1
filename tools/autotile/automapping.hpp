#pragma once

#include <atomic>
#include <map>
#include <mutex>
#include <optional>
#include <set>

#include "libmap/automap/automap.hpp"
#include "libmap/core/cache.hpp"
#include "tools/common/tiling_tool.hpp"

namespace cli {

/// `autotile --rules`: finds and runs Tiled's Automapping rules for each map of a run.
class Automapping {
public:
    /// Adds the option to the tool, which must not outlive this.
    explicit Automapping(TilingTool& tool);

    bool is_wanted() const { return rules_.has_value(); }

    /// Of the options, the seed and the layers count. Any thread may call it.
    libmap::TilingResult run(Job& job, const libmap::AutotileOptions& options);

private:
    using RuleMaps = std::vector<std::shared_ptr<const libmap::automap::RuleMap>>;

    RuleMaps rule_maps_for(Job& job);
    void tally(const libmap::Scene& scene, const libmap::automap::Outcome& outcome);
    /// Tells what is true only of all the maps together.
    void conclude(Result& run) const;

    const TilingOptions& shared_;
    std::optional<libmap::Path> rules_;  ///< Empty if they are to be found.
    libmap::Cache loaded_;
    std::atomic<bool> found_rules_ = false;
    std::atomic<bool> lacked_rules_ = false;

    std::mutex mutex_;
    std::set<std::string> layer_names_;
    std::map<std::string, libmap::Place> missing_inputs_;
};

}  // namespace cli
