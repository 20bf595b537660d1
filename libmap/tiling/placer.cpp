#include "libmap/tiling/placer.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "libmap/core/hash.hpp"
#include "libmap/core/text.hpp"
#include "libmap/tiling/compose/composed_tileset.hpp"
#include "libmap/tiling/layers.hpp"
#include "libmap/tiling/rules.hpp"

namespace libmap::tiling {
namespace {

/// "Brick (top left), Sand (top right), …"
std::string describe_sides(const Palette& palette, const WangId& id) {
    constexpr std::array<std::string_view, 8> names{
        "top", "top right", "right", "bottom right", "bottom", "bottom left", "left", "top left"};
    std::vector<std::string> parts;
    for (int turn = 0; turn < 8; ++turn) {
        const int side = side_after(top_left, turn);
        if (has_side(palette.kind, side)) {
            parts.push_back(fmt::format("{} ({})", palette.terrains[id[side]].name, names[side]));
        }
    }
    return join(parts, ", ");
}

std::string advice_for(const Palette& palette, const WangId& id, bool tried_to_compose) {
    if (palette.kind != TerrainKind::corner) {
        return id == WangId{}
                   ? fmt::format("give the tile that stands alone the property {}", lone_property)
                   : "draw this tile, or let the tileset flip or rotate another";
    }
    return tried_to_compose ? "it can be composed once each of these terrains has a plain tile"
                            : "--missing compose makes it from the tiles that exist";
}

/// The scene's own use of a borrowed tileset, which is added if need be.
TilesetUse adopt_tileset(Scene& scene, const std::shared_ptr<const Tileset>& tileset) {
    for (const TilesetUse& use : scene.tilesets) {
        if (use.tileset == tileset) return use;
    }
    return add_tileset(scene, tileset);
}

}  // namespace

Placer::Placer(Scene& scene, Layer& layer, const Palette& palette, std::uint64_t seed, bool compose)
    : scene_(scene),
      layer_(layer),
      palette_(palette),
      seed_(seed),
      compose_(compose && palette.kind == TerrainKind::corner) {}

void Placer::place(TilePos at, const WangId& id, int set) {
    const std::uint64_t key = key_of(id);
    if (key == 0 && palette_.kind == TerrainKind::corner && palette_.variants.having(id).empty())
        return lay(at, {});
    Recent& recent = recent_[key * 0x9E3779B97F4A7C15ULL >> (64 - recent_bits)];
    if (recent.key != key || recent.set != set) recent = look_up(id, set);
    if (recent.need) {
        gaps_.push_back({at, *recent.need});
    } else {
        lay(at, recent.only != nullptr
                    ? *recent.only
                    : *palette_.variants.pick(id, hash_position(seed_, at.x, at.y), set));
    }
}

Placer::Recent Placer::look_up(const WangId& id, int set) {
    const auto variants = palette_.variants.having(id);
    if (!variants.empty())
        return {key_of(id), set, variants.size() == 1 ? variants.data() : nullptr};
    const auto [need, added] =
        need_numbers_.try_emplace(key_of(id), static_cast<std::uint32_t>(needs_.size()));
    if (added) needs_.push_back(id);
    return {key_of(id), set, nullptr, need->second};
}

bool Placer::place_lone(TilePos at, int set) {
    const Variant* variant = palette_.lone_pieces.pick({}, hash_position(seed_, at.x, at.y), set);
    if (variant != nullptr) lay(at, *variant);
    return variant != nullptr;
}

void Placer::lay(TilePos at, const Variant& variant) {
    Tile tile = variant.tile;
    if (variant.origin == VariantSource::borrowed) {
        const TilesetUse use = adopt_tileset(scene_, palette_.sets[variant.group].use.tileset);
        tile.bits = use.tile(palette_.source_of(variant).index).bits | tile.flips();
    }
    layer_.tiles[at] = tile;
    ++changed_;
}

void Placer::finish(TilingResult& result) {
    const std::vector<Tile> composed = compose_ && !needs_.empty()
                                           ? add_composed_tiles(scene_, palette_, needs_)
                                           : std::vector<Tile>(needs_.size());
    result.composed_tiles +=
        std::count_if(composed.begin(), composed.end(), [](Tile tile) { return !tile.empty(); });

    TileFindings missing(rules::missing_transition, scene_, layer_);
    for (const Gap& gap : gaps_) {
        if (!composed[gap.need].empty()) {
            layer_.tiles[gap.at] = composed[gap.need];
            ++changed_;
            continue;
        }
        const WangId& id = needs_[gap.need];
        Finding* finding = missing.add(gap.at, [&] {
            return fmt::format("no tile for {} has {}", missing.where(gap.at),
                               describe_sides(palette_, id));
        });
        if (finding != nullptr) finding->help = advice_for(palette_, id, compose_);
    }
    result.changed_tiles += changed_;
    append(result.findings, missing.take());
}

}  // namespace libmap::tiling
