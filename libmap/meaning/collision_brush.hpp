#pragma once

#include "libmap/scene/scene.hpp"

// Writing cells onto the collision layer of the built-in conventions.

namespace libmap {

/// Adds a collision layer, with a tileset for it, unless the map has one.
void add_collision_layer(Scene& map);

/// Gives the collision layer a tile where all of a tile's cells are to be blocked, and nowhere
/// else, in the style that it has. `described` is what the content says so far.
void paint_collision(Scene& map, const Cells& wanted, const Cells& described);

/// Two translucent tiles in the shape of the grid's: a wall, and one that fliers pass over.
Tileset collision_tileset(const Projection& projection);

}  // namespace libmap
