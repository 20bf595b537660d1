#pragma once

#include <array>

#include "libmap/core/finding.hpp"

namespace libmap::rules {

inline constexpr Rule automap_layer_name{
    "automap-layer-name", Severity::warning, "A layer's name in a rule map looks misspelt.",
    "The rules run without that layer, or write to another layer than was meant. Name it "
    "input_NAME, inputnot_NAME or output_NAME, or start its name with // if it only holds notes."};

inline constexpr Rule automap_unusable{
    "automap-unusable", Severity::error, "A rule map cannot be run.",
    "It lacks input or output layers, or one of its layers names no target. Tiled refuses such a "
    "rule map too. The other rule maps of the list still run."};

inline constexpr Rule automap_missing_input{
    "automap-missing-input", Severity::warning, "Rules read a layer that none of the maps has.",
    "They take it for empty, and so most of them never match. Layer names must agree exactly, also "
    "in letter case."};

inline constexpr Rule automap_foreign_tiles{
    "automap-foreign-tiles", Severity::warning,
    "Rules look for tiles of another tileset file than the map's, with the same picture.",
    "Two tileset files are two tilesets, so these rules never match. Let the rule map and the map "
    "use the same file."};

inline constexpr Rule automap_idle_rule{
    "automap-idle-rule", Severity::warning, "An Automapping rule has no input or no output.",
    "It never does anything. If its input and output lie apart, join them with Ignore tiles."};

inline constexpr Rule automap_option{
    "automap-option", Severity::warning, "An option in a rule map has no effect.",
    "Its name is misspelt, its value is not of the right kind, or its rectangle does not hold a "
    "whole rule."};

inline constexpr Rule automap_locked{
    "automap-locked", Severity::note, "Rules matched, but their output layer is locked.",
    "The layer stays as it is. Unlock it, or set IgnoreLock in the rule map."};

inline constexpr Rule automap_no_rules{
    "automap-no-rules", Severity::warning, "No Automapping rules apply to a map.",
    "The map stays as it is. Put a rules.txt beside it, name one in the Tiled project, or check "
    "the [filters] in the list."};

inline constexpr std::array of_automap{
    &automap_layer_name, &automap_unusable, &automap_missing_input, &automap_foreign_tiles,
    &automap_idle_rule,  &automap_option,   &automap_locked,        &automap_no_rules};

}  // namespace libmap::rules
