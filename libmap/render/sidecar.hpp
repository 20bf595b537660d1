#pragma once

#include <string>

#include "libmap/render/view.hpp"

namespace libmap {

/// A JSON object that tells a game where the cells of the map named `map` lie in the picture named
/// `image`. It is safe within an HTML script, too.
std::string sidecar_json(const View& view, const std::string& map, const std::string& image);

}  // namespace libmap
