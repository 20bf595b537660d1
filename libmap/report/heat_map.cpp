#include "libmap/report/heat_map.hpp"

#include <fmt/core.h>

#include <array>
#include <cmath>

namespace libmap {
namespace {

using HeatGrid = Grid<double, CellSpace>;

/// From cold to hot, rising in lightness so that the order shows without colour vision too.
Rgba heat_colour(double share) {
    constexpr std::array<Rgba, 5> ramp{{{40, 40, 150, 90},
                                        {130, 40, 160, 190},
                                        {220, 60, 70, 220},
                                        {250, 150, 30, 235},
                                        {255, 250, 170, 245}}};
    const double place = std::clamp(share, 0.0, 1.0) * (ramp.size() - 1);
    const auto index = std::min(static_cast<std::size_t>(place), ramp.size() - 2);
    const auto channel = [&](std::uint8_t Rgba::* member) {
        const int low = ramp[index].*member;
        return static_cast<std::uint8_t>(low + (ramp[index + 1].*member - low) * (place - index));
    };
    return {channel(&Rgba::r), channel(&Rgba::g), channel(&Rgba::b), channel(&Rgba::a)};
}

/// Two passes of a box each way, which is close to a bell.
HeatGrid smoothed(HeatGrid grid) {
    constexpr int reach = 2;
    for (const CellPos along : {CellPos{1, 0}, CellPos{0, 1}, CellPos{1, 0}, CellPos{0, 1}}) {
        HeatGrid next(grid.bounds());
        for (const CellPos at : grid.bounds()) {
            for (int off = -reach; off <= reach; ++off) {
                next[at] += grid.value_or(at + CellPos{off * along.x, off * along.y});
            }
        }
        grid = std::move(next);
    }
    return grid;
}

CellPos block_of(const Scene& scene, const Heat& heat, CellPos cell) {
    const CellPos within = cell - scene.cells.bounds().corner();
    return {within.x / heat.block, within.y / heat.block};
}

/// The amount for each open cell. Walls take no share, so a corridor is not cooled by them.
HeatGrid heat_per_cell(const Scene& scene, const Heat& heat) {
    HeatGrid open(heat.amounts.bounds());
    for (const CellPos cell : scene.cells.bounds()) {
        if (scene.cells.walkable(cell)) ++open[block_of(scene, heat, cell)];
    }
    const HeatGrid room = smoothed(open);
    HeatGrid density = smoothed(heat.amounts);
    for (const CellPos at : open.bounds()) density[at] = open[at] > 0 ? density[at] / room[at] : 0;
    return density;
}

void turn_grey(Image& image) {
    for (Rgba& pixel : image.values()) {
        const auto grey = static_cast<std::uint8_t>((2 * pixel.r + 5 * pixel.g + pixel.b) / 12);
        pixel = {grey, grey, grey, pixel.a};
    }
}

void draw_heat_legend(Canvas& canvas, const Heat& heat, double most) {
    std::vector<LegendEntry> entries;
    entries.reserve(heat.caption.size());
    for (const std::string& line : heat.caption) entries.push_back({{}, line});
    for (const double share : {1.0, 0.75, 0.5, 0.25, 0.1}) {
        if (most == 0) break;
        Rgba colour = heat_colour(share);
        colour.a = 255;
        const double amount = share * share * most;
        entries.push_back(
            {colour, amount < 10 ? fmt::format("{:.2g}", amount) : fmt::format("{:.0f}", amount)});
    }
    draw_legend(canvas, entries);
}

}  // namespace

Canvas draw_heat_map(const Scene& scene, const Heat& heat, const RenderOptions& options) {
    const Cells& cells = require_cells(scene);
    const HeatGrid density = heat_per_cell(scene, heat);
    const double most = *std::max_element(density.values().begin(), density.values().end());

    RenderOptions ground = options;
    ground.background = {24, 26, 32, 255};
    Canvas canvas = render_scene(scene, ground);
    turn_grey(canvas.image);
    // By the root, or one market would leave all the rest the same cold colour.
    tint_cells(canvas, [&](CellPos cell) {
        const double amount = cells.walkable(cell) ? density[block_of(scene, heat, cell)] : 0;
        return amount > 0 ? heat_colour(std::sqrt(amount / most)) : Rgba{};
    });
    for (const auto& [cell, name] : heat.marks) {
        const PixelPoint centre = canvas.view.centre_of(cell);
        draw_ring(canvas, centre, 7, {0, 0, 0, 255}, 4);
        draw_ring(canvas, centre, 7, {90, 240, 255, 255}, 2);
        draw_label(canvas, centre + PixelPoint{0, centre.y < 20 ? 20.0 : -20.0}, name);
    }
    draw_heat_legend(canvas, heat, most);
    return canvas;
}

}  // namespace libmap
