#include "libmap/tiling/compose/composer.hpp"

#include <algorithm>
#include <bit>
#include <tuple>

#include "libmap/tiling/compose/measures.hpp"

namespace libmap::tiling {
namespace {

/// The four shapes in which a terrain has one side of the tile.
constexpr std::array<CornerBits, 4> side_shapes{0b0011, 0b0110, 0b1100, 0b1001};
/// Larger pictures are no ground tiles, and would take long.
constexpr int largest_tile = 2048;

/// The `rim_strength` from which a transition counts as outlined.
constexpr int least_outline = 256;

bool is_diagonal(CornerBits corners) { return corners == 0b0101 || corners == 0b1010; }

WangId pair_id(Rank top, Rank ground, CornerBits corners) {
    WangId id{};
    for (const int corner : corner_sides)
        id[corner] = (corners & corner_bit(corner)) != 0 ? top : ground;
    return id;
}

/// A tile's pixels, turned as its flip bits say. Empty if it has none of that size.
Image turned_picture(TileRef tile, std::uint32_t flips, Size size) {
    const TileArt art = art_of(tile);
    const bool swap = (flips & Tile::flip_diagonal) != 0;
    if (!art.picture || art.part.size() != size || (swap && size.width != size.height)) return {};
    const Image& sheet = art.picture.pixels();
    Image image(PixelRect::of(size));
    for (const PixelPos pixel : image.bounds()) {
        const int x = (flips & Tile::flip_horizontal) != 0 ? size.width - 1 - pixel.x : pixel.x;
        const int y = (flips & Tile::flip_vertical) != 0 ? size.height - 1 - pixel.y : pixel.y;
        image[pixel] = sheet.value_or(art.part.corner() + (swap ? PixelPos{y, x} : PixelPos{x, y}));
    }
    return image;
}

/// The value under `key`, which `make` gives the first time. `make` may add other keys.
template <class Map, class Make>
const typename Map::mapped_type& remembered(Map& map, const typename Map::key_type& key,
                                            const Make& make) {
    const auto known = map.find(key);
    return known != map.end() ? known->second : map.emplace(key, make()).first->second;
}

}  // namespace

Composer::Composer(const Palette& palette)
    : palette_(palette), footprint_(model(), palette.projection) {}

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
                  [](const Variant& variant) { return variant.origin == Origin::composed; });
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
        Image picture = turned_picture(palette_.source_of(variant), variant.tile.flips(),
                                       footprint_.picture().size());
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

const Cover& Composer::cover(Rank top, Rank ground, CornerBits corners) {
    const WangId id = pair_id(top, ground, corners);
    return remembered(covers_, {top, id}, [&] {
        Cover made = make_cover(tile(id), *look(top), *look(ground), footprint_);
        if (has_drawn_sides(top, ground) || !drawn(id).empty()) return made;
        // A rim is best told from the ground that it was drawn on.
        const auto donor = find_donor(top, ground);
        if (donor && donor->kept == top) made.parts = cover(top, donor->between, corners).parts;
        return made;
    });
}

/// The more the go-between is like the terrain that takes its place, the better the rim suits.
std::optional<Composer::Donor> Composer::find_donor(Rank a, Rank b) {
    const auto stacking = [&](Rank terrain) { return palette_.terrains[terrain].stacking; };
    std::optional<Donor> best;
    std::tuple<int, int, int> least;
    for (const auto& [kept, other] : {std::pair(a, b), std::pair(b, a)}) {
        for (std::size_t rank = 0; rank < palette_.terrains.size() && kept != 0; ++rank) {
            const auto between = static_cast<Rank>(rank);
            if (between == kept || !has_drawn_sides(kept, between) || look(between) == nullptr)
                continue;
            const int unlike =
                between == 0 ? 0 : colour_distance(look(between)->mean(), look(other)->mean());
            const bool is_upper = stacking(kept) > stacking(other);
            // A cut along an outline is cleaner than one through a scatter of pixels.
            const bool outlined = rim_strength(kept, between) > least_outline;
            const std::tuple<int, int, int> cost{
                (unlike + 16) * (is_upper ? 2 : 3) * (outlined ? 1 : 3), stacking(kept),
                stacking(between)};
            if (best && cost >= least) continue;
            best = {kept, between};
            least = cost;
        }
    }
    return best;
}

