#include <array>

#include "libmap/formats/format.hpp"
#include "libmap/formats/scene/scene_file.hpp"
#include "libmap/formats/server/map_file.hpp"
#include "libmap/formats/server/movingai.hpp"
#include "libmap/formats/server/nav_file.hpp"
#include "libmap/formats/server/rgn.hpp"
#include "libmap/formats/server/scn.hpp"
#include "libmap/formats/tiled/tiled.hpp"

namespace libmap {

std::span<const Format* const> all_formats() {
    // Of two formats with the same extension or an equally sure match, the first is taken.
    static constexpr std::array formats{
        &scene_format, &map_format, &rgn_format, &nav_format,
        &scn_format,   &tmx_format, &tmj_format, &movingai_format,
    };
    return formats;
}

}  // namespace libmap
