#include "libmap/scene/compare_facts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "libmap/core/text.hpp"

namespace libmap::comparing {
namespace {

std::string thousandths(double value) {
    return fmt::format("{}", std::round(value * 1000) / 1000 + 0.0);
}

std::string all_facts(const Thing& thing) {
    std::string text;
    for (const auto& [name, value] : thing.facts)
        text.append(name).append(1, '\0').append(value).append(1, '\0');
    return text;
}

/// Those of `things` for which `others` has no equal, each of which serves once.
std::vector<const Thing*> without_equal(const std::vector<Thing>& things,
                                        const std::vector<Thing>& others) {
    std::map<std::string, int> spare;
    for (const Thing& other : others) ++spare[all_facts(other)];
    std::vector<const Thing*> rest;
    for (const Thing& thing : things) {
        if (--spare[all_facts(thing)] < 0) rest.push_back(&thing);
    }
    return rest;
}

std::string changed_facts(const Thing& here, const Thing& there) {
    std::map<std::string, std::pair<std::string, std::string>> values;
    for (const auto& [name, value] : here.facts) values[name].first = value;
    for (const auto& [name, value] : there.facts) values[name].second = value;
    const auto shown = [](const std::string& value) { return value.empty() ? "none" : value; };
    std::vector<std::string> changes;
    for (const auto& [name, both] : values) {
        if (both.first == both.second) continue;
        changes.push_back(
            fmt::format("{} {} here, {} there", name, shown(both.first), shown(both.second)));
    }
    return join(changes, "; ");
}

}  // namespace

bool Comparison::wants(Aspect aspect) const {
    const auto& only = options_.only;
    return only.empty() || std::find(only.begin(), only.end(), aspect) != only.end();
}

void Comparison::add(Aspect aspect, std::string message, std::optional<CellPos> cell) {
    differences_.push_back({aspect, std::move(message), cell});
}

void Comparison::add(Aspect aspect, const std::vector<Thing>& here,
                     const std::vector<Thing>& there) {
    const auto rest_there = without_equal(there, here);
    std::multimap<std::string, const Thing*> unpaired;
    for (const Thing* thing : rest_there) unpaired.emplace(thing->key, thing);
    for (const Thing* thing : without_equal(here, there)) {
        const auto other = unpaired.lower_bound(thing->key);
        if (other == unpaired.end() || other->first != thing->key) {
            add(aspect, thing->title + " is only here", thing->cell);
            continue;
        }
        add(aspect, thing->title + ": " + changed_facts(*thing, *other->second), thing->cell);
        unpaired.erase(other);
    }
    for (const auto& other : unpaired)
        add(aspect, other.second->title + " is only there", other.second->cell);
}

void Comparison::say_properties(Thing& thing, const Properties& properties) const {
    if (!wants(Aspect::properties)) return;
    const auto first = std::ssize(thing.facts);
    for (const Property& property : properties) {
        const bool typed = options_.same_format && !property.type.empty();
        const std::string value = property.type == "file"
                                      ? utf8(identity_of(path_from_utf8(property.value)))
                                      : property.value;
        thing.say(fmt::format("property \"{}\"", property.name),
                  fmt::format("\"{}\"{}", value, typed ? " (" + property.type + ')' : ""));
    }
    std::sort(thing.facts.begin() + first, thing.facts.end());
}

std::string exact_text(PlanePoint point) {
    return '(' + thousandths(point.x) + ',' + thousandths(point.y) + ')';
}

std::string exact_text(const Shape& shape) {
    constexpr std::array kinds{"point", "rectangle", "ellipse", "polygon", "polyline"};
    std::string text =
        fmt::format("{} at {}", kinds[static_cast<int>(shape.kind)], exact_text(shape.position));
    if (shape.width != 0 || shape.height != 0) {
        text += fmt::format(" of {}x{}", thousandths(shape.width), thousandths(shape.height));
    }
    if (shape.rotation != 0) text += " turned by " + thousandths(shape.rotation);
    for (const PlanePoint point : shape.points) text += ' ' + exact_text(point);
    return text;
}

}  // namespace libmap::comparing
