#pragma once

#include "libmap/meaning/subject.hpp"

// Making layers and objects that a selector chooses.

namespace libmap {

/// "tilewright.toml", or "the built-in conventions": whose words a refusal is about.
std::string conventions_name(const Conventions& conventions);

/// The index, among `all_layers`, of the layer for new objects or tiles of this selector: the one
/// that has most of them, else one that it admits, else a new one, called `name` unless the
/// selector says otherwise. Nothing if no layer would do.
std::optional<std::size_t> home_layer(Scene& scene, const Selector& selector, LayerKind kind,
                                      const std::string& name);

/// An object with the class, name and properties that the selector asks for, spelt as on the
/// objects that it chooses in this layer.
Object object_for(const Selector& selector, const Scene& scene, const LayerView& view);

}  // namespace libmap
