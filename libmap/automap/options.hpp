#pragma once

#include "libmap/automap/rule_layers.hpp"

// The properties of a rule map, of its layers and of the rectangles on its `rule_options` layer.
// Misspelt names and bad values go to `findings`.

namespace libmap::automap {

struct InputOptions {
    bool auto_empty = false;
    std::uint32_t ignored_flips = 0;
};

struct OutputOptions {
    std::optional<double> weight;
    Properties copied;  ///< The others, which go to the map's layer.
};

MapOptions read_map_options(const Scene& content, bool legacy, Findings& findings);
InputOptions read_input_options(const Layer& layer, Findings& findings);
OutputOptions read_output_options(const Layer& layer, Findings& findings);

/// Gives the options of each rectangle on the layer to the rules that it holds whole.
void apply_rule_options(const Layer& layer, const Projection& projection,
                        std::vector<PatternRule>& rules, Findings& findings);

}  // namespace libmap::automap
