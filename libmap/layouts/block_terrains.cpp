#include "libmap/layouts/block_terrains.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "libmap/core/text.hpp"
#include "libmap/layouts/rules.hpp"
#include "libmap/tiling/compose/patchwork.hpp"

namespace libmap::layouts {
namespace {

/// Bounds the search for plain tiles, which compares each block with each tile.
constexpr Limit block_limit{254, "blocks in a sheet"};

/// Whether two plain tiles differ by no more than a few specks.
bool are_alike(const Image& a, const Image& b) {
    constexpr std::int64_t most_per_pixel = 8;
    std::int64_t allowed = most_per_pixel * std::ssize(a.values());
    for (const PixelPos pixel : a.bounds()) {
        allowed -= tiling::colour_distance(a[pixel], b[pixel]);
        if (allowed < 0) return false;
    }
    return true;
}

class TerrainFinder {
public:
    TerrainFinder(const CutSheet& sheet, const Layout& layout, std::span<const TilePos> places,
                  const SheetOptions& options)
        : sheet_(sheet), layout_(layout), options_(options) {
        for (std::size_t block = 0; block < places.size(); ++block) {
            found_.blocks.push_back({places[block]});
            for (const TilePos tile :
                 TileRect{0, 0, layout.size.width * options.frames, layout.size.height}) {
                const Mask mask = layout.mask_at({tile.x % layout.size.width, tile.y});
                if (mask >= 0 || mask == maybe_diagonal || layout.quarters != Quarters::none)
                    members_[sheet.number_at(places[block] + tile)] = {block, mask};
            }
        }
    }

    BlockTerrains find(Findings& findings) {
        std::vector<std::string> groundless;
        for (Block& block : found_.blocks) {
            const BlockColours colours = colours_of_block(sheet_, layout_, block.place);
            const bool opaque =
                std::all_of(tiling::corner_sides.begin(), tiling::corner_sides.end(),
                            [&](int corner) { return colours.ground[corner].a > 200; });
            const auto ground = opaque ? ground_tile(block, colours) : std::nullopt;
            if (ground) block.ground = terrain_for(ground, [](std::size_t) { return true; });
            if (opaque && !ground && layout_.quarters == Quarters::none)
                groundless.push_back(to_string(block.place));
            // Two rims between the same two terrains would not meet, so the second is a new one.
            block.terrain = terrain_for(plain_tile(block, colours), [&](std::size_t terrain) {
                return terrain != block.ground &&
                       std::none_of(found_.blocks.data(), &block, [&](const Block& other) {
                           return other.terrain == terrain && other.ground == block.ground;
                       });
            });
        }
        if (!groundless.empty()) {
            findings.push_back(make_finding(
                rules::no_plain_ground, sheet_.place(),
                "no plain tile is like the ground of the tiles at " + join(groundless, ", ")));
        }
        give_names();
        return std::move(found_);
    }

private:
    struct Member {
        std::size_t block;
        Mask mask;
    };

    bool is_plain_ground(Mask mask) const {
        return mask == 0 && layout_.kind == TerrainKind::corner;
    }

    std::optional<int> own_tile(const Block& block, Mask mask) const {
        for (const TilePos at : TileRect::of(layout_.size)) {
            const int tile = sheet_.number_at(block.place + at);
            if (layout_.mask_at(at) == mask && !sheet_.is_blank(tile)) return tile;
        }
        return std::nullopt;
    }

    /// The even tile whose corners are most like these colours; of equals, the nearest.
    std::optional<int> likest_plain(const Block& block, const std::array<Rgba, 8>& colours) const {
        // Specks and mottling stay below this on the sample sheets; another terrain is far above.
        constexpr int worst = 64;
        std::optional<std::tuple<bool, int, int>> least;
        std::optional<int> best;
        for (int tile = 0; tile < sheet_.count(); ++tile) {
            const auto member = members_.find(tile);
            if (member != members_.end() && member->second.mask != full_mask(layout_.kind) &&
                !is_plain_ground(member->second.mask))
                continue;
            const Swatches& swatches = sheet_.swatches(tile);
            int unlike = 0;
            for (std::size_t i = 0; i < swatches.size(); ++i)
                unlike += tiling::colour_distance(swatches[i], colours[i % 8 | 1]);
            unlike /= static_cast<int>(swatches.size());
            const bool named =
                std::any_of(options_.terrains.begin(), options_.terrains.end(),
                            [&](const NamedTerrain& terrain) { return terrain.tile == tile; });
            if (unlike > (named && member == members_.end() ? 2 * worst : worst)) continue;
            const std::tuple cost(!named, unlike / 8,
                                  sheet_.steps_between(tile, sheet_.number_at(block.place)));
            if (least && cost >= *least) continue;
            least = cost;
            best = tile;
        }
        return best;
    }

