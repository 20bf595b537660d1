#include "libmap/scene/region_index.hpp"

#include <array>
#include <limits>

namespace libmap {
namespace {

constexpr int regions_per_leaf = 6;

/// Whether a shape is known to hold just the cells of its `cell_bounds`.
bool is_cell_rectangle(const Projection& projection, const Shape& shape) {
    if (shape.kind == ShapeKind::point) return true;
    return !is_staggered(projection) && shape.kind == ShapeKind::rectangle && shape.rotation == 0 &&
           shape.width != 0 && shape.height != 0;
}

/// A box as a point in four dimensions. Splitting there parts large boxes from small ones too.
std::array<int, 4> sides_of(CellRect box) { return {box.x, box.y, box.right(), box.bottom()}; }

}  // namespace

RegionCells::RegionCells(const Scene& scene, const Region& region) {
    if (region.whole_map) {
        box_ = cell_bounds(scene);
    } else if (is_cell_rectangle(scene.projection, region.shape)) {
        box_ = intersect(cell_bounds(scene.projection, region.shape), cell_bounds(scene));
    } else {
        auto runs = cell_runs(scene, region);
        std::size_t count = 0;
        for (const CellRun run : runs) {
            box_ = unite(box_, CellRect{run.left, run.y, run.right - run.left, 1});
            count += run.right - run.left;
        }
        if (count != box_.area()) runs_ = std::move(runs);
    }
}

bool RegionCells::contains(CellPos cell) const {
    const auto holds = [&](CellRun run) { return run.left <= cell.x && cell.x < run.right; };
    return box_.contains(cell) && any_run_in_row(cell.y, holds);
}

std::span<const CellRun> RegionCells::row(int y) const {
    const auto above = [](CellRun a, CellRun b) { return a.y < b.y; };
    const auto [first, last] = std::equal_range(runs_.begin(), runs_.end(), CellRun{y}, above);
    return {first, last};
}

RegionIndex::RegionIndex(const Scene& scene, std::optional<RegionKind> only)
    : cells_(scene.regions.size()) {
    order_.reserve(cells_.size());
    for (std::size_t i = 0; i < cells_.size(); ++i) {
        if (only && scene.regions[i].kind != *only) continue;
        cells_[i] = RegionCells(scene, scene.regions[i]);
        if (!cells_[i].empty()) order_.push_back(static_cast<int>(i));
    }
    if (!order_.empty()) build(0, static_cast<int>(order_.size()));
}

void RegionIndex::build(int begin, int end) {
    const CellRect first = cells_[order_[begin]].box();
    Node node{first, first, order_[begin], begin, end};
    auto low = sides_of(first);
    auto high = low;
    bool all_boxes = true;
    for (int i = begin; i < end; ++i) {
        const RegionCells& cells = cells_[order_[i]];
        const auto sides = sides_of(cells.box());
        for (std::size_t side = 0; side < sides.size(); ++side) {
            low[side] = std::min(low[side], sides[side]);
            high[side] = std::max(high[side], sides[side]);
        }
        all_boxes = all_boxes && cells.fills_box();
        node.lowest = std::min(node.lowest, order_[i]);
    }
    node.outer = {low[0], low[1], high[2] - low[0], high[3] - low[1]};
    node.inner =
        all_boxes ? CellRect{high[0], high[1], low[2] - high[0], low[3] - high[1]} : CellRect{};
    const std::size_t self = nodes_.size();
    nodes_.push_back(node);
    if (end - begin <= regions_per_leaf) return;

    std::size_t widest = 0;
    for (std::size_t side = 1; side < low.size(); ++side) {
        if (high[side] - low[side] > high[widest] - low[widest]) widest = side;
    }
    const auto key = [&](int region) {
        return std::pair(sides_of(cells_[region].box())[widest], region);
    };
    const int middle = begin + (end - begin) / 2;
    std::nth_element(order_.begin() + begin, order_.begin() + middle, order_.begin() + end,
                     [&](int a, int b) { return key(a) < key(b); });
    build(begin, middle);
    nodes_[self].second_child = static_cast<int>(nodes_.size());
    build(middle, end);
}

/// Visits the regions below the nodes that `enter` accepts, early regions tending to come first.
template <class Enter, class Visit>
void RegionIndex::search(const Enter& enter, const Visit& visit) const {
    // Each level halves the regions, and leaves one node waiting.
    std::array<int, std::numeric_limits<int>::digits + 1> waiting;
    waiting[0] = 0;
    for (std::size_t count = nodes_.empty() ? 0 : 1; count > 0;) {
        const int at = waiting[--count];
        const Node& node = nodes_[at];
        if (!enter(node)) continue;
        if (node.second_child == 0) {
            for (int i = node.begin; i < node.end; ++i) visit(order_[i]);
        } else {
            const bool in_order = nodes_[at + 1].lowest == node.lowest;
            waiting[count++] = in_order ? node.second_child : at + 1;
            waiting[count++] = in_order ? at + 1 : node.second_child;
        }
    }
}

std::vector<int> RegionIndex::at(CellPos cell) const {
    std::vector<int> found;
    search([&](const Node& node) { return node.outer.contains(cell); },
           [&](int region) {
               if (cells_[region].contains(cell)) found.push_back(region);
           });
    std::sort(found.begin(), found.end());
    return found;
}

std::optional<int> RegionIndex::first_at(CellPos cell) const {
    constexpr int none = std::numeric_limits<int>::max();
    int first = none;
    search([&](const Node& node) { return node.lowest < first && node.outer.contains(cell); },
           [&](int region) {
               if (region < first && cells_[region].contains(cell)) first = region;
           });
    return first == none ? std::nullopt : std::optional(first);
}

RegionCrossing RegionIndex::step(CellPos from, CellPos to) const {
    RegionCrossing crossing;
    search(
        [&](const Node& node) {
            return (node.outer.contains(from) || node.outer.contains(to)) &&
                   !(node.inner.contains(from) && node.inner.contains(to));
        },
        [&](int region) {
            const bool was_in = cells_[region].contains(from);
            if (was_in == cells_[region].contains(to)) return;
            (was_in ? crossing.left : crossing.entered).push_back(region);
        });
    std::sort(crossing.entered.begin(), crossing.entered.end());
    std::sort(crossing.left.begin(), crossing.left.end());
    return crossing;
}

}  // namespace libmap
