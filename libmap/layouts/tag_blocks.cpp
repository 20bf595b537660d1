#include "libmap/layouts/tag_blocks.hpp"

#include <algorithm>
#include <map>

#include "libmap/image/blit.hpp"
#include "libmap/image/codec.hpp"
#include "libmap/layouts/block_terrains.hpp"
#include "libmap/layouts/detect.hpp"
#include "libmap/layouts/quarters.hpp"
#include "libmap/tiling/compose/patchwork.hpp"

namespace libmap::layouts {
namespace {

constexpr std::array<Mask, 2> diagonal_masks{136, 34};
constexpr double variant_probability = 0.1;

/// The tiles of one frame of a block, each with its mask.
using Shapes = std::vector<std::pair<Mask, int>>;

std::optional<int> tile_with(const Shapes& shapes, Mask mask) {
    for (const auto& [own, tile] : shapes) {
        if (own == mask) return tile;
    }
    return std::nullopt;
}

/// Whether a tile can lie among copies of the plain one, as far as its border tells.
bool is_variant_of(const Swatches& tile, const Swatches& plain) {
    constexpr int most = 48;
    int total = 0;
    for (int side = 0; side < 8; ++side) total += tiling::colour_distance(tile[side], plain[side]);
    return total <= 8 * most && std::all_of(tile.begin(), tile.end(), [&](Rgba colour) {
               return colour.a >= plain.back().a;
           });
}

class BlockTagger {
public:
    BlockTagger(const CutSheet& sheet, const Layout& layout, const SheetOptions& options)
        : sheet_(sheet),
          layout_(layout),
          options_(options),
          kept_(layout.quarters == Quarters::none ? sheet.count() : 0),
          result_{.tileset = sheet.tileset()} {}

    ImportedSheet run() {
        result_.blocks = choose_blocks(sheet_, layout_, options_, result_.findings);
        found_ = find_block_terrains(sheet_, layout_, result_.blocks, options_, result_.findings);
        for (const std::vector<const Block*>& group : groups()) {
            TerrainSet& set = result_.tileset.terrain_sets.emplace_back();
            set.kind = layout_.kind;
            for (const Block* block : group) tag_block(*block, set);
            tag_junctions(set);
            set.name = group.size() == 1 ? found_.terrains[group[0]->terrain].name : options_.name;
            set.icon = set.terrains.back().icon;
        }
        if (!added_.empty()) draw_sheet();
        return std::move(result_);
    }

private:
    /// The blocks of each set. Corner blocks that share a terrain are one set, in which Tiled's
    /// brush leads from any terrain to any other. A blob has a lone piece, and so a set to itself.
    std::vector<std::vector<const Block*>> groups() const {
        std::vector<std::vector<const Block*>> all;
        for (const Block& block : found_.blocks) {
            const auto shares = [&](const Block* other) {
                const auto has = [&](std::size_t terrain) {
                    return other->terrain == terrain || other->ground == terrain;
                };
                return has(block.terrain) || has(block.ground.value_or(block.terrain));
            };
            std::vector<const Block*> joined;
            for (auto& group : all) {
                if (layout_.kind != TerrainKind::corner ||
                    std::none_of(group.begin(), group.end(), shares))
                    continue;
                joined.insert(joined.end(), group.begin(), group.end());
                group.clear();
            }
            joined.push_back(&block);
            all.push_back(std::move(joined));
        }
        std::erase_if(all, [](const auto& group) { return group.empty(); });
        return all;
    }

    const Image& picture_of(int tile) const {
        return tile < kept_ ? sheet_[tile] : added_[tile - kept_];
    }

    int add(Image picture) {
        added_.push_back(std::move(picture));
        return kept_ + static_cast<int>(added_.size()) - 1;
    }

    int make(Image picture) {
        ++result_.made_tiles;
        return add(std::move(picture));
    }

    std::optional<int> ground_in_sheet(const Block& block) const {
        return block.ground ? found_.terrains[*block.ground].plain : std::nullopt;
    }

    /// The plain ground goes into the one place that the blob leaves free.
    Shapes made_shapes(const Block& block, TilePos place) {
        Shapes shapes;
        for (const Mask mask : layout_named("blob-godot").masks) {
            const auto ground = ground_in_sheet(block);
            shapes.emplace_back(mask, mask != unused
                                          ? make(blob_from_quarters(sheet_, layout_, place, mask))
                                      : ground ? add(sheet_[*ground])
                                               : add(Image(sheet_[0].bounds())));
        }
        return shapes;
    }

    Shapes drawn_shapes(const Block& block, TilePos place) {
        const Mask full = full_mask(layout_.kind);
        const BlockColours colours = colours_of_block(sheet_, layout_, block.place);
        Shapes shapes;
        for (const TilePos at : TileRect::of(layout_.size)) {
            // The first frame decides, so that all frames have the same shapes.
            const int first = sheet_.number_at(block.place + at);
            Mask mask = layout_.mask_at(at);
            if (mask == maybe_diagonal) {
                const Mask seen = colours.mask_of(sheet_.swatches(first), layout_.kind);
                if (seen == diagonal_masks[0] || seen == diagonal_masks[1]) mask = seen;
            }
            const auto plain = found_.terrains[block.terrain].plain;
            const bool variant = mask == maybe_variant && plain &&
                                 is_variant_of(sheet_.swatches(first), sheet_.swatches(*plain));
            if ((mask >= 0 || variant) && !sheet_.is_blank(first))
                shapes.emplace_back(mask, sheet_.number_at(place + at));
        }
        const auto tile_of = [&](Mask mask) -> const Image& {
            return picture_of(tile_with(shapes, mask).value_or(0));
        };
        if (!tile_with(shapes, full)) {
            const auto plain = found_.terrains[block.terrain].plain;
            shapes.emplace_back(full,
                                plain ? *plain : make(plain_from_quarters(tile_of, layout_.kind)));
        }
        for (const Mask mask : diagonal_masks) {
            if (layout_.kind == TerrainKind::corner && !tile_with(shapes, mask))
                shapes.emplace_back(mask, make(diagonal_from_halves(tile_of, mask)));
        }
        if (const auto ground = ground_in_sheet(block)) shapes.emplace_back(unused, *ground);
        return shapes;
    }

