#pragma once

#include <map>

#include "tools/common/arguments.hpp"
#include "tools/common/shared_options.hpp"

namespace cli {

/// Finds the `tilewright.toml` that applies to a file or folder.
class ConfigFinder {
public:
    /// The nearest one upward from `input`, or from the working directory for "-". Empty if none.
    libmap::Path nearest(const libmap::Path& input);

private:
    libmap::Path from_folder(const libmap::Path& folder);

    std::map<libmap::Path, libmap::Path> by_folder_;
};

/// Sets the options that the file has a value for, but not those given among the arguments.
void apply_config(const libmap::Path& file, const Description& tool, const Arguments& arguments,
                  SharedOptions& shared);

}  // namespace cli
