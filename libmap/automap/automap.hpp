#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>

#include "libmap/automap/rule_map.hpp"

// Tiled's Automapping, as its manual describes it.

namespace libmap::automap {

struct Options {
    std::uint64_t seed = 0;
    // The rules see the whole map, and only their changes within these limits are kept.
    std::optional<TileRect> area;
    std::vector<std::string> layers;         ///< Layers or groups, in any letter case; else all.
    std::vector<std::string> skip_layers;    ///< The same.
    std::function<bool(TilePos)> is_locked;  ///< May be empty.
};

struct RuleCount {
    const RuleMap* map = nullptr;
    const PatternRule* rule = nullptr;
    std::size_t matches = 0;
    std::size_t applied = 0;  ///< Fewer, where chance or an overlap stood against it.
};

struct Outcome {
    std::size_t changed_tiles = 0;
    std::size_t changed_objects = 0;
    std::vector<RuleCount> counts;  ///< For each rule, in the order in which they ran.
    /// The layers that rules read, and that neither the map has nor any of the rules write.
    std::vector<const TargetLayer*> missing_inputs;
    Findings findings;  ///< Without those of the rule maps themselves.
};

/// Applies the rule maps in turn, adds the layers and tilesets that they fill, and lets the cells
/// follow. Linear in the tiles for each rule. A random choice depends only on the seed, the rule
/// and the place. The outcome points into the rule maps.
///
/// Objects are laid and erased as plain content, so if `lays_objects`, the scene's regions and
/// entities must be in its layers for the time.
Outcome apply_rules(Scene& scene, std::span<const std::shared_ptr<const RuleMap>> rule_maps,
                    const Options& options = {});

bool lays_objects(const RuleMap& rules);

}  // namespace libmap::automap
