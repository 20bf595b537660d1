#include "libmap/render/stacks.hpp"

#include <numeric>

namespace libmap {
namespace {

int handy_block_side(int period, int tile_side) {
    constexpr int least = 8;
    if (period < least) period = tile_side;
    if (period < least) return ceil_div(least, period) * period;
    for (int side = std::min(period, Sprite::widest); side >= least; --side) {
        if (period % side == 0) return side;
    }
    return Sprite::widest;
}

/// A size of block after which the grid repeats, wherever one of a handy size exists.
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

/// Divides by a multiplication. Exact while the product of the two numbers fits 32 bits.
class Divider {
public:
    explicit Divider(int divisor) : factor_((std::uint64_t{1} << 32) / divisor + 1) {}
    int operator()(int value) const { return static_cast<int>(value * factor_ >> 32); }

private:
    std::uint64_t factor_;
};

WideKey stack_key(Stacks::Id below, Stamp top) {
    const auto pair = [](std::uint32_t a, std::uint32_t b) { return std::uint64_t{a} << 32 | b; };
    return {pair(top.sprite, below), pair(top.at.x, top.at.y)};
}

}  // namespace

Stacks::Stacks(const DrawList& list) : list_(&list), block_(block_size(list.scene->projection)) {
    recent_.reserve(list.sprites.size());
    for (const Sprite& sprite : list.sprites) recent_.push_back({.box = sprite.box()});
}

PixelRect Stacks::part_of(Stamp top) const {
    return intersect(list_->box_of(top), PixelRect::of(block_));
}

inline Stacks::Id Stacks::push(Id below, Stamp top) {
    const Id* known = known_.find(stack_key(below, top));
    return known != nullptr ? *known : push_unknown(below, top);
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
    known_[stack_key(below, top)] = stack;
    return stack;
}

bool Stacks::fits_blocks(const TilePass& pass) const {
    const Projection& projection = list_->scene->projection;
    return projection.orientation == Orientation::orthogonal && projection.tile == block_ &&
           intersect(pass.reach, PixelRect::of(block_)) == pass.reach;
}

void Stacks::push_tiles(const TilePass& pass, Grid<Id, BlockSpace>& stacks) {
    const BlockRect blocks = stacks.bounds();
    const TileRect all = pass.tiles->bounds();
    const TileRect area = intersect(
        intersect({blocks.x, blocks.y, blocks.width, blocks.height}, all), list_->scene->bounds);
    HashTable<std::uint64_t, Id> pushed;  // By the tile and the stack under it.
    for (int y = area.y; y < area.bottom() && !area.empty(); ++y) {
        if (pass.tiles->is_untouched(y)) continue;
        const auto tiles = pass.tiles->row(y).subspan(area.x - all.x, area.width);
        Id* const row = &stacks[{area.x, y}];
        for (std::size_t x = 0; x < tiles.size(); ++x) {
            if (tiles[x].bits == 0) {
                x += repeats_of_first(tiles.subspan(x));
                continue;
            }
            const std::uint64_t key = std::uint64_t{tiles[x].bits} << 32 | row[x];
            if (const Id* known = pushed.find(key)) {
                row[x] = *known;
            } else if (const std::uint32_t* sprite = pass.sprites.find(tiles[x].bits)) {
                row[x] = pushed[key] = push(row[x], {*sprite, {}});
            }
        }
    }
}

Grid<Stacks::Id, BlockSpace> Stacks::of(BlockRect blocks) {
    Grid<Id, BlockSpace> stacks(blocks);
    const Size block = block_;
    const PixelRect area{blocks.x * block.width, blocks.y * block.height,
                         blocks.width * block.width, blocks.height * block.height};
    const Divider columns(block.width);
    const Divider rows(block.height);
    Id* const first = stacks.values().data();
    const auto add = [=, this](Stamp stamp) {
        Recent& recent = recent_[stamp.sprite];
        const PixelPos at = stamp.at - area.corner();
        const int left = std::max(at.x + recent.box.x, 0);
        const int top = std::max(at.y + recent.box.y, 0);
        const int right = std::min(at.x + recent.box.right(), area.width);
        const int bottom = std::min(at.y + recent.box.bottom(), area.height);
        if (left >= right || top >= bottom) return;
        for (int y = rows(top); y * block.height < bottom; ++y) {
            for (int x = columns(left); x * block.width < right; ++x) {
                Id& stack = first[y * blocks.width + x];
                const PixelPos in_block = at - PixelPos{x * block.width, y * block.height};
                if (recent.below != stack || recent.at != in_block) {
                    recent = {recent.box, stack, in_block, push(stack, {stamp.sprite, in_block})};
                }
                stack = recent.result;
            }
        }
    };
    for (const auto& pass : list_->passes) {
        if (const auto* tiles = std::get_if<TilePass>(&pass); tiles && fits_blocks(*tiles)) {
            push_tiles(*tiles, stacks);
        } else {
            std::visit([&](const auto& stamps) { visit_stamps(*list_, stamps, area, add); }, pass);
        }
    }
    return stacks;
}

void Stacks::paint(Id stack, TargetRows onto) {
    // Stacks may be too high for recursion.
    const bool floor = has_floor(stack);
    from_top_.clear();
    for (; stack != 0; stack = nodes_[stack].below) from_top_.push_back(nodes_[stack].top);
    for (auto stamp = from_top_.rbegin(); stamp != from_top_.rend(); ++stamp) {
        const PixelRect part = part_of(*stamp);
        const PixelRect in_sprite{part.x - stamp->at.x, part.y - stamp->at.y, part.width,
                                  part.height};
        const Sprite& sprite = list_->sprites[stamp->sprite];
        if (floor && stamp == from_top_.rbegin()) {
            sprite.paint_opaque(in_sprite, onto);
        } else {
            sprite.paint(in_sprite, onto.from(part.corner()));
        }
    }
}

}  // namespace libmap
