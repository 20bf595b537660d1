#include "libmap/tiling/compose/composer.hpp"

#include <algorithm>
#include <bit>
#include <tuple>

#include "libmap/tiling/compose/frames.hpp"

namespace libmap::tiling {
namespace {

/// Larger pictures are no ground tiles, and would take long.
constexpr int largest_tile = 2048;

/// In a crossing, a border between opposite corners must be bent at both ends. Like the weights
/// in choices.cpp, it only breaks ties on the art that is named there.
constexpr int opposite_corners_penalty = 3;

bool is_diagonal(CornerBits corners) { return corners == 0b0101 || corners == 0b1010; }

}  // namespace

Composer::Composer(const Palette& palette)
    : palette_(palette), footprint_(model(), palette.projection) {}

Composer::Composer(Composer& first, std::int64_t milliseconds)
    : palette_(first.palette_),
      footprint_(first.footprint_),
      first_(&first),
      milliseconds_(milliseconds) {}

bool Composer::can_compose(const WangId& id) {
    const PixelRect picture = footprint_.picture();
    if (picture.empty() || std::max(picture.width, picture.height) > largest_tile) return false;
    return std::all_of(corner_sides.begin(), corner_sides.end(),
                       [&](int corner) { return look(id[corner]) != nullptr; });
}

const Patchwork& Composer::tile(const WangId& id) {
    if (const auto known = tiles_.find(id); known != tiles_.end()) return known->second;
    std::vector<Rank> terrains = terrains_in(TerrainKind::corner, id);
    std::sort(terrains.begin(), terrains.end(), [&](Rank a, Rank b) {
        return palette_.terrains[a].stacking < palette_.terrains[b].stacking;
    });
    Patchwork made = terrains.size() == 1 ? plain_patchwork(*look(terrains[0]), footprint_)
                     : terrains.size() == 2
                         ? make_pair(terrains[1], terrains[0], corners_with(id, terrains[1]))
                     : terrains.size() == 3 ? make_junction(id)
                                            : make_crossing(id);
    return tiles_.emplace(id, std::move(made)).first->second;
}

std::vector<Image> Composer::drawn(const WangId& id) const {
    const auto all = palette_.variants.having(id);
    std::vector<Variant> variants(all.begin(), all.end());
    std::erase_if(variants,
                  [](const Variant& variant) { return variant.origin == VariantSource::composed; });
    const auto order = [&](const Variant& v) {
        return std::tuple(v.tile.flips() != 0, ~v.weight,
                          std::string_view(palette_.source_of(v).tileset->name));
    };
    std::stable_sort(variants.begin(), variants.end(),
                     [&](const auto& a, const auto& b) { return order(a) < order(b); });
    std::vector<Image> pictures;
    for (const Variant& variant : variants) {
        // A rare variant is a cactus or a signpost, and says nothing about the ground.
        const bool rare = variant.weight * 8 < variants.front().weight;
        if (!pictures.empty() && (rare || variant.tile.flips() != 0)) break;
        Image picture = turned_picture(frame_at(palette_.source_of(variant), milliseconds_),
                                       variant.tile.flips(), footprint_.picture().size());
        if (!picture.empty()) pictures.push_back(std::move(picture));
    }
    return pictures;
}

const PlainLook* Composer::look(Rank terrain) {
    const auto [entry, added] = looks_.try_emplace(terrain);
    if (added) {
        auto variants = drawn(plain_id(TerrainKind::corner, terrain));
        if (terrain == 0 && variants.empty()) variants = {Image(footprint_.picture())};
        if (!variants.empty()) entry->second.emplace(terrain, std::move(variants));
    }
    return entry->second ? &*entry->second : nullptr;
}

bool Composer::has_drawn_sides(Rank a, Rank b) const {
    return palette_.joins(a, b) &&
           std::none_of(side_shapes.begin(), side_shapes.end(),
                        [&](CornerBits corners) { return drawn(pair_id(a, b, corners)).empty(); });
}

std::optional<std::uint32_t> Composer::turn_for_side(const WangId& side) const {
    const PixelRect picture = footprint_.picture();
    // Each of these is its own inverse. Mirrors come first, since they keep more of the light.
    for (const std::uint32_t flips :
         {0U, Tile::flip_horizontal, Tile::flip_vertical, Tile::flip_diagonal,
          Tile::flip_diagonal | Tile::flip_horizontal | Tile::flip_vertical}) {
        const bool swaps = (flips & Tile::flip_diagonal) != 0;
        if ((flips != 0 && footprint_.diamond()) || (swaps && picture.width != picture.height))
            break;
        if (!drawn(flipped(side, flips, Orientation::orthogonal)).empty()) return flips;
    }
    return std::nullopt;
}

bool Composer::has_own_sides(Rank a, Rank b) const {
    return palette_.joins(a, b) &&
           std::all_of(side_shapes.begin(), side_shapes.end(), [&](CornerBits corners) {
               return turn_for_side(pair_id(a, b, corners)).has_value();
           });
}

const Cover& Composer::cover(Rank top, Rank ground, CornerBits corners) {
    const WangId id = pair_id(top, ground, corners);
    return remembered(covers_, {top, id}, [&] {
        Cover made = make_cover(tile(id), *look(top), *look(ground), footprint_);
        if (has_own_sides(top, ground) || !drawn(id).empty()) return made;
        // A rim is best told from the ground that it was drawn on.
        const auto donor = find_donor(top, ground);
        if (donor && donor->kept == top)
            made.parts = lent_cover(top, donor->between, corners).parts;
        return made;
    });
}

const Cover& Composer::lent_cover(Rank top, Rank ground, CornerBits corners) {
    const std::pair key(top, pair_id(top, ground, corners));
    return remembered(lent_covers_, key, [&] {
        const Patchwork& weeded = lent_tiles_[key] =
            without_tufts(cover(top, ground, corners), footprint_);
        return make_cover(weeded, *look(top), *look(ground), footprint_);
    });
}

Patchwork Composer::make_pair(Rank upper, Rank lower, CornerBits corners) {
    if (auto pictures = drawn(pair_id(upper, lower, corners)); !pictures.empty()) {
        return segment_transition(std::move(pictures.front()), *look(upper), *look(lower), corners,
                                  footprint_);
    }
    if (is_diagonal(corners)) return make_diagonal(upper, lower, corners);
    // A borrowed rim would cross the edges elsewhere than the pair's own, and leave hard cuts.
    if (!has_own_sides(upper, lower)) return borrow_pair(upper, lower, corners);
    if (std::popcount(corners) == 2) {
        const WangId side = pair_id(upper, lower, corners);
        const std::uint32_t flips = turn_for_side(side).value_or(0);
        return turned_patchwork(tile(flipped(side, flips, Orientation::orthogonal)), flips,
                                *look(upper), *look(lower));
    }

    // An outer corner is where two sides overlap, and an inner corner is the two together.
    const bool outer = std::popcount(corners) == 1;
    std::vector<const Patchwork*> sides;
    for (const CornerBits side : side_shapes) {
        if ((side & corners) == (outer ? corners : side))
            sides.push_back(&tile(pair_id(upper, lower, side)));
    }
    return merge_shapes(*sides[0], *sides[1], upper, outer ? Merge::both : Merge::either,
                        footprint_);
}

Patchwork Composer::make_diagonal(Rank upper, Rank lower, CornerBits corners) {
    const bool tips = prefers_tips(upper, lower, corners);
    const auto part = [&](CornerBits half) -> const Patchwork& {
        return tile(pair_id(upper, lower, tips ? corners & half : corners | half));
    };
    return merge_shapes(part(0b0011), part(0b1100), upper, tips ? Merge::either : Merge::both,
                        footprint_);
}

Patchwork Composer::borrow_pair(Rank upper, Rank lower, CornerBits corners) {
    const auto donor = find_donor(upper, lower);
    if (!donor) return invent_transition(*look(upper), *look(lower), corners, footprint_);
    const auto [kept, between] = *donor;
    const Cover& rim = lent_cover(kept, between, kept == upper ? corners : all_corners & ~corners);
    return lay_over({&rim, 1}, plain_patchwork(*look(kept == upper ? lower : upper), footprint_),
                    footprint_);
}

/// Three terrains. One is lifted off; the others close up beneath it, and it is laid over them
/// again.
Patchwork Composer::make_junction(const WangId& id) {
    const Rank lifted = choose_top(id);
    const CornerBits corners = corners_with(id, lifted);
    if (is_diagonal(corners)) {
        // It parts the other two, which never meet.
        const int bay = id[top_left] == lifted ? top_right : top_left;
        const auto with_bay = [&](int corner) {
            return pair_id(id[corner], lifted, corner_bit(corner));
        };
        return merge_shapes(tile(with_bay(bay)), tile(with_bay(opposite(bay))), lifted, Merge::both,
                            footprint_);
    }

    WangId beneath = id;
    std::optional<std::pair<int, int>> crossed_edge;
    for (const int corner : corner_sides) {
        if (id[corner] != lifted) continue;
        int heir = side_after(corner, 2);
        int other = side_after(corner, -2);
        if (id[heir] == lifted || (id[other] != lifted && id[heir] == id[opposite(corner)]))
            std::swap(heir, other);
        beneath[corner] = id[heir];
        if (id[other] != lifted && id[other] != id[heir]) crossed_edge = {corner, other};
    }
    Patchwork under = tile(beneath);
    if (crossed_edge) {
        const auto [hidden, free] = *crossed_edge;
        under = tucked(under, hidden, free, cover(lifted, id[free], corners));
    }
    std::vector<Cover> covers;
    for (const Rank ground : terrains_in(TerrainKind::corner, beneath))
        covers.push_back(cover(lifted, ground, corners));
    return lay_over(covers, under, footprint_);
}

/// Four terrains. The two with the faintest border divide the tile between them, and the junctions
/// that each of them alone would make with the other two are laid over that.
Patchwork Composer::make_crossing(const WangId& id) {
    constexpr std::array<std::pair<int, int>, 6> pairs{{{top_left, top_right},
                                                        {top_right, bottom_right},
                                                        {bottom_right, bottom_left},
                                                        {bottom_left, top_left},
                                                        {top_left, bottom_right},
                                                        {top_right, bottom_left}}};
    const auto cost = [&](std::pair<int, int> pair) {
        return rim_strength(id[pair.first], id[pair.second]) *
               (pair.second == opposite(pair.first) ? opposite_corners_penalty : 1);
    };
    const auto [first, second] = *std::min_element(
        pairs.begin(), pairs.end(), [&](auto a, auto b) { return cost(a) < cost(b); });
    const bool across = second == opposite(first);
    const CornerBits half = corner_bit(first) | corner_bit(side_after(first, -2));
    Patchwork under = tile(pair_id(id[first], id[second], half));
    std::vector<Cover> covers;
    for (const auto& [own, other] : {std::pair(first, second), std::pair(second, first)}) {
        WangId junction = id;
        junction[other] = id[own];
        const int beside = side_after(own, side_after(own, 2) == other ? -2 : 2);
        covers.push_back(make_cover(tile(junction), *look(id[beside]), *look(id[own]), footprint_));
        if (across) under = tucked(under, beside, own, covers.back());
    }
    return lay_over(covers, under, footprint_);
}

Patchwork Composer::tucked(const Patchwork& under, int hidden, int free, const Cover& over) {
    const auto plain_of = [&](Rank terrain) -> const Image& { return look(terrain)->picture(); };
    return tuck_border(under, hidden, free, over, plain_of, footprint_);
}

}  // namespace libmap::tiling
