#include "libmap/sim/messaging/scheme.hpp"

namespace libmap::sim {
namespace {

/// A quarter more than the screen each way, in even numbers.
Size roomy(Size screen) {
    return {(screen.width * 5 + 7) / 8 * 2, (screen.height * 5 + 7) / 8 * 2};
}

PixelRect box_around(PixelPos centre, Size reach) {
    return {centre.x - reach.width, centre.y - reach.height, 2 * reach.width + 1,
            2 * reach.height + 1};
}

/// Sorts actors into an audience, for a scheme in which two actors see each other or neither does.
class MutualView {
public:
    MutualView(const Scheme& scheme, const ActorEvent& change, Audience& audience)
        : before(change.from ? scheme.view_from(change.from->pixel) : ViewArea{}),
          after(change.to ? scheme.view_from(change.to->pixel) : ViewArea{}),
          audience_(audience) {}

    void consider(ActorId other, PixelPos pixel) const {
        if (before.contains(pixel)) {
            audience_.listeners.push_back(other);
        } else if (after.contains(pixel)) {
            audience_.announced_to.push_back(other);
            audience_.told_of.push_back(other);
        }
    }

    const ViewArea before;
    const ViewArea after;

private:
    Audience& audience_;
};

/// Keeps a plain list of the scene's actors up to date.
void update_list(std::vector<ActorId>& actors, const ActorEvent& change) {
    if (!change.from) actors.push_back(change.actor);
    if (!change.to) std::erase(actors, change.actor);
}

class BroadcastScheme final : public Scheme {
public:
    explicit BroadcastScheme(const ScreenGrid& grid) : all_{grid.pixels_of(grid.bounds())} {}

    ViewArea view_from(PixelPos /*pixel*/) const override { return all_; }

    std::size_t apply(const ActorEvent& change, std::span<const Position> /*positions*/,
                      Audience& audience) override {
        const std::size_t lookups = actors_.size();
        if (change.from) {
            audience.listeners = actors_;
        } else {
            audience.announced_to = audience.told_of = actors_;
        }
        update_list(actors_, change);
        return lookups;
    }

private:
    ViewArea all_;
    std::vector<ActorId> actors_;
};

class RangeScheme final : public Scheme {
public:
    explicit RangeScheme(int range) : range_(range) {}

    ViewArea view_from(PixelPos pixel) const override {
        return {box_around(pixel, {range_, range_}), true};
    }

    std::size_t apply(const ActorEvent& change, std::span<const Position> positions,
                      Audience& audience) override {
        const std::size_t lookups = actors_.size();
        const MutualView view(*this, change, audience);
        for (const ActorId other : actors_) view.consider(other, positions[other].pixel);
        update_list(actors_, change);
        return lookups;
    }

private:
    int range_;
    std::vector<ActorId> actors_;
};

/// An event goes to the 2×2 areas nearest to it. So a client hears of what happens within half an
/// area of its own, and it may see an actor who does not see it.
class QuadrantScheme final : public Scheme {
public:
    explicit QuadrantScheme(const ScreenGrid& grid)
        : areas_(grid), half_{grid.screen().width / 2, grid.screen().height / 2} {}

    ViewArea view_from(PixelPos pixel) const override {
        const PixelRect own = grid().pixels_of(screens_around(grid().screen_at(pixel), 0));
        return {{own.x - half_.x, own.y - half_.y, 2 * own.width, 2 * own.height}};
    }

    std::size_t apply(const ActorEvent& change, std::span<const Position> positions,
                      Audience& audience) override {
        const ScreenRect before = nearest_four(change.from);
        const ScreenRect after = nearest_four(change.to);
        areas_.collect(before, audience.listeners);
        areas_.collect(after, audience.announced_to, before);
        const std::size_t lookups = before.area() + after.area() - intersect(before, after).area() +
                                    audience.listeners.size() + audience.announced_to.size() +
                                    look_around(change, positions, audience.told_of);
        areas_.apply(change.in_pixels());
        return lookups;
    }

    std::size_t list_count() const override { return grid().bounds().area(); }

private:
    const ScreenGrid& grid() const { return areas_.grid(); }

    ScreenRect nearest_four(const Position* position) const {
        if (!position) return {};
        const ScreenPos first = grid().screen_at(position->pixel - half_);
        return {first.x, first.y, 2, 2};
    }

    /// Finds those who come into view by the actor's crossing into another area.
    std::size_t look_around(const ActorEvent& change, std::span<const Position> positions,
                            std::vector<ActorId>& seen) const {
        if (!change.to) return 0;
        const ViewArea before = change.from ? view_from(change.from->pixel) : ViewArea{};
        const ViewArea after = view_from(change.to->pixel);
        if (after == before) return 0;
        const ScreenRect areas = grid().screens_under(after.box);
        areas_.collect(areas, seen);
        const std::size_t lookups = areas.area() + seen.size();
        std::erase_if(seen, [&](ActorId other) {
            return before.contains(positions[other].pixel) ||
                   !after.contains(positions[other].pixel);
        });
        return lookups;
    }

