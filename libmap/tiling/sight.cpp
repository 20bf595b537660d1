#include "libmap/tiling/sight.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <set>

#include "libmap/meaning/layers.hpp"
#include "libmap/tiling/wang.hpp"

namespace libmap::tiling {
namespace {

/// Art that stands farther from a place than this many tiles is not looked for.
constexpr int longest_reach = 16;

int index_of(const HalfEdge& edge) {
    return edge.side * 2 + (edge.end == side_after(edge.side, 1) ? 1 : 0);
}

}  // namespace

Sight::Sight(const Scene& scene, const Layer& layer, const Surroundings& surroundings)
    : scene_(scene), surroundings_(surroundings), layer_(layer) {
    add_layers(scene.layers, {}, true);
    std::reverse(below_.begin(), below_.end());
    for (const int side : edge_sides) {
        for (const int turn : {-1, 1}) {
            const HalfEdge edge{{}, side, side_after(side, turn)};
            points_[index_of(edge)] = points_of(edge);
        }
    }
}

void Sight::add_layers(const std::vector<Layer>& layers, const ShownLayer& group, bool shown) {
    for (const Layer& layer : layers) {
        ShownLayer next{&layer, group.offset + layer.offset, group.opacity * layer.opacity};
        const bool visible = shown && layer.visible && !is_marker_layer(layer, *scene_.conventions);
        add_layers(layer.children, next, visible);
        for (const BorrowedTile& tile : surroundings_.beside(layer))
            next.borrowed[tile.at] = tile.tile;
        if (&layer == &layer_) {
            own_ = std::move(next);
            own_.opacity = 1;
            own_.reach = 0;
        } else if (visible && !std::ranges::all_of(layer.tiles.values(),
                                                   [](Tile tile) { return tile.empty(); })) {
            (own_.layer != nullptr ? above_ : below_).push_back(std::move(next));
        }
    }
}

int Sight::reach_of(const ShownLayer& shown) const {
    const Size grid = scene_.projection.tile;
    std::set<const Tileset*> used;
    Tile last;
    for (const Tile tile : shown.layer->tiles.values()) {
        if (tile != last && !tile.empty()) used.insert(find_tile(scene_.tilesets, tile).tileset);
        last = tile;
    }
    used.erase(nullptr);
    const PixelPoint shift = shown.offset - own_.offset;
    double tiles = 0;
    for (const Tileset* tileset : used) {
        const Size size = tileset->scale_to_grid ? grid : tileset->tile_size;
        const double across =
            std::max(size.width - grid.width, 0) + std::abs(shift.x + tileset->offset.x);
        const double down =
            std::max(size.height - grid.height, 0) + std::abs(shift.y + tileset->offset.y);
        tiles = std::max({tiles, across / grid.width, down / grid.height});
    }
    const int steps_per_tile = scene_.projection.orientation == Orientation::orthogonal ? 1 : 2;
    return static_cast<int>(std::ceil(std::min<double>(tiles * steps_per_tile, longest_reach)));
}

Tile Sight::ShownLayer::tile_at(TilePos tile) const {
    if (layer->tiles.contains(tile)) return layer->tiles[tile];
    const auto found = borrowed.find(tile);
    return found == borrowed.end() ? Tile{} : found->second;
}

const PlacedArt& Sight::art_of(Tile tile) const {
    if (const auto known = art_.find(tile.bits); known != art_.end()) return known->second;
    const auto tilesets = surroundings_.all_tilesets(scene_);
    return art_.try_emplace(tile.bits, scene_.projection, find_tile(tilesets, tile), tile.flips())
        .first->second;
}

Sight::Points Sight::points_of(const HalfEdge& edge) const {
    const Projection& projection = scene_.projection;
    const PixelPoint middle = point_of_side(projection, edge.side);
    const PixelPoint inward = part_way(middle, centre_of_tile(projection), 0.1) - middle;
    Points points;
    for (int i = 0; i < points_per_side; ++i) {
        const PixelPoint on_edge =
            part_way(middle, point_of_side(projection, edge.end), (i + 0.5) / points_per_side);
        points[i] = pixel_at(on_edge + inward);
        points[points_per_side + i] = pixel_at(on_edge - inward);
    }
    return points;
}

bool Sight::fill_from(const ShownLayer& shown, const HalfEdge& edge, Colours& colours) const {
    const Projection& projection = scene_.projection;
    const TilePos other = Lattice(projection).neighbour(edge.tile, edge.side);
    const TileRect both = unite(TileRect{edge.tile.x, edge.tile.y, 1, 1}, {other.x, other.y, 1, 1});
    const Points& points = points_[index_of(edge)];
    if (!shown.reach) shown.reach = reach_of(shown);
    bool readable = true;
    for (const TilePos at : both.grown(*shown.reach)) {
        const Tile tile = shown.tile_at(at);
        if (tile.empty()) continue;
        const PlacedArt& art = art_of(tile);
        const PixelPos shift = tile_box(projection, edge.tile).corner() -
                               tile_box(projection, at).corner() +
                               pixel_at(own_.offset - shown.offset);
        for (std::size_t i = 0; i < points.size(); ++i) {
            Rgba colour = art[points[i] + shift];
            colour.a = static_cast<std::uint8_t>(colour.a * std::clamp(shown.opacity, 0.0, 1.0));
            if (is_solid(colours[i]) || !is_solid(colour)) continue;
            colours[i] = colour;
            readable &= art.is_readable();
        }
    }
    return readable;
}

bool Sight::is_only_ground() const {
    return below_.empty() && std::ranges::all_of(above_, [](const ShownLayer& shown) {
               return has_flag(shown.layer->properties, standing_property);
           });
}

bool Sight::is_open(const HalfEdge& edge) const {
    Colours cover{};
    return std::ranges::none_of(above_, [&](const ShownLayer& shown) {
        fill_from(shown, edge, cover);
        int covered = 0;
        for (int i = 0; i < points_per_side; ++i)
            covered += is_solid(cover[i]) || is_solid(cover[points_per_side + i]) ? 1 : 0;
        return covered > 1;
    });
}

std::optional<int> Sight::contrast(const HalfEdge& edge) const {
    Colours colours{};
    bool readable = fill_from(own_, edge, colours);
    for (const ShownLayer& shown : below_) {
        if (std::ranges::all_of(colours, [](Rgba colour) { return is_solid(colour); })) break;
        readable &= fill_from(shown, edge, colours);
    }
    if (!readable) return std::nullopt;
    int total = 0;
    for (const auto channel : {&Rgba::r, &Rgba::g, &Rgba::b, &Rgba::a}) {
        int difference = 0;
        for (int i = 0; i < points_per_side; ++i)
            difference += colours[i].*channel - colours[points_per_side + i].*channel;
        total += std::abs(difference);
    }
    return total / points_per_side;
}

bool Sight::meets_other_layer(TilePos tile, int side) const {
    const auto draws_across = [&](const ShownLayer& shown) {
        Colours colours{};
        for (const int turn : {-1, 1})
            fill_from(shown, {tile, side, side_after(side, turn)}, colours);
        return is_solid(colours[points_per_side]);  // Outside, at the border's middle.
    };
    // What also lies under the tile itself is its ground.
    const auto begins_across = [&](const ShownLayer& shown) {
        return shown.tile_at(tile).empty() && draws_across(shown);
    };
    return std::ranges::any_of(above_, draws_across) || std::ranges::any_of(below_, begins_across);
}

Sight::Beneath Sight::beneath(TilePos tile) const {
    for (int depth = 0; depth < std::ssize(below_); ++depth) {
        if (const Tile found = below_[depth].tile_at(tile); !found.empty()) return {found, depth};
    }
    return {};
}

}  // namespace libmap::tiling
