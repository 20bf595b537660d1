#pragma once

#include <span>
#include <vector>

#include "libmap/world/world.hpp"
#include "tools/common/tool.hpp"

namespace cli {

/// Reads MAP, MAP:X,Y or X,Y into an option.
Option make_spot_option(std::string names, std::optional<libmap::Spot>& target, std::string help);

/// The options of the tools that can treat their maps as one world. A tool adds them, answers
/// `Steps::wants_all` with `wanted`, and calls `open` and then `survey` in `Steps::across`.
class WorldOptions {
public:
    /// Adds --world and --link. The options must outlive the tool's run.
    void add_to(Tool& tool);
    /// Adds --start and --graph, for a tool that calls `survey`.
    void add_survey_to(Tool& tool);
    /// Makes another option of the tool imply --world.
    void imply_by(Option& option) { option.implies = &world_; }

    bool enabled() const { return world_ || !graph_.empty(); }
    std::span<const libmap::Spot> starts() const { return starts_; }
    /// `enabled()`. Notes the maps, so that a portal to one that cannot be read raises no alarm.
    bool wanted(std::span<const libmap::MapEntry> maps);

    /// The world of these maps: map N is `jobs[N]`. Broken links become findings of `run`, and
    /// so do the rows of portal tables that are about none of the maps, as `stray_rows`.
    libmap::World open(std::span<Job* const> jobs, Result& run,
                       const libmap::Movement& movement = {},
                       libmap::Severity stray_rows = libmap::Severity::warning) const;

    /// Says if the doors were not understood. With --start, adds the findings about what cannot be
    /// reached or left. With --graph, writes that file. Labels no area if neither is given.
    void survey(const libmap::World& world, std::span<Job* const> jobs, Result& run) const;

private:
    bool world_ = false;
    std::vector<libmap::Spot> starts_;
    std::vector<libmap::Link> links_;
    libmap::Path graph_;
    std::vector<libmap::MapEntry> maps_;
};

}  // namespace cli
