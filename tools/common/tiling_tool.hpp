#pragma once

#include <functional>

#include "libmap/tiling/scope.hpp"
#include "libmap/tiling/world.hpp"
#include "tools/common/tool.hpp"

namespace cli {

/// What autotile or wallfix does to one map. A pass need not know of `--area`, `--skip-layer`,
/// `--since`,
/// `--check` or `--picture`: they work by comparing the tiles before and after it.
using TilingPass = std::function<libmap::TilingResult(
    Job& job, const libmap::TilingScope& scope, const libmap::tiling::Surroundings& surroundings)>;

struct TilingOptions {
    libmap::Path picture;
    bool names_typed = false;   ///< The command line, and not only a config file, gives a name.
    libmap::TilingScope scope;  ///< Without `since`, which is each map's own.
    std::string since;
};

/// A tool that changes tiles. Maps that touch in a `.world` see each other's edges.
class TilingTool : public Tool {
public:
    using Tool::Tool;

    /// Adds an option that names layers, terrains or sets. A name that is typed for a single map
    /// must be in that map.
    template <class T>
    Option& name_option(std::string names, T& target, std::string help) {
        Option& added = option(std::move(names), target, std::move(help));
        added.implies = &options_.names_typed;
        return added;
    }

    const TilingOptions& shared_options() const { return options_; }

    /// Sets what runs when all the maps are done.
    void at_end(std::function<void(Result& run)> step) { last_ = std::move(step); }

    /// Adds the options that all such tools have, runs the tool, and returns its exit code.
    int tile(int argc, char** argv, const TilingPass& pass);

private:
    TilingOptions options_;
    std::function<void(Result& run)> last_;
};

}  // namespace cli
