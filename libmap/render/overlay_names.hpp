#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "libmap/render/render.hpp"

namespace libmap {

/// What users call each overlay, in the order in which they are listed to them.
inline constexpr std::pair<std::string_view, bool Overlays::*> named_overlays[] = {
    {"walk", &Overlays::walk},       {"fly", &Overlays::fly},   {"height", &Overlays::height},
    {"regions", &Overlays::regions}, {"grid", &Overlays::grid}, {"coords", &Overlays::coords}};

inline std::vector<std::string> overlay_names() {
    std::vector<std::string> names;
    for (const auto& [name, field] : named_overlays) names.emplace_back(name);
    return names;
}

}  // namespace libmap
