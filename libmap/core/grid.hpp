#pragma once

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

    Rect<Space> bounds() const { return bounds_; }
    bool empty() const { return values_.empty(); }
    bool contains(Point<Space> p) const { return bounds_.contains(p); }

    /// `p` must lie within the bounds.
    T& operator[](Point<Space> p) { return values_[index(p)]; }
    const T& operator[](Point<Space> p) const { return values_[index(p)]; }
    T value_or(Point<Space> p, T outside = T{}) const { return contains(p) ? (*this)[p] : outside; }

    /// Element 0 is the column `bounds().x`.
    std::span<T> row(int y) { return values().subspan(index({bounds_.x, y}), bounds_.width); }
    std::span<const T> row(int y) const {
        return values().subspan(index({bounds_.x, y}), bounds_.width);
    }
    std::span<T> values() { return values_; }
    std::span<const T> values() const { return values_; }

    friend bool operator==(const Grid&, const Grid&) = default;

private:
    std::size_t index(Point<Space> p) const {
        return static_cast<std::size_t>(p.y - bounds_.y) * bounds_.width + (p.x - bounds_.x);
    }

    Rect<Space> bounds_;
    std::vector<T> values_;
};

}  // namespace libmap
