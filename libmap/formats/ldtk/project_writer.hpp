#pragma once

#include "libmap/formats/format.hpp"

namespace libmap::ldtk {

/// The project with these levels in it, and then the files of its levels. See `Format::write_back`.
std::vector<FileContent> write_project(std::span<const Scene* const> scenes, const Output& output);

/// One level as an `.ldtkl` file, which refers to pictures as its project does.
std::vector<FileContent> write_level_file(std::span<const Scene* const> scenes,
                                          const Output& output);

}  // namespace libmap::ldtk
