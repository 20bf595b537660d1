#include "libmap/sim/messaging/client.hpp"

#include "libmap/core/sequences.hpp"

namespace libmap::sim {

void Client::receive(const Message& message) {
    ++received_;
    const News news = message.news;
    if (message.actor == self_ || news == News::shout || news == News::notice) return;
    const Sighting sighting{message.pixel, message.tick};
    if (news == News::leave || !view_.contains(message.pixel)) {
        known_.erase(message.actor);
    } else if (Sighting* known = known_.find(message.actor)) {
        *known = sighting;
    } else if (news == News::enter || news == News::answer || news == News::state) {
        // Only these say who the actor is and how it looks.
        known_[message.actor] = sighting;
    } else {
        questions_.push_back(message.actor);
    }
}

void Client::look(const ViewArea& view) {
    if (view == view_) return;
    view_ = view;
    known_.erase_if([&](const Sighting& sighting) { return !view.contains(sighting.pixel); });
}

void Client::doubt(int tick) {
    known_.for_each([&](ActorId actor, const Sighting& sighting) {
        if (sighting.tick < tick) questions_.push_back(actor);
    });
}

std::vector<ActorId> Client::take_questions() {
    sort_unique(questions_);
    return std::exchange(questions_, {});
}

}  // namespace libmap::sim
