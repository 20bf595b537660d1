#pragma once

#include "tools/common/job.hpp"

namespace mapedit {

/// Takes commands from the terminal until the user leaves. An error costs only its line, and files
/// are written at once.
void edit_at_prompt(cli::Job& job, std::uint64_t seed);

}  // namespace mapedit
