#pragma once

#include <span>
#include <string>
#include <vector>

#include "libmap/scene/scene.hpp"

// A game's conventions, found from the evidence in its maps.

namespace libmap {

/// Conventions that make nothing of any content, and so leave all of it in the scene.
SharedConventions blank_conventions();

/// A file that was listed among the maps and could not be read.
struct UnreadFile {
    Path relative;  ///< From the folder that was searched.
    std::string cause;
};

/// A map, read with `blank_conventions`.
struct SurveyedMap {
    Scene scene;
    Path relative;
};

/// The text of a `tilewright.toml`. Its comments say what each entry rests on, what else was
/// possible, and where the evidence is thin. Linear in the content.
std::string suggest_config(std::vector<SurveyedMap> maps, std::span<const UnreadFile> unread,
                           int threads);

}  // namespace libmap
