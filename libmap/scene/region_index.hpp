#pragma once

#include <optional>
#include <span>
#include <vector>

#include "libmap/scene/scene.hpp"

namespace libmap {

/// The cells of its map that a region holds. An upright rectangle takes no memory for its rows.
class RegionCells {
public:
    RegionCells() = default;
    RegionCells(const Scene& scene, const Region& region);

    /// The smallest rectangle around the cells; empty if the region lies outside the map.
    CellRect box() const { return box_; }
    bool empty() const { return box_.empty(); }
    /// Whether it holds every cell of `box()`.
    bool fills_box() const { return runs_.empty(); }
    bool contains(CellPos cell) const;

    /// Calls `test(CellRun)` for the runs of row `y`, from the left, until it returns true.
    template <class Test>
    bool any_run_in_row(int y, const Test& test) const {
        if (y < box_.y || y >= box_.bottom()) return false;
        if (fills_box()) return test(CellRun{y, box_.x, box_.right()});
        const auto runs = row(y);
        return std::any_of(runs.begin(), runs.end(), test);
    }
    /// Calls `test(CellRun)` for all the runs, in reading order, until it returns true.
    template <class Test>
    bool any_run(const Test& test) const {
        if (!fills_box()) return std::any_of(runs_.begin(), runs_.end(), test);
        for (int y = box_.y; y < box_.bottom(); ++y) {
            if (test(CellRun{y, box_.x, box_.right()})) return true;
        }
        return false;
    }
    template <class Visit>
    void for_each_run(const Visit& visit) const {
        any_run([&](CellRun run) {
            visit(run);
            return false;
        });
    }

private:
    std::span<const CellRun> row(int y) const;

    CellRect box_;
    std::vector<CellRun> runs_;
};

/// What one step changes. Both lists hold indices into `Scene::regions`, in rising order.
struct RegionCrossing {
    std::vector<int> entered;
    std::vector<int> left;
};

/// Finds the regions at a cell without looking at the others. It keeps no reference to the scene,
/// and may be used from several threads. Regions are named by their index in `Scene::regions`.
class RegionIndex {
public:
    /// No regions.
    RegionIndex() = default;
    /// Of all the scene's regions, or those of one kind. Takes O(n log n) time.
    explicit RegionIndex(const Scene& scene, std::optional<RegionKind> only = std::nullopt);

    /// The regions that hold `cell`, in rising order. Any cell may be asked for.
    std::vector<int> at(CellPos cell) const;
    /// The first of them; quick however many there are.
    std::optional<int> first_at(CellPos cell) const;
    /// The regions entered and left by moving from one cell to another, near or far. Allocates
    /// nothing if there are none, and does not look at piles of rectangles that hold both cells.
    RegionCrossing step(CellPos from, CellPos to) const;

    /// The cells of a region; empty if its kind was left out.
    const RegionCells& cells(int region) const { return cells_[region]; }

private:
    /// A node of a binary tree over `order_`. Its first child follows it directly.
    struct Node {
        CellRect outer;  ///< Around all its regions.
        CellRect inner;  ///< Within each of them.
        int lowest = 0;  ///< The first of them in the scene.
        int begin = 0;
        int end = 0;
        int second_child = 0;  ///< 0 in a leaf.
    };

    void build(int begin, int end);
    template <class Enter, class Visit>
    void search(const Enter& enter, const Visit& visit) const;

    std::vector<RegionCells> cells_;
    std::vector<int> order_;
    std::vector<Node> nodes_;
};

}  // namespace libmap
