#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "libmap/nav/search/cost.hpp"

namespace libmap::nav {

/// The state of a best-first search over cells: what each costs, and which are still to be tried.
/// Memory is taken in blocks where a search goes, and handed to the next one as it is.
class CellSearch {
public:
    struct Reached {
        CellPos cell;
        CellPos parent;  ///< The cell itself, at a start.
        Cost cost;
    };

    /// Forgets the last search, in constant time.
    void start(CellRect bounds);

    /// Notes a way to a cell within the bounds, unless one as cheap is known. `estimate()` is a
    /// consistent lower bound on the cost that remains.
    template <class Estimate>
    void offer(CellPos cell, CellPos parent, Cost cost, const Estimate& estimate) {
        Node& node = node_at(cell);
        if (node.search == search_ && node.cost <= cost) return;
        node = {cost, search_, static_cast<std::int16_t>(parent.x - cell.x),
                static_cast<std::int16_t>(parent.y - cell.y)};
        queue_.push_back({cost + estimate(), cost, cell});
        std::push_heap(queue_.begin(), queue_.end());
    }

    /// Takes the most promising cell, whose cost is then final.
    std::optional<Reached> take();

    /// Replaces `cells` by the chain of parents from a start to `end`.
    void trace(CellPos end, std::vector<CellPos>& cells);

private:
    static constexpr unsigned block_side = 16;

    struct Node {
        Cost cost = 0;
        std::uint32_t search = 0;  ///< The rest is left over unless this is `search_`.
        std::int16_t parent_x = 0;
        std::int16_t parent_y = 0;
    };
    struct Block {
        std::uint32_t search = 0;
        std::uint32_t first_node = 0;
    };
    struct Candidate {
        Cost total;
        Cost cost;
        CellPos cell;

        /// Less promising. The order is total, so that no two standard libraries differ.
        bool operator<(const Candidate& other) const {
            if (total != other.total) return total > other.total;
            return cost != other.cost ? cost < other.cost : other.cell < cell;
        }
    };

    Node& node_at(CellPos cell) {
        const auto x = static_cast<unsigned>(cell.x - corner_.x);
        const auto y = static_cast<unsigned>(cell.y - corner_.y);
        Block& block = blocks_[y / block_side * blocks_across_ + x / block_side];
        if (block.search != search_) claim(block);
        return nodes_[block.first_node + y % block_side * block_side + x % block_side];
    }
    void claim(Block& block);

    CellPos corner_;
    std::size_t blocks_across_ = 0;
    std::uint32_t search_ = 0;
    std::uint32_t nodes_used_ = 0;
    std::vector<Block> blocks_;
    std::vector<Node> nodes_;
    std::vector<Candidate> queue_;
};

}  // namespace libmap::nav
