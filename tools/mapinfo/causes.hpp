#pragma once

#include <string>
#include <vector>

#include "tools/common/job.hpp"

namespace mapinfo {

/// Why a cell is open or blocked: a sentence for each thing that has a say, the deciding one last.
/// The same goes into `json` as "causes".
std::vector<std::string> explain_cell(const libmap::Scene& scene, libmap::CellPos at,
                                      cli::Json& json);

}  // namespace mapinfo
