#include <cmath>
#include <map>
#include <numbers>

#include "libmap/core/hash_table.hpp"
#include "libmap/core/sequences.hpp"
#include "libmap/core/text.hpp"
#include "libmap/core/touched_rows.hpp"
#include "libmap/scene/anchor.hpp"
#include "libmap/sim/art_cache.hpp"

namespace libmap {
namespace {

/// The pixels that a box at a fractional position touches.
PixelRect box_at(PixelPoint corner, double width, double height) {
    const auto whole = [](double value) { return static_cast<int>(std::clamp(value, -5e8, 5e8)); };
    const int x = whole(std::floor(corner.x));
    const int y = whole(std::floor(corner.y));
    return {x, y, whole(std::ceil(corner.x + width)) - x, whole(std::ceil(corner.y + height)) - y};
}

/// Goes through what a scene draws, and notes each piece on the screens that it reaches into.
class ArtCollector {
public:
    ArtCollector(const Scene& scene, const ScreenGrid& grid, std::span<const std::string> unseen)
        : screens(grid.bounds().grown(2)), scene_(scene), grid_(grid), unseen_(unseen) {}

    void add_layers(const std::vector<Layer>& layers, PixelPoint shift) {
        for (const Layer& layer : layers) {
            const auto is_this = [&](const auto& name) {
                return equal_ignoring_case(name, layer.name);
            };
            if (!layer.visible || std::any_of(unseen_.begin(), unseen_.end(), is_this)) continue;
            const PixelPoint offset = shift + layer.offset;
            add_tiles(layer.tiles, offset);
            for (const Object& object : layer.objects) add_object(object, offset);
            if (layer.picture) add_image(layer, offset);
            add_layers(layer.children, offset);
        }
    }

    void add_building(const Building& building) {
        const BuildingArt& art = *building.art;
        const PixelPos corner = picture_corner(scene_.projection, building);
        for (const Picture* picture : {&art.body, &art.roof}) {
            if (!*picture) continue;
            const int piece = piece_for(picture, 0, art.name, {*picture});
            const Size size = pieces[piece].part.size();
            place(piece, {corner.x, corner.y, size.width, size.height});
        }
    }

    std::vector<ArtPiece> pieces;
    Grid<std::vector<int>, ScreenSpace> screens;

private:
    struct TilePieces {
        const Tileset* tileset = nullptr;
        std::vector<int> frames;  ///< One, unless the tile is animated; none if it is unknown.
    };

    /// The piece that is known by `owner` and `index`. An empty part stands for the whole picture.
    int piece_for(const void* owner, int index, const std::string& name, const TileArt& art) {
        const auto [entry, is_new] = known_.try_emplace({owner, index}, pieces.size());
        if (is_new) {
            const bool whole = art.part.empty();
            pieces.push_back(
                {name, art.picture, whole ? PixelRect::of(art.picture.size()) : art.part});
        }
        return entry->second;
    }

    const TilePieces& pieces_of(Tile tile) {
        if (const TilePieces* known = tiles_.find(tile.id())) return *known;
        TilePieces& result = tiles_[tile.id()];
        const TileRef found = find_tile(scene_.tilesets, tile);
        if (!found) return result;
        const Tileset& tileset = *(result.tileset = found.tileset);
        const auto add_frame = [&](int index) {
            const TileArt art = still_art_of({&tileset, index});
            if (art.picture) result.frames.push_back(piece_for(&tileset, index, tileset.name, art));
        };
        if (found.info() && !found.info()->animation.empty()) {
            for (const Frame frame : found.info()->animation) add_frame(frame.tile);
        } else {
            add_frame(found.index);
        }
        return result;
    }

