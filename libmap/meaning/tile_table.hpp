#pragma once

#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "libmap/scene/tileset.hpp"

namespace libmap {

/// Remembers something about each tile id, so that a pass over a layer works it out only once.
template <class T>
class TileTable {
public:
    explicit TileTable(std::function<T(Tile)> work_out) : work_out_(std::move(work_out)) {}

    T operator[](Tile tile) {
        const std::uint32_t id = tile.id();
        return id < common_.size() && common_[id] ? *common_[id] : look_up(id);
    }

private:
    T look_up(std::uint32_t id) {
        constexpr std::uint32_t most_common = 1 << 18;
        if (id < most_common && id >= common_.size()) common_.resize(id + 1);
        std::optional<T>& known = id < most_common ? common_[id] : rare_[id];
        if (!known) known = work_out_(Tile{id});
        return *known;
    }

    std::function<T(Tile)> work_out_;
    std::vector<std::optional<T>> common_;
    std::map<std::uint32_t, std::optional<T>> rare_;
};

}  // namespace libmap
