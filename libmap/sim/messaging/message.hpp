#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "libmap/sim/conditions.hpp"
#include "libmap/sim/interest.hpp"

namespace libmap::sim {

/// What a message is about. All but the last two are also events that happen in a scene.
enum class News : std::uint8_t {
    enter,  ///< Into the scene, or into a client's view.
    leave,
    walk,  ///< One step.
    chat,
    attack,
    cast,
    teleport,
    drop,
    shout,   ///< Reaches the whole scene.
    notice,  ///< From the game's operators: reaches everyone.
    answer,  ///< To a client's question about an actor.
    state,   ///< One actor of a snapshot.
};

inline constexpr std::array<std::string_view, 12> news_names{
    "enter",    "leave", "walk",  "chat",   "attack", "cast",
    "teleport", "drop",  "shout", "notice", "answer", "state"};

/// A number for each kind of news.
struct NewsCounts {
    std::array<std::uint64_t, news_names.size()> counts{};

    std::uint64_t& operator[](News news) { return counts[static_cast<std::size_t>(news)]; }
    std::uint64_t operator[](News news) const { return counts[static_cast<std::size_t>(news)]; }
    std::uint64_t total() const {
        std::uint64_t sum = 0;
        for (const auto count : counts) sum += count;
        return sum;
    }
};

/// Where an actor is, both ways.
struct Position {
    CellPos cell;
    PixelPos pixel;
};

/// Something that a player does. A notice has neither actor nor place.
struct Event {
    News news = News::enter;
    ActorId actor = 0;
    int map = 0;
    Position position;  ///< After the event; for `leave`, the last one.
};

/// What a server sends to a client.
struct Message {
    News news = News::enter;
    ActorId actor = 0;
    PixelPos pixel;
    int tick = 0;
};

/// The part of a scene of which a client is kept informed.
struct ViewArea {
    PixelRect box;
    bool round = false;  ///< Only the disc within the box, which is then square.

    bool contains(PixelPos pixel) const {
        if (!box.contains(pixel)) return false;
        if (!round) return true;
        const std::int64_t radius = box.width / 2;
        const std::int64_t dx = pixel.x - box.x - radius;
        const std::int64_t dy = pixel.y - box.y - radius;
        return dx * dx + dy * dy <= radius * radius;
    }

    friend bool operator==(const ViewArea&, const ViewArea&) = default;
};

}  // namespace libmap::sim
