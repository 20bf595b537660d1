#include "libmap/tiling/seams.hpp"

#include <algorithm>

#include "libmap/tiling/patches.hpp"

namespace libmap::tiling {
namespace {

/// Fewer rough vertices in a row than this, on a seam that is mostly hidden, are a glimpse of what
/// the artist took for covered.
constexpr std::size_t shortest_rough_stretch = 3;

bool has_transitions(const Painting& painting) {
    return std::ranges::any_of(painting.readings, [](const TileTerrain& tile) {
        return tile.is_terrain() && !tile.plain;
    });
}

}  // namespace

CornerSeams::CornerSeams(const Painting& painting, const Sight& sight,
                         const EditableTiles& editable, bool every_seam)
    : painting_(painting), sight_(sight), editable_(editable), every_seam_(every_seam) {}

/// Whether the highest terrain wins at every vertex, so that none needs a look.
bool CornerSeams::is_all_rough() const {
    if (editable_.has_locks() || editable_.knows_edits()) return false;
    if (every_seam_) return true;
    return sight_.is_only_ground() && !painting_.palette.base_ground && !has_transitions(painting_);
}

std::vector<TilePos> CornerSeams::disputed_vertices(const Vertices& vertices) const {
    Grid<std::uint8_t, TileSpace> listed(vertices.bounds());
    std::vector<TilePos> disputed;
    for (const TilePos tile : painting_.survey.known) {
        const TileTerrain& reading = painting_[tile];
        if (reading.kind == TileTerrain::Kind::beyond) continue;
        if (reading.kind == TileTerrain::Kind::foreign && !reading.on_ground) continue;
        for (const int corner : corner_sides) {
            const TilePos vertex = painting_.lattice.vertex(tile, corner);
            if (vertices[vertex] == reading.id[corner] || listed[vertex] != 0) continue;
            listed[vertex] = 1;
            disputed.push_back(vertex);
        }
    }
    return disputed;
}

Rank CornerSeams::highest_around(TilePos tile) const {
    Rank highest = 0;
    for (int side = 0; side < 8; ++side)
        highest = std::max(highest, painting_[painting_.lattice.neighbour(tile, side)].highest[0]);
    return highest;
}

/// An empty tile takes a rim only if that hides nothing which another layer shows there.
CornerSeams::Role CornerSeams::role_of_empty(TilePos tile) const {
    const Palette& palette = painting_.palette;
    const PaletteTerrain& terrain = palette.terrains[highest_around(tile)];
    if (!terrain.fades) return Role::absent;
    const auto [below, depth] = sight_.beneath(tile);
    if (terrain.on_base_ground) {
        const bool has_void = std::ranges::any_of(painting_.readings, &TileTerrain::is_base_ground);
        const bool looks_alike = below.empty() ? !has_void : palette.read(below).is_base_ground();
        return looks_alike ? Role::member : Role::absent;
    }
    if (below.empty() || palette.read(below).is_terrain()) return Role::member;
    // A rim may lie on any layer that its terrain lies on.
    for (int side = 0; side < 8; ++side) {
        const TilePos next = painting_.lattice.neighbour(tile, side);
        if (painting_[next].is_terrain() && !sight_.tile_below(next, depth).empty())
            return Role::member;
    }
    return Role::bystander;
}

CornerSeams::Role CornerSeams::role_of(TilePos tile) {
    if (!painting_.survey.known.contains(tile)) return Role::absent;
    Role& role = roles_[tile];
    if (role != Role::unknown) return role;
    const TileTerrain& reading = painting_[tile];
    if (reading.kind == TileTerrain::Kind::empty) {
        role = every_seam_ && !editable_.is_locked(tile) ? Role::member : role_of_empty(tile);
    } else if (reading.is_base_ground() || reading.on_ground) {
        // A rim that is clear would make a hole in the ground.
        const PaletteTerrain& terrain = painting_.palette.terrains[highest_around(tile)];
        role = terrain.fades && !terrain.on_base_ground ? Role::absent
               : reading.on_ground                      ? Role::bystander
                                                        : Role::member;
    } else {
        role = reading.is_terrain() ? Role::member : Role::absent;
    }
    return role;
}

bool CornerSeams::may_change(TilePos tile) {
    return editable_.may_change(tile) && (roles_.empty() || role_of(tile) == Role::member);
}

CornerSeams::Ring CornerSeams::ring_at(TilePos vertex) {
    Ring ring{};
    TilePos tile = vertex;
    for (int i = 0; i < 4; ++i) {
        const int corner = side_after(top_left, 2 * i);
        const Role role = role_of(tile);
        ring[i] = {tile, corner, role, role == Role::absent ? nullptr : &painting_[tile]};
        tile = painting_.lattice.neighbour(tile, side_after(corner, -1));
    }
    return ring;
}

/// Whether a plain tile cuts into a transition that has nothing to do with its terrain. One that is
/// clear there may be a decoration.
bool CornerSeams::is_painted_over(const Corner& plain, const Corner& drawn) const {
    if (!plain.reading->plain || plain.terrain() == 0 || !drawn.is_drawn()) return false;
    const WangId& id = drawn.reading->id;
    const bool is_opaque =
        painting_.palette.terrains[drawn.reading->highest[0]].on_base_ground ||
        std::ranges::none_of(corner_sides, [&](int corner) { return id[corner] == 0; });
    return is_opaque && std::ranges::count(id, plain.terrain()) == 0;
}

/// `b` follows `a` in their ring.
CornerSeams::Look CornerSeams::look_between(const Corner& a, const Corner& b) const {
    const HalfEdge edge{a.tile, side_after(a.corner, -1), a.corner};
    if (!sight_.is_open(edge)) return Look::hidden;
    const bool drawn = a.is_drawn() || b.is_drawn();
    const Corner& bare = a.reading->is_terrain() ? b : a;
    if (!bare.reading->is_terrain()) {
        // A layer below may carry the terrain on, and end it with a rim of its own.
        const TileTerrain below = painting_.palette.read(sight_.beneath(bare.tile).tile);
        if (below.id[bare.corner] == std::max(a.terrain(), b.terrain())) return Look::hidden;
        if (!drawn) {
            return sight_.contrast(edge).value_or(faint_contrast) >= faint_contrast ? Look::rough
                                                                                    : Look::faint;
        }
    }
    if (!drawn || is_painted_over(a, b) || is_painted_over(b, a)) return Look::rough;
    // With one layer the terrain sets say all there is to see, but for the ground that they lack.
    if (sight_.is_alone() && !a.reading->is_base_ground() && !b.reading->is_base_ground())
        return Look::rough;
    return sight_.contrast(edge).value_or(0) >= stark_contrast ? Look::stark : Look::faint;
}

CornerSeams::Look CornerSeams::look_at(TilePos vertex) {
    const Ring ring = ring_at(vertex);
    Look look = Look::none;
    for (int i = 0; i < 4; ++i) {
        for (const int step : {1, 2}) {
            const Corner& a = ring[i];
            const Corner& b = ring[(i + step) % 4];
            if (a.role == Role::absent || b.role == Role::absent || a.terrain() == b.terrain())
                continue;
            const bool share_edge = step == 1 && a.role == Role::member && b.role == Role::member;
            const bool needs_look = share_edge && !every_seam_ && !editable_.knows_edits();
            if (look < Look::rough)
                look = std::max(look, needs_look ? look_between(a, b) : Look::aside);
        }
    }
    return look;
}

/// A rim that an earlier run laid differs from the copy too, but not at its outer corners.
bool CornerSeams::is_edited(const Corner& corner) const {
    const EditableTiles::Edit* edit = editable_.edit_at(corner.tile);
    if (edit == nullptr || corner.role == Role::absent) return false;
    return !corner.is_drawn() || !edit->was ||
           painting_.palette.read(*edit->was).id[corner.corner] != corner.terrain();
}

/// A plain tile at a rough vertex is rough paint, so its other vertices are joined as well.
void CornerSeams::spread_over_paint(std::vector<TilePos>& chosen) {
    for (std::size_t i = 0; i < chosen.size(); ++i) {
        const Look from = looks_[chosen[i]];
        if (from == Look::stark || from == Look::aside) continue;
        for (const Corner& paint : ring_at(chosen[i])) {
            if (paint.role != Role::member || !paint.reading->plain) continue;
            if (paint.reading->is_base_ground()) continue;
            for (const int corner : corner_sides) {
                const TilePos next = painting_.lattice.vertex(paint.tile, corner);
                const Look look = looks_[next];
                if (joined_[next] != 0 || look == Look::none || look == Look::hidden) continue;
                joined_[next] = 1;
                chosen.push_back(next);
            }
        }
    }
}

/// A seam is joined as a whole if most of it is seen. Otherwise only its rough stretches are.
void CornerSeams::choose_seen(std::span<const TilePos> disputed) {
    // A layer that is nothing but rough paint is joined even where things stand on it.
    const std::size_t in_the_open = std::ranges::count_if(
        disputed, [&](TilePos vertex) { return looks_[vertex] == Look::rough; });
    if (4 * in_the_open >= 3 * disputed.size() && !has_transitions(painting_)) {
        for (const TilePos vertex : disputed) joined_[vertex] = 1;
        return;
    }
    const auto any_two = [](TilePos, TilePos) { return true; };
    std::vector<TilePos> chosen;
    for_each_patch(disputed, painting_.lattice, any_two, [&](std::span<const TilePos> seam) {
        chosen.clear();
        for (const TilePos vertex : seam) {
            if (looks_[vertex] < Look::stark) continue;
            joined_[vertex] = 1;
            chosen.push_back(vertex);
        }
        spread_over_paint(chosen);
        const bool whole = 2 * chosen.size() > seam.size();
        for (const TilePos vertex : seam) joined_[vertex] = whole ? 1 : 0;
        if (whole || chosen.empty()) return true;
        for_each_patch(chosen, painting_.lattice, any_two, [&](std::span<const TilePos> stretch) {
            const auto is_rough = [&](TilePos vertex) { return looks_[vertex] == Look::rough; };
            const auto rough = static_cast<std::size_t>(std::ranges::count_if(stretch, is_rough));
            for (const TilePos vertex : stretch) joined_[vertex] = rough >= shortest_rough_stretch;
            return true;
        });
        return true;
    });
}

/// Tiles that must stay have the first say, then drawn transitions, and then the higher terrain.
Rank CornerSeams::terrain_for(TilePos vertex, bool spare_drawn) {
    std::pair<int, Rank> best{};
    for (const Corner& corner : ring_at(vertex)) {
        if (corner.role == Role::absent) continue;
        const bool stays = corner.role == Role::bystander || editable_.is_locked(corner.tile);
        const bool spared =
            spare_drawn && corner.is_drawn() && (!editable_.knows_edits() || is_edited(corner));
        best = std::max(best, {stays ? 2 : spared ? 1 : 0, corner.terrain()});
    }
    return best.second;
}

/// A plain tile amid transitions would be wiped out by them, and so goes by priority.
void CornerSeams::keep_paint(std::span<const TilePos> disputed, Vertices& vertices) {
    std::vector<TilePos> yielding;
    for (const TilePos tile : disputed) {  // Each vertex is named after a tile that has it.
        if (role_of(tile) != Role::member || !painting_[tile].plain) continue;
        const WangId id = corners_of(vertices, painting_.lattice, tile);
        const Rank paint = painting_[tile].highest[0];
        if (std::ranges::any_of(corner_sides, [&](int corner) { return id[corner] >= paint; }))
            continue;
        for (const int corner : corner_sides)
            yielding.push_back(painting_.lattice.vertex(tile, corner));
    }
    for (const TilePos vertex : yielding) vertices[vertex] = terrain_for(vertex, false);
}

bool CornerSeams::decide(Vertices& vertices) {
    if (is_all_rough()) return false;
    roles_ = Grid<Role, TileSpace>(vertices.bounds());
    looks_ = Grid<Look, TileSpace>(vertices.bounds());
    joined_ = Grid<std::uint8_t, TileSpace>(vertices.bounds());
    std::vector<TilePos> disputed = disputed_vertices(vertices);
    for (const TilePos vertex : disputed) looks_[vertex] = look_at(vertex);
    std::erase_if(disputed, [&](TilePos vertex) { return looks_[vertex] == Look::none; });

    if (every_seam_ || editable_.knows_edits()) {
        const auto edited = [&](const Corner& corner) { return is_edited(corner); };
        for (const TilePos vertex : disputed)
            joined_[vertex] =
                !editable_.knows_edits() || std::ranges::any_of(ring_at(vertex), edited);
    } else {
        choose_seen(disputed);
    }
    bool any_left = false;
    for (const TilePos vertex : disputed) {
        vertices[vertex] = joined_[vertex] != 0 ? terrain_for(vertex, !every_seam_) : as_drawn;
        any_left |= joined_[vertex] == 0;
    }
    if (!every_seam_) keep_paint(disputed, vertices);
    return any_left;
}

}  // namespace libmap::tiling
