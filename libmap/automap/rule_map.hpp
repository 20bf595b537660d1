#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "libmap/scene/scene.hpp"

// A rule map of Tiled's Automapping, taken apart into its rules: docs/automapping.md.
// Positions and tile ids here are the rule map's own.

namespace libmap::automap {

/// A tile, with the flips in which another may differ from it and still count as the same.
struct TilePattern {
    Tile tile;
    std::uint32_t ignored_flips = 0;

    bool fits(Tile other) const { return ((tile.bits ^ other.bits) & ~ignored_flips) == 0; }

    friend bool operator==(TilePattern, TilePattern) = default;
};

/// A set of things that a place on a layer may hold.
struct TileChoice {
    std::vector<TilePattern> tiles;
    bool empty = false;
    bool non_empty = false;
    bool other = false;  ///< Any tile that is not among the input's `used`.

    bool is_blank() const { return tiles.empty() && !empty && !non_empty && !other; }
};

struct Condition {
    TilePos at;
    TileChoice wanted;  ///< Never blank.
    TileChoice unwanted;
};

/// What a rule asks of one layer of the map.
struct LayerInput {
    std::size_t target = 0;  ///< Into `RuleMap::inputs`.
    std::vector<Condition> conditions;
    std::vector<TilePattern> used;
};

/// The inputs of one index, all of which must hold.
using InputSet = std::vector<LayerInput>;

/// What a rule puts on one layer of the map.
struct LayerOutput {
    std::size_t target = 0;                       ///< Into `RuleMap::outputs`.
    std::vector<std::pair<TilePos, Tile>> tiles;  ///< An empty tile erases.
    std::vector<Object> objects;
    std::vector<TilePos> footprint;  ///< What another output of the rule would overlap.
    Properties properties;           ///< For the map's layer.
};

/// The outputs of one index.
struct OutputSet {
    std::vector<LayerOutput> layers;
    double weight = 1;
};

struct RuleOptions {
    TilePos modulo{1, 1};
    TilePos offset;
    double probability = 1;
    bool disabled = false;
    bool no_overlap = false;
    bool ignore_lock = false;
};

struct PatternRule {
    TileRect box;
    TileRect input_box;
    RuleOptions options;
    std::vector<InputSet> inputs;  ///< The rule matches where any of them holds.
    std::vector<LayerOutput> always;
    std::vector<OutputSet> choices;  ///< One of them is drawn for each match.
};

/// What rules see beyond the edge of a bounded map.
enum class Border : std::uint8_t { no_match, empty, overflow, wrap };

/// A layer of the map that rules read or write.
struct TargetLayer {
    std::string name;
    LayerKind kind = LayerKind::tiles;
    Place place;  ///< Of the first layer of the rule map that names it.
};

struct MapOptions {
    bool legacy = false;  ///< The rules have the form from before Tiled 1.9.
    Border border = Border::no_match;
    bool in_order = false;
    bool delete_tiles = false;
    RuleOptions defaults;
};

struct RuleMap {
    Path file;
    std::vector<TilesetUse> tilesets;
    MapOptions options;
    std::vector<TargetLayer> inputs;
    std::vector<TargetLayer> outputs;
    std::vector<PatternRule> rules;  ///< In the order in which they apply.
    Findings findings;               ///< What in the rule map does nothing, and why.
};

/// `content` must have all its objects in its layers, also those that would be regions.
RuleMap read_rule_map(const Scene& content);

}  // namespace libmap::automap
