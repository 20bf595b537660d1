#include <random>

#include "libmap/formats/map_list.hpp"
#include "libmap/tiling/auto_layers/renewal.hpp"
#include "libmap/tiling/auto_layers/run_rules.hpp"
#include "tests/support/support.hpp"
#include "tests/unit/tiling/auto_layers/plain_matcher.hpp"

using namespace libmap;

namespace {

class RandomLayers {
public:
    explicit RandomLayers(unsigned seed) : random_(seed) {}

    AutoLayer next() {
        constexpr std::array widths{1, 7, 63, 64, 65, 130};
        AutoLayer layer{.size = {widths[below(widths.size())], 1 + below(40)},
                        .grid = 8,
                        .groups = {{1, 0}, {2, 1}, {3, 1}},
                        .seed = below(9'999'999),
                        .lays_every_flip = !sometimes(),
                        .flips_alter_choice = !sometimes(),
                        .columns = 4,
                        .opaque = {true, false, true, false, true},
                        .tile_pivot = {below(2) * 0.5, 0}};
        // The layer of values may be a little smaller or larger than the one that it dresses.
        layer.values =
            IntGrid({0, 0, layer.size.width + below(3) - 1, layer.size.height + below(3) - 1});
        for (int& value : layer.values.values()) value = below(2) * below(5);
        layer.spared = BitGrid({0, 0, below(70), below(9)});
        for (const CellPos at : layer.spared.bounds()) layer.spared.set(at, below(4) == 0);
        for (int uid = 1; uid <= 6; ++uid) layer.rules.push_back(rule(uid));
        return layer;
    }

private:
    int below(std::size_t count) { return static_cast<int>(random_() % count); }
    bool sometimes() { return below(4) == 0; }

    AutoRule rule(int uid) {
        constexpr std::array tests{1, 2, 3, 1000, 2000, AutoRule::anything};
        AutoRule rule{.uid = uid, .size = 1 + 2 * below(5)};
        rule.pattern.assign(std::size_t{1} * rule.size * rule.size, 0);
        for (int left = below(4); left > 0; --left)
            rule.pattern[below(rule.pattern.size())] = tests[below(6)] * (2 * below(2) - 1);
        if (!sometimes()) rule.outside = below(4);
        rule.flip_x = below(2) == 0;
        rule.flip_y = below(2) == 0;
        if (sometimes()) rule.chance = below(10) / 10.0;
        if (sometimes()) rule.noise = {below(1000), 0.3, 1 + below(3)};
        if (sometimes()) rule.modulo = {1 + below(3), 1 + below(3)};
        rule.modulo_offset = {below(3), below(3)};
        rule.checker = static_cast<AutoRule::Checker>(below(3));
        rule.break_on_match = sometimes();
        rule.is_stamp = sometimes();
        for (int left = below(4); left > 0; --left) {
            rule.choices.push_back({below(8)});
            if (rule.is_stamp) rule.choices.back().push_back(8 + below(8));
        }
        rule.pivot = {below(3) * 0.5, below(3) * 0.5};
        if (sometimes()) rule.shift_x = {below(3), -below(4), below(4)};
        if (sometimes()) rule.shift_y = {below(3), -below(4), below(4)};
        if (sometimes()) rule.alpha = 0.5;
        return rule;
    }

    std::mt19937 random_;
};

/// A row of the values 1 0 1 1, and a rule that lays the tile 5 on each 1.
AutoLayer short_row() {
    AutoLayer layer{.name = "Walls", .size = {4, 1}, .values = IntGrid({0, 0, 4, 1}, 1)};
    layer.values[{1, 0}] = 0;
    layer.rules = {{.uid = 7, .pattern = {1}, .choices = {{5}}}};
    layer.group_names = {{7, "Stone"}};
    return layer;
}

TilingResult renewed(AutoLayer& layer, const TilingScope& scope = {}) {
    const Scene scene{.projection = {.tile = {16, 16}}, .bounds = {0, 0, 4, 1}};
    AutoLayerRenewal renewal(scene, {}, scope, 1);
    renewal.renew(layer);
    return std::move(renewal).result();
}

}  // namespace

