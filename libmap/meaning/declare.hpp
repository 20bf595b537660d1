#pragma once

#include <span>

#include "libmap/scene/conventions.hpp"

// From a `tilewright.toml` to conventions.

namespace libmap {

/// The keys at the top of a config file, and those in its `[world]`, that `declare` reads.
std::span<const std::string> convention_keys();
std::span<const std::string> world_convention_keys();

/// What a config file declares; nothing if it has none of those keys.
std::optional<Declaration> declaration_in(const Path& config, const Bytes& bytes);

/// Throws an `Error` with the config's file and line if an entry is wrong.
SharedConventions declare(Declaration declaration);

/// The conventions with other collision layers or property names, where any are given.
/// `collision_layer` is a plain name, and counts beside the globs.
SharedConventions with_short_forms(const SharedConventions& conventions,
                                   std::string_view collision_layer, Globs collision_layers,
                                   const PropertyNames& property_names);

/// Throws an `Error` at `place` if a brace is not closed. `{{` and `}}` are plain braces.
Template parse_template(std::string_view text, const Place& place);

}  // namespace libmap
