#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "libmap/sim/screens.hpp"

namespace libmap {

using ActorId = std::uint32_t;

/// Where an actor was before an event, and where it is after. The two are equal for an event on
/// the spot, such as chat. There is no `from` when it enters the scene, and no `to` when it leaves.
struct ActorMove {
    ActorId actor = 0;
    std::optional<PixelPos> from;
    std::optional<PixelPos> to;
};

/// Whom a server has to tell what, for one event.
struct Audience {
    /// Are sent the event: all who had the actor in view, itself among them. Those whose view it
    /// leaves learn so from the event's position.
    std::vector<ActorId> listeners;
    std::vector<ActorId> announced_to;  ///< Get the actor into view, and are sent who it is.
    std::vector<ActorId> told_of;       ///< Come into the actor's view: it is sent who they are.

    void clear();
};

/// A server's record of who is in which screen-sized area. An actor hears of those in the 3×3
/// areas around its own, so an event costs the same however large the scene is.
class InterestAreas {
public:
    explicit InterestAreas(const ScreenGrid& grid) : grid_(grid), actors_(grid.bounds()) {}

    const ScreenGrid& grid() const { return grid_; }

    /// Records an event, and replaces `audience` by whom to tell. Throws an `Error`, and records
    /// nothing, if the actor enters an area off the map's screens or leaves one that it is not in.
    void apply(const ActorMove& move, Audience& audience);
    /// The same, for an event of which nobody is told.
    void apply(const ActorMove& move);

    /// Any area may be asked for. The span lasts until the next event.
    std::span<const ActorId> actors_in(ScreenPos area) const;
    /// Appends the actors in those of `areas` that are not among `except`.
    void collect(ScreenRect areas, std::vector<ActorId>& out, ScreenRect except = {}) const;

    /// The nine areas of a client at `pixel`. It forgets an actor beyond them, and asks the server
    /// about one within them that it hears of and does not know.
    PixelRect view_from(PixelPos pixel) const { return grid_.pixels_of(nine_around(pixel)); }

private:
    ScreenRect nine_around(std::optional<PixelPos> pixel) const {
        return pixel ? screens_around(grid_.screen_at(*pixel), 1) : ScreenRect{};
    }

    ScreenGrid grid_;
    Grid<std::vector<ActorId>, ScreenSpace> actors_;
};

}  // namespace libmap