    /// The set's number for a terrain, which is added if need be.
    std::uint8_t number_in(TerrainSet& set, std::size_t terrain, int plain) const {
        const std::string& name = found_.terrains[terrain].name;
        const auto known = std::find_if(set.terrains.begin(), set.terrains.end(),
                                        [&](const Terrain& other) { return other.name == name; });
        const auto number = known - set.terrains.begin() + 1;
        Limit{tiling::max_terrains, "terrains in a set"}.check(number, sheet_.place());
        if (known == set.terrains.end())
            set.terrains.push_back(terrain_like(name, picture_of(plain), plain));
        return static_cast<std::uint8_t>(number);
    }

    void tag_block(const Block& block, TerrainSet& set) {
        std::vector<Shapes> frames;
        for (int frame = 0; frame < options_.frames; ++frame) {
            const TilePos place = block.place + TilePos{frame * layout_.size.width, 0};
            frames.push_back(kept_ == 0 ? made_shapes(block, place) : drawn_shapes(block, place));
        }
        // RPG Maker plays its three frames there and back.
        if (layout_.quarters == Quarters::a2 && frames.size() == 3) frames.push_back(frames[1]);

        const Shapes& shapes = frames.front();
        const Mask full = full_mask(layout_.kind);
        const std::uint8_t ground =
            block.ground ? number_in(set, *block.ground, tile_with(shapes, unused).value_or(0)) : 0;
        const std::uint8_t terrain =
            number_in(set, block.terrain, tile_with(shapes, full).value_or(0));
        for (std::size_t i = 0; i < shapes.size(); ++i) {
            const auto [mask, tile] = shapes[i];
            const bool lone = mask == 0 && layout_.kind != TerrainKind::corner;
            if (mask == unused && ground == 0) continue;
            const Mask shown = mask == maybe_variant ? full : std::max(mask, 0);
            if (shown != 0 || ground != 0 || lone)
                set.tiles[tile] = id_of_mask(shown, terrain, ground, layout_.kind);
            std::map<int, TileInfo>& infos = result_.tileset.tiles;
            if (lone) mark_lone(infos[tile]);
            if (mask == maybe_variant) infos[tile].probability = variant_probability;
            if (mask == unused || frames.back()[i].second == tile) continue;
            for (const Shapes& frame : frames)
                infos[tile].animation.push_back({frame[i].second, options_.frame_milliseconds});
        }
    }

    /// Sheets of three terrains often add the tiles in which all meet, in an order of their own.
    void tag_junctions(TerrainSet& set) const {
        SheetOptions plains;
        for (const Terrain& terrain : set.terrains) {
            if (terrain.icon >= kept_) return;
            plains.terrains.push_back({std::to_string(plains.terrains.size()), terrain.icon});
        }
        const bool opaque = std::all_of(set.tiles.begin(), set.tiles.end(), [&](const auto& tile) {
            return terrains_in(set.kind, tile.second).front() != 0;
        });
        if (!opaque || set.terrains.size() < 3 || std::ssize(set.terrains) > plain_tile_limit.most)
            return;
        const ImportedSheet detected = detect_terrains(sheet_, plains);
        const TerrainSet& read = detected.tileset.terrain_sets.front();
        for (const auto& [tile, id] : read.tiles) {
            const auto terrains = terrains_in(read.kind, id);
            if (read.kind == set.kind && terrains.size() > 2 && terrains.front() != 0)
                set.tiles.try_emplace(tile, id);
        }
    }

    void draw_sheet() {
        Tileset& tileset = result_.tileset;
        if (kept_ == 0) tileset.columns = layout_named("blob-godot").size.width;
        const int count = kept_ + static_cast<int>(added_.size());
        const int rows = static_cast<int>(ceil_div(count, tileset.columns));
        const auto [width, height] = tileset.tile_size;
        picture_area_limit.check(std::int64_t{rows} * height * tileset.columns * width,
                                 sheet_.place());
        Image picture({0, 0, tileset.columns * width, rows * height});
        for (int tile = 0; tile < count; ++tile) {
            paste_image(picture, picture_of(tile),
                        {tile % tileset.columns * width, tile / tileset.columns * height});
        }
        tileset.tile_count = rows * tileset.columns;
        tileset.margin = tileset.spacing = 0;
        tileset.sheet = Picture::embed(std::move(picture));
    }

    const CutSheet& sheet_;
    const Layout& layout_;
    const SheetOptions& options_;
    int kept_;  ///< How many of the tiles are the sheet's own.
    std::vector<Image> added_;
    BlockTerrains found_;
    ImportedSheet result_;
};

}  // namespace

ImportedSheet tag_blocks(const CutSheet& sheet, const Layout& layout, const SheetOptions& options) {
    Limit{64, "frames"}.check(options.frames, sheet.place());
    if (options.frames < 1) sheet.refuse("a block has at least one frame");
    if (layout.quarters == Quarters::a2 && (options.tile.width | options.tile.height) % 2 != 0)
        sheet.refuse("a2 is made of half tiles, so a tile's sides must be even");
    return BlockTagger(sheet, layout, options).run();
}

}  // namespace libmap::layouts
