#pragma once

#include <map>
#include <string_view>

namespace libmap {

/// The content, by name, of the files in `report/web` and of Leaflet's; see `cmake/WebFiles.cmake`.
const std::map<std::string_view, std::string_view>& web_files();

}  // namespace libmap
