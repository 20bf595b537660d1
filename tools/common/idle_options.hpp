#pragma once

#include <mutex>

#include "tools/common/arguments.hpp"
#include "tools/common/outputs.hpp"
#include "tools/common/shared_options.hpp"

// Warnings about a command line that does not do what it seems to. Only what was typed is judged:
// a config file serves many runs, and not every key is meant for each.

namespace cli {

/// What the maps of a run have that options can refer to. Any thread may add to it.
class OptionUse {
public:
    void add(const libmap::Scene& scene, std::string_view format);

    /// Why `--collision-layer` could do nothing to any map; empty if it could.
    std::string against_collision_layer() const;
    /// Whether maps were read, and none has text whose encoding must be given or guessed.
    bool lacks_ini_text() const { return has_maps_ && !has_ini_text_; }

private:
    std::mutex mutex_;
    bool has_layers_ = false;
    bool has_maps_ = false;
    bool has_builtin_cells_ = false;
    bool has_ini_text_ = false;
};

/// For after the run.
libmap::Findings idle_options(const Arguments& arguments, const SharedOptions& options,
                              const OptionUse& use);

/// The files that options named and the run wrote, whose extension promises something else.
libmap::Findings wrong_extensions(const Arguments& arguments, const Settings& settings, Kind kind,
                                  Outputs& outputs);

}  // namespace cli
