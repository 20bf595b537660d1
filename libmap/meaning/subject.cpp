#include "libmap/meaning/subject.hpp"

#include <algorithm>

#include "libmap/core/text.hpp"

namespace libmap {
namespace {

bool fits(const Globs& globs, std::string_view text) {
    return globs.empty() || matches_any(globs, text);
}

/// LDtk's tags are one class, and several values of an enum one property, with commas between.
bool has_fitting_part(const Globs& globs, std::string_view list) {
    return list.find(',') != std::string_view::npos &&
           std::ranges::any_of(split(list, ','),
                               [&](std::string_view part) { return matches_any(globs, part); });
}

/// Editors write one value in several ways: 1 and 1.0, or true and 1.
bool is_same_value(std::string_view wanted, std::string_view value) {
    if (matches_glob(wanted, value) || matches_glob(wanted, trim(value))) return true;
    if (const auto number = parse_number(wanted)) return number == parse_number(value);
    return (wanted == "true" || wanted == "false") && parse_bool(value) == (wanted == "true");
}

bool meets(const Selector::Condition& condition, const Properties& properties) {
    return std::any_of(properties.begin(), properties.end(), [&](const Property& property) {
        return matches_glob(condition.name, property.name) &&
               (std::any_of(condition.values.begin(), condition.values.end(),
                            [&](const auto& one) { return is_same_value(one, property.value); }) ||
                (!property.custom_type.empty() &&
                 has_fitting_part(condition.values, property.value)));
    });
}

/// A tile is known by its number or, where numbers have names, as an IntGrid's do, by its name.
bool has_id(const Globs& ids, TileRef tile) {
    return matches_any(ids, std::to_string(tile.index)) ||
           (tile.info() != nullptr && !tile.info()->type.empty() &&
            matches_any(ids, tile.info()->type));
}

bool is_placed_outside(const Subject& subject) {
    if (subject.object == nullptr || subject.view == nullptr) return false;
    const PlanePoint position = subject.object->shape.position + subject.view->offset;
    return !cell_bounds(subject.scene).contains(cell_at(subject.scene.projection, position));
}

}  // namespace

Subject Subject::of(const Scene& scene, const LayerView& view, const Object& object) {
    return {scene, &view, &object, find_tile(scene.tilesets, object.tile)};
}

Subject Subject::of(const Scene& scene, const LayerView& view, Tile tile) {
    return {scene, &view, nullptr, find_tile(scene.tilesets, tile)};
}

std::string_view Subject::type() const {
    const std::string_view own = object != nullptr ? trim(object->type) : "";
    return own.empty() && tile.info() != nullptr ? trim(tile.info()->type) : own;
}

const Properties& Subject::properties() const {
    static const Properties none;
    if (object != nullptr) return object->properties;
    if (view == nullptr) return scene.properties;
    return tile.info() != nullptr ? tile.info()->properties : none;
}

std::string plain_name_of(const Scene& scene) {
    return scene.name.empty() ? utf8(scene.file.stem()) : scene.name;
}

bool admits(const Selector& selector, const Scene& scene, const LayerView& view) {
    // The name of a layer of values means its art only to one who asks what art can have.
    if (view.dressing && selector.type.empty() && selector.where.empty() &&
        selector.tileset.empty())
        return false;
    return selector.visible.value_or(view.visible) == view.visible &&
           std::any_of(view.names.begin(), view.names.end(),
                       [&](std::string_view name) { return fits(selector.layer, name); }) &&
           (selector.map.empty() || matches_any(selector.map, plain_name_of(scene)));
}

bool holds(const Selector& selector, const Subject& subject) {
    const TileRef tile = subject.tile;
    return (fits(selector.type, subject.type()) ||
            has_fitting_part(selector.type, subject.type())) &&
           fits(selector.name, subject.object != nullptr ? trim(subject.object->name) : "") &&
           (subject.view == nullptr || admits(selector, subject.scene, *subject.view)) &&
           (selector.tileset.empty() ||
            (tile && (matches_any(selector.tileset, tile.tileset->name) ||
                      matches_any(selector.tileset, utf8(tile.tileset->file.stem()))))) &&
           (selector.id.empty() || (tile && has_id(selector.id, tile))) &&
           (!selector.outside || *selector.outside == is_placed_outside(subject)) &&
           std::all_of(selector.where.begin(), selector.where.end(),
                       [&](const auto& asked) { return meets(asked, subject.properties()); }) &&
           std::none_of(selector.unless.begin(), selector.unless.end(),
                        [&](const Selector& other) { return holds(other, subject); });
}

std::vector<Captures> captures_in(std::span<const PropertyMatch> patterns, const Subject& subject) {
    if (patterns.empty()) return {Captures{}};
    std::vector<Captures> all;
    const auto capture = [&](const PropertyMatch& match, std::string_view value,
                             const Property* property) {
        const auto groups = match.pattern.match(trim(value));
        if (!groups) return false;
        Captures& captures = all.emplace_back(Captures{property});
        for (const auto& [name, number] : match.pattern.names()) {
            if ((*groups)[number].data() != nullptr)
                captures.words.emplace_back(name, (*groups)[number]);
        }
        return true;
    };
    for (const Property& property : subject.properties()) {
        for (const PropertyMatch& match : patterns) {
            if (matches_glob(match.property, property.name) &&
                capture(match, property.value, &property))
                break;
        }
    }
    for (const PropertyMatch& match : patterns) {
        if (match.property == "object.class") capture(match, subject.type(), nullptr);
        if (match.property == "object.name" && subject.object != nullptr)
            capture(match, subject.object->name, nullptr);
    }
    return all;
}

std::span<const std::string> fixed_words() {
    static const std::vector<std::string> words{"object.name", "object.class", "object.id",
                                                "layer.name", "map.name"};
    return words;
}

std::optional<std::string> word_value(std::string_view word, const Subject& subject,
                                      const Captures& captures) {
    for (const auto& [name, value] : captures.words) {
        if (equal_ignoring_case(name, word)) return std::string(value);
    }
    const Object* object = subject.object;
    if (word == "object.name") return object != nullptr ? object->name : "";
    if (word == "object.class") return std::string(subject.type());
    if (word == "object.id") return std::to_string(object != nullptr ? object->id : 0);
    if (word == "layer.name") return subject.view != nullptr ? subject.view->layer->name : "";
    if (word == "map.name") return plain_name_of(subject.scene);
    const Property* property = find_property(subject.properties(), word);
    if (property == nullptr && word.starts_with("map."))
        property = find_property(subject.scene.properties, word.substr(4));
    if (property == nullptr && word.starts_with("layer.") && subject.view != nullptr)
        property = find_property(subject.view->layer->properties, word.substr(6));
    return property != nullptr ? std::optional(property->value) : std::nullopt;
}

std::optional<std::string> fill(const Template& text, const Subject& subject,
                                const Captures& captures) {
    std::string filled;
    for (const Template::Piece& piece : text.pieces) {
        const auto value = piece.is_word ? word_value(piece.text, subject, captures) : piece.text;
        if (!value) return std::nullopt;
        filled += *value;
    }
    return filled;
}

std::optional<std::uint8_t> parse_sides(std::string_view list) {
    static const std::array<std::pair<Globs, std::uint8_t>, 5> names{{
        {{"left", "west", "w"}, side::left},
        {{"right", "east", "e"}, side::right},
        {{"up", "top", "north", "n"}, side::up},
        {{"down", "bottom", "south", "s"}, side::down},
        {{"all"}, side::all},
    }};
    std::uint8_t sides = 0;
    for (std::size_t at = 0, end = 0; at < list.size(); at = end + 1) {
        end = std::min(list.find_first_of(", ;|\t\r\n", at), list.size());
        const std::string_view word = list.substr(at, end - at);
        if (word.empty()) continue;
        const auto found = std::find_if(names.begin(), names.end(), [&](const auto& named) {
            return matches_any(named.first, word);
        });
        if (found == names.end()) return std::nullopt;
        sides |= found->second;
    }
    return sides;
}

}  // namespace libmap
