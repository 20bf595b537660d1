#include "libmap/nav/areas.hpp"

#include <algorithm>

#include "libmap/core/sequences.hpp"
#include "libmap/nav/bits.hpp"

namespace libmap {

std::uint32_t Areas::run_at(CellPos cell) const {
    const CellPos offset = cell - open_.bounds().corner();
    const nav::BitLine starts = run_starts_.row(cell.y);
    const std::size_t word = offset.x / 64;
    return runs_before_[offset.y * starts.size() + word] +
           nav::count_bits(starts[word] << (63 - offset.x % 64)) - 1;
}

int Areas::area_at(CellPos cell) const {
    if (!open_.bounds().contains(cell) || !open_[cell]) return no_area;
    return static_cast<int>(run_areas_[run_at(cell)]);
}

std::vector<int> Areas::areas_in(std::span<const CellRun> runs) const {
    const CellRect bounds = open_.bounds();
    std::vector<int> found;
    for (const CellRun run : runs) {
        const int left = std::max(run.left, bounds.x);
        const int right = std::min(run.right, bounds.right());
        if (run.y < bounds.y || run.y >= bounds.bottom() || left >= right) continue;
        const std::uint32_t first = run_at({left, run.y}) + (open_[{left, run.y}] ? 0 : 1);
        const std::uint32_t end = run_at({right - 1, run.y}) + 1;
        for (std::uint32_t i = first; i < end; ++i) {
            const int area = static_cast<int>(run_areas_[i]);
            if (found.empty() || found.back() != area) found.push_back(area);
        }
    }
    sort_unique(found);
    return found;
}

std::span<const AreaDrop> Areas::drops_from(int area) const {
    const auto [first, end] =
        std::equal_range(drops_.begin(), drops_.end(), AreaDrop{.from = area},
                         [](const AreaDrop& a, const AreaDrop& b) { return a.from < b.from; });
    return {first, end};
}

std::vector<bool> Areas::reached_from(std::span<const int> starts) const {
    std::vector<bool> reached(sizes_.size());
    std::vector<int> pending(starts.begin(), starts.end());
    while (!pending.empty()) {
        const int area = pending.back();
        pending.pop_back();
        if (area == no_area || reached[area]) continue;
        reached[area] = true;
        for (const AreaDrop& drop : drops_from(area)) pending.push_back(drop.to);
    }
    return reached;
}

std::vector<CellRun> runs_of(CellRect cells) {
    std::vector<CellRun> runs;
    for (int y = cells.y; y < cells.bottom(); ++y) runs.push_back({y, cells.x, cells.right()});
    return runs;
}

}  // namespace libmap
