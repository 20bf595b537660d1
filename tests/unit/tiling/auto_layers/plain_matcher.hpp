#pragma once

#include <algorithm>
#include <cstdlib>
#include <ranges>

#include "libmap/scene/auto_layer.hpp"
#include "libmap/tiling/auto_layers/chance.hpp"

// The rules of an auto-layer, run in the plainest way: each rule on each cell that is not locked,
// one test at a time. The tests hold `run_rules` to it, and the benchmark races the two.

namespace plain {

using libmap::AutoLayer;
using libmap::AutoRule;
using libmap::CellPos;
using libmap::PlacedTile;
using libmap::auto_layers::roll;

inline bool fits(const AutoLayer& layer, const AutoRule& rule, CellPos cell, int flips) {
    const int radius = rule.size / 2;
    for (int row = 0; row < rule.size; ++row) {
        for (int column = 0; column < rule.size; ++column) {
            const int test = rule.pattern[row * rule.size + column];
            if (test == 0) continue;
            const CellPos at{cell.x + (column - radius) * ((flips & 1) != 0 ? -1 : 1),
                             cell.y + (row - radius) * ((flips & 2) != 0 ? -1 : 1)};
            if (!layer.values.contains(at) && !rule.outside) return false;
            const int value = layer.values.value_or(at, rule.outside.value_or(0));
            const int asked = std::abs(test);
            bool is_it = value == asked;
            if (asked == AutoRule::anything) {
                is_it = value != 0;
            } else if (asked > 999) {
                is_it = layer.groups.contains(value) && layer.groups.at(value) == asked / 1000 - 1;
            }
            if (is_it != (test > 0)) return false;
        }
    }
    return true;
}

inline bool passes_modulo(const AutoRule& rule, CellPos cell) {
    const auto [across, down] = rule.modulo;
    const bool column = rule.checker == AutoRule::Checker::horizontal
                            ? (cell.x + cell.y / down % 2) % across == 0
                            : (cell.x - rule.modulo_offset.x) % across == 0;
    const bool row = rule.checker == AutoRule::Checker::vertical
                         ? (cell.y + cell.x / across % 2) % down == 0
                         : (cell.y - rule.modulo_offset.y) % down == 0;
    return column && row;
}

inline bool passes_chance(const AutoLayer& layer, const AutoRule& rule, CellPos cell) {
    if (rule.chance < 1 && roll(layer.seed + rule.uid, cell, 100) >= 100 * rule.chance)
        return false;
    return !rule.noise || libmap::auto_layers::perlin_noise(
                              layer.seed + rule.noise->seed, cell.x * rule.noise->scale,
                              cell.y * rule.noise->scale, rule.noise->octaves) >= 0;
}

/// Returns whether the tiles hide what later rules would lay.
inline bool lay(const AutoLayer& layer, const AutoRule& rule, CellPos cell, int flips,
                std::vector<PlacedTile>& tiles) {
    const int seed = layer.seed + rule.uid + (layer.flips_alter_choice ? flips : 0);
    const std::vector<int>& ids =
        rule.choices[roll(seed, cell, static_cast<int>(rule.choices.size()))];
    const auto shift = [&](AutoRule::Shift by, int shift_seed) {
        return by.fixed + by.least + roll(shift_seed, cell, by.most - by.least + 1);
    };
    bool hides = false;
    for (const int id : ids) {
        int x = shift(rule.shift_x, seed);
        int y = shift(rule.shift_y, layer.seed + rule.uid + 1);
        if (rule.is_stamp) {
            const auto along = [&](auto place_of, double pivot, double tile_pivot) {
                const auto [low, high] = std::ranges::minmax(ids, {}, place_of);
                const int extent = place_of(high) - place_of(low);
                return static_cast<int>(
                    (place_of(id) - place_of(low) - pivot * extent + tile_pivot) * layer.grid);
            };
            x += along([&](int t) { return t % layer.columns; }, rule.pivot.x, layer.tile_pivot.x);
            y += along([&](int t) { return t / layer.columns; }, rule.pivot.y, layer.tile_pivot.y);
        }
        tiles.push_back({{cell.x * layer.grid + ((flips & 1) != 0 ? -x : x),
                          cell.y * layer.grid + ((flips & 2) != 0 ? -y : y)},
                         id,
                         flips,
                         rule.uid,
                         cell.y * layer.size.width + cell.x,
                         rule.alpha});
        hides = hides || (id < std::ssize(layer.opaque) && layer.opaque[id]);
    }
    return hides && rule.alpha == 1 && !rule.shift_x.any() && !rule.shift_y.any();
}

inline std::vector<PlacedTile> run_rules(const AutoLayer& layer) {
    const auto cells = libmap::CellRect::of(layer.size);
    libmap::Grid<char, libmap::CellSpace> locked(cells);
    for (const CellPos cell : intersect(cells, layer.spared.bounds()))
        locked[cell] = layer.spared[cell] ? 1 : 0;
    std::vector<std::vector<PlacedTile>> by_rule;
    for (const AutoRule& rule : layer.rules) {
        std::vector<PlacedTile>& tiles = by_rule.emplace_back();
        for (const CellPos cell : cells) {
            if (locked[cell] != 0 || rule.choices.empty() || !passes_modulo(rule, cell)) continue;
            for (int flips = 0; flips < 4; ++flips) {
                if (((flips & 1) != 0 && !rule.flip_x) || ((flips & 2) != 0 && !rule.flip_y))
                    continue;
                if (!fits(layer, rule, cell, flips) || !passes_chance(layer, rule, cell)) continue;
                if (lay(layer, rule, cell, flips, tiles) || rule.break_on_match) locked[cell] = 1;
                if (rule.break_on_match || !layer.lays_every_flip) break;
            }
        }
    }
    std::vector<PlacedTile> all;
    for (const auto& tiles : std::views::reverse(by_rule))
        all.insert(all.end(), tiles.begin(), tiles.end());
    return all;
}

}  // namespace plain
