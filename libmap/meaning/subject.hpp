#pragma once

#include <optional>
#include <span>

#include "libmap/meaning/layers.hpp"

// Asking selectors and templates about one tile or object.

namespace libmap {

/// A tile or an object on its layer. With neither, it is the map itself.
struct Subject {
    const Scene& scene;
    const LayerView* view = nullptr;
    const Object* object = nullptr;
    TileRef tile;  ///< On a tile layer, or the one that the object shows.

    static Subject of(const Scene& scene, const LayerView& view, const Object& object);
    static Subject of(const Scene& scene, const LayerView& view, Tile tile);

    /// The class; an object with none has its tile's.
    std::string_view type() const;
    const Properties& properties() const;
};

/// What a pattern's named groups captured, and from which property.
struct Captures {
    const Property* property = nullptr;
    std::vector<std::pair<std::string_view, std::string_view>> words;
};

/// The name that a map has without conventions: its own, or its file's stem.
std::string plain_name_of(const Scene& scene);

/// Whether the selector could hold for something on this layer.
bool admits(const Selector& selector, const Scene& scene, const LayerView& view);
bool holds(const Selector& selector, const Subject& subject);

/// One for each property that a pattern matches. With no patterns, one that is empty.
std::vector<Captures> captures_in(std::span<const PropertyMatch> patterns, const Subject& subject);

/// The words that are always there, such as "object.name".
std::span<const std::string> fixed_words();

/// A captured group, else a fixed word, else a property. Nothing if none has that name.
std::optional<std::string> word_value(std::string_view word, const Subject& subject,
                                      const Captures& captures = {});

/// The template filled in. Nothing if one of its words is lacking.
std::optional<std::string> fill(const Template& text, const Subject& subject,
                                const Captures& captures = {});

/// The bits of `side` that a list such as "left, up" names. Compass points and "top" and "bottom"
/// do too. Nothing if a word is no side.
std::optional<std::uint8_t> parse_sides(std::string_view list);

}  // namespace libmap
