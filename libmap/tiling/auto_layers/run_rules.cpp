#include "libmap/tiling/auto_layers/run_rules.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstdlib>
#include <span>

#include "libmap/core/limits.hpp"
#include "libmap/core/parallel.hpp"
#include "libmap/tiling/auto_layers/chance.hpp"

namespace libmap {
namespace auto_layers {
namespace {

using Word = std::uint64_t;

constexpr int reach = AutoRule::widest / 2;
constexpr int band_rows = 32;  ///< Few enough for a band's planes to stay in the cache.
constexpr Limit laid_limit{1 << 25, "tiles in an auto-layer"};

/// Whether a value is what a pattern's positive number asks for.
bool is_value(const AutoLayer& layer, int asked, int value) {
    if (asked == AutoRule::anything) return value != 0;
    if (asked < 1000) return value == asked;
    const auto group = layer.groups.find(value);
    return group != layer.groups.end() && group->second == asked / 1000 - 1;
}

/// One cell of a pattern.
struct PatternTest {
    int plane = 0;
    CellPos step;
    Word invert = 0;  ///< All ones if the value is forbidden.
};

/// A rule in the form in which it is run.
struct ReadyRule {
    struct Piece {
        int id = 0;
        PixelPos offset;
    };
    struct Choice {
        std::vector<Piece> pieces;
        bool locks = false;  ///< Later rules leave the cell alone.
    };

    const AutoRule* rule = nullptr;
    std::vector<PatternTest> tests;
    std::vector<int> flips;  ///< Those that are tried, in turn.
    std::vector<Choice> choices;
};

/// The rules of a layer, and the planes that they need.
class RuleBook {
public:
    /// A plane has a bit for each cell with such a value; outside the layer, it is all alike.
    struct Plane {
        int asked = 0;
        bool outside = false;

        friend auto operator<=>(Plane, Plane) = default;
    };

    explicit RuleBook(const AutoLayer& source) : layer(source) {
        for (const AutoRule& rule : layer.rules) {
            if (!rule.choices.empty() && rule.chance > 0) rules.push_back(prepare(rule));
        }
        const auto values = layer.values.values();
        planes_of_value.resize(values.empty() ? 1 : *std::ranges::max_element(values) + 1);
        for (const auto& [plane, index] : planes) {
            for (int value = 1; value < std::ssize(planes_of_value); ++value) {
                if (is_value(layer, plane.asked, value)) planes_of_value[value].push_back(index);
            }
        }
    }

    const AutoLayer& layer;
    std::vector<ReadyRule> rules;
    std::map<Plane, int> planes;  ///< Each with its number.
    std::vector<std::vector<int>> planes_of_value;

private:
    ReadyRule prepare(const AutoRule& rule) {
        ReadyRule ready{&rule};
        for (const CellPos at : CellRect{0, 0, rule.size, rule.size}) {
            const int test = rule.pattern[at.y * rule.size + at.x];
            if (test == 0) continue;
            const int asked = std::abs(test);
            // With no value for the outside, the bit there is the one that makes the test fail.
            const Plane plane{asked,
                              rule.outside ? is_value(layer, asked, *rule.outside) : test < 0};
            const int index =
                planes.try_emplace(plane, static_cast<int>(planes.size())).first->second;
            ready.tests.push_back(
                {index, at - CellPos{rule.size / 2, rule.size / 2}, test < 0 ? ~Word{0} : 0});
        }
        const int allowed =
            (rule.flip_x ? PlacedTile::flip_x : 0) | (rule.flip_y ? PlacedTile::flip_y : 0);
        for (int flips = 0; flips < 4; ++flips) {
            if ((flips & ~allowed) == 0) ready.flips.push_back(flips);
        }
        for (const std::vector<int>& ids : rule.choices)
            ready.choices.push_back(arrange(rule, ids));
        return ready;
    }

    ReadyRule::Choice arrange(const AutoRule& rule, const std::vector<int>& ids) const {
        const bool can_hide = !rule.shift_x.any() && !rule.shift_y.any() && rule.alpha >= 1;
        TileRect box;
        for (const int id : ids) box = unite(box, {id % layer.columns, id / layer.columns, 1, 1});
        const auto offset = [&](int place, int extent, double pivot, double tile_pivot) {
            constexpr double farthest = 1 << 26;
            const double pixels = (place - pivot * (extent - 1) + tile_pivot) * layer.grid;
            return rule.is_stamp ? static_cast<int>(std::clamp(pixels, -farthest, farthest)) : 0;
        };
        ReadyRule::Choice choice{.locks = rule.break_on_match};
        for (const int id : ids) {
            choice.pieces.push_back(
                {id,
                 {offset(id % layer.columns - box.x, box.width, rule.pivot.x, layer.tile_pivot.x),
                  offset(id / layer.columns - box.y, box.height, rule.pivot.y,
                         layer.tile_pivot.y)}});
            choice.locks |= can_hide && id < std::ssize(layer.opaque) && layer.opaque[id];
        }
        return choice;
    }
};

/// Where one rule lays tiles in one band. That is noted first, since it is a quarter of their size,
/// and their place in the result is known only once all the rules have run.
struct Matches {
    struct Match {
        std::uint16_t x;
        std::uint16_t y;
        int choice : 29;
        int flips : 3;
    };

