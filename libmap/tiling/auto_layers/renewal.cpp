#include "libmap/tiling/auto_layers/renewal.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "libmap/core/text.hpp"
#include "libmap/meaning/layers.hpp"
#include "libmap/tiling/auto_layers/run_rules.hpp"
#include "libmap/tiling/changes.hpp"
#include "libmap/tiling/layers.hpp"
#include "libmap/tiling/rules.hpp"

namespace libmap {
namespace {

/// Each rule's tiles, by their cells.
std::map<int, std::vector<PlacedTile>> tiles_by_rule(const std::vector<PlacedTile>& tiles) {
    std::map<int, std::vector<PlacedTile>> by_rule;
    for (const PlacedTile& tile : tiles) by_rule[tile.rule].push_back(tile);
    for (auto& [rule, own] : by_rule) {
        if (!std::ranges::is_sorted(own, {}, &PlacedTile::cell))
            std::ranges::stable_sort(own, {}, &PlacedTile::cell);
    }
    return by_rule;
}

/// How what is stored of one rule differs from what it lays, counted in cells.
struct Staleness {
    std::vector<int> cells;
    std::size_t missing = 0;
    std::size_t surplus = 0;
    std::size_t tiles = 0;

    Staleness(std::span<const PlacedTile> stored, std::span<const PlacedTile> laid) {
        while (!stored.empty() || !laid.empty()) {
            const bool stored_first =
                laid.empty() || (!stored.empty() && stored[0].cell < laid[0].cell);
            const int cell = stored_first ? stored[0].cell : laid[0].cell;
            const auto old = take(stored, cell);
            const auto fresh = take(laid, cell);
            if (std::ranges::equal(old, fresh)) continue;
            cells.push_back(cell);
            missing += old.empty() ? 1 : 0;
            surplus += fresh.empty() ? 1 : 0;
            tiles += std::max(old.size(), fresh.size());
        }
    }

