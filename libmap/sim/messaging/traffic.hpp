#pragma once

#include "libmap/core/grid.hpp"
#include "libmap/sim/messaging/scheme.hpp"

namespace libmap::sim {

/// How many messages clients received, by where their players were.
struct LoadMap {
    CellPos origin;  ///< The first cell of block (0,0).
    int block = 1;   ///< The side of a block, in cells.
    Grid<std::uint64_t, CellSpace> blocks;

    LoadMap() = default;
    /// With at most 256 blocks a side.
    explicit LoadMap(CellRect cells)
        : origin(cells.corner()),
          block(ceil_div(std::max(cells.width, cells.height), 256)),
          blocks({0, 0, ceil_div(cells.width, block), ceil_div(cells.height, block)}) {}

    void add(CellPos cell, int messages) {
        blocks[{(cell.x - origin.x) / block, (cell.y - origin.y) / block}] += messages;
    }
};

/// How well clients' screens agreed with the server, over the actors that either had on them.
struct Staleness {
    std::uint64_t actors = 0;
    std::uint64_t missing = 0;    ///< Unknown to the client.
    std::uint64_t misplaced = 0;  ///< Shown where they no longer were.
    std::uint64_t age_ticks = 0;  ///< Since the client heard of the misplaced ones, summed.

    /// From 0 to 1.
    double wrong_share() const { return ratio(missing + misplaced, actors); }
    /// The mean age of what a client shows, where what is right counts as new.
    double seconds() const { return ratio(age_ticks, actors - missing) / ticks_per_second; }

private:
    static double ratio(std::uint64_t part, std::uint64_t whole) {
        return whole == 0 ? 0 : static_cast<double>(part) / static_cast<double>(whole);
    }
};

/// What one scheme cost on one map.
struct Traffic {
    SchemeKind scheme = SchemeKind::areas;
    NewsCounts delivered;
    std::uint64_t lost = 0;       ///< Sent to a client, and dropped on the way.
    std::uint64_t questions = 0;  ///< From clients, that reached the server.
    std::uint64_t lookups = 0;    ///< List entries, cells and areas that the server examined.
    std::uint64_t index_bytes = 0;
    int worst_second = 0;  ///< The most messages that one client received in one second…
    CellPos worst_cell;    ///< …and where its player was.
    Staleness staleness;
    LoadMap load;

    /// The server's work: one for each look-up and one for each message sent.
    std::uint64_t work() const { return lookups + delivered.total() + lost; }
};

}  // namespace libmap::sim
