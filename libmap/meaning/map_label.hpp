#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "libmap/scene/conventions.hpp"

// What maps are called.

namespace libmap {

/// All that a map can be known by.
struct MapLabel {
    Path file;
    std::string name;   ///< Within a file of several maps.
    std::string title;  ///< What `[world] map-name` makes of its properties, if anything.
};

MapLabel label_of(const Scene& scene);

/// Every name that fits the map, the plainest first: its title, its name, and each ending of its
/// file's path without and then with the extension. In a file of several maps, those end in #NAME.
std::vector<std::string> spellings_of(const MapLabel& label);

/// A name in the form of `spellings_of`. Steps upward, and a root such as "/" or "res://", say
/// nothing about a path's ending.
std::string plain_map_name(std::string_view name);

/// The name without an extension of Tiled's. A game may load an export of the file that is checked.
std::string_view without_tiled_extension(std::string_view name);

/// What `[world] aliases` makes of a name.
std::string_view unalias(std::string_view name, const Conventions& conventions);

}  // namespace libmap
