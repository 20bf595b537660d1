#pragma once

#include <optional>

#include "libmap/automap/rule_map.hpp"

// What the layers and special tiles of a rule map are for.

namespace libmap::automap {

enum class LayerRole : std::uint8_t { input, input_not, output };

/// A layer that is called `input[not][index]_target` or `output[index]_target`.
struct RuleLayer {
    const Layer* layer = nullptr;
    LayerRole role = LayerRole::input;
    std::string index;
    std::string target;
};

/// The layers of a rule map by their purpose, each list lowest first.
struct RuleLayers {
    std::vector<RuleLayer> inputs;
    std::vector<RuleLayer> outputs;
    std::vector<const Layer*> input_regions;
    std::vector<const Layer*> output_regions;
    std::vector<const Layer*> options;
    Findings findings;  ///< With an error among them, the rule map cannot be run.

    /// Whether the rules have the form that they had before Tiled 1.9.
    bool is_legacy() const { return !input_regions.empty() || !output_regions.empty(); }
};

RuleLayers sort_rule_layers(const Scene& content);

/// What a tile in a rule stands for, by its property `MatchType`.
enum class MatchType : std::uint8_t { blank, tile, empty, non_empty, other, negate, ignore };

MatchType match_type_of(const Scene& content, Tile tile);

/// The tiles that an object's unrotated box overlaps. A point, polygon or polyline counts as the
/// tile of its position. Tile objects hang from their bottom left corner.
TileRect tiles_of_object(const Projection& projection, const Object& object);

/// Whether the object counts as a point, and lies on the line between two tiles.
bool only_touches_tiles(const Projection& projection, const Object& object);

}  // namespace libmap::automap
