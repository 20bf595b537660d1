#include "libmap/report/atlas/layout.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "libmap/core/limits.hpp"

namespace libmap {
namespace {

/// Boxes that move together.
struct LayoutBlock {
    PixelRect box;
    std::vector<std::size_t> members;
};

std::vector<LayoutBlock> blocks_of(std::span<const BoxToLayOut> boxes) {
    std::vector<LayoutBlock> blocks;
    std::map<std::string, std::size_t> by_group;
    for (std::size_t i = 0; i < boxes.size(); ++i) {
        const std::size_t index =
            boxes[i].group.empty()
                ? blocks.size()
                : by_group.try_emplace(boxes[i].group, blocks.size()).first->second;
        if (index == blocks.size()) blocks.emplace_back();
        blocks[index].box = unite(blocks[index].box, boxes[i].box);
        blocks[index].members.push_back(i);
    }
    return blocks;
}

}  // namespace

std::vector<PixelRect> lay_out(std::span<const BoxToLayOut> boxes) {
    constexpr double screen_shape = 1.6;
    constexpr Limit extent{(1 << 30) + (1 << 29), "pixels a side for all the maps"};
    if (boxes.empty()) return {};
    std::vector<LayoutBlock> blocks = blocks_of(boxes);
    std::stable_sort(blocks.begin(), blocks.end(),
                     [](const auto& a, const auto& b) { return a.box.height > b.box.height; });
    const std::int64_t gap = std::max(blocks[blocks.size() / 2].box.height / 6, 16);
    double area = 0;
    for (const LayoutBlock& block : blocks)
        area += static_cast<double>((block.box.width + gap) * (block.box.height + gap));
    const auto row_width = static_cast<std::int64_t>(std::sqrt(area * screen_shape));

    std::vector<PixelRect> placed(boxes.size());
    std::int64_t x = 0;
    std::int64_t y = 0;
    std::int64_t next_row = 0;
    for (const auto& [box, members] : blocks) {
        if (x > 0 && x + box.width / 2 > row_width) {
            x = 0;
            y = next_row;
        }
        extent.check(std::max(x + box.width, y + box.height), {});
        for (const std::size_t i : members) {
            const PixelRect own = boxes[i].box;
            placed[i] = {static_cast<int>(x + own.x - box.x), static_cast<int>(y + own.y - box.y),
                         own.width, own.height};
        }
        x += box.width + gap;
        next_row = std::max(next_row, y + box.height + gap);
    }
    return placed;
}

}  // namespace libmap
