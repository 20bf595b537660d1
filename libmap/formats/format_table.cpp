#include <array>

#include "libmap/formats/format.hpp"
#include "libmap/formats/scene/scene_file.hpp"
#if __has_include("libmap/formats/server/map_file.hpp")
#include "libmap/formats/server/map_file.hpp"
#endif
#if __has_include("libmap/formats/server/movingai.hpp")
#include "libmap/formats/server/movingai.hpp"
#endif
#if __has_include("libmap/formats/server/scn.hpp")
#include "libmap/formats/server/scn.hpp"
#endif
#include "libmap/formats/tiled/tiled.hpp"

namespace libmap {

std::span<const Format* const> all_formats() {
    // Of two formats with the same extension or an equally sure match, the first is taken.
    static constexpr std::array formats{
        &scene_format,
#if __has_include("libmap/formats/server/map_file.hpp")
        &map_format,      &rgn_format,
#endif
#if __has_include("libmap/formats/server/scn.hpp")
        &nav_format,      &scn_format,
#endif
        &tmx_format,      &tmj_format,
#if __has_include("libmap/formats/server/movingai.hpp")
        &movingai_format,
#endif
    };
    return formats;
}

}  // namespace libmap
