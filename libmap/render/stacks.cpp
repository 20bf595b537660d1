#include "libmap/render/stacks.hpp"

#include <numeric>

namespace libmap {
namespace {

int handy_block_side(int period, int tile_side) {
    constexpr int least = 8;
    if (period < least) period = tile_side;
    if (period < least) return (least + period - 1) / period * period;
    for (int side = std::min(period, Sprite::widest); side >= least; --side) {
        if (period % side == 0) return side;
    }
    return Sprite::widest;
}

FlatMap::Key stack_key(Stacks::Id below, Stamp top) {
    const auto pair = [](std::uint32_t a, std::uint32_t b) { return std::uint64_t{a} << 32 | b; };
    return {pair(top.sprite, below), pair(top.at.x, top.at.y)};
}

}  // namespace

Size block_size(const Projection& projection) {
    PixelPos period;
    for (const TilePos tile : TileRect{0, 0, 3, 3}) {
        const PixelPos step =
            tile_box(projection, tile).corner() - tile_box(projection, {}).corner();
        period = {std::gcd(period.x, step.x), std::gcd(period.y, step.y)};
    }
    return {handy_block_side(period.x, projection.tile.width),
            handy_block_side(period.y, projection.tile.height)};
}

Stacks::Stacks(const DrawList& list) : list_(&list), block_(block_size(list.scene->projection)) {}

PixelRect Stacks::part_of(Stamp top) const {
    return intersect(list_->box_of(top), PixelRect::of(block_));
}

inline Stacks::Id Stacks::push(Id below, Stamp top) {
    const Id known = known_.find(stack_key(below, top));
    return known != FlatMap::absent ? known : push_unknown(below, top);
}

Stacks::Id Stacks::push_unknown(Id below, Stamp top) {
    Node node{below, top, nodes_[below].has_floor};
    Id stack = static_cast<Id>(nodes_.size());
    if (below == 0) {
        const PixelRect part = part_of(top);
        const Coverage coverage = list_->sprites[top.sprite].coverage(
            {part.x - top.at.x, part.y - top.at.y, part.width, part.height});
        node.has_floor = coverage == Coverage::opaque && part.size() == block_;
        if (coverage == Coverage::clear) stack = 0;
    } else {
        // The part's stack of its own tells what it does to others.
        const Id alone = push(0, top);
        stack = alone == 0 ? below : has_floor(alone) ? alone : static_cast<Id>(nodes_.size());
    }
    if (stack == nodes_.size()) nodes_.push_back(node);
    known_.insert(stack_key(below, top), stack);
    return stack;
}

Grid<Stacks::Id, BlockSpace> Stacks::of(BlockRect blocks) {
    Grid<Id, BlockSpace> stacks(blocks);
    const Size block = block_;
    const PixelRect area{blocks.x * block.width, blocks.y * block.height,
                         blocks.width * block.width, blocks.height * block.height};
    const auto add = [&](Stamp stamp) {
        const PixelRect box = intersect(list_->box_of(stamp), area);
        if (box.empty()) return;
        const int first_column = blocks.x + (box.x - area.x) / block.width;
        for (int y = blocks.y + (box.y - area.y) / block.height; y * block.height < box.bottom();
             ++y) {
            for (int x = first_column; x * block.width < box.right(); ++x) {
                Id& stack = stacks[{x, y}];
                stack = push(
                    stack, {stamp.sprite, stamp.at - PixelPos{x * block.width, y * block.height}});
            }
        }
    };
    for (const auto& pass : list_->passes) {
        std::visit([&](const auto& stamps) { visit_stamps(*list_, stamps, area, add); }, pass);
    }
    return stacks;
}

void Stacks::paint(Id stack, TargetRows onto) {
    // Stacks may be too high for recursion.
    from_top_.clear();
    for (; stack != 0; stack = nodes_[stack].below) from_top_.push_back(nodes_[stack].top);
    for (auto stamp = from_top_.rbegin(); stamp != from_top_.rend(); ++stamp) {
        const PixelRect part = part_of(*stamp);
        list_->sprites[stamp->sprite].paint(
            {part.x - stamp->at.x, part.y - stamp->at.y, part.width, part.height},
            onto.from(part.corner()));
    }
}

}  // namespace libmap