    std::optional<int> ground_tile(const Block& block, const BlockColours& colours) const {
        if (const auto own = own_tile(block, 0); own && is_plain_ground(0)) return own;
        const auto tile = likest_plain(block, colours.ground);
        // A block made from quarters joins only with itself, and a thin rim may look like its fill.
        const auto member = tile ? members_.find(*tile) : members_.end();
        const bool unfit =
            member != members_.end() &&
            (layout_.quarters != Quarters::none || &found_.blocks[member->second.block] == &block);
        return unfit ? std::nullopt : tile;
    }

    std::optional<int> plain_tile(const Block& block, const BlockColours& colours) const {
        if (layout_.quarters != Quarters::none) return std::nullopt;
        const auto own = own_tile(block, full_mask(layout_.kind));
        return own || layout_.kind == TerrainKind::edge ? own
                                                        : likest_plain(block, colours.terrain);
    }

    template <class Test>
    std::optional<std::size_t> known_terrain(int plain, const Test& suits) const {
        for (std::size_t i = 0; i < found_.terrains.size(); ++i) {
            const std::optional<int> known = found_.terrains[i].plain;
            if (known && are_alike(sheet_[*known], sheet_[plain]) && suits(i)) return i;
        }
        return std::nullopt;
    }

    template <class Test>
    std::size_t terrain_for(std::optional<int> plain, const Test& suits) {
        if (const auto known = plain ? known_terrain(*plain, suits) : std::nullopt) return *known;
        found_.terrains.push_back({.plain = plain});
        return found_.terrains.size() - 1;
    }

    std::size_t terrain_of_tile(const std::string& name, int tile) const {
        const auto member = members_.find(tile);
        if (member != members_.end() && !is_plain_ground(member->second.mask))
            return found_.blocks[member->second.block].terrain;
        if (const auto known = known_terrain(tile, [](std::size_t) { return true; })) return *known;
        sheet_.refuse(fmt::format(
            "tile {}, given for \"{}\", is in no block, nor the ground of one", tile, name));
    }

    void give_names() {
        std::vector<SheetTerrain>& terrains = found_.terrains;
        for (const auto& [name, tile] : options_.terrains) {
            if (!tile) continue;
            std::string& present = terrains[terrain_of_tile(name, *tile)].name;
            if (!present.empty() && present != name)
                sheet_.refuse(fmt::format("\"{}\" and \"{}\" are one terrain", present, name));
            present = name;
        }
        std::vector<std::size_t> order;
        order.reserve(2 * found_.blocks.size());
        for (const Block& block : found_.blocks) order.push_back(block.terrain);
        for (const Block& block : found_.blocks) order.push_back(block.ground.value_or(order[0]));
        const auto next_unnamed = [&] {
            return std::find_if(order.begin(), order.end(), [&](std::size_t terrain) {
                return terrains[terrain].name.empty();
            });
        };
        for (const auto& [name, tile] : options_.terrains) {
            if (tile) continue;
            if (next_unnamed() == order.end()) {
                sheet_.refuse(fmt::format("the sheet has {}, so none is left for \"{}\"",
                                          counted(terrains.size(), "terrain"), name));
            }
            terrains[*next_unnamed()].name = name;
        }
        // Terrains of one name are joined across tilesets, so these carry the tileset's.
        for (int number = 1; next_unnamed() != order.end(); ++number) {
            const std::size_t terrain = *next_unnamed();
            terrains[terrain].name = found_.blocks.size() > 1
                                         ? fmt::format("{} {}", options_.name, number)
                                     : terrain == order[0] ? options_.name
                                                           : options_.name + " base";
        }
    }

    const CutSheet& sheet_;
    const Layout& layout_;
    const SheetOptions& options_;
    std::map<int, Member> members_;  ///< By tile.
    BlockTerrains found_;
};

}  // namespace

BlockTerrains find_block_terrains(const CutSheet& sheet, const Layout& layout,
                                  std::span<const TilePos> places, const SheetOptions& options,
                                  Findings& findings) {
    block_limit.check(std::ssize(places), sheet.place());
    return TerrainFinder(sheet, layout, places, options).find(findings);
}

}  // namespace libmap::layouts
