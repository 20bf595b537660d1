#pragma once

#include "tools/common/job.hpp"

namespace cli {

/// Says which tiles of the job's map differ from `before`, layer by layer and spot by spot: as
/// `changes` in its JSON, and as the details that `--check` prints.
void report_changed_tiles(Job& job, const libmap::Scene& before);

}  // namespace cli
