#include "libmap/nav/route_finder.hpp"

#include <algorithm>

#include "libmap/nav/grid_internals.hpp"
#include "libmap/nav/search/graph_router.hpp"
#include "libmap/nav/search/jump_search.hpp"
#include "libmap/nav/search/step_search.hpp"

namespace libmap {
namespace {

/// Fills in the cells between turning points, diagonal steps first, and moves them by `shift`.
void fill_in(std::span<const CellPos> turns, CellPos shift, std::vector<CellPos>& cells) {
    CellPos at = turns.front();
    cells.assign(1, at + shift);
    for (const CellPos turn : turns) {
        while (at != turn) {
            at = at + CellPos{nav::sign(turn.x - at.x), nav::sign(turn.y - at.y)};
            cells.push_back(at + shift);
        }
    }
}

/// Puts into `sorted` the parts of the runs within `bounds`, as `runs_hold` wants them.
void sort_runs(std::span<const CellRun> runs, CellRect bounds, std::vector<CellRun>& sorted) {
    sorted.clear();
    for (const CellRun run : runs) {
        const CellRun part{run.y, std::max(run.left, bounds.x),
                           std::min(run.right, bounds.right())};
        if (part.left < part.right && bounds.contains({part.left, part.y})) sorted.push_back(part);
    }
    std::sort(sorted.begin(), sorted.end(),
              [](CellRun a, CellRun b) { return CellPos{a.left, a.y} < CellPos{b.left, b.y}; });
    for (std::size_t i = 1; i < sorted.size(); ++i) {
        if (sorted[i].y == sorted[i - 1].y) {
            sorted[i].right = std::max(sorted[i].right, sorted[i - 1].right);
        }
    }
}

std::array<CellRun, 1> run_of(CellPos cell) { return {{{cell.y, cell.x, cell.x + 1}}}; }

/// Completes a route whose cells a search has filled in, if it found one. Returns whether it did.
bool finish_route(nav::Cost cost, Route& route) {
    if (cost == nav::no_way) route.cells.clear();
    route.length = cost == nav::no_way ? 0 : nav::in_cells(cost);
    return cost != nav::no_way;
}

}  // namespace

struct RouteScratch::State {
    nav::CellSearch cells;
    nav::GraphScratch graph;
    std::vector<CellPos> turns;
    std::vector<CellRun> starts;
    std::vector<CellRun> goals;
};

RouteScratch::RouteScratch() : state_(std::make_unique<State>()) {}
RouteScratch::RouteScratch(RouteScratch&&) noexcept = default;
RouteScratch& RouteScratch::operator=(RouteScratch&&) noexcept = default;
RouteScratch::~RouteScratch() = default;

struct RouteFinder::State {
    WalkGrid grid;
    Areas areas;
    std::optional<nav::JumpGrid> jumps;      ///< If the grid is plain.
    std::optional<nav::GraphRouter> router;  ///< If it has eight moves, too, and was prepared.
    std::size_t prepared_for = 0;

    explicit State(WalkGrid walk_grid) : grid(std::move(walk_grid)), areas(label_areas(grid)) {
        if (GridInternals::plain(grid)) jumps.emplace(grid);
    }

    /// Where the cell (0,0) of the bit planes lies.
    CellPos frame() const { return grid.bounds().corner() - CellPos{1, 1}; }

    /// False if there is surely no route, which then takes no search.
    bool may_lead(CellPos from, CellPos to) const {
        const int first = areas.area_at(from);
        const int last = areas.area_at(to);
        if (first == no_area || last == no_area) return false;
        return first == last || !areas.drops_from(first).empty();
    }

    /// The cost of a shortest route, or `no_way`. Its cells go to `cells` unless that is null.
    nav::Cost search(CellPos from, CellPos to, RouteScratch::State& scratch,
                     std::vector<CellPos>* cells) const {
        if (!may_lead(from, to)) return nav::no_way;
        if (!jumps) return step(run_of(from), run_of(to), {}, scratch, cells);
        from = from - frame();
        to = to - frame();
        const nav::Cost cost =
            router ? router->search(from, to, scratch.graph, cells ? &scratch.turns : nullptr)
                   : jumps->search(from, to, scratch.cells);
        if (cells != nullptr) {
            if (!router) scratch.cells.trace(to, scratch.turns);
            fill_in(scratch.turns, frame(), *cells);
        }
        return cost;
    }

    nav::Cost step(std::span<const CellRun> from, std::span<const CellRun> to,
                   const nav::StepFilter& filter, RouteScratch::State& scratch,
                   std::vector<CellPos>* cells) const {
        const auto end = nav::search_by_steps(grid, from, to, filter, scratch.cells);
        if (!end) return nav::no_way;
        if (cells != nullptr) scratch.cells.trace(end->cell, *cells);
        return end->cost;
    }
};

RouteFinder::RouteFinder(WalkGrid grid) : state_(std::make_unique<State>(std::move(grid))) {}
RouteFinder::RouteFinder(RouteFinder&&) noexcept = default;
RouteFinder& RouteFinder::operator=(RouteFinder&&) noexcept = default;
RouteFinder::~RouteFinder() = default;

const WalkGrid& RouteFinder::grid() const { return state_->grid; }
const Areas& RouteFinder::areas() const { return state_->areas; }

void RouteFinder::prepare(std::size_t searches, int threads) {
    State& state = *state_;
    if (!state.jumps || grid().movement().moves != Moves::eight) return;
    if (searches <= state.prepared_for) return;
    state.router =
        nav::GraphRouter::prepare(state.jumps->open_rows(), searches, std::max(threads, 1));
    state.prepared_for = searches;
}

std::optional<double> RouteFinder::length(CellPos from, CellPos to, RouteScratch& scratch) const {
    const nav::Cost cost = state_->search(from, to, *scratch.state_, nullptr);
    if (cost == nav::no_way) return std::nullopt;
    return nav::in_cells(cost);
}

bool RouteFinder::find(CellPos from, CellPos to, RouteScratch& scratch, Route& route) const {
    return finish_route(state_->search(from, to, *scratch.state_, &route.cells), route);
}

bool RouteFinder::find_avoiding(CellPos from, CellPos to, const BitGrid& avoided, int effort,
                                RouteScratch& scratch, Route& route) const {
    if (!state_->may_lead(from, to)) return finish_route(nav::no_way, route);
    return finish_route(
        state_->step(run_of(from), run_of(to), {&avoided, effort}, *scratch.state_, &route.cells),
        route);
}

bool RouteFinder::find_between(std::span<const CellRun> from, std::span<const CellRun> to,
                               RouteScratch& scratch, Route& route) const {
    auto& starts = scratch.state_->starts;
    auto& goals = scratch.state_->goals;
    sort_runs(from, grid().bounds(), starts);
    sort_runs(to, grid().bounds(), goals);
    const auto single = [](const auto& runs) {
        return runs.size() == 1 && runs[0].left + 1 == runs[0].right;
    };
    if (single(starts) && single(goals)) {
        return find({starts[0].left, starts[0].y}, {goals[0].left, goals[0].y}, scratch, route);
    }
    return finish_route(state_->step(starts, goals, {}, *scratch.state_, &route.cells), route);
}

std::optional<Route> find_route(const WalkGrid& grid, CellPos from, CellPos to) {
    RouteScratch scratch;
    Route route;
    if (!RouteFinder(grid).find(from, to, scratch, route)) return std::nullopt;
    return route;
}

}  // namespace libmap
