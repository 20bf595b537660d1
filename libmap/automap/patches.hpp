#pragma once

#include "libmap/automap/rule_layers.hpp"

namespace libmap::automap {

/// The part of a rule map that is one rule.
struct Patch {
    TileRect box;
    std::vector<TilePos> input;
    std::vector<TilePos> output;  ///< In reading order, as is `input`.
};

/// The patches of input and output that are connected eight ways, by the top and then the left of
/// their boxes. `regions` layers mark them, or else the content of the input and output layers.
std::vector<Patch> find_patches(const Scene& content, const RuleLayers& layers);

}  // namespace libmap::automap
