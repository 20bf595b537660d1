#include "libmap/render/relief.hpp"

#include <algorithm>

#include "libmap/render/canvas.hpp"

namespace libmap {

Relief::Relief(const Cells& cells) : cells_(&cells) {
    if (cells.heights().empty()) return;
    const auto heights = cells.heights().values();
    const auto [low, high] = std::minmax_element(heights.begin(), heights.end());
    lowest_ = int{*low};
    highest_ = int{*high};
}

Rgba Relief::colour_of_height(int height) const {
    static constexpr Rgba ramp[] = {{96, 150, 92, 255},
                                    {158, 190, 116, 255},
                                    {222, 208, 140, 255},
                                    {184, 140, 100, 255},
                                    {244, 240, 234, 255}};
    if (highest_ == lowest_) return ramp[1];
    const int place = (height - lowest_) * (4 * 255) / (highest_ - lowest_);
    const int step = std::min(place / 255, 3);
    Rgba upper = ramp[step + 1];
    upper.a = static_cast<std::uint8_t>(place - step * 255);
    return blend_over(upper, ramp[step]);
}

Rgba Relief::ground(CellPos cell) const {
    if (highest_ == lowest_) return colour_of_height(lowest_);
    const auto& heights = cells_->heights();
    const auto at = [&](int dx, int dy) {
        return int{heights.value_or(cell + CellPos{dx, dy}, heights[cell])};
    };
    // Slopes count relative to the map's range, so that gentle and steep maps both show relief.
    const int rise = at(1, 0) - at(-1, 0) + at(0, 1) - at(0, -1);
    const int light = std::clamp(rise * 400 / std::max(highest_ - lowest_, 16), -110, 90);
    const Rgba shade = light > 0 ? Rgba{255, 252, 235, static_cast<std::uint8_t>(light)}
                                 : Rgba{20, 24, 48, static_cast<std::uint8_t>(-light)};
    return blend_over(shade, colour_of_height(at(0, 0)));
}

Rgba Relief::stand_in(CellPos cell) const {
    const bool fly = cells_->fly_blocked()[cell];
    if (cells_->walk_blocked()[cell]) {
        return blend_over(fly ? Rgba{34, 36, 46, 215} : Rgba{40, 84, 150, 205}, ground(cell));
    }
    return fly ? blend_over({150, 90, 200, 110}, ground(cell)) : ground(cell);
}

}  // namespace libmap
