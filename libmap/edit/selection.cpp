#include "libmap/edit/selection.hpp"

#include <fmt/core.h>

#include <cstdlib>
#include <utility>

#include "libmap/core/limits.hpp"
#include "libmap/core/text.hpp"

namespace libmap::editing {
namespace {

CellPos scaled(CellPos cell, int scale) {
    return {floor_div(cell.x, scale), floor_div(cell.y, scale)};
}

CellRect scaled(CellRect cells, int scale) {
    const CellPos first = scaled(cells.corner(), scale);
    const CellPos last = scaled(CellPos{cells.right() - 1, cells.bottom() - 1}, scale);
    return {first.x, first.y, last.x - first.x + 1, last.y - first.y + 1};
}

void add_rectangle(std::vector<CellRun>& runs, CellRect r, bool hollow) {
    for (int y = r.y; y < r.bottom(); ++y) {
        if (hollow && y > r.y && y < r.bottom() - 1) {
            runs.push_back({y, r.x, r.x + 1});
            runs.push_back({y, r.right() - 1, r.right()});
        } else {
            runs.push_back({y, r.x, r.right()});
        }
    }
}

void add_line(std::vector<CellRun>& runs, CellPos at, CellPos to) {
    const std::int64_t across = std::abs(to.x - at.x);
    const std::int64_t down = std::abs(to.y - at.y);
    const CellPos step{to.x > at.x ? 1 : -1, to.y > at.y ? 1 : -1};
    runs.push_back({at.y, at.x, at.x + 1});
    for (std::int64_t x = 0, y = 0; at != to;) {
        // Whichever side of the cell the straight line crosses first.
        if ((2 * x + 1) * down < (2 * y + 1) * across) {
            ++x;
            at.x += step.x;
        } else {
            ++y;
            at.y += step.y;
        }
        runs.push_back({at.y, at.x, at.x + 1});
    }
}

void add_disc(std::vector<CellRun>& runs, CellPos centre, int radius, CellRect map, int scale) {
    int reach = radius;
    for (int dy = 0; dy <= radius; ++dy) {
        while (reach * reach + dy * dy > radius * radius + radius) --reach;
        for (const int y : {centre.y - dy, centre.y + dy}) {
            const CellRect row = intersect(map, {centre.x - reach, y, 2 * reach + 1, 1});
            if (!row.empty()) add_rectangle(runs, scaled(row, scale), false);
        }
    }
}

void add_flood(std::vector<CellRun>& runs, CellPos seed, CellRect map, const Spreads& spreads) {
    auto taken = Grid<char, CellSpace>::sparse(map);
    const auto free = [&](CellPos at) {
        return map.contains(at) && taken.value_or(at) == 0 && spreads(seed, at);
    };
    std::vector<CellPos> pending{seed};
    while (!pending.empty()) {
        const CellPos at = pending.back();
        pending.pop_back();
        if (!free(at)) continue;
        CellRun run{at.y, at.x, at.x + 1};
        while (free({run.left - 1, at.y})) --run.left;
        while (free({run.right, at.y})) ++run.right;
        for (int x = run.left; x < run.right; ++x) taken[{x, at.y}] = 1;
        runs.push_back(run);
        for (const int y : {at.y - 1, at.y + 1}) {
            bool in_gap = false;
            for (int x = run.left; x < run.right; ++x) {
                const bool was_in_gap = std::exchange(in_gap, free({x, y}));
                if (in_gap && !was_in_gap) pending.push_back({x, y});
            }
        }
    }
}

}  // namespace

void require_inside(const Scene& scene, CellRect cells) {
    const CellRect map = cell_bounds(scene);
    const CellPos last{cells.x + std::max(cells.width - 1, 0),
                       cells.y + std::max(cells.height - 1, 0)};
    for (const CellPos corner : {cells.corner(), last}) {
        if (map.contains(corner)) continue;
        throw Error(fmt::format("cell {} is outside the map, which runs from {}", to_string(corner),
                                extent_of(map)));
    }
}

Selection read_selection(Arguments& arguments, const Scene& scene) {
    using Kind = Selection::Kind;
    Selection selection;
    for (std::size_t i = 0; i < area_words.size(); ++i) {
        if (!arguments.take(area_words[i])) continue;
        selection.kind = static_cast<Kind>(i);
        break;
    }
    if (selection.kind == Kind::rect || selection.kind == Kind::outline) {
        selection.rectangle = arguments.rectangle();
        require_inside(scene, selection.rectangle);
        return selection;
    }
    selection.points.push_back(arguments.cell());
    if (selection.kind == Kind::brush) {
        selection.radius = arguments.number("a radius", 0, static_cast<int>(limits::side.most));
    } else if (selection.kind == Kind::line) {
        do {
            selection.points.push_back(arguments.cell());
        } while (!arguments.done());
    }
    for (const CellPos point : selection.points) require_inside(scene, {point.x, point.y, 1, 1});
    return selection;
}

std::vector<CellRun> selected_runs(const Selection& selection, CellRect map, int scale,
                                   const Spreads& spreads) {
    using Kind = Selection::Kind;
    const auto& points = selection.points;
    std::vector<CellRun> runs;
    switch (selection.kind) {
        case Kind::rect:
        case Kind::outline:
            add_rectangle(runs, scaled(selection.rectangle, scale),
                          selection.kind == Kind::outline);
            break;
        case Kind::line:
            for (std::size_t i = 1; i < points.size(); ++i) {
                add_line(runs, scaled(points[i - 1], scale), scaled(points[i], scale));
            }
            break;
        case Kind::brush:
            add_disc(runs, points.front(), selection.radius, map, scale);
            break;
        case Kind::fill:
            add_flood(runs, scaled(points.front(), scale), scaled(map, scale), spreads);
            break;
    }
    return runs;
}

CellRect box_around(const std::vector<CellRun>& runs) {
    CellRect box;
    for (const CellRun run : runs) box = unite(box, {run.left, run.y, run.right - run.left, 1});
    return box;
}

}  // namespace libmap::editing
