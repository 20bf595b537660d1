#include "libmap/nav/search/cell_search.hpp"

namespace libmap::nav {

void CellSearch::start(CellRect bounds) {
    if (++search_ == 0) {
        *this = {};
        search_ = 1;
    }
    corner_ = bounds.corner();
    blocks_across_ = ceil_div(bounds.width, block_side);
    const std::size_t blocks = blocks_across_ * ceil_div(bounds.height, block_side);
    if (blocks_.size() < blocks) blocks_.resize(blocks);
    nodes_used_ = 0;
    queue_.clear();
}

void CellSearch::claim(Block& block) {
    block = {search_, nodes_used_};
    nodes_used_ += block_side * block_side;
    if (nodes_.size() < nodes_used_) nodes_.resize(nodes_used_);
}

std::optional<CellSearch::Reached> CellSearch::take() {
    while (!queue_.empty()) {
        std::pop_heap(queue_.begin(), queue_.end());
        const Candidate best = queue_.back();
        queue_.pop_back();
        const Node& node = node_at(best.cell);
        if (node.cost != best.cost) continue;  // A cheaper way was found since.
        return Reached{best.cell, best.cell + CellPos{node.parent_x, node.parent_y}, best.cost};
    }
    return std::nullopt;
}

void CellSearch::trace(CellPos end, std::vector<CellPos>& cells) {
    cells.assign(1, end);
    while (true) {
        const Node& node = node_at(cells.back());
        if (node.parent_x == 0 && node.parent_y == 0) break;
        cells.push_back(cells.back() + CellPos{node.parent_x, node.parent_y});
    }
    std::reverse(cells.begin(), cells.end());
}

}  // namespace libmap::nav
