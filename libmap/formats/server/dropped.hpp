#pragma once

#include <string>

#include "libmap/formats/format.hpp"

namespace libmap::server {

/// What a server's format has room for, besides where one can walk.
struct Carries {
    bool cells = true;
    bool water = false;     ///< Cells that only fliers can enter.
    bool low_roof = false;  ///< Cells that only walkers can enter.
    bool heights = false;
    bool regions = false;
    bool entities = false;
    bool region_properties = false;
    bool closed_border = false;  ///< Its game stops actors at the map's edge.
};

/// Notes in the journal what of the scene the format leaves out, and whether the origin moves.
/// If the scene was read from that format, what is left out is an edit, and gets a warning.
void note_dropped(const Scene& scene, std::string_view format, const Carries& carries,
                  const Output& output);

/// Adds one `content-dropped` finding about the file that is being written.
void note_loss(const Output& output, std::string message);

}  // namespace libmap::server