    std::vector<Match> all;
    std::size_t tiles = 0;
    std::size_t first_tile = 0;  ///< In the result.
};

std::int64_t choice_seed(const AutoLayer& layer, const AutoRule& rule, int flips) {
    return std::int64_t{layer.seed} + rule.uid + (layer.flips_alter_choice ? flips : 0);
}

int shift_by(AutoRule::Shift shift, std::int64_t seed, CellPos cell) {
    if (shift.least == 0 && shift.most == 0) return shift.fixed;
    return shift.fixed + shift.least + roll(seed, cell, shift.most - shift.least + 1);
}

void lay_tiles(const AutoLayer& layer, const ReadyRule& ready, const Matches& matches,
               std::span<PlacedTile> result) {
    const AutoRule& rule = *ready.rule;
    std::size_t next = matches.first_tile;
    for (const Matches::Match match : matches.all) {
        const CellPos cell{match.x, match.y};
        const int flips = match.flips;
        const PixelPos shift{shift_by(rule.shift_x, choice_seed(layer, rule, flips), cell),
                             shift_by(rule.shift_y, choice_seed(layer, rule, 0) + 1, cell)};
        for (const auto& [id, offset] : ready.choices[match.choice].pieces) {
            const auto [x, y] = offset + shift;
            result[next++] = {{cell.x * layer.grid + ((flips & PlacedTile::flip_x) != 0 ? -x : x),
                               cell.y * layer.grid + ((flips & PlacedTile::flip_y) != 0 ? -y : y)},
                              id,
                              flips,
                              rule.uid,
                              cell.y * layer.size.width + cell.x,
                              rule.alpha};
        }
    }
}

/// Runs all the rules on a few rows.
class Band {
public:
    Band(const RuleBook& book, int top)
        : book_(book),
          layer_(book.layer),
          area_{0, top, layer_.size.width, std::min(band_rows, layer_.size.height - top)},
          words_(ceil_div(area_.width, 64)),
          stride_(words_ + 2),
          plane_size_(stride_ * (area_.height + 2 * reach)),
          planes_(book.planes.size() * plane_size_),
          free_(area_) {
        fill_planes();
        for (int y = area_.y; y < area_.bottom(); ++y) {
            std::ranges::fill(free_.row(y), ~Word{0});
            free_.row(y).back() >>= -area_.width & 63;
        }
        for (const CellPos at : intersect(area_, layer_.spared.bounds()))
            free_.set(at, !layer_.spared[at]);
    }

    void run(const ReadyRule& ready, Matches& matches) {
        const AutoRule& rule = *ready.rule;
        for (int y = area_.y; y < area_.bottom(); ++y) {
            const bool by_column = rule.checker == AutoRule::Checker::vertical;
            if (!by_column && (y - rule.modulo_offset.y) % rule.modulo.y != 0) continue;
            for (int word = 0; word < words_; ++word) {
                const Word free = free_.row(y)[word];
                if (free == 0) continue;
                std::array<Word, 4> fits{};
                for (const int flips : ready.flips)
                    fits[flips] = fitting(ready, flips, word, y, free);
                for (Word any = fits[0] | fits[1] | fits[2] | fits[3]; any != 0; any &= any - 1) {
                    const int bit = std::countr_zero(any);
                    const CellPos cell{word * 64 + bit, y};
                    if (!is_its_turn(rule, cell) || !is_lucky(rule, cell)) continue;
                    for (const int flips : ready.flips) {
                        if ((fits[flips] >> bit & 1) == 0) continue;
                        note(ready, cell, flips, matches);
                        if (rule.break_on_match || !layer_.lays_every_flip) break;
                    }
                }
            }
        }
    }

private:
    /// A plane has `reach` more rows and one more word on each side, so no test needs bounds.
    Word* row_of(int plane, int y) {
        return &planes_[std::size_t{1} * plane * plane_size_ + (y - area_.y + reach) * stride_ + 1];
    }

