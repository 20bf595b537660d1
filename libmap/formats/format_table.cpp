#include <vector>

#include "libmap/formats/format.hpp"
#include "libmap/formats/ldtk/ldtk.hpp"
#include "libmap/formats/ragnarok/ragnarok.hpp"
#include "libmap/formats/scene/scene_file.hpp"
#include "libmap/formats/server/map_file.hpp"
#include "libmap/formats/server/movingai.hpp"
#include "libmap/formats/server/nav_file.hpp"
#include "libmap/formats/server/rgn.hpp"
#include "libmap/formats/server/scn.hpp"
#include "libmap/formats/tiled/tiled.hpp"

namespace libmap {

namespace {

std::vector<const Format*>& format_table() {
    // Of two formats with the same extension or an equally sure match, the first is taken.
    static std::vector<const Format*> formats{
        &scene_format,      &map_format, &rgn_format,      &nav_format,       &scn_format,
        &tmx_format,        &tmj_format, &movingai_format, &world_format,     &ldtk_format,
        &ldtk_level_format, &gat_format, &mcache_format,   &map_cache_format, &script_list_format,
    };
    return formats;
}

}  // namespace

std::span<const Format* const> all_formats() { return format_table(); }

void add_format(const Format& format) { format_table().push_back(&format); }

}  // namespace libmap
