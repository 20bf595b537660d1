#include "libmap/automap/options.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "libmap/automap/rules.hpp"
#include "libmap/core/text.hpp"

namespace libmap::automap {
namespace {

/// Reads options from properties. Each `read` leaves the value alone if the property is absent.
class OptionReader {
public:
    OptionReader(const Properties& properties, Place place, Findings& findings)
        : properties_(properties), place_(std::move(place)), findings_(findings) {}

    void read(std::string_view name, bool& value) {
        const Property* property = find(name);
        if (property == nullptr) return;
        if (const auto flag = parse_bool(property->value)) {
            value = *flag;
        } else {
            refuse(*property, "true or false");
        }
    }

    void read(std::string_view name, int& value) {
        constexpr double largest = 1 << 24;
        const Property* property = find(name);
        if (property == nullptr) return;
        const auto number = parse_number(property->value);
        if (number && std::abs(*number) <= largest && *number == std::floor(*number)) {
            value = static_cast<int>(*number);
        } else {
            refuse(*property, "a whole number");
        }
    }

    void read(std::string_view name, std::optional<double>& value) {
        const Property* property = find(name);
        if (property == nullptr) return;
        if (const auto number = parse_number(property->value)) {
            value = std::max(*number, 0.0);
        } else {
            refuse(*property, "a number");
        }
    }

    bool flag(std::string_view name, bool value = false) {
        read(name, value);
        return value;
    }

    void read(RuleOptions& options) {
        read("ModX", options.modulo.x);
        read("ModY", options.modulo.y);
        options.modulo = {std::max(options.modulo.x, 1), std::max(options.modulo.y, 1)};
        read("OffsetX", options.offset.x);
        read("OffsetY", options.offset.y);
        std::optional<double> probability;
        read("Probability", probability);
        options.probability = probability.value_or(options.probability);
        read("Disabled", options.disabled);
        read("NoOverlappingRules", options.no_overlap);
        read("NoOverlappingOutput", options.no_overlap);
        read("IgnoreLock", options.ignore_lock);
    }

    /// Reports the properties that were not asked for: all, or only those with almost such a name.
    void report_others(bool all) {
        for (const Property& property : properties_) {
            const auto same = [&](const std::string& name) {
                return equal_ignoring_case(name, property.name);
            };
            if (property.inherited || std::ranges::any_of(asked_, same)) continue;
            const std::string hint = did_you_mean(property.name, asked_);
            if (all || !hint.empty())
                report(fmt::format("\"{}\" is no option here{}", property.name, hint));
        }
    }

private:
    const Property* find(std::string_view name) {
        asked_.emplace_back(name);
        return find_property(properties_, name);
    }

    void refuse(const Property& property, std::string_view expected) {
        report(
            fmt::format("{} is \"{}\", and must be {}", property.name, property.value, expected));
    }

    void report(std::string message) {
        findings_.push_back(make_finding(rules::automap_option, place_, std::move(message)));
    }

    const Properties& properties_;
    Place place_;
    Findings& findings_;
    std::vector<std::string> asked_;
};

}  // namespace

MapOptions read_map_options(const Scene& content, bool legacy, Findings& findings) {
    OptionReader reader(content.properties, {utf8(content.file)}, findings);
    MapOptions options{.legacy = legacy,
                       .in_order = reader.flag("MatchInOrder", legacy),
                       .delete_tiles = reader.flag("DeleteTiles")};
    if (reader.flag("MatchOutsideMap")) options.border = Border::empty;
    if (reader.flag("OverflowBorder")) options.border = Border::overflow;
    if (reader.flag("WrapBorder")) options.border = Border::wrap;
    int radius = 0;  // It matters only while someone draws.
    reader.read("AutomappingRadius", radius);
    reader.read(options.defaults);
    reader.report_others(false);
    return options;
}

InputOptions read_input_options(const Layer& layer, Findings& findings) {
    OptionReader reader(layer.properties, layer.place, findings);
    InputOptions options{.auto_empty = reader.flag("AutoEmpty", reader.flag("StrictEmpty"))};
    if (reader.flag("IgnoreHorizontalFlip")) options.ignored_flips |= Tile::flip_horizontal;
    if (reader.flag("IgnoreVerticalFlip")) options.ignored_flips |= Tile::flip_vertical;
    if (reader.flag("IgnoreDiagonalFlip")) options.ignored_flips |= Tile::flip_diagonal;
    if (reader.flag("IgnoreHexRotate120")) options.ignored_flips |= Tile::rotate_120;
    reader.report_others(false);
    return options;
}

OutputOptions read_output_options(const Layer& layer, Findings& findings) {
    OptionReader reader(layer.properties, layer.place, findings);
    OutputOptions options{.copied = layer.properties};
    reader.read("Probability", options.weight);
    reader.report_others(false);
    std::erase_if(options.copied, [](const Property& property) {
        return property.inherited || equal_ignoring_case(property.name, "Probability");
    });
    return options;
}

void apply_rule_options(const Layer& layer, const Projection& projection,
                        std::vector<PatternRule>& rules, Findings& findings) {
    for (const Object& object : layer.objects) {
        RuleOptions unused;
        OptionReader checker(object.properties, object.place, findings);
        checker.read(unused);
        checker.report_others(true);

        const bool plain = object.shape.kind == ShapeKind::rectangle && object.tile.empty() &&
                           object.shape.rotation == 0;
        const TileRect area = plain ? tiles_of_object(projection, object) : TileRect{};
        bool holds_any = false;
        for (PatternRule& rule : rules) {
            if (intersect(area, rule.box) != rule.box) continue;
            Findings told;
            OptionReader(object.properties, object.place, told).read(rule.options);
            holds_any = true;
        }
        if (holds_any || object.properties.empty()) continue;
        findings.push_back(make_finding(
            rules::automap_option, object.place,
            fmt::format("the options of object #{} apply to no rule: {}", object.id,
                        plain ? "it holds none whole" : "it is no upright rectangle")));
    }
}

}  // namespace libmap::automap