    InterestAreas areas_;
    PixelPos half_;
};

/// Each cell points to an actor on it, and each actor to the next: moving ones may share a cell.
class CellsScheme final : public Scheme {
public:
    CellsScheme(const Scene& scene, Size view)
        : projection_(scene.projection),
          reach_{view.width / 2, view.height / 2},
          first_(cell_bounds(scene), nobody) {}

    ViewArea view_from(PixelPos pixel) const override { return {box_around(pixel, reach_)}; }

    std::size_t apply(const ActorEvent& change, std::span<const Position> positions,
                      Audience& audience) override {
        const MutualView view(*this, change, audience);
        const CellRect before = cells_under(view.before.box);
        const CellRect after = cells_under(view.after.box);
        const std::size_t lookups =
            intersect(before, after).empty()
                ? scan(before, positions, view) + scan(after, positions, view)
                : scan(unite(before, after), positions, view);
        if (change.from) unlink(change.actor, change.from->cell);
        if (change.to) link(change.actor, change.to->cell);
        return lookups;
    }

    std::size_t list_count() const override { return first_.bounds().area(); }

private:
    static constexpr ActorId nobody = 0xFFFFFFFF;

    CellRect cells_under(PixelRect box) const {
        if (box.empty()) return {};
        CellRect cells;
        for (const double x : {box.x, box.right()}) {
            for (const double y : {box.y, box.bottom()}) {
                const CellPos corner = cell_at(projection_, to_plane(projection_, {x, y}));
                cells = unite(cells, {corner.x, corner.y, 1, 1});
            }
        }
        // Shifted rows and columns reach one further.
        return intersect(cells.grown(1), first_.bounds());
    }

    std::size_t scan(CellRect cells, std::span<const Position> positions,
                     const MutualView& view) const {
        for (int y = cells.y; y < cells.bottom(); ++y) {
            for (ActorId other : first_.row(y).subspan(cells.x - first_.bounds().x, cells.width)) {
                for (; other != nobody; other = next_[other]) {
                    view.consider(other, positions[other].pixel);
                }
            }
        }
        return cells.area();
    }

    void link(ActorId actor, CellPos cell) {
        if (actor >= next_.size()) next_.resize(actor + 1);
        next_[actor] = first_[cell];
        first_[cell] = actor;
    }

    void unlink(ActorId actor, CellPos cell) {
        ActorId* pointer = &first_[cell];
        while (*pointer != actor) pointer = &next_[*pointer];
        *pointer = next_[actor];
    }

    Projection projection_;
    Size reach_;
    Grid<ActorId, CellSpace> first_;
    std::vector<ActorId> next_;
};

class AreasScheme : public Scheme {
public:
    explicit AreasScheme(const ScreenGrid& grid) : areas_(grid) {}

    ViewArea view_from(PixelPos pixel) const override { return {areas_.view_from(pixel)}; }

    std::size_t apply(const ActorEvent& change, std::span<const Position> /*positions*/,
                      Audience& audience) override {
        areas_.apply(change.in_pixels(), audience);
        const ScreenRect before = nine_around(change.from);
        const ScreenRect after = nine_around(change.to);
        return before.area() + after.area() - intersect(before, after).area() +
               audience.listeners.size() + audience.announced_to.size();
    }

    std::size_t list_count() const override { return areas_.grid().bounds().area(); }

protected:
    ScreenRect nine_around(const Position* position) const {
        return position ? screens_around(areas_.grid().screen_at(position->pixel), 1)
                        : ScreenRect{};
    }

    InterestAreas areas_;
};

/// Tells nobody of an event. A snapshot holds the actors of a client's nine areas.
class SnapshotScheme final : public AreasScheme {
public:
    using AreasScheme::AreasScheme;

    std::size_t apply(const ActorEvent& change, std::span<const Position> /*positions*/,
                      Audience& /*audience*/) override {
        areas_.apply(change.in_pixels());
        return 1;
    }

    std::optional<std::size_t> snapshot(PixelPos client, std::vector<ActorId>& out) const override {
        const ScreenRect nine = screens_around(areas_.grid().screen_at(client), 1);
        areas_.collect(nine, out);
        return nine.area() + out.size();
    }
};

}  // namespace

std::unique_ptr<Scheme> make_scheme(SchemeKind kind, const Scene& scene,
                                    const Conditions& conditions) {
    const Size screen = conditions.screen;
    switch (kind) {
        case SchemeKind::broadcast:
            return std::make_unique<BroadcastScheme>(ScreenGrid(scene, screen));
        case SchemeKind::range:
            return std::make_unique<RangeScheme>(
                conditions.range.value_or(std::max(screen.width, screen.height)));
        case SchemeKind::quadrant:
            return std::make_unique<QuadrantScheme>(ScreenGrid(scene, roomy(screen)));
        case SchemeKind::cells:
            return std::make_unique<CellsScheme>(scene, roomy(screen));
        case SchemeKind::snapshot:
            return std::make_unique<SnapshotScheme>(ScreenGrid(scene, screen));
        case SchemeKind::areas:
            break;
    }
    return std::make_unique<AreasScheme>(ScreenGrid(scene, screen));
}

}  // namespace libmap::sim
