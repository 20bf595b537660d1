#include "libmap/scene/cells.hpp"

#include <algorithm>

namespace libmap {
namespace {

template <class T>
bool same_plane(const Grid<T, CellSpace>& a, const Grid<T, CellSpace>& b) {
    if (a.empty() == b.empty()) return a == b;
    const auto values = (a.empty() ? b : a).values();
    return std::all_of(values.begin(), values.end(), [](T value) { return value == 0; });
}

}  // namespace

void Cells::set(CellPos cell, Cell value) {
    walk_blocked_.set(cell, value.walk_blocked);
    fly_blocked_.set(cell, value.fly_blocked);
    if (value.height != 0 || !heights_.empty()) edit_heights()[cell] = value.height;
    if (value.roof != 0 || !roofs_.empty()) edit_roofs()[cell] = value.roof;
    if (value.barred != 0 || !barred_.empty()) edit_barred()[cell] = value.barred;
}

Grid<std::int8_t, CellSpace>& Cells::edit_heights() {
    if (heights_.empty()) heights_ = Grid<std::int8_t, CellSpace>(bounds());
    return heights_;
}

Grid<int, CellSpace>& Cells::edit_roofs() {
    if (roofs_.empty()) roofs_ = Grid<int, CellSpace>(bounds());
    return roofs_;
}

Grid<std::uint8_t, CellSpace>& Cells::edit_barred() {
    if (barred_.empty()) barred_ = Grid<std::uint8_t, CellSpace>(bounds());
    return barred_;
}

bool operator==(const Cells& a, const Cells& b) {
    return a.walk_blocked_ == b.walk_blocked_ && a.fly_blocked_ == b.fly_blocked_ &&
           same_plane(a.heights_, b.heights_) && same_plane(a.roofs_, b.roofs_) &&
           same_plane(a.barred_, b.barred_);
}

}  // namespace libmap
