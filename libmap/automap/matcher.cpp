#include "libmap/automap/matcher.hpp"

#include <algorithm>
#include <utility>

namespace libmap::automap {
namespace {

int floor_mod(int a, int b) { return a - floor_div(a, b) * b; }

bool is_among(const std::vector<TilePattern>& patterns, Tile tile) {
    return std::any_of(patterns.begin(), patterns.end(),
                       [tile](TilePattern pattern) { return pattern.fits(tile); });
}

/// Without the tiles that the map cannot have.
std::vector<TilePattern> translated(const std::vector<TilePattern>& patterns,
                                    const TileTranslator& translate) {
    std::vector<TilePattern> result;
    for (const TilePattern pattern : patterns) {
        if (const auto tile = translate(pattern.tile))
            result.push_back({*tile, pattern.ignored_flips});
    }
    return result;
}

}  // namespace

TilePos across_border(TilePos at, TileRect bounds, Border border) {
    if (border == Border::wrap) {
        return {bounds.x + floor_mod(at.x - bounds.x, bounds.width),
                bounds.y + floor_mod(at.y - bounds.y, bounds.height)};
    }
    if (border != Border::overflow) return at;
    return {std::clamp(at.x, bounds.x, bounds.right() - 1),
            std::clamp(at.y, bounds.y, bounds.bottom() - 1)};
}

bool Matcher::Test::accepts(Tile tile) const {
    if (tile.empty()) return wanted.empty && !unwanted.empty;
    const auto has_it = [&](const TileChoice& choice) {
        return choice.non_empty || is_among(choice.tiles, tile) ||
               (choice.other && !is_among(used, tile));
    };
    return has_it(wanted) && !has_it(unwanted);
}

Matcher::Matcher(const PatternRule& rule, std::span<const TileGrid* const> grids, TileRect bounds,
                 Border border, const TileTranslator& translate)
    : rule_(rule), bounds_(bounds), border_(border) {
    for (const InputSet& set : rule.inputs) add_set(set, grids, translate);
    for (const std::vector<Test>& stored : stored_) {
        Tests& tests = sets_.emplace_back();
        for (const Test& test : stored) tests.push_back(&test);
    }
}

/// A set that cannot hold anywhere on this map is left out.
void Matcher::add_set(const InputSet& set, std::span<const TileGrid* const> grids,
                      const TileTranslator& translate) {
    std::vector<Test> tests;
    for (const LayerInput& input : set) {
        const std::vector<TilePattern> used = translated(input.used, translate);
        for (const Condition& condition : input.conditions) {
            Test test{.grid = grids[input.target],
                      .at = condition.at - rule_.input_box.corner(),
                      .wanted = condition.wanted,
                      .unwanted = condition.unwanted};
            for (TileChoice* choice : {&test.wanted, &test.unwanted}) {
                choice->tiles = translated(choice->tiles, translate);
                if (choice->other) test.used = used;
            }
            if (test.wanted.is_blank() || (test.grid == nullptr && !test.accepts({}))) return;
            if (test.grid == nullptr) continue;
            test.tiles = test.grid->values().data();
            test.step = std::ptrdiff_t{test.at.y} * bounds_.width + test.at.x;
            tests.push_back(std::move(test));
        }
    }
    stored_.push_back(std::move(tests));
}

template <class Look>
bool Matcher::any_set_holds(const Look& tile_for) {
    for (Tests& tests : sets_) {
        auto test = tests.begin();
        while (test != tests.end() && (*test)->accepts(tile_for(**test))) ++test;
        if (test == tests.end()) return true;
        if (test != tests.begin()) std::rotate(tests.begin(), test, test + 1);
    }
    return false;
}

int Matcher::refused_alike(std::ptrdiff_t refused, int most) const {
    // With several sets, one's long run would be measured anew after each short run of another.
    if (sets_.size() > 1) most = std::min(most, 16);
    for (const Tests& tests : sets_) {
        const Tile* tile = tests.front()->tiles + (refused + tests.front()->step);
        int run = 0;
        while (run < most && tile[run + 1].bits == tile->bits) ++run;
        most = run;
    }
    return most;
}

void Matcher::scan(TileRect area, const std::function<void(TilePos shift)>& found) {
    if (sets_.empty()) return;
    // Each rectangle holds the corners at which the rule's input can lie.
    const TilePos reach{rule_.input_box.width - 1, rule_.input_box.height - 1};
    const TileRect inside{bounds_.x, bounds_.y, bounds_.width - reach.x, bounds_.height - reach.y};
    TileRect corners{area.x - reach.x, area.y - reach.y, area.width + reach.x,
                     area.height + reach.y};
    if (border_ == Border::no_match) corners = intersect(corners, inside);

    const TilePos modulo = rule_.options.modulo;
    const TilePos offset = rule_.options.offset;
    const int left = corners.x + floor_mod(corners.x + offset.x, modulo.x);
    const int top = corners.y + floor_mod(corners.y + offset.y, modulo.y);
    for (int y = top; y < corners.bottom(); y += modulo.y) {
        const std::ptrdiff_t row = std::ptrdiff_t{y - bounds_.y} * bounds_.width - bounds_.x;
        for (int x = left; x < corners.right(); x += modulo.x) {
            const TilePos corner{x, y};
            const auto directly = [&](const Test& test) { return test.tiles[row + x + test.step]; };
            const auto with_care = [&](const Test& test) {
                return test.grid->value_or(across_border(corner + test.at, bounds_, border_));
            };
            const bool is_inside = inside.contains(corner);
            if (is_inside ? any_set_holds(directly) : any_set_holds(with_care)) {
                found(corner - rule_.input_box.corner());
            } else if (is_inside && modulo.x == 1) {
                x += refused_alike(row + x, inside.right() - x - 1);
            }
        }
    }
}

}  // namespace libmap::automap