    void add_tiles(const TileGrid& tiles, PixelPoint offset) {
        for (const TileRect band : touched_rows(tiles)) {
            for (const TilePos at : band) {
                if (tiles[at].empty()) continue;
                const TilePieces& tile = pieces_of(tiles[at]);
                const PixelRect box = tile_box(scene_.projection, at);
                for (const int piece : tile.frames) {
                    Size size =
                        tile.tileset->scale_to_grid ? box.size() : pieces[piece].part.size();
                    if ((tiles[at].flips() & Tile::flip_diagonal) != 0) {
                        size.width = size.height = std::max(size.width, size.height);
                    }
                    // A tile hangs from the bottom left of its place in the grid.
                    const PixelPos shift = tile.tileset->offset;
                    place(piece, box_at({offset.x + box.x + shift.x,
                                         offset.y + box.bottom() - size.height + shift.y},
                                        size.width, size.height));
                }
            }
        }
    }

    void add_object(const Object& object, PixelPoint offset) {
        if (!object.visible || object.tile.empty()) return;
        const TilePieces& tile = pieces_of(object.tile);
        for (const int piece : tile.frames) {
            place(piece,
                  object_box(object.shape, *tile.tileset, pieces[piece].part.size(), offset));
        }
    }

    PixelRect object_box(const Shape& shape, const Tileset& tileset, Size natural,
                         PixelPoint offset) const {
        const double width = shape.width > 0 ? shape.width : natural.width;
        const double height = shape.height > 0 ? shape.height : natural.height;
        const PixelPoint anchor = anchor_fraction({&tileset}, scene_.projection);
        const double left = width * (1.0 * tileset.offset.x / natural.width - anchor.x);
        const double top = height * (1.0 * tileset.offset.y / natural.height - anchor.y);
        const PixelPoint pivot = offset + to_pixels(scene_.projection, shape.position);
        const double angle = shape.rotation * std::numbers::pi / 180;
        const double cos = std::cos(angle);
        const double sin = std::sin(angle);
        const PixelPoint middle{left + width / 2, top + height / 2};
        const double across = std::abs(width * cos) + std::abs(height * sin);
        const double down = std::abs(width * sin) + std::abs(height * cos);
        return box_at({pivot.x + middle.x * cos - middle.y * sin - across / 2,
                       pivot.y + middle.x * sin + middle.y * cos - down / 2},
                      across, down);
    }

    void add_image(const Layer& layer, PixelPoint offset) {
        const int piece = piece_for(&layer, 0, layer.name, {layer.picture});
        const PixelRect map = pixel_bounds(scene_.projection, scene_.bounds);
        // On an isometric map, offsets count from the left corner.
        if (scene_.projection.orientation == Orientation::isometric) offset.x += map.x;
        const Size size = pieces[piece].part.size();
        PixelRect box = box_at(offset, size.width, size.height);
        if (layer.repeat_x) box = {map.x, box.y, map.width, box.height};
        if (layer.repeat_y) box = {box.x, map.y, box.width, map.height};
        place(piece, box);
    }

    void place(int piece, PixelRect box) {
        const ScreenRect under = intersect(grid_.screens_under(box), screens.bounds());
        // Mostly a tile was last seen on the same screen.
        last_seen_.resize(pieces.size());
        if (std::exchange(last_seen_[piece], under) == under) return;
        for (const ScreenPos screen : under) screens[screen].push_back(piece);
    }

    const Scene& scene_;
    const ScreenGrid& grid_;
    std::span<const std::string> unseen_;
    std::map<std::pair<const void*, int>, int> known_;
    HashTable<std::uint32_t, TilePieces> tiles_;
    std::vector<ScreenRect> last_seen_;
};

}  // namespace

ArtLayout::ArtLayout(const Scene& scene, const ScreenGrid& grid,
                     std::span<const std::string> unseen_layers)
    : grid_(grid) {
    ArtCollector collector(scene, grid, unseen_layers);
    collector.add_layers(scene.layers, {});
    for (const Building& building : scene.buildings) collector.add_building(building);
    pieces_ = std::move(collector.pieces);
    screens_ = std::move(collector.screens);
    for (auto& pieces : screens_.values()) {
        sort_unique(pieces);
        pieces.shrink_to_fit();
    }
}

std::span<const int> ArtLayout::pieces_on(ScreenPos screen) const {
    if (!screens_.contains(screen)) return {};
    return screens_[screen];
}

}  // namespace libmap
