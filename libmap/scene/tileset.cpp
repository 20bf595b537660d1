#include "libmap/scene/tileset.hpp"

#include <algorithm>

namespace libmap {

const TileInfo* TileRef::info() const {
    if (tileset == nullptr) return nullptr;
    const auto found = tileset->tiles.find(index);
    return found == tileset->tiles.end() ? nullptr : &found->second;
}

TileRef find_tile(std::span<const TilesetUse> tilesets, Tile tile) {
    const auto after =
        std::upper_bound(tilesets.begin(), tilesets.end(), tile.id(),
                         [](std::uint32_t id, const TilesetUse& use) { return id < use.first_id; });
    if (tile.empty() || after == tilesets.begin()) return {};
    const TilesetUse& use = *(after - 1);
    const TileRef found{use.tileset.get(), static_cast<int>(tile.id() - use.first_id)};
    const bool exists =
        use.tileset->sheet ? found.index < use.tileset->tile_count : found.info() != nullptr;
    return exists ? found : TileRef{};
}

TileArt art_of(TileRef tile) {
    const TileInfo* info = tile.info();
    if (info != nullptr && !info->animation.empty()) tile.index = info->animation.front().tile;
    return still_art_of(tile);
}

TileArt still_art_of(TileRef tile) {
    if (!tile) return {};
    const TileInfo* info = tile.info();
    if (info != nullptr && info->picture) {
        return {info->picture,
                info->part.empty() ? PixelRect::of(info->picture.size()) : info->part};
    }
    const Tileset& set = *tile.tileset;
    if (!set.sheet || set.columns <= 0 || tile.index < 0 || tile.index >= set.tile_count) return {};
    const auto start = [&](int steps, int length) {
        constexpr std::int64_t beyond_any_picture = 1 << 29;
        const auto pixels = set.margin + steps * (std::int64_t{length} + set.spacing);
        return static_cast<int>(std::clamp<std::int64_t>(pixels, 0, beyond_any_picture));
    };
    const auto [width, height] = set.tile_size;
    return {set.sheet,
            {start(tile.index % set.columns, width), start(tile.index / set.columns, height), width,
             height}};
}

}  // namespace libmap
