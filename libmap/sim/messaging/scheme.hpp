#pragma once

#include <array>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "libmap/sim/messaging/message.hpp"

namespace libmap::sim {

enum class SchemeKind : std::uint8_t { broadcast, range, quadrant, cells, snapshot, areas };

inline constexpr std::array<std::string_view, 6> scheme_names{"broadcast", "range",    "quadrant",
                                                              "cells",     "snapshot", "areas"};

constexpr std::string_view name_of(SchemeKind kind) {
    return scheme_names[static_cast<std::size_t>(kind)];
}

/// A local event, as in `ActorMove`.
struct ActorEvent {
    ActorId actor = 0;
    const Position* from = nullptr;
    const Position* to = nullptr;

    ActorMove in_pixels() const {
        return {actor, from ? std::optional(from->pixel) : std::nullopt,
                to ? std::optional(to->pixel) : std::nullopt};
    }
};

/// A server's way to find who hears of what, in one scene.
class Scheme {
public:
    virtual ~Scheme() = default;

    virtual ViewArea view_from(PixelPos pixel) const = 0;

    /// Records a local event and adds to `audience`, which is empty. `positions` has each actor's
    /// place before the event. Returns the number of look-ups: list entries, cells and areas
    /// examined.
    virtual std::size_t apply(const ActorEvent& change, std::span<const Position> positions,
                              Audience& audience) = 0;

    /// If the scheme sends snapshots, adds the actors of one to `out` and returns the look-ups.
    virtual std::optional<std::size_t> snapshot(PixelPos /*client*/,
                                                std::vector<ActorId>& /*out*/) const {
        return std::nullopt;
    }

    /// For how many cells or areas the server keeps a list, however few the players are.
    virtual std::size_t list_count() const { return 1; }
};

/// The scheme keeps no reference to the scene.
std::unique_ptr<Scheme> make_scheme(SchemeKind kind, const Scene& scene,
                                    const Conditions& conditions);

}  // namespace libmap::sim
