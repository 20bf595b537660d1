#pragma once

#include <optional>
#include <set>
#include <span>
#include <vector>

#include "libmap/lint/scripts.hpp"
#include "libmap/report/findings_picture.hpp"
#include "tools/common/world_options.hpp"

namespace cli {

/// What region-lint was asked to do, and the steps that do it.
class Linter {
public:
    WorldOptions world;
    libmap::Movement movement;
    std::vector<libmap::Path> script_paths;
    std::vector<libmap::Path> entity_files;
    bool fix = false;
    libmap::Path picture;
    libmap::Path html;
    libmap::Path atlas;
    double atlas_scale = 1;

    /// They refer to this object.
    Steps steps();

private:
    void start(Result& run);
    void check_map(Job& job) const;
    void check_world(std::span<Job* const> jobs, Result& run) const;
    void write_picture(Job& job, const libmap::MapFindings& map) const;
    void write_atlas(std::span<Job* const> jobs, Result& run) const;
    void draw_world(std::span<Job* const> jobs, Result& run) const;

    const libmap::ScriptList* scripts() const { return scripts_ ? &*scripts_ : nullptr; }

    std::optional<libmap::ScriptList> scripts_;
    std::multiset<libmap::Path> picture_names_;
};

}  // namespace cli
