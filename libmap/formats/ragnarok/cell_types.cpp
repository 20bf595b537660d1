#include "libmap/formats/ragnarok/cell_types.hpp"

#include <fmt/core.h>
#include <libdeflate.h>
#include <zlib.h>

#include <algorithm>
#include <memory>

#include "libmap/core/limits.hpp"
#include "libmap/core/text.hpp"
#include "libmap/formats/losses.hpp"
#include "libmap/formats/ragnarok/map_cache.hpp"
#include "libmap/formats/ragnarok/ragnarok.hpp"
#include "libmap/formats/server/cell_rows.hpp"

namespace libmap::ragnarok {
namespace {

constexpr std::uint8_t ground_type = 0;
constexpr std::uint8_t wall_type = 1;
constexpr std::uint8_t gap_type = 5;   // It can be shot over.
constexpr std::uint8_t last_type = 6;  // The servers take any higher one for a wall.

/// Free of branches, so that compilers do many cells at once.
constexpr auto blocking_of_type = [](std::uint8_t type) -> std::uint8_t {
    const std::uint8_t wall = type == wall_type ? server::solid : 0;
    const std::uint8_t unknown = type > last_type ? server::solid : 0;
    const std::uint8_t gap = type == gap_type ? server::no_walking : 0;
    return wall | unknown | gap;
};

std::uint8_t type_for(std::uint8_t blocking) {
    if ((blocking & server::no_walking) == 0) return ground_type;
    return blocking == server::solid ? wall_type : gap_type;
}

}  // namespace

Scene scene_of_types(const CellTypes& types, const Place& place) {
    const auto [width, height] = types.size;
    Scene scene = server::scene_of_cells(width, height, place);
    scene.projection.y_up = true;
    scene.closed_border = true;
    scene.unlisted_ways = true;
    for (int y = 0; y + 1 < height; ++y) {
        const auto row = std::string_view(types.values).substr(std::size_t{1} * y * width, width);
        server::read_row<std::uint8_t>(row, y, scene.cells, blocking_of_type);
    }
    for (BitGrid* blocked : {&scene.cells.walk_blocked(), &scene.cells.fly_blocked()}) {
        for (int y = 0; y < height; ++y) blocked->set({width - 1, y}, true);
        for (int x = 0; x < width; ++x) blocked->set({x, height - 1}, true);
    }
    return scene;
}

CellTypes stored_types(const Scene& scene) {
    if (const Source* gat = find_source(scene, gat_format.name))
        return gat_types(gat->bytes.view(), utf8(gat->path));
    if (const Source* mcache = find_source(scene, mcache_format.name))
        return mcache_types(mcache->bytes.view(), utf8(mcache->path));
    if (const Source* cache = find_source(scene, map_cache_format.name))
        return MapCache(cache->path, cache->bytes).types_of(scene.name);
    return {};
}

CellTypes types_of(const Scene& scene, const CellTypes& before, const Output& output) {
    const Cells& cells = require_cells(scene);
    const CellRect bounds = cells.bounds();
    CellTypes types{bounds.size()};
    types.values.reserve(bounds.area());
    std::size_t open_at_rim = 0;
    for (const CellPos cell : CellRect::of(bounds.size())) {
        const std::uint8_t blocking = server::blocking_of(cells, bounds.corner() + cell);
        const bool at_rim = cell.x + 1 == bounds.width || cell.y + 1 == bounds.height;
        std::uint8_t type = type_for(blocking);
        if (CellRect::of(before.size).contains(cell)) {
            const auto old = static_cast<std::uint8_t>(
                before.values[std::size_t{1} * cell.y * before.size.width + cell.x]);
            if (type_for(blocking_of_type(old)) == type || (at_rim && type == wall_type))
                type = old;
        }
        if (at_rim && (blocking & server::no_walking) == 0) ++open_at_rim;
        types.values += static_cast<char>(type);
    }
    if (open_at_rim > 0) {
        note_loss(output, fmt::format("the last row and column always block, which closes {}",
                                      counted(open_at_rim, "cell")));
    }
    return types;
}

void note_lost_types(const Scene& scene, const Format& origin, std::string_view other,
                     const Output& output) {
    if (find_source(scene, origin.name) == nullptr || other == gat_format.name ||
        other == mcache_format.name || other == map_cache_format.name) {
        return;
    }
    const auto count = std::ranges::count_if(stored_types(scene).values, [](std::uint8_t type) {
        return type != type_for(blocking_of_type(type));
    });
    if (count == 0) return;
    note_loss(output, fmt::format("the {} format drops the types, such as shallow water, of {}",
                                  other, counted(count, "cell")));
}

CellTypes inflate_types(Size size, std::string_view packed, const Place& place,
                        const std::string& what) {
    const std::string cells = fmt::format("{}x{} cells", size.width, size.height);
    if (CellRect::of(size).empty()) throw Error(place, what + ": a map cannot have " + cells);
    limits::side.check(std::max(size.width, size.height), place);
    constexpr std::size_t best_ratio = 1032;  // Of the deflate format.
    if (const std::size_t count = CellRect::of(size).area(); count / best_ratio <= packed.size()) {
        CellTypes types{size, std::string(count, '\0')};
        const std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> inflater(
            libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
        if (!inflater) throw std::bad_alloc();
        if (libdeflate_zlib_decompress(inflater.get(), packed.data(), packed.size(),
                                       types.values.data(), count, nullptr) == LIBDEFLATE_SUCCESS) {
            return types;
        }
    }
    throw Error(place, what + ": the data is damaged, and does not inflate to " + cells);
}

std::string deflate_types(const CellTypes& types) {
    const auto count = static_cast<uLong>(types.values.size());
    uLongf length = compressBound(count);
    std::string packed(length, '\0');
    if (compress(reinterpret_cast<Bytef*>(packed.data()), &length,
                 reinterpret_cast<const Bytef*>(types.values.data()), count) != Z_OK) {
        throw std::bad_alloc();
    }
    packed.resize(length);
    return packed;
}

}  // namespace libmap::ragnarok
