#include "libmap/suggest/doors.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "libmap/suggest/hints.hpp"

namespace libmap::suggest {
namespace {

bool is_property(std::string_view field) { return !field.starts_with("object."); }

/// Calls `visit(field, value)` for all that a thing says.
template <class Visit>
void for_each_value(const Thing& thing, const Visit& visit) {
    for (const Property& property : *thing.properties) {
        if (property.name.find_first_of("{}") == std::string::npos && is_property(property.name))
            visit(property.name, trim(property.value));
    }
    if (thing.object == nullptr) return;
    visit("object.name", thing.name());
    visit("object.class", thing.type);
}

/// Lines of script are numbered, as in "act1" and "act20".
std::string field_of(std::string_view name, bool is_script) {
    const std::size_t end = name.find_last_not_of("0123456789") + 1;
    if (!is_script || end == name.size() || end == 0) return to_lower(name);
    return to_lower(name.substr(0, end)) + '*';
}

bool has_field(const DoorKind& kind, std::string_view name) {
    if (!kind.field.ends_with('*')) return equal_ignoring_case(kind.field, name);
    return matches_glob(kind.field, name);
}

/// The kinds, with no doors yet. Every thing has a name and a class, so for those each sort of
/// thing is a kind of its own.
std::vector<DoorKind> find_kinds(const Evidence& evidence) {
    struct Seen {
        std::set<Sort> sorts;
        std::map<std::vector<std::string>, std::size_t> separators;
    };
    std::map<std::tuple<std::string, std::string, Sort>, Seen> seen;
    std::unordered_map<std::string_view, std::optional<ValueShape>> shapes;
    for (const std::vector<Thing>& things : evidence.things) {
        for (const Thing& thing : things) {
            for_each_value(thing, [&](std::string_view name, std::string_view value) {
                const auto [known, is_new] = shapes.try_emplace(value);
                if (is_new) known->second = shape_of_value(value, evidence.lookup);
                const std::optional<ValueShape>& shape = known->second;
                // A name such as "Teleport to Town" is for people.
                if (!shape || (!is_property(name) && !shape->prefix.empty())) return;
                if (hints_at(name, Hint::no_door) || hints_at(shape->prefix, Hint::no_door)) return;
                const Sort sort = sort_of(thing, name);
                Seen& kind = seen[{field_of(name, !shape->prefix.empty()), shape->prefix,
                                   is_property(name) ? Sort{} : sort}];
                kind.sorts.insert(sort);
                ++kind.separators[shape->separators];
            });
        }
    }
    std::vector<std::pair<std::size_t, DoorKind>> kinds;
    for (auto& [key, kind] : seen) {
        std::size_t count = 0;
        const std::vector<std::string>* usual = nullptr;
        std::size_t most = 0;
        for (const auto& [separators, times] : kind.separators) {
            count += times;
            // A mark seldom is part of a name, so a few values with one show that the others only
            // lack what follows it. A blank often is.
            const std::size_t weight = !separators.empty() && !trim(separators[0]).empty() ? 9 : 1;
            if (times * weight <= most) continue;
            usual = &separators;
            most = times * weight;
        }
        kinds.emplace_back(count,
                           DoorKind{std::get<0>(key), {std::get<1>(key), *usual}, kind.sorts});
    }
    // Prose that mentions maps makes a kind of each sentence.
    constexpr std::size_t most_kinds = 48;
    std::ranges::stable_sort(kinds, std::greater(), [](const auto& kind) { return kind.first; });
    std::vector<DoorKind> commonest;
    for (auto& [count, kind] : kinds) {
        if (commonest.size() < most_kinds) commonest.push_back(std::move(kind));
    }
    return commonest;
}

/// The door with its target's text and the parts that follow; nothing if the value does not fit.
std::optional<Door> split_value(const Thing& thing, std::string_view value,
                                const std::optional<Pattern>& pattern) {
    if (!pattern)
        return value.empty() ? std::nullopt
                             : std::optional(Door{&thing, {value.begin(), value.end()}});
    const auto groups = pattern->match(value);
    if (!groups) return std::nullopt;
    Door door{&thing, std::string(trim((*groups)[1]))};
    for (std::size_t i = 2; i < groups->size(); ++i) {
        if ((*groups)[i].data() != nullptr)
            door.words.emplace_back(part_name(i - 2), trim((*groups)[i]));
    }
    return door;
}

void gather_doors(const Evidence& evidence, DoorKind& kind) {
    std::vector<std::string> parts(kind.shape.separators.size());
    for (std::size_t i = 0; i < parts.size(); ++i) parts[i] = fmt::format("part{}", i);
    std::optional<Pattern> pattern;
    if (!kind.shape.is_whole())
        pattern.emplace(kind.shape.pattern(parts, true, false), Pattern::Extent::whole_text,
                        Place{});
    const std::string_view start =
        std::string_view(kind.shape.prefix).substr(0, kind.shape.prefix.find('\\'));
    kind.any_sort = is_property(kind.field);
    for (const std::vector<Thing>& things : evidence.things) {
        for (const Thing& thing : things) {
            for_each_value(thing, [&](std::string_view name, std::string_view value) {
                if (!value.starts_with(start) || !has_field(kind, name)) return;
                if (!kind.sorts.contains(sort_of(thing, name))) {
                    kind.any_sort &= value.empty();
                } else if (auto door = split_value(thing, value, pattern)) {
                    kind.doors.push_back(std::move(*door));
                }
            });
        }
    }
}

/// A looser spelling must explain clearly more, or it would pass slips of the pen.
void choose_spelling(const MapLookup& lookup, DoorKind& kind) {
    for (int spelling = exact; spelling < lookup.spelling_count(); ++spelling) {
        std::vector<int> targets;
        targets.reserve(kind.doors.size());
        for (const Door& door : kind.doors)
            targets.push_back(lookup.find(door.map_text, spelling, door.thing->map));
        const std::size_t naming = targets.size() - std::ranges::count(targets, -1);
        if (spelling != exact && 2 * naming <= 3 * kind.naming) continue;
        kind.spelling = spelling;
        kind.naming = naming;
        kind.naming_others = 0;
        for (std::size_t i = 0; i < targets.size(); ++i) {
            kind.doors[i].target = targets[i];
            kind.naming_others += targets[i] >= 0 && targets[i] != kind.doors[i].thing->map ? 1 : 0;
        }
        if (3 * naming > 2 * targets.size()) return;
    }
}

void add_sibling_words(const Evidence& evidence, DoorKind& kind) {
    for (Door& door : kind.doors) {
        for_each_value(*door.thing, [&](std::string_view name, std::string_view value) {
            if (!value.empty() && !has_field(kind, name) && !hints_at(name, Hint::no_door))
                door.words.emplace_back(to_lower(name), value);
        });
        door.words.emplace_back("map.name", plain_name_of(*evidence.scenes[door.thing->map]));
    }
}

bool kind_hints_at(const DoorKind& kind, Hint hint) {
    return hints_at(is_property(kind.field) ? kind.field : "", hint) ||
           hints_at(kind.shape.prefix, hint) ||
           std::ranges::any_of(kind.sorts, [&](const Sort& s) { return hints_at(s.value, hint); });
}

/// How many of the doors lead to a map that has one of them back.
std::size_t count_mutual(const DoorKind& kind) {
    std::set<std::pair<int, int>> ways;
    for (const Door& door : kind.doors) ways.emplace(door.thing->map, door.target);
    return std::ranges::count_if(kind.doors, [&](const Door& door) {
        return door.target != door.thing->map && ways.contains({door.target, door.thing->map});
    });
}

std::string objection_to(const DoorKind& kind) {
    const bool named_as_door = kind_hints_at(kind, Hint::door);
    const bool named_as_target = named_as_door || kind_hints_at(kind, Hint::target);
    const bool mostly = 2 * kind.naming >= kind.doors.size();
    const bool only_numbers = std::ranges::all_of(
        kind.doors, [](const Door& door) { return parse_number(door.map_text).has_value(); });
    if (only_numbers && !named_as_target) return "they are only numbers";
    if (!mostly && (!named_as_target || kind.landings.empty())) return "most of them name no map";
    if (!named_as_door && 2 * kind.naming_others < kind.naming) return "most name their own map";
    if (!kind.landings.empty()) return "";
    const bool mutual =
        kind.naming_others >= 4 && 10 * count_mutual(kind) >= 7 * kind.naming_others;
    if (mutual || (named_as_door && kind.shape.prefix.empty())) return "";
    return "they give no landing, and few lead both ways";
}

/// Kinds that lost to a better one: their things are its doors, or the places where those land.
void doubt_weaker_kinds(std::vector<DoorKind>& kinds) {
    std::map<const Thing*, const DoorKind*> doors;
    std::set<const Thing*> places;
    std::set<std::pair<std::string, Sort>> chosen;  // By field.
    for (DoorKind& kind : kinds) {
        if (!kind.objection.empty()) continue;
        std::size_t as_doors = 0;
        std::size_t as_places = 0;
        for (const Door& door : kind.doors) {
            const auto better = doors.find(door.thing);
            if (chosen.contains({kind.field, {"layer", to_lower(door.thing->layer)}}) &&
                !is_property(kind.field)) {
                ++as_doors;
                continue;
            }
            // One object may have several lines of script.
            as_doors += better != doors.end() &&
                        (kind.shape.prefix.empty() || better->second->shape.prefix.empty());
            as_places += better == doors.end() && places.contains(door.thing);
        }
        if (2 * (as_doors + as_places) > kind.doors.size()) {
            kind.objection = as_doors > as_places ? "an entry above explains them better"
                                                  : "the doors above land at them";
        }
        if (!kind.objection.empty()) continue;
        for (const Sort& sort : kind.sorts) chosen.emplace(kind.field, sort);
        for (const Door& door : kind.doors) doors.emplace(door.thing, &kind);
        for (const Landing& landing : kind.landings)
            places.insert(landing.places.begin(), landing.places.end());
    }
}

}  // namespace

const std::string* Door::word(std::string_view name) const {
    const auto found = std::ranges::find(words, name, [](const auto& word) { return word.first; });
    return found == words.end() ? nullptr : &found->second;
}

std::string spelling_of(const std::string& word, const DoorKind& kind) {
    for (const Door& door : kind.doors) {
        if (const Property* property = find_property(*door.thing->properties, word))
            return property->name;
    }
    return word;
}

std::string part_name(std::size_t index) { return fmt::format("{{part {}", index + 1); }

std::vector<DoorKind> find_doors(const Evidence& evidence) {
    std::vector<DoorKind> kinds = find_kinds(evidence);
    for (DoorKind& kind : kinds) {
        gather_doors(evidence, kind);
        choose_spelling(evidence.lookup, kind);
        if (kind.naming_others == 0) continue;
        add_sibling_words(evidence, kind);
        find_landings(evidence, kind);
        kind.objection = objection_to(kind);
    }
    std::erase_if(kinds, [](const DoorKind& kind) { return kind.naming_others == 0; });
    const auto merit = [](const DoorKind& kind) {
        double score = static_cast<double>(kind.naming_others);
        for (const Landing& landing : kind.landings) score += landing.score;
        if (kind_hints_at(kind, Hint::door)) score *= 2;
        return kind_hints_at(kind, Hint::arrival) ? score / 2 : score;
    };
    std::ranges::stable_sort(kinds, std::greater(), merit);
    doubt_weaker_kinds(kinds);
    return kinds;
}

std::string describe(const DoorKind& kind) {
    std::vector<std::string> sorts;
    for (const Sort& sort : kind.sorts) {
        const char* relation = sort.key == "class"  ? "of class"
                               : sort.key == "name" ? "named"
                                                    : "on layer";
        if (sorts.size() < 3) sorts.push_back(fmt::format("{} \"{}\"", relation, sort.value));
    }
    const std::string field =
        is_property(kind.field) ? "property \"" + kind.field + '"' : kind.field.substr(7);
    return fmt::format(
        "the {}{} of {} {}", field,
        kind.shape.prefix.empty() ? "" : fmt::format(", after \"{}\",", trim(kind.shape.prefix)),
        kind.doors.front().thing->object != nullptr ? "objects" : "tiles", join(sorts, " or "));
}

}  // namespace libmap::suggest
