#pragma once

#include <algorithm>
#include <mutex>
#include <span>
#include <vector>

#include "libmap/core/geometry.hpp"

namespace libmap {

/// One value for each point of a rectangle, stored by rows. The rectangle starts at (0,0) except
/// in infinite maps, so loop over `bounds()`, not from zero.
template <class T, class Space>
class Grid {
public:
    Grid() = default;
    explicit Grid(Rect<Space> bounds, const T& fill = T{})
        : bounds_(bounds), values_(bounds.area(), fill) {}

    /// A grid of `T{}` in which a row takes memory only once it is reached through a grid that is
    /// not const. It suits content that lies far apart, for as long as nobody asks for `values`.
    static Grid sparse(Rect<Space> bounds) {
        Grid grid;
        grid.bounds_ = bounds;
        if (bounds.empty()) return grid;
        grid.rows_.resize(bounds.height);
        grid.blank_row_.resize(bounds.width);
        return grid;
    }
    bool is_sparse() const { return !rows_.empty(); }
    /// If true, the row holds only `T{}`, and a search may skip it.
    bool is_untouched(int y) const { return is_sparse() && rows_[y - bounds_.y].empty(); }

    Rect<Space> bounds() const { return bounds_; }
    bool empty() const { return rows_.empty() && values_.empty(); }
    bool contains(Point<Space> p) const { return bounds_.contains(p); }

    /// `p` must lie within the bounds.
    T& operator[](Point<Space> p) { return row_start(p.y)[p.x - bounds_.x]; }
    const T& operator[](Point<Space> p) const { return row_start(p.y)[p.x - bounds_.x]; }
    T value_or(Point<Space> p, T outside = T{}) const { return contains(p) ? (*this)[p] : outside; }

    /// Element 0 is the column `bounds().x`.
    std::span<T> row(int y) { return {row_start(y), width()}; }
    std::span<const T> row(int y) const { return {row_start(y), width()}; }
    std::span<T> values() {
        if (is_sparse()) {
            join_rows();
            rows_.clear();
        }
        return values_;
    }
    std::span<const T> values() const {
        if (is_sparse()) join_rows();
        return values_;
    }
    /// The values in order, in pieces, but for those of untouched rows.
    std::vector<std::span<const T>> stored() const {
        if (!is_sparse()) return {values()};
        std::vector<std::span<const T>> pieces;
        for (const std::vector<T>& piece : rows_) {
            if (!piece.empty()) pieces.emplace_back(piece);
        }
        return pieces;
    }

    friend bool operator==(const Grid& a, const Grid& b) {
        if (a.bounds_ != b.bounds_) return false;
        for (int y = a.bounds_.y; y < a.bounds_.bottom() && !a.empty(); ++y) {
            if (a.is_untouched(y) && b.is_untouched(y)) continue;
            if (!std::equal(a.row_start(y), a.row_start(y) + a.width(), b.row_start(y)))
                return false;
        }
        return true;
    }

private:
    std::size_t width() const { return static_cast<std::size_t>(bounds_.width); }

    const T* row_start(int y) const {
        if (rows_.empty()) return values_.data() + (y - bounds_.y) * width();
        return is_untouched(y) ? blank_row_.data() : rows_[y - bounds_.y].data();
    }
    T* row_start(int y) {
        return rows_.empty() ? values_.data() + (y - bounds_.y) * width() : touch_row(y);
    }
    T* touch_row(int y) {
        // Once the rows have been joined, a change must show in the span that was handed out.
        if (!values_.empty()) return values().data() + (y - bounds_.y) * width();
        if (is_untouched(y)) rows_[y - bounds_.y] = blank_row_;
        return rows_[y - bounds_.y].data();
    }
    void join_rows() const {
        static std::mutex mutex;
        const std::scoped_lock lock(mutex);
        if (!values_.empty()) return;
        values_.reserve(bounds_.area());
        for (int y = bounds_.y; y < bounds_.bottom(); ++y)
            values_.insert(values_.end(), row_start(y), row_start(y) + width());
    }

    Rect<Space> bounds_;
    mutable std::vector<T> values_;     ///< Of a sparse grid: empty, or a copy of its rows.
    std::vector<std::vector<T>> rows_;  ///< Only of a sparse grid.
    std::vector<T> blank_row_;
};

}  // namespace libmap
