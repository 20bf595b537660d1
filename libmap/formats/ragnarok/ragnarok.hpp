#pragma once

#include "libmap/formats/format.hpp"

// The files of rAthena and Hercules, two servers for Ragnarok Online. See docs/formats/ragnarok.md.
namespace libmap {

extern const Format gat_format;
extern const Format mcache_format;
extern const Format map_cache_format;
/// A server's list of scripts, which stands for all its maps with their warps, spawns and NPCs.
extern const Format script_list_format;

}  // namespace libmap