    void fill_planes() {
        const CellRect known = layer_.values.bounds();
        const int width = std::min(known.width, area_.width + reach);
        for (int y = area_.y - reach; y < area_.bottom() + reach; ++y) {
            const int inside = y >= 0 && y < known.height ? width : 0;
            for (const auto& [plane, index] : book_.planes) {
                if (!plane.outside) continue;
                Word* row = row_of(index, y);
                row[-1] = ~Word{0};
                std::fill(row + inside / 64, row + words_ + 1, ~Word{0});
                row[inside / 64] <<= inside % 64;
            }
            if (inside == 0) continue;
            const std::span<const int> values = layer_.values.row(y);
            for (int x = 0; x < inside; ++x) {
                for (const int plane : book_.planes_of_value[values[x]])
                    row_of(plane, y)[x >> 6] |= Word{1} << (x & 63);
            }
        }
    }

    /// Those of `cells`, which are one word of a row, at which the pattern fits.
    Word fitting(const ReadyRule& ready, int flips, int word, int y, Word cells) {
        for (const PatternTest& test : ready.tests) {
            const int dx = (flips & PlacedTile::flip_x) != 0 ? -test.step.x : test.step.x;
            const int dy = (flips & PlacedTile::flip_y) != 0 ? -test.step.y : test.step.y;
            const Word* at = row_of(test.plane, y + dy) + word;
            const Word bits = dx > 0   ? at[0] >> dx | at[1] << (64 - dx)
                              : dx < 0 ? at[0] << -dx | at[-1] >> (64 + dx)
                                       : at[0];
            cells &= bits ^ test.invert;
            if (cells == 0) break;
        }
        return cells;
    }

    /// The part of the modulo that depends on the column.
    static bool is_its_turn(const AutoRule& rule, CellPos cell) {
        const auto [across, down] = rule.modulo;
        if (rule.checker == AutoRule::Checker::horizontal)
            return (cell.x + cell.y / down % 2) % across == 0;
        if (rule.checker == AutoRule::Checker::vertical &&
            (cell.y + cell.x / across % 2) % down != 0)
            return false;
        return across == 1 || (cell.x - rule.modulo_offset.x) % across == 0;
    }

    bool is_lucky(const AutoRule& rule, CellPos cell) const {
        const std::int64_t seed = layer_.seed;
        if (rule.chance < 1 && roll(seed + rule.uid, cell, 100) >= rule.chance * 100) return false;
        return !rule.noise || perlin_noise(seed + rule.noise->seed, cell.x * rule.noise->scale,
                                           cell.y * rule.noise->scale, rule.noise->octaves) >= 0;
    }

    void note(const ReadyRule& ready, CellPos cell, int flips, Matches& matches) {
        const auto count = static_cast<int>(ready.choices.size());
        const int choice =
            count == 1 ? 0 : roll(choice_seed(layer_, *ready.rule, flips), cell, count);
        matches.all.push_back({static_cast<std::uint16_t>(cell.x),
                               static_cast<std::uint16_t>(cell.y), choice, flips});
        matches.tiles += ready.choices[choice].pieces.size();
        if (ready.choices[choice].locks) free_.set(cell, false);
    }

    const RuleBook& book_;
    const AutoLayer& layer_;
    CellRect area_;
    int words_;  ///< Of a row of `area_`.
    int stride_;
    int plane_size_;
    std::vector<Word> planes_;
    BitGrid free_;  ///< The cells that no rule has locked.
};

}  // namespace
}  // namespace auto_layers

std::vector<PlacedTile> run_rules(const AutoLayer& layer, int threads) {
    using namespace auto_layers;
    if (CellRect::of(layer.size).empty()) return {};
    limits::side.check(std::max(layer.size.width, layer.size.height), layer.place);
    const RuleBook book(layer);
    const std::size_t rules = book.rules.size();
    const std::size_t bands = ceil_div(layer.size.height, band_rows);
    // In the order of the result: the last rule first.
    std::vector<Matches> found(rules * bands);
    std::atomic<std::int64_t> total = 0;
    parallel_for(bands, threads, [&](std::size_t index, int /*worker*/) {
        Band band(book, static_cast<int>(index) * band_rows);
        for (std::size_t rule = 0; rule < rules; ++rule) {
            Matches matches;
            band.run(book.rules[rule], matches);
            laid_limit.check(total += static_cast<std::int64_t>(matches.tiles), layer.place);
            found[(rules - 1 - rule) * bands + index] = std::move(matches);
        }
    });
    for (std::size_t i = 1; i < found.size(); ++i)
        found[i].first_tile = found[i - 1].first_tile + found[i - 1].tiles;
    std::vector<PlacedTile> tiles(total);
    parallel_for(bands, threads, [&](std::size_t index, int /*worker*/) {
        for (std::size_t i = index; i < found.size(); i += bands)
            lay_tiles(layer, book.rules[rules - 1 - i / bands], found[i], tiles);
    });
    return tiles;
}

}  // namespace libmap
