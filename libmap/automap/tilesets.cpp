#include "libmap/automap/tilesets.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "libmap/automap/rules.hpp"
#include "libmap/core/text.hpp"

namespace libmap::automap {
namespace {

bool is_same_file(const Path& a, const Path& b) {
    return a == b || (a.filename() == b.filename() && identity_of(a) == identity_of(b));
}

bool is_same_picture(const Picture& a, const Picture& b) {
    return !a || !b || a.embedded() || b.embedded() ? a == b : is_same_file(a.path(), b.path());
}

/// Whether both cut the same pictures into the same tiles.
bool looks_alike(const Tileset& a, const Tileset& b) {
    if (a.tile_size != b.tile_size || a.margin != b.margin || a.spacing != b.spacing ||
        a.offset != b.offset || !is_same_picture(a.sheet, b.sheet))
        return false;
    const auto same_tile = [](const auto& one, const auto& other) {
        return one.first == other.first &&
               is_same_picture(one.second.picture, other.second.picture);
    };
    return a.sheet || std::ranges::equal(a.tiles, b.tiles, same_tile);
}

/// A tileset file is only itself; one that is stored in a map is any that looks like it.
const TilesetUse* counterpart(const Tileset& own, std::span<const TilesetUse> others) {
    const TilesetUse* alike = nullptr;
    for (const TilesetUse& use : others) {
        const Tileset& other = *use.tileset;
        if (!own.file.empty() && !other.file.empty()) {
            if (is_same_file(own.file, other.file)) return &use;
        } else if (alike == nullptr && looks_alike(own, other)) {
            alike = &use;
        }
    }
    return alike;
}

/// The number of the tileset that has the tile's id; the size of the list if none can.
std::size_t tileset_number(std::span<const TilesetUse> tilesets, Tile tile) {
    const auto after = std::ranges::upper_bound(tilesets, tile.id(), {}, &TilesetUse::first_id);
    return after == tilesets.begin() ? tilesets.size() : after - tilesets.begin() - 1;
}

template <class Visit>
void for_each_output_tile(const PatternRule& rule, const Visit& visit) {
    const auto visit_all = [&](const std::vector<LayerOutput>& outputs) {
        for (const LayerOutput& output : outputs) {
            for (const auto& placed : output.tiles) visit(output, placed.second);
            for (const Object& object : output.objects) visit(output, object.tile);
        }
    };
    visit_all(rule.always);
    for (const OutputSet& choice : rule.choices) visit_all(choice.layers);
}

template <class Visit>
void for_each_map_tile(Scene& scene, const Visit& visit) {
    for (Layer* layer : all_layers(scene.layers)) {
        for (Tile& tile : layer->tiles.values()) visit(tile);
        for (Object& object : layer->objects) visit(object.tile);
    }
}

}  // namespace

void add_output_tilesets(Scene& scene, const RuleMap& rules) {
    std::vector<bool> needed(rules.tilesets.size());
    for (const PatternRule& rule : rules.rules) {
        for_each_output_tile(rule, [&](const LayerOutput& output, Tile tile) {
            if (tile.empty()) return;
            if (!find_tile(rules.tilesets, tile)) {
                throw Error(rules.outputs[output.target].place,
                            fmt::format("the rule at {} lays the tile {}, which no tileset has",
                                        to_string(rule.box.corner()), tile.id()));
            }
            needed[tileset_number(rules.tilesets, tile)] = true;
        });
    }
    for (std::size_t i = 0; i < needed.size(); ++i) {
        const auto& tileset = rules.tilesets[i].tileset;
        if (needed[i] && counterpart(*tileset, scene.tilesets) == nullptr)
            add_tileset(scene, tileset);
    }
}

void remove_unused_tilesets(Scene& scene, std::size_t first) {
    if (first == scene.tilesets.size()) return;
    const std::vector<TilesetUse> added(scene.tilesets.begin() + first, scene.tilesets.end());
    const std::uint32_t first_id = added.front().first_id;
    std::vector<bool> used(added.size());
    for_each_map_tile(scene, [&](Tile tile) {
        if (tile.id() >= first_id) used[tileset_number(added, tile)] = true;
    });
    scene.tilesets.resize(first);
    std::vector<std::uint32_t> shifts(added.size());
    std::uint32_t next_id = first_id;
    for (std::size_t i = 0; i < added.size(); ++i) {
        if (!used[i]) continue;
        shifts[i] = added[i].first_id - next_id;
        scene.tilesets.push_back({next_id, added[i].tileset});
        next_id += added[i].tileset->tile_count;
    }
    if (std::ranges::max(shifts) == 0) return;
    for_each_map_tile(scene, [&](Tile& tile) {
        if (tile.id() >= first_id) tile.bits -= shifts[tileset_number(added, tile)];
    });
}

TileTranslator::TileTranslator(const RuleMap& rules, const Scene& scene) : own_(rules.tilesets) {
    for (const TilesetUse& use : own_) in_map_.push_back(counterpart(*use.tileset, scene.tilesets));
}

std::optional<Tile> TileTranslator::operator()(Tile tile) const {
    if (tile.empty()) return Tile{};
    const std::size_t number = tileset_number(own_, tile);
    if (number == own_.size() || in_map_[number] == nullptr) return std::nullopt;
    const auto index = static_cast<int>(tile.id() - own_[number].first_id);
    if (index >= in_map_[number]->tileset->tile_count) return std::nullopt;
    return Tile{in_map_[number]->tile(index).bits | tile.flips()};
}

void report_foreign_tilesets(const RuleMap& rules, std::span<const TilesetUse> of_map,
                             Findings& findings) {
    for (const TilesetUse& own : rules.tilesets) {
        if (counterpart(*own.tileset, of_map) != nullptr) continue;
        const auto twin = std::ranges::find_if(
            of_map, [&](const TilesetUse& use) { return looks_alike(*own.tileset, *use.tileset); });
        if (twin == of_map.end()) continue;
        findings.push_back(
            make_finding(rules::automap_foreign_tiles, Place{utf8(rules.file)},
                         fmt::format("the rules use the tileset {}, where the map uses {}",
                                     utf8(own.tileset->file), utf8(twin->tileset->file))));
    }
}

}  // namespace libmap::automap
