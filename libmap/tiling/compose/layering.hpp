#pragma once

#include <span>

#include "libmap/tiling/compose/segment.hpp"

namespace libmap::tiling {

// The ways in which one tile is made of others. Each keeps the pixels along an edge as they are in
// the tile that has that edge's two terrains, so that the result meets its neighbours.

/// How much of a pixel is ground, from 0 to 256.
struct GroundPart {
    int seen = 0;
    /// If not 0, so much of the pixel is nothing but ground, and what is not seen of that is in
    /// shadow. Otherwise the ground is blended with something else.
    int pure = 0;
};

/// A transition tile, taken as its `top` terrain and rim lying on a `ground` that can be exchanged.
struct Cover {
    const Patchwork* tile;
    const PlainLook* top;
    const PlainLook* ground;
    PixelGrid<GroundPart> parts;
};

/// Works out where the ground shows through the rim.
Cover make_cover(const Patchwork& tile, const PlainLook& top, const PlainLook& ground,
                 const Footprint& footprint);

/// The cover's tile without the bits of its ground that grow in the rim or beyond it, which would
/// stay behind when the ground is exchanged. The rim closes over the small ones, and the others
/// become plain ground, or plain top where they lie in that.
Patchwork without_tufts(const Cover& cover, const Footprint& footprint);

/// A plain tile.
Patchwork plain_patchwork(const PlainLook& look, const Footprint& footprint);

/// Lays what the covers show, with rims and shadows, over `under`. They differ only in their
/// ground. Each place takes the cover whose ground is the terrain that `under` has there; a single
/// cover serves for all.
Patchwork lay_over(std::span<const Cover> covers, const Patchwork& under,
                   const Footprint& footprint);

/// A tile of two terrains, turned as the flip bits say. Only its rim turns: the plain parts stay in
/// step with the tiles around it.
Patchwork turned_patchwork(const Patchwork& tile, std::uint32_t flips, const PlainLook& a,
                           const PlainLook& b);

enum class Merge : std::uint8_t { either, both };

/// The tile that has `terrain` where either or both of `a` and `b` have it. Rims meet in a mitre.
Patchwork merge_shapes(const Patchwork& a, const Patchwork& b, Rank terrain, Merge how,
                       const Footprint& footprint);

/// Bends the border that crosses the edge between two corners towards the `hidden` one, until
/// `cover` hides it there and the edge shows only the terrain of the `free` corner. `plain_of`
/// gives any terrain's plain picture.
Patchwork tuck_border(const Patchwork& under, int hidden, int free, const Cover& cover,
                      const std::function<const Image&(Rank)>& plain_of,
                      const Footprint& footprint);

/// A transition for terrains of which nobody has drawn any: a wavy border with a little shadow.
Patchwork invent_transition(const PlainLook& top, const PlainLook& ground, CornerBits corners,
                            const Footprint& footprint);

}  // namespace libmap::tiling
