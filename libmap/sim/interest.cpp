#include "libmap/sim/interest.hpp"

#include "libmap/core/text.hpp"

namespace libmap {

void Audience::clear() {
    listeners.clear();
    announced_to.clear();
    told_of.clear();
}

void InterestAreas::apply(const ActorMove& move, Audience& audience) {
    const ScreenRect before = nine_around(move.from);
    const ScreenRect after = nine_around(move.to);
    audience.clear();
    collect(before, audience.listeners);
    if (after != before) {
        collect(after, audience.announced_to, before);
        audience.told_of = audience.announced_to;
        apply(move);
    }
}

void InterestAreas::apply(const ActorMove& move) {
    if (nine_around(move.from) == nine_around(move.to)) return;
    const auto refuse = [&](const char* fault, PixelPos pixel) {
        throw Error("actor " + std::to_string(move.actor) + fault + to_string(pixel));
    };
    if (move.to && !actors_.contains(grid_.screen_at(*move.to))) {
        refuse(" would be off the map at pixel ", *move.to);
    }
    if (move.from) {
        const ScreenPos area = grid_.screen_at(*move.from);
        if (!actors_.contains(area) || std::erase(actors_[area], move.actor) == 0) {
            refuse(" is not in the area of pixel ", *move.from);
        }
    }
    if (move.to) actors_[grid_.screen_at(*move.to)].push_back(move.actor);
}

std::span<const ActorId> InterestAreas::actors_in(ScreenPos area) const {
    if (!actors_.contains(area)) return {};
    return actors_[area];
}

void InterestAreas::collect(ScreenRect areas, std::vector<ActorId>& out, ScreenRect except) const {
    for (const ScreenPos area : intersect(areas, actors_.bounds())) {
        if (except.contains(area)) continue;
        for (const ActorId actor : actors_[area]) out.push_back(actor);
    }
}

}  // namespace libmap
