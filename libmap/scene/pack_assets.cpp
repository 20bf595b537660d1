#include "libmap/scene/pack_assets.hpp"

#include <algorithm>
#include <tuple>

#include "libmap/image/blit.hpp"

namespace libmap {
namespace {

/// The average of the pixels, each counting by its opacity.
Rgba mean_colour(const Image& image) {
    std::array<std::uint64_t, 3> sum{};
    std::uint64_t weight = 0;
    for (const Rgba pixel : image.values()) {
        sum[0] += pixel.r * pixel.a;
        sum[1] += pixel.g * pixel.a;
        sum[2] += pixel.b * pixel.a;
        weight += pixel.a;
    }
    const auto mean = [&](int channel) {
        return static_cast<std::uint8_t>(weight == 0 ? 0 : sum[channel] / weight);
    };
    return {mean(0), mean(1), mean(2), 255};
}

/// A tileset whose sheet has the pictures in slots of one size, each at the middle of its foot.
Tileset pack_sheet(const Projection& projection, std::span<const Image> pictures, int columns) {
    Tileset tileset;
    Size& slot = tileset.tile_size;
    for (const Image& picture : pictures) {
        slot.width = std::max(slot.width, picture.bounds().width);
        slot.height = std::max(slot.height, picture.bounds().height);
    }
    const int count = static_cast<int>(pictures.size());
    columns = std::min(columns, count);
    const int rows = ceil_div(count, columns);
    Image sheet({0, 0, columns * slot.width, rows * slot.height});
    for (int i = 0; i < count; ++i) {
        const Size size = pictures[i].bounds().size();
        paste_image(sheet, pictures[i],
                    {i % columns * slot.width + (slot.width - size.width) / 2,
                     (i / columns + 1) * slot.height - size.height});
    }
    tileset.sheet = Picture::embed(std::move(sheet));
    tileset.columns = columns;
    tileset.tile_count = columns * rows;
    tileset.offset = {(projection.tile.width - slot.width) / 2, 0};
    tileset.isometric_grid = projection.orientation == Orientation::isometric;
    if (slot != projection.tile) tileset.grid = projection.tile;
    return tileset;
}

/// Plain tiles come first, then the transitions of each pair.
auto sheet_order(const GroundTileArt& tile) {
    const auto [lowest, highest] = std::minmax_element(tile.corners.begin(), tile.corners.end());
    return std::tuple(*lowest != *highest, *lowest, *highest, tile.corners);
}

}  // namespace

std::shared_ptr<const Tileset> pack_ground_tiles(const Projection& projection,
                                                 std::vector<Terrain> terrains,
                                                 std::vector<GroundTileArt> tiles) {
    constexpr int shapes_per_pair = 12;
    std::stable_sort(tiles.begin(), tiles.end(),
                     [](const auto& a, const auto& b) { return sheet_order(a) < sheet_order(b); });
    std::vector<Image> pictures;
    pictures.reserve(tiles.size());
    for (GroundTileArt& tile : tiles) pictures.push_back(std::move(tile.pixels));

    Tileset tileset = pack_sheet(projection, pictures, shapes_per_pair);
    tileset.name = "terrain";
    TerrainSet set{.name = "Ground", .terrains = std::move(terrains)};
    for (int i = 0; i < std::ssize(tiles); ++i) {
        const auto [top_left, top_right, bottom_left, bottom_right] = tiles[i].corners;
        set.tiles[i] = {0, top_right, 0, bottom_right, 0, bottom_left, 0, top_left};
        if (tiles[i].probability != 1) tileset.tiles[i].probability = tiles[i].probability;
        Terrain& terrain = set.terrains.at(top_left - 1);
        if (terrain.icon < 0) {
            terrain.icon = i;
            terrain.colour = mean_colour(pictures[i]);
        }
    }
    tileset.terrain_sets.push_back(std::move(set));
    return std::make_shared<const Tileset>(std::move(tileset));
}

std::shared_ptr<const Tileset> pack_wall_pieces(const Projection& projection,
                                                const std::string& name,
                                                std::span<const Image> pieces) {
    Tileset tileset = pack_sheet(projection, pieces, 4);
    tileset.name = name;
    TerrainSet set{.name = name, .kind = TerrainKind::edge};
    set.terrains = {{.name = "no wall", .colour = {255, 255, 255, 255}},
                    {.name = name, .colour = mean_colour(pieces.front()), .icon = 0}};
    set.properties = {{std::string(wall_property), "true", "bool"}};
    for (int piece = 0; piece < pieces_per_wall_style; ++piece) {
        if (pieces[piece].empty()) continue;
        const auto side = [piece](int bit) -> std::uint8_t { return (piece & bit) != 0 ? 2 : 1; };
        set.tiles[piece] = {side(1), 0, side(2), 0, side(4), 0, side(8), 0};
    }
    tileset.tiles[0].properties = {{std::string(lone_property), "true", "bool"}};
    tileset.terrain_sets.push_back(std::move(set));
    return std::make_shared<const Tileset>(std::move(tileset));
}

}  // namespace libmap