TEST_CASE("chance rounds its product as JavaScript does") {
    // Worked out in Python, with a float for the product.
    CHECK(auto_layers::roll(5'411'700, {3, 7}, 100) == 36);
    CHECK(auto_layers::roll(9'999'999, {1023, 1023}, 1000) == 13);
    CHECK(auto_layers::roll(123'456, {40, 2}, 1000) == 282);
}

TEST_CASE("rules lay what a plain matcher lays, on any number of threads") {
    std::size_t tiles = 0;
    for (int seed = 0; seed < test::rounds(150); ++seed) {
        INFO("seed ", seed);
        const AutoLayer layer = RandomLayers(seed).next();
        const std::vector<PlacedTile> expected = plain::run_rules(layer);
        REQUIRE((run_rules(layer, 1 + seed % 3) == expected));
        tiles += expected.size();
    }
    CHECK(tiles > 0);
}

TEST_CASE("without a value for the outside, even a test that forbids fails there") {
    AutoLayer layer = short_row();
    layer.rules[0].size = 3;
    layer.rules[0].pattern = {0, 0, 0, 0, 1, -1, 0, 0, 0};
    CHECK(run_rules(layer).size() == 1);
    layer.rules[0].outside = 0;
    REQUIRE(run_rules(layer).size() == 2);
    CHECK(run_rules(layer)[1] == PlacedTile{.at = {48, 0}, .id = 5, .rule = 7, .cell = 3});
}

TEST_CASE("stale tiles are told by their rule") {
    AutoLayer layer = short_row();
    layer.tiles = {{.at = {0, 0}, .id = 1, .rule = 3, .cell = 0},
                   {.at = {16, 0}, .id = 5, .rule = 7, .cell = 1},
                   {.at = {32, 0}, .id = 6, .rule = 7, .cell = 2}};
    const TilingResult result = renewed(layer);
    REQUIRE(result.findings.size() == 2);
    CHECK(result.findings[0].message ==
          R"(layer "Walls" is stale: the tiles of the deleted rule 3 are left over on 1 cell)");
    CHECK(result.findings[1].message ==
          R"(layer "Walls" is stale: the tiles of rule 7 of the group "Stone" are missing on 2 )"
          "cells, left over on 1 cell, different on 1 cell");
    CHECK(renewed(layer).findings.empty());
    std::swap(layer.tiles[0], layer.tiles[1]);
    CHECK(renewed(layer).findings.at(0).message.ends_with("in another order"));
}

TEST_CASE("cells outside the scope keep their stored tiles") {
    AutoLayer layer = short_row();
    layer.tiles = {{.at = {48, 0}, .id = 9, .rule = 7, .cell = 3}};
    renewed(layer, {.area = CellRect{0, 0, 2, 1}});
    REQUIRE(layer.tiles.size() == 2);
    CHECK(layer.tiles[0].cell == 0);
    CHECK(layer.tiles[1].id == 9);
}

TEST_CASE("the editor's samples get the editor's tiles, in its order" * test::needs_data()) {
    const LoadOptions options{.cache = make_cache()};
    Journal journal;
    int layers = 0;
    std::size_t tiles = 0;
    for (const MapEntry& map : list_maps(test::data_path("ldtk"), journal, options)) {
        Scene scene = load_map(map, options, journal).scene;
        retile(scene, options, [&](const AutoLayer& layer) {
            INFO(utf8(map.file), " ", map.name, " ", layer.name);
            CHECK((run_rules(layer) == layer.tiles));
            layers += layer.tiles.empty() ? 0 : 1;
            tiles += layer.tiles.size();
            return false;
        });
    }
    CHECK(layers == 106);
    CHECK(tiles == 57'682);
}
