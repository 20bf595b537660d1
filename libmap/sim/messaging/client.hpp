#pragma once

#include <vector>

#include "libmap/core/hash_table.hpp"
#include "libmap/sim/messaging/message.hpp"

namespace libmap::sim {

/// What a client last heard of another actor.
struct Sighting {
    PixelPos pixel;
    int tick = 0;
};

/// One player's program, which knows of other actors only what messages have told it.
class Client {
public:
    explicit Client(ActorId self) : self_(self) {}

    const HashTable<std::uint32_t, Sighting>& known() const { return known_; }

    void receive(const Message& message);
    /// After its own player has moved: forgets the actors beyond the new view.
    void look(const ViewArea& view);
    void forget_all() { known_.clear(); }
    /// Asks about the actors not heard of since `tick`: a lost message may have said they left.
    void doubt(int tick);

    /// The actors that it wants to ask the server about, each once. It then no longer does.
    std::vector<ActorId> take_questions();
    /// How many messages it has received since the last call.
    int take_count() { return std::exchange(received_, 0); }

private:
    ActorId self_;
    int received_ = 0;
    ViewArea view_;
    HashTable<std::uint32_t, Sighting> known_;
    std::vector<ActorId> questions_;
};

}  // namespace libmap::sim
