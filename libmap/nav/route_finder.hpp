#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "libmap/nav/areas.hpp"

namespace libmap {

struct Route {
    double length = 0;           ///< In cells: a straight step is 1, a diagonal one √2.
    std::vector<CellPos> cells;  ///< Each one stepped on, with both ends.
};

/// The working memory of searches. Keep one for each thread; it serves any finder. It grows to fit
/// the largest search so far, and is neither freed nor cleared between searches.
class RouteScratch {
public:
    RouteScratch();
    RouteScratch(RouteScratch&&) noexcept;
    RouteScratch& operator=(RouteScratch&&) noexcept;
    ~RouteScratch();

private:
    friend class RouteFinder;
    struct State;
    std::unique_ptr<State> state_;
};

/// Finds shortest routes on one grid. Its const functions may run on many threads at once. Ends may
/// lie anywhere: there is no route from or to a cell that is not open. Which of several shortest
/// routes is found may differ between releases.
class RouteFinder {
public:
    explicit RouteFinder(WalkGrid grid);
    RouteFinder(RouteFinder&&) noexcept;
    RouteFinder& operator=(RouteFinder&&) noexcept;
    ~RouteFinder();

    const WalkGrid& grid() const;
    const Areas& areas() const;

    /// Precomputes as much as that many searches will repay, which may be nothing. Lengths stay the
    /// same, but another of several shortest routes may be found. No search may run meanwhile.
    void prepare(std::size_t searches, int threads = 1);

    /// The length of a shortest route; nothing if there is none.
    std::optional<double> length(CellPos from, CellPos to, RouteScratch& scratch) const;

    /// Puts a shortest route into `route`, whose memory is used again. False if there is none.
    bool find(CellPos from, CellPos to, RouteScratch& scratch, Route& route) const;

    /// The same from any of some cells to any of some others, such as those of two regions.
    bool find_between(std::span<const CellRun> from, std::span<const CellRun> to,
                      RouteScratch& scratch, Route& route) const;

    /// A shortest route that steps onto none of the `avoided` cells, which have the grid's bounds.
    /// It may pass their corners. False also if it is not found among the first `effort` cells
    /// tried.
    bool find_avoiding(CellPos from, CellPos to, const BitGrid& avoided, int effort,
                       RouteScratch& scratch, Route& route) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// A shortest route, for a single question. For more, keep a `RouteFinder`.
std::optional<Route> find_route(const WalkGrid& grid, CellPos from, CellPos to);

/// Some of a route's cells, with both ends, such that the straight line from each to the next
/// crosses only cells that the agent can step through. With four moves, or on hexagons, these are
/// just the cells where the route turns.
std::vector<CellPos> straighten(const WalkGrid& grid, std::span<const CellPos> cells);

}  // namespace libmap
