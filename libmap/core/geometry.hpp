#pragma once

#include <algorithm>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace libmap {

// Each coordinate system is its own type, so that mixing two does not compile.
// In all of them the origin is top left, x runs right and y down.
struct TileSpace;   ///< What is drawn.
struct CellSpace;   ///< What is walked; a tile is n × n cells.
struct PixelSpace;  ///< The map's picture at full size, or any other picture.
struct PlaneSpace;  ///< Where shapes lie: pixels, measured along the grid's axes if isometric.

template <class Space, class T = int>
struct Point {
    T x{};
    T y{};

    friend constexpr bool operator==(Point, Point) = default;
    /// Reading order: by row, then by column.
    friend constexpr bool operator<(Point a, Point b) { return a.y != b.y ? a.y < b.y : a.x < b.x; }
    friend constexpr Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
};

using TilePos = Point<TileSpace>;
using CellPos = Point<CellSpace>;
using PixelPos = Point<PixelSpace>;
using PixelPoint = Point<PixelSpace, double>;
using PlanePoint = Point<PlaneSpace, double>;

struct Size {
    int width = 0;
    int height = 0;

    friend constexpr bool operator==(Size, Size) = default;
};

/// A half-open rectangle. Iterating it visits its points in reading order.
template <class Space>
struct Rect {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;

    static constexpr Rect of(Size size) { return {0, 0, size.width, size.height}; }

    constexpr int right() const { return x + width; }
    constexpr int bottom() const { return y + height; }
    constexpr Point<Space> corner() const { return {x, y}; }
    constexpr Size size() const { return {width, height}; }
    constexpr bool empty() const { return width <= 0 || height <= 0; }
    constexpr std::size_t area() const {
        return empty() ? 0 : static_cast<std::size_t>(width) * static_cast<std::size_t>(height);
    }
    constexpr bool contains(Point<Space> p) const {
        return p.x >= x && p.y >= y && p.x < right() && p.y < bottom();
    }
    /// The rectangle with `margin` added on every side.
    constexpr Rect grown(int margin) const {
        return {x - margin, y - margin, width + 2 * margin, height + 2 * margin};
    }

    struct Iterator {
        Point<Space> at;
        int left;
        int right;

        constexpr Point<Space> operator*() const { return at; }
        constexpr bool operator!=(const Iterator& other) const { return at.y != other.at.y; }
        constexpr Iterator& operator++() {
            if (++at.x == right) at = {left, at.y + 1};
            return *this;
        }
    };
    constexpr Iterator begin() const { return {{x, y}, x, right()}; }
    constexpr Iterator end() const { return {{x, empty() ? y : bottom()}, x, right()}; }

    friend constexpr bool operator==(Rect, Rect) = default;
};

using TileRect = Rect<TileSpace>;
using CellRect = Rect<CellSpace>;
using PixelRect = Rect<PixelSpace>;

/// What both rectangles cover; all zero if they do not meet.
template <class Space>
constexpr Rect<Space> intersect(Rect<Space> a, Rect<Space> b) {
    const int x = std::max(a.x, b.x);
    const int y = std::max(a.y, b.y);
    const int right = std::min(a.right(), b.right());
    const int bottom = std::min(a.bottom(), b.bottom());
    return right <= x || bottom <= y ? Rect<Space>{} : Rect<Space>{x, y, right - x, bottom - y};
}

/// The smallest rectangle that covers both. An empty one adds nothing.
template <class Space>
constexpr Rect<Space> unite(Rect<Space> a, Rect<Space> b) {
    if (a.empty()) return b;
    if (b.empty()) return a;
    const int x = std::min(a.x, b.x);
    const int y = std::min(a.y, b.y);
    return {x, y, std::max(a.right(), b.right()) - x, std::max(a.bottom(), b.bottom()) - y};
}

/// Division that rounds down, for coordinates left of or above the origin. `b` is positive.
constexpr int floor_div(int a, int b) { return a / b - (a % b < 0 ? 1 : 0); }

/// Division that rounds up, for sizes. `b` is positive, and `a` more than `-b`.
template <class T>
constexpr T ceil_div(T a, std::type_identity_t<T> b) {
    return (a + b - 1) / b;
}

}  // namespace libmap