    std::string summary() const {
        std::vector<std::string> parts;
        if (missing > 0) parts.push_back("missing on " + counted(missing, "cell"));
        if (surplus > 0) parts.push_back("left over on " + counted(surplus, "cell"));
        if (const std::size_t other = cells.size() - missing - surplus; other > 0)
            parts.push_back("different on " + counted(other, "cell"));
        return join(parts, ", ");
    }

private:
    static std::span<const PlacedTile> take(std::span<const PlacedTile>& list, int cell) {
        std::size_t count = 0;
        while (count < list.size() && list[count].cell == cell) ++count;
        const auto taken = list.first(count);
        list = list.subspan(count);
        return taken;
    }
};

std::string describe_auto_rule(const AutoLayer& layer, int uid) {
    const auto group = layer.group_names.find(uid);
    if (group == layer.group_names.end()) return fmt::format("the deleted rule {}", uid);
    return fmt::format("rule {} of the group \"{}\"", uid, group->second);
}

}  // namespace

AutoLayerRenewal::AutoLayerRenewal(const Scene& scene, std::vector<std::string> layers,
                                   const TilingScope& scope, int threads)
    : projection_(scene.projection),
      layers_(std::move(layers)),
      skipped_(scope.skip_layers),
      threads_(threads) {
    if (!scope.area && scope.since == nullptr) return;
    in_scope_ = Grid<std::uint8_t, TileSpace>(scene.bounds);
    const TileRect area = tiles_under(
        projection_, intersect(scope.area.value_or(cell_bounds(scene)), cell_bounds(scene)));
    const auto admit = [&](TileRect tiles) {
        for (const TilePos at : intersect(tiles, area)) in_scope_[at] = 1;
    };
    if (scope.since == nullptr) {
        admit(area);
        return;
    }
    for (const tiling::LayerChanges& edits : tiling::changed_tiles(*scope.since, scene)) {
        for (const TilePos edit : edits.tiles)
            admit(TileRect{edit.x, edit.y, 1, 1}.grown(AutoRule::widest / 2));
    }
}

bool AutoLayerRenewal::renew(AutoLayer& layer) {
    seen_.push_back(layer.name);
    if ((!layers_.empty() && !tiling::is_among(layer.name, layers_)) ||
        tiling::is_among(layer.name, skipped_))
        return false;
    std::vector<PlacedTile> tiles = run_rules(layer, threads_);
    if (!in_scope_.empty()) keep_outside_scope(layer, tiles);
    if (tiles == layer.tiles) return false;
    report(layer, tiles);
    layer.tiles = std::move(tiles);
    return true;
}

TilingResult AutoLayerRenewal::result() && {
    for (const std::string& name : layers_) {
        if (tiling::is_among(name, seen_)) continue;
        result_.findings.push_back(make_finding(
            rules::unknown_name, Place{},
            fmt::format("the map has no auto-layer \"{}\"{}", name, did_you_mean(name, seen_))));
    }
    return std::move(result_);
}

TilePos AutoLayerRenewal::tile_at(const AutoLayer& layer, int cell) const {
    const int width = std::max(layer.size.width, 1);
    const int row = std::clamp(cell / width, 0, layer.size.height);
    const int middle = (layer.grid - 1) / 2;
    return {floor_div(cell % width * layer.grid + middle + layer.offset.x, projection_.tile.width),
            floor_div(row * layer.grid + middle + layer.offset.y, projection_.tile.height)};
}

void AutoLayerRenewal::keep_outside_scope(const AutoLayer& layer,
                                          std::vector<PlacedTile>& tiles) const {
    const auto is_outside = [&](const PlacedTile& tile) {
        return in_scope_.value_or(tile_at(layer, tile.cell)) == 0;
    };
    std::erase_if(tiles, is_outside);
    std::ranges::copy_if(layer.tiles, std::back_inserter(tiles), is_outside);
    // Tiles of rules that do not apply go below all others.
    std::map<int, int> height;
    for (auto left = static_cast<int>(layer.rules.size()); const AutoRule& rule : layer.rules)
        height[rule.uid] = left--;
    std::ranges::stable_sort(tiles, {}, [&](const PlacedTile& tile) {
        const int own = height[tile.rule];
        return std::pair(own, own == 0 ? 0 : tile.cell);
    });
}

void AutoLayerRenewal::report(const AutoLayer& layer, const std::vector<PlacedTile>& tiles) {
    constexpr std::size_t most_marks = 1000;
    const auto cell_of = [&](int cell) {
        return cells_of(projection_, tile_at(layer, cell)).corner();
    };
    const auto add = [&](int rule, const std::string& how, int cell) -> Finding& {
        return result_.findings.emplace_back(
            make_finding(rules::stale_auto_tiles, layer.place,
                         fmt::format("layer \"{}\" is stale: the tiles of {} are {}", layer.name,
                                     describe_auto_rule(layer, rule), how),
                         cell_of(cell)));
    };
    auto stored = tiles_by_rule(layer.tiles);
    auto laid = tiles_by_rule(tiles);
    for (const auto& [rule, own] : laid) stored.try_emplace(rule);
    const std::size_t before = result_.changed_tiles;
    for (const auto& [rule, own] : stored) {
        const Staleness stale(own, laid[rule]);
        if (stale.cells.empty()) continue;
        result_.changed_tiles += stale.tiles;
        Finding& finding = add(rule, stale.summary(), stale.cells.front());
        for (std::size_t i = 1; i < std::min(stale.cells.size(), most_marks); ++i)
            finding.marks.push_back(cell_of(stale.cells[i]));
    }
    if (result_.changed_tiles > before) return;
    const PlacedTile& first = *std::ranges::mismatch(layer.tiles, tiles).in1;
    add(first.rule, "in another order", first.cell);
    ++result_.changed_tiles;
}

}  // namespace libmap
