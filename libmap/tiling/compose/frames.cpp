#include "libmap/tiling/compose/frames.hpp"

#include <algorithm>
#include <numeric>
#include <set>

#include "libmap/image/kernels.hpp"

namespace libmap::tiling {
namespace {

constexpr std::size_t most_frames = 64;

/// When each frame of an animation ends.
using Beat = std::vector<std::int64_t>;

/// Empty if the tile stands still.
Beat beat_of(TileRef tile) {
    Beat ends;
    if (const TileInfo* info = tile.info()) {
        for (const Frame frame : info->animation)
            ends.push_back((ends.empty() ? 0 : ends.back()) + std::max(frame.milliseconds, 0));
    }
    return ends.empty() || ends.back() == 0 ? Beat{} : ends;
}

/// 0, the ends of the frames before `period`, and that. No beat adds more than shows an excess.
std::vector<std::int64_t> times_within(const std::set<Beat>& beats, std::int64_t period) {
    std::vector<std::int64_t> times{0, period};
    for (const Beat& beat : beats) {
        for (std::int64_t round = 0; round <= std::int64_t{most_frames}; ++round) {
            for (const std::int64_t end : beat)
                times.push_back(std::min(round * beat.back() + end, period));
        }
    }
    sort_unique(times);
    return times;
}

}  // namespace

TileRef frame_at(TileRef tile, std::int64_t milliseconds) {
    const TileInfo* info = tile.info();
    if (info == nullptr || info->animation.empty()) return tile;
    const Beat ends = beat_of(tile);
    const auto frame =
        ends.empty()
            ? 0
            : std::upper_bound(ends.begin(), ends.end(), milliseconds % ends.back()) - ends.begin();
    return {tile.tileset, info->animation[frame].tile};
}

PixelPos before_turn(PixelPos pixel, std::uint32_t flips, Size size) {
    const int x = (flips & Tile::flip_horizontal) != 0 ? size.width - 1 - pixel.x : pixel.x;
    const int y = (flips & Tile::flip_vertical) != 0 ? size.height - 1 - pixel.y : pixel.y;
    return (flips & Tile::flip_diagonal) != 0 ? PixelPos{y, x} : PixelPos{x, y};
}

Image turned_picture(TileRef tile, std::uint32_t flips, Size size) {
    const TileArt art = still_art_of(tile);
    const bool swap = (flips & Tile::flip_diagonal) != 0;
    if (!art.picture || art.part.size() != size || (swap && size.width != size.height)) return {};
    const Image& sheet = art.picture.pixels();
    Image image(PixelRect::of(size));
    if (flips == 0 && intersect(art.part, sheet.bounds()) == art.part) {
        kernels().copy(rows_of(image), rows_of(sheet).from(art.part.corner()), size);
        return image;
    }
    for (const PixelPos pixel : image.bounds())
        image[pixel] = sheet.value_or(art.part.corner() + before_turn(pixel, flips, size));
    return image;
}

std::vector<std::int64_t> frame_times(const Palette& palette, const WangId& id) {
    std::set<Beat> beats;
    for (const PaletteSet& part : palette.sets) {
        for (const auto& [index, info] : part.use.tileset->tiles) {
            if (part.composed || info.animation.empty()) continue;
            const TileTerrain reading = palette.read(part.use.tile(index));
            const auto is_in_id = [&](int corner) {
                return reading.id[corner] != 0 &&
                       std::find(id.begin(), id.end(), reading.id[corner]) != id.end();
            };
            if (std::any_of(corner_sides.begin(), corner_sides.end(), is_in_id))
                beats.insert(beat_of({part.use.tileset.get(), index}));
        }
    }
    beats.erase(Beat{});
    if (beats.empty()) return {};

    constexpr std::int64_t hour = 3'600'000;
    std::int64_t longest = 0;
    std::int64_t common = 1;
    for (const Beat& beat : beats) {
        longest = std::max(longest, std::min(beat.back(), hour));
        common = std::min(std::lcm(common, std::min(beat.back(), hour)), hour);
    }
    std::vector<std::int64_t> times = times_within(beats, common);
    if (times.size() > most_frames + 1) times = times_within(beats, longest);
    times.resize(std::min(times.size(), most_frames + 1));
    return times;
}

}  // namespace libmap::tiling