Patchwork Composer::make_pair(Rank upper, Rank lower, CornerBits corners) {
    if (auto pictures = drawn(pair_id(upper, lower, corners)); !pictures.empty()) {
        return segment_transition(std::move(pictures.front()), *look(upper), *look(lower), corners,
                                  footprint_);
    }
    if (is_diagonal(corners)) return make_diagonal(upper, lower, corners);
    if (!has_drawn_sides(upper, lower)) return borrow_pair(upper, lower, corners);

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

/// Either terrain can run through the middle. The upper one does, unless that crowds the rims.
Patchwork Composer::make_diagonal(Rank upper, Rank lower, CornerBits corners) {
    const auto part = [&](CornerBits shape) -> const Patchwork& {
        return tile(pair_id(upper, lower, shape));
    };
    const Patchwork& first_tip = part(corners & 0b0011);
    const Patchwork& second_tip = part(corners & 0b1100);
    const Patchwork& first_bay = part(corners | 0b0011);
    const Patchwork& second_bay = part(corners | 0b1100);
    const std::size_t slack = footprint_.picture().area() / 64;
    if (2 * contested(first_tip, second_tip, lower) + slack <
        contested(first_bay, second_bay, upper)) {
        return merge_shapes(first_tip, second_tip, upper, Merge::either, footprint_);
    }
    return merge_shapes(first_bay, second_bay, upper, Merge::both, footprint_);
}

Patchwork Composer::borrow_pair(Rank upper, Rank lower, CornerBits corners) {
    const auto donor = find_donor(upper, lower);
    if (!donor) return invent_transition(*look(upper), *look(lower), corners, footprint_);
    const auto [kept, between] = *donor;
    const Cover& rim = cover(kept, between, kept == upper ? corners : all_corners & ~corners);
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
               (pair.second == opposite(pair.first) ? 3 : 1);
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

/// The terrain whose rim is boldest, and changes least from one neighbour to the next: a kerb or a
/// shore runs on unbroken, and the fainter border between the others ends at it.
Rank Composer::choose_top(const WangId& id) {
    const auto terrains = terrains_in(TerrainKind::corner, id);
    const auto cost = [&](Rank lifted) {
        std::vector<Rank> others = terrains;
        std::erase(others, lifted);
        const int total =
            rim_difference(lifted, others[0], others[1]) + 2 * rim_strength(others[0], others[1]);
        // Under a whole side, the border needs no bending.
        const bool has_side = std::popcount(corners_with(id, lifted)) == 2;
        return std::tuple(lifted == 0, total * (has_side ? 3 : 4),
                          -palette_.terrains[lifted].stacking);
    };
    return *std::min_element(terrains.begin(), terrains.end(),
                             [&](Rank a, Rank b) { return cost(a) < cost(b); });
}

int Composer::rim_strength(Rank a, Rank b) {
    return remembered(strengths_, std::minmax(a, b), [&] {
        int total = 0;
        for (const CornerBits corners : side_shapes)
            total += rim_contrast(tile(pair_id(a, b, corners)), *look(a), *look(b));
        return total;
    });
}

int Composer::rim_difference(Rank top, Rank a, Rank b) {
    return remembered(differences_, {top, a, b}, [&] {
        int total = 0;
        for (const CornerBits corners : side_shapes) {
            total += rim_mismatch(tile(pair_id(top, a, corners)), *look(a),
                                  tile(pair_id(top, b, corners)), *look(b));
        }
        return total;
    });
}

}  // namespace libmap::tiling
