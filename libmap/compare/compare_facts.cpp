#include "libmap/compare/compare_facts.hpp"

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

std::string all_facts(const Described& thing) {
    std::string text;
    for (const auto& [name, value] : thing.facts)
        text.append(name).append(1, '\0').append(value).append(1, '\0');
    return text;
}

/// Those of `things` for which `others` has no equal, each of which serves once.
std::vector<const Described*> without_equal(const std::vector<Described>& things,
                                            const std::vector<Described>& others) {
    std::map<std::string, int> spare;
    for (const Described& other : others) ++spare[all_facts(other)];
    std::vector<const Described*> rest;
    for (const Described& thing : things) {
        if (--spare[all_facts(thing)] < 0) rest.push_back(&thing);
    }
    return rest;
}

/// For each of `things`, the one of `others` that is the same thing, changed, or null. Those are
/// removed from `others`. An alias outweighs a key, since two numberings may share one by chance.
std::vector<const Described*> take_partners(const std::vector<const Described*>& things,
                                            std::vector<const Described*>& others) {
    std::vector<const Described*> partners(things.size());
    const auto pair_by = [&](const auto& mark_of) {
        std::multimap<std::optional<std::string>, std::size_t> unpaired;
        for (std::size_t i = 0; i < others.size(); ++i) unpaired.emplace(mark_of(*others[i]), i);
        for (std::size_t i = 0; i < things.size(); ++i) {
            const std::optional<std::string> mark = mark_of(*things[i]);
            if (partners[i] != nullptr || !mark) continue;
            const auto other = unpaired.lower_bound(mark);
            if (other == unpaired.end() || other->first != mark) continue;
            partners[i] = std::exchange(others[other->second], nullptr);
            unpaired.erase(other);
        }
        std::erase(others, nullptr);
    };
    pair_by([](const Described& thing) { return thing.key + '\0' + thing.alias; });
    pair_by([](const Described& thing) {
        return thing.alias.empty() ? std::nullopt : std::optional(thing.alias);
    });
    pair_by([](const Described& thing) { return thing.key; });
    return partners;
}

std::string changed_facts(const Described& here, const Described& there) {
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

void Comparison::add(Aspect aspect, const std::vector<Described>& here,
                     const std::vector<Described>& there) {
    const auto rest_here = without_equal(here, there);
    auto rest_there = without_equal(there, here);
    const auto partners = take_partners(rest_here, rest_there);
    for (std::size_t i = 0; i < rest_here.size(); ++i) {
        const Described& thing = *rest_here[i];
        const Described* other = partners[i];
        add(aspect,
            thing.title +
                (other != nullptr ? ": " + changed_facts(thing, *other) : " is only here"),
            thing.cell);
    }
    std::stable_sort(rest_there.begin(), rest_there.end(),
                     [](const Described* a, const Described* b) { return a->key < b->key; });
    for (const Described* other : rest_there)
        add(aspect, other->title + " is only there", other->cell);
}

void Comparison::say_properties(Described& thing, const Properties& properties) const {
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
    constexpr std::array kinds{"point", "rectangle", "ellipse", "polygon", "polyline", "capsule"};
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
