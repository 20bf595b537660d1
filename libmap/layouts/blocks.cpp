#include "libmap/layouts/blocks.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "libmap/core/text.hpp"
#include "libmap/layouts/rules.hpp"
#include "libmap/tiling/compose/patchwork.hpp"

namespace libmap::layouts {
namespace {

using tiling::colour_distance;

bool is_notch(Mask mask, int side) {
    return side % 2 == 1 && !has_bit(mask, side) && has_bit(mask, side + 1) &&
           has_bit(mask, side - 1);
}

TileRect block_area(const Layout& layout, TilePos block, int frames) {
    return {block.x, block.y, layout.size.width * frames, layout.size.height};
}

/// Calls `visit(mask, number)` for each tile of a block that has a mask.
template <class Visit>
void for_each_shape(const CutSheet& sheet, const Layout& layout, TilePos block,
                    const Visit& visit) {
    for (const TilePos tile : TileRect::of(layout.size)) {
        if (const Mask mask = layout.mask_at(tile); mask >= 0)
            visit(mask, sheet.number_at(block + tile));
    }
}

/// Sheets leave out plain tiles that another block has, but no others.
bool is_drawn(const CutSheet& sheet, const Layout& layout, TilePos block) {
    bool drawn = true;
    for_each_shape(sheet, layout, block, [&](Mask mask, int tile) {
        const bool plain = mask == 0 || mask == full_mask(layout.kind);
        drawn &= !sheet.is_blank(tile) || (plain && layout.quarters == Quarters::none);
    });
    return drawn;
}

/// The part, in percent, of the differences between a block's swatches that the layout does not
/// explain. Nothing if that is too much for it to be such a block.
std::optional<int> misfit_of(const CutSheet& sheet, const Layout& layout, TilePos block) {
    // With these, every block of the sample sheets of tile_bit_tools and webtyler is found, and 22
    // in the Liberated Pixel Cup's terrain, with no false one.
    constexpr int worst_misfit = 55;
    constexpr int least_contrast = 12;
    if (!is_drawn(sheet, layout, block)) return std::nullopt;
    const BlockColours colours = colours_of_block(sheet, layout, block);
    int off = 0;
    int apart = 0;
    int swatches = 0;
    int swapped = 0;
    for_each_shape(sheet, layout, block, [&](Mask mask, int tile) {
        for (int side = 0; side < 8 && !sheet.is_blank(tile); ++side) {
            if (!has_side(layout.kind, side)) continue;
            const bool notch = layout.kind == TerrainKind::mixed && is_notch(mask, side);
            const Rgba colour = sheet.swatches(tile)[side];
            int own = colour_distance(colour, (notch ? colours.notch : colours.ground)[side]);
            int other = colour_distance(colour, colours.terrain[side]);
            if (has_bit(mask, side)) std::swap(own, other);
            off += own;
            apart += own + other;
            swapped += own > 3 * other + least_contrast ? 1 : 0;
            ++swatches;
        }
    });
    if (apart < least_contrast * swatches || swapped * 40 > swatches) return std::nullopt;
    const int misfit = 200 * off / apart;
    return misfit <= worst_misfit ? std::optional(misfit) : std::nullopt;
}

bool fills_sheet(const CutSheet& sheet, const Layout& layout, int frames) {
    return sheet.is_whole() && sheet.bounds().width % (layout.size.width * frames) == 0 &&
           sheet.bounds().height % layout.size.height == 0;
}

/// The blocks that lie edge to edge and are not empty.
std::vector<TilePos> blocks_in_rows(const CutSheet& sheet, const Layout& layout, int frames) {
    std::vector<TilePos> blocks;
    for (const TilePos tile : sheet.bounds()) {
        const bool starts =
            tile.x % (layout.size.width * frames) == 0 && tile.y % layout.size.height == 0;
        if (starts && is_drawn(sheet, layout, tile)) blocks.push_back(tile);
    }
    return blocks;
}

/// What to try instead of `refused`.
std::string other_fits(const CutSheet& sheet, const Layout& refused) {
    std::vector<std::string> fits;
    std::vector<std::string> resized;
    const Tileset& tileset = sheet.tileset();
    const Size pixels = tileset.sheet.size();
    for (const Layout& layout : all_layouts()) {
        if (&layout != &refused &&
            (fills_sheet(sheet, layout, 1) || !search_blocks(sheet, layout).empty()))
            fits.emplace_back(layout.name);
        const int side = pixels.width / layout.size.width;
        if (pixels == Size{side * layout.size.width, side * layout.size.height} &&
            Size{side, side} != tileset.tile_size)
            resized.push_back(fmt::format("{0} with --tile {1}x{1}", layout.name, side));
    }
    if (fits.empty()) fits = resized;
    return (fits.empty() ? "it fits no other layout" : "it would fit " + join(fits, ", ")) +
           ". --block gives a block's place, and --layout detect takes any sheet";
}

[[noreturn]] void refuse_layout(const CutSheet& sheet, const Layout& layout, int frames) {
    sheet.refuse(fmt::format(
        "the sheet is {}x{} tiles{}, and has no {}x{} block of {}; {}", sheet.bounds().width,
        sheet.bounds().height, sheet.is_whole() ? "" : " with pixels left over",
        layout.size.width * frames, layout.size.height, layout.name, other_fits(sheet, layout)));
}

void check_given_blocks(const CutSheet& sheet, const Layout& layout, const SheetOptions& options) {
    std::vector<TileRect> areas;
    for (const TilePos block : options.blocks) {
        const TileRect area = block_area(layout, block, options.frames);
        const auto refuse = [&](std::string_view fault) {
            sheet.refuse(fmt::format("the {}x{} block of {} at {} {}", area.width, area.height,
                                     layout.name, to_string(block), fault));
        };
        if (!sheet.bounds().contains(block) || intersect(area, sheet.bounds()) != area) {
            refuse(fmt::format("does not lie within the sheet's {}x{} tiles", sheet.bounds().width,
                               sheet.bounds().height));
        }
        if (!is_drawn(sheet, layout, block)) refuse("has empty tiles");
        if (std::find(areas.begin(), areas.end(), area) != areas.end()) refuse("is given twice");
        areas.push_back(area);
    }
}

}  // namespace

Mask BlockColours::mask_of(const Swatches& tile, TerrainKind kind) const {
    Mask mask = 0;
    for (int side = 0; side < 8; ++side) {
        if (colour_distance(tile[side], terrain[side]) < colour_distance(tile[side], ground[side]))
            mask |= 1 << side;
    }
    return mask & full_mask(kind);
}

BlockColours colours_of_block(const CutSheet& sheet, const Layout& layout, TilePos block) {
    BlockColours colours;
    for (int side = 0; side < 8; ++side) {
        std::array<tiling::ColourSum, 3> sums;
        std::array<int, 3> counts{};
        for_each_shape(sheet, layout, block, [&](Mask mask, int tile) {
            if (sheet.is_blank(tile)) return;
            const int shows = has_bit(mask, side) ? 0 : is_notch(mask, side) ? 2 : 1;
            sums[shows].add(sheet.swatches(tile)[side], 1);
            ++counts[shows];
        });
        colours.terrain[side] = sums[0].divided_by(counts[0]);
        colours.ground[side] = sums[1].divided_by(counts[1]);
        colours.notch[side] = sums[2].divided_by(counts[2]);
    }
    return colours;
}

std::vector<TilePos> search_blocks(const CutSheet& sheet, const Layout& layout, int frames) {
    if (layout.quarters != Quarters::none) return {};
    std::vector<TilePos> blocks;
    Grid<std::uint8_t, TileSpace> taken(sheet.bounds());
    for (const TilePos block : sheet.bounds()) {
        const TileRect area = block_area(layout, block, frames);
        bool fits = intersect(area, sheet.bounds()) == area && taken[block] == 0 &&
                    taken[{area.right() - 1, area.y}] == 0;
        for (int frame = 0; frame < frames && fits; ++frame)
            fits =
                misfit_of(sheet, layout, block + TilePos{frame * layout.size.width, 0}).has_value();
        if (!fits) continue;
        blocks.push_back(block);
        for (const TilePos tile : area) taken[tile] = 1;
    }
    return blocks;
}

std::vector<TilePos> choose_blocks(const CutSheet& sheet, const Layout& layout,
                                   const SheetOptions& options, Findings& findings) {
    check_given_blocks(sheet, layout, options);
    const auto is_odd = [&](TilePos block) {
        return layout.quarters == Quarters::none && !misfit_of(sheet, layout, block);
    };
    std::vector<TilePos> blocks = options.blocks;
    if (blocks.empty() && fills_sheet(sheet, layout, options.frames))
        blocks = blocks_in_rows(sheet, layout, options.frames);
    // A size that fits may be chance, unless the sheet is just one block.
    if (options.blocks.empty() && block_area(layout, {}, options.frames) != sheet.bounds() &&
        std::all_of(blocks.begin(), blocks.end(), is_odd))
        blocks = search_blocks(sheet, layout, options.frames);
    if (blocks.empty()) refuse_layout(sheet, layout, options.frames);

    std::vector<std::string> odd;
    for (const TilePos block : blocks) {
        if (is_odd(block)) odd.push_back(to_string(block));
    }
    if (!odd.empty()) {
        findings.push_back(make_finding(
            rules::unlike_layout, sheet.place(),
            fmt::format("the tiles at {} do not look like {}", join(odd, ", "), layout.name)));
        findings.back().help = "as for the sheet, " + other_fits(sheet, layout);
    }
    return blocks;
}

}  // namespace libmap::layouts
