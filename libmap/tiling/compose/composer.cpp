#include "libmap/tiling/compose/composer.hpp"

#include <algorithm>
#include <bit>
#include <limits>

namespace libmap::tiling {
namespace {

/// The four shapes in which a terrain has one side of the tile.
constexpr std::array<CornerBits, 4> side_shapes{0b0011, 0b0110, 0b1100, 0b1001};
/// Larger pictures are no ground tiles, and would take long.
constexpr int largest_tile = 2048;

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

/// The pixels in which neither tile shows `terrain` plain: there one of them has to give way.
std::size_t contested(const Patchwork& a, const Patchwork& b, Rank terrain) {
    std::size_t count = 0;
    for (const PixelPos pixel : a.shows.bounds()) {
        const bool given = a.shows[pixel] == terrain || b.shows[pixel] == terrain;
        count += given || a.shows[pixel] == Patchwork::outside ? 0 : 1;
    }
    return count;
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
                         : make_junction(id);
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
        auto variants = terrain == 0 ? std::vector{Image(footprint_.picture())}
                                     : drawn(plain_id(TerrainKind::corner, terrain));
        if (!variants.empty()) entry->second.emplace(terrain, std::move(variants));
    }
    return entry->second ? &*entry->second : nullptr;
}

bool Composer::has_drawn_sides(Rank a, Rank b) const {
    return palette_.joins(a, b) &&
           std::none_of(side_shapes.begin(), side_shapes.end(),
                        [&](CornerBits corners) { return drawn(pair_id(a, b, corners)).empty(); });
}

Cover Composer::cover(Rank top, Rank ground, CornerBits corners) {
    return {&tile(pair_id(top, ground, corners)), look(top), look(ground)};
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

/// Takes the rim that one of the two has against a go-between, and puts the other in its place.
/// The more alike those are, the better the rim suits.
Patchwork Composer::borrow_pair(Rank upper, Rank lower, CornerBits corners) {
    int least = std::numeric_limits<int>::max();
    std::optional<std::pair<Rank, Rank>>
        best;  // The terrain that keeps its rim, and the go-between.
    std::vector<Rank> by_stacking(palette_.terrains.size());
    for (std::size_t rank = 0; rank < by_stacking.size(); ++rank) {
        by_stacking[palette_.terrains[rank].stacking] = static_cast<Rank>(rank);
    }
    for (const Rank kept : {upper, lower}) {
        const Rank other = kept == upper ? lower : upper;
        for (const Rank between : by_stacking) {
            if (kept == 0 || between == kept || between == other ||
                !has_drawn_sides(kept, between) || look(between) == nullptr) {
                continue;
            }
            const int unlike =
                between == 0 ? 0 : colour_distance(look(between)->mean(), look(other)->mean());
            const int cost = (unlike + 16) * (kept == upper ? 2 : 3);
            if (cost < least) best = {kept, between};
            least = std::min(least, cost);
        }
    }
    if (!best) return invent_transition(*look(upper), *look(lower), corners, footprint_);
    const auto [kept, between] = *best;
    const Cover rim = cover(kept, between, kept == upper ? corners : all_corners & ~corners);
    return lay_over({&rim, 1}, plain_patchwork(*look(kept == upper ? lower : upper), footprint_),
                    footprint_);
}

/// One terrain is lifted off; the others close up beneath it, and it is laid over them again.
Patchwork Composer::make_junction(const WangId& id) {
    const auto terrains = terrains_in(TerrainKind::corner, id);
    for (const Rank terrain : terrains) {
        if (!is_diagonal(corners_with(id, terrain))) continue;
        // It parts the other two, which never meet.
        const int bay = id[top_left] == terrain ? top_right : top_left;
        const auto with_bay = [&](int corner) {
            return pair_id(id[corner], terrain, corner_bit(corner));
        };
        return merge_shapes(tile(with_bay(bay)), tile(with_bay(opposite(bay))), terrain,
                            Merge::both, footprint_);
    }

    const Rank lifted = choose_top(id);
    const CornerBits corners = corners_with(id, lifted);
    WangId beneath = id;
    std::optional<std::pair<int, int>> crossed_edge;
    for (const int corner : corner_sides) {
        if (id[corner] != lifted) continue;
        int heir = side_after(corner, 2);
        int other = side_after(corner, -2);
        if (id[heir] == lifted || (id[other] != lifted && id[heir] == id[opposite(corner)]))
            std::swap(heir, other);
        beneath[corner] = id[heir];
        if (id[other] != lifted) crossed_edge = {corner, other};
    }
    Patchwork under = tile(beneath);
    if (crossed_edge) {
        const auto [hidden, free] = *crossed_edge;
        const auto plain_of = [&](Rank terrain) -> const Image& {
            return look(terrain)->picture();
        };
        under = tuck_border(under, hidden, free, cover(lifted, id[free], corners), plain_of,
                            footprint_);
    }
    std::vector<Cover> covers;
    for (const int corner : corner_sides) {
        const bool is_new = std::none_of(covers.begin(), covers.end(), [&](const Cover& known) {
            return known.ground->terrain() == id[corner];
        });
        if (id[corner] != lifted && is_new) covers.push_back(cover(lifted, id[corner], corners));
    }
    return lay_over(covers, under, footprint_);
}

/// The terrain whose rim changes least from one neighbour to the next: a kerb or a shore runs on
/// unbroken, and the border between the others ends at it.
Rank Composer::choose_top(const WangId& id) {
    const auto terrains = terrains_in(TerrainKind::corner, id);
    const auto cost = [&](Rank lifted) {
        std::int64_t total = 0;
        for (const Rank a : terrains) {
            for (const Rank b : terrains)
                total += a < b && a != lifted && b != lifted ? rim_difference(lifted, a, b) : 0;
        }
        // Under a whole side, the border needs no bending.
        const bool has_side = std::popcount(corners_with(id, lifted)) == 2;
        return std::tuple(lifted == 0, total * (has_side ? 3 : 4),
                          -palette_.terrains[lifted].stacking);
    };
    return *std::min_element(terrains.begin(), terrains.end(),
                             [&](Rank a, Rank b) { return cost(a) < cost(b); });
}

std::int64_t Composer::rim_difference(Rank top, Rank a, Rank b) {
    std::int64_t total = 0;
    for (const CornerBits corners : side_shapes) {
        const Patchwork& on_a = tile(pair_id(top, a, corners));
        const Patchwork& on_b = tile(pair_id(top, b, corners));
        for (const PixelPos pixel : footprint_.picture()) {
            const bool both_bare = on_a.shows[pixel] == a && on_b.shows[pixel] == b;
            const bool both_covered = on_a.shows[pixel] == top && on_b.shows[pixel] == top;
            if (!both_bare && !both_covered)
                total += colour_distance(on_a.pixels[pixel], on_b.pixels[pixel]);
        }
    }
    return total;
}

}  // namespace libmap::tiling
