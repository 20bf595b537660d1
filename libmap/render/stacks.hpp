#pragma once

#include <cstdint>
#include <vector>

#include "libmap/render/draw_list.hpp"

namespace libmap {

struct BlockSpace;  ///< The map's pixels, cut into equal blocks that follow the grid of tiles.
using BlockRect = Rect<BlockSpace>;

/// Finds out which blocks look the same. What shows in a block is a stack of parts of sprites, and
/// equal stacks get the same number, so that each need be composed only once.
class Stacks {
public:
    using Id = std::uint32_t;  ///< Below `count()`; 0 is the empty stack.

    explicit Stacks(const DrawList& list);

    Size block() const { return block_; }
    std::size_t count() const { return nodes_.size(); }
    /// Whether it has grown so that it should be replaced by a fresh one.
    bool full() const { return known_.size() > 100'000; }

    Grid<Id, BlockSpace> of(BlockRect blocks);

    /// Whether a single part of the stack is known to fill the block.
    bool has_floor(Id stack) const { return nodes_[stack].has_floor; }
    /// Blends the stack over one block of premultiplied pixels.
    void paint(Id stack, TargetRows onto);

private:
    /// A stack, as its top part and the rest. Parts that are hidden or clear are left out.
    struct Node {
        Id below = 0;
        Stamp top;  ///< Relative to the block.
        bool has_floor = false;
    };

    /// What is looked up for each stamp of a sprite, kept close together.
    struct Recent {
        PixelRect box;
        // The last `push` of the sprite, which is most often the next one too.
        Id below = UINT32_MAX;
        PixelPos at;
        Id result = 0;
    };

    Id push(Id below, Stamp top);
    Id push_unknown(Id below, Stamp top);
    /// Whether each tile of a layer lies within the block that has its coordinates.
    bool fits_blocks(const TilePass& pass) const;
    /// Pushes such a layer, which needs no geometry.
    void push_tiles(const TilePass& pass, Grid<Id, BlockSpace>& stacks);
    /// The pixels of a block that a stamp in it may touch.
    PixelRect part_of(Stamp top) const;

    const DrawList* list_;
    Size block_;
    std::vector<Node> nodes_{1};
    std::vector<Recent> recent_;    ///< By sprite.
    HashTable<WideKey, Id> known_;  ///< What `push` has answered.
    std::vector<Stamp> from_top_;   ///< Scratch for `paint`.
};

}  // namespace libmap
