#include "libmap/suggest/door_entries.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "libmap/meaning/int_grid.hpp"
#include "libmap/suggest/hints.hpp"
#include "libmap/suggest/toml_text.hpp"

namespace libmap::suggest {
namespace {

using DoorsByMap = std::map<int, std::vector<const Door*>>;

std::string landing_words(const Landing& landing) {
    std::vector<std::string> words;
    words.reserve(landing.words.size());
    for (const std::string& word : landing.words)
        words.push_back(word.starts_with('{') ? word.substr(1) + " after the map"
                                              : '"' + word + '"');
    const std::string names = join(words, " and ");
    if (landing.form == LandingForm::place)
        return fmt::format("{} as the {} of an object on the target", names,
                           landing.place_field.starts_with("object.")
                               ? landing.place_field.substr(7)
                               : "property \"" + landing.place_field + '"');
    return names + (landing.form == LandingForm::tile ? " as tiles" : " as pixels");
}

std::string landing_evidence(const Landing& landing) {
    return fmt::format("{}: {} {}, {} on open ground, {} near a door that leads back",
                       landing_words(landing), share(landing.found, landing.given),
                       landing.form == LandingForm::place ? "are found" : "lie on the target",
                       grouped(landing.open), grouped(landing.near_back));
}

std::string evidence_of(const DoorKind& kind) {
    std::string text = describe(kind);
    text[0] = 'T';
    return fmt::format("{}: {} name a map.", text, share(kind.naming, kind.doors.size()));
}

std::size_t landings_in_doors(const Landing& landing, const DoorsByMap& doors) {
    return std::ranges::count_if(landing.cells, [&](const std::pair<int, CellPos>& at) {
        const auto there = doors.find(at.first);
        return there != doors.end() && std::ranges::any_of(there->second, [&](const Door* door) {
                   return door->thing->cells.contains(at.second);
               });
    });
}

/// Doors that share a cell with one that leads elsewhere.
std::size_t count_overlapping(const DoorKind& kind, const DoorsByMap& doors) {
    return std::ranges::count_if(kind.doors, [&](const Door& door) {
        return std::ranges::any_of(doors.at(door.thing->map), [&](const Door* other) {
            return other->target != door.target &&
                   !intersect(other->thing->cells, door.thing->cells).empty();
        });
    });
}

bool is_builtin_kind(const DoorKind& kind, const Landing& landing) {
    return kind.field == "dest_map" && kind.shape.is_whole() && kind.spelling == exact &&
           landing.form == LandingForm::tile &&
           landing.words == std::vector<std::string>{"dest_x", "dest_y"} &&
           std::ranges::all_of(kind.sorts, [](const Sort& sort) {
               return sort == Sort{"class", "warp"} || sort == Sort{"class", "portal"};
           });
}

/// The keys that say what a door is and where it leads.
std::string target_keys(const DoorKind& kind, const Landing& landing) {
    const bool is_place = landing.form == LandingForm::place;
    std::vector<std::string> parts;
    std::vector<std::string> words;
    bool some_lack_parts = false;
    for (const std::string& word : landing.words) {
        std::string name = spelling_of(word, kind);
        for (std::size_t i = 0; i < kind.shape.separators.size(); ++i) {
            if (word != part_name(i)) continue;
            name = is_place                    ? "place"
                   : landing.words.size() == 1 ? "at"
                   : words.empty()             ? "x"
                                               : "y";
            parts.resize(std::max(parts.size(), i + 1));
            parts[i] = name;
            some_lack_parts |= std::ranges::any_of(
                kind.doors, [&](const Door& door) { return door.word(word) == nullptr; });
        }
        words.push_back('{' + name + '}');
    }
    const bool by_layers = !kind.sorts.empty() && kind.sorts.begin()->key == "layer";
    std::string text =
        fmt::format("{} = {}\n", kind.doors.front().thing->object != nullptr ? "objects" : "tiles",
                    kind.any_sort && by_layers ? "{}" : selector_for(kind.sorts));
    const Property* field = find_property(*kind.doors.front().thing->properties, kind.field);
    // A reference names the map too, unless it stays on its own.
    if (field != nullptr && field->custom_type == reference_type)
        return text + "place = " + toml_string('{' + field->name + '}') + '\n';
    const bool matches = !kind.shape.is_whole() || kind.spelling == stem;
    if (matches) {
        text += fmt::format(
            "match = {{ {} = {} }}\n", toml_key(kind.field),
            toml_string(kind.shape.pattern(parts, some_lack_parts, kind.spelling == stem)));
    }
    text += fmt::format("map = {}\n",
                        toml_string(matches ? "{map}" : '{' + spelling_of(kind.field, kind) + '}'));
    if (landing.form == LandingForm::none) return text;
    text += fmt::format("{} = {}\n",
                        is_place                            ? "place"
                        : landing.form == LandingForm::tile ? "tile"
                                                            : "pixel",
                        toml_string(join(words, ",")));
    if (!landing.place_sorts.empty())
        text += "places = " + selector_for(landing.place_sorts) + '\n';
    if (is_place && landing.place_field != "object.name")
        text += "place-name = " + toml_string('{' + landing.place_field + '}') + '\n';
    if (!landing.beside.empty()) {
        text += toml_comment("Some of the places give a side, which one may land on.");
        text += "beside = " + toml_string('{' + landing.beside + '}') + '\n';
    }
    return text;
}

/// Of a wide place whose middle is blocked, the game must choose another cell.
std::string arrive_key(const Evidence& evidence, const Landing& landing) {
    const std::size_t off_centre = std::ranges::count_if(landing.places, [&](const Thing* place) {
        const Cells& cells = evidence.scenes[place->map]->cells;
        if (cells.walkable(place->middle())) return false;
        for (const CellPos at : intersect(place->cells, cells.bounds())) {
            if (cells.walkable(at)) return true;
        }
        return false;
    });
    if (off_centre < 3 || 50 * off_centre < landing.found) return "";
    return toml_comment(share(off_centre, landing.found) +
                        " places are blocked at their centre and open elsewhere. \"offset\" is "
                        "possible too.") +
           "arrive = \"anywhere\"\n";
}

std::string entry_for(const Evidence& evidence, const DoorKind& kind, std::size_t index,
                      const DoorsByMap& doors) {
    const Landing none;
    const Landing& landing = kind.landings.empty() ? none : kind.landings[index];
    std::string text = '\n' + toml_comment(evidence_of(kind));
    if (landing.form == LandingForm::none) {
        text += toml_comment(
            "No landing was found in the maps, so none is checked. These doors are taken to lead "
            "to their target's start, or its largest area.");
    } else {
        text += toml_comment("The landing is " + landing_evidence(landing) + '.');
        if (landing.words[0] == "map.name" || landing.found < 3)
            text += toml_comment("This evidence is thin: compare it with what the game does.");
    }
    if (index < kind.runners_up.size())
        text += toml_comment("Also possible was " + landing_evidence(kind.runners_up[index]) + '.');
    text += "[[portals]]\n";
    text += is_builtin_kind(kind, landing) ? "builtin = true\n" : target_keys(kind, landing);
    text += arrive_key(evidence, landing);
    // A few landings in doors are faults. Many are how the game works.
    if (const std::size_t inside = landings_in_doors(landing, doors);
        landing.beside.empty() && inside >= 2 && 5 * inside > landing.found) {
        text += toml_comment(share(inside, landing.found) + " land in a door.");
        text += "on-arrival = false\n";
    }
    if (const std::size_t overlapping = count_overlapping(kind, doors);
        overlapping >= 4 && 20 * overlapping > kind.doors.size()) {
        text += toml_comment(share(overlapping, kind.doors.size()) +
                             " lie on a door that leads elsewhere, so not all can always fire.");
        text += "conditional = true\n";
    }
    return text;
}

/// For a game whose doors call its maps by names that no file has; empty if it has no such doors.
std::string unmatched_doors_note(const Evidence& evidence) {
    std::size_t count = 0;
    std::string example;
    for (const std::vector<Thing>& things : evidence.things) {
        for (const Thing& thing : things) {
            const bool is_door = hints_at(thing.type, Hint::door) ||
                                 hints_at(thing.name(), Hint::door) ||
                                 hints_at(thing.layer, Hint::door);
            const auto target =
                std::ranges::find_if(*thing.properties, [](const Property& property) {
                    return hints_at(property.name, Hint::target) && !trim(property.value).empty() &&
                           !parse_number(property.value) && !parse_bool(property.value);
                });
            if (!is_door || target == thing.properties->end()) continue;
            if (count++ == 0) example = fmt::format("{} = \"{}\"", target->name, target->value);
        }
    }
    if (count < 2) return "";
    return '\n' + toml_comment(fmt::format(
                      "The doors cannot be told. {} objects are named like doors and have a "
                      "target, such as {}, "
                      "but too few of those name a map. If the game has its own names for its "
                      "maps, write a "
                      "[[portals]] entry, and list each name with its file under [world.aliases].",
                      grouped(count), example));
}

}  // namespace

std::string portal_entries(const Evidence& evidence, std::span<const DoorKind> kinds) {
    DoorsByMap doors;
    for (const DoorKind& kind : kinds) {
        for (const Door& door : kind.doors) {
            if (kind.objection.empty()) doors[door.thing->map].push_back(&door);
        }
    }
    std::string entries;
    std::string others;
    constexpr int most_others = 6;
    int listed = 0;
    for (const DoorKind& kind : kinds) {
        if (!kind.objection.empty()) {
            if (4 * kind.naming >= kind.doors.size() && listed++ < most_others)
                others +=
                    toml_comment(fmt::format("- {} But {}.", evidence_of(kind), kind.objection));
            continue;
        }
        for (std::size_t i = 0; i < std::max<std::size_t>(kind.landings.size(), 1); ++i)
            entries += entry_for(evidence, kind, i, doors);
    }
    if (entries.empty() && evidence.scenes.size() >= 2) entries = unmatched_doors_note(evidence);
    if (entries.empty()) {
        entries = '\n' + toml_comment(evidence.scenes.size() < 2
                                          ? "No doors can be told from one map: give all the maps."
                                          : "No doors are in the maps: no objects name other maps "
                                            "as doors do. If the game keeps its doors in a "
                                            "database or in code, write them into a portal table, "
                                            "and name it under [world] as portal-table = "
                                            "\"doors.csv\".");
    }
    return others.empty() ? entries : entries + "\n# Not taken for doors:\n" + others;
}

std::string world_table(const Evidence& evidence, std::span<const DoorKind> kinds) {
    std::string keys;
    std::map<std::string, std::string> aliases;
    for (const DoorKind& kind : kinds) {
        if (!kind.objection.empty()) continue;
        if (kind.spelling >= first_title && keys.empty()) {
            const std::string& title = evidence.lookup.title_property(kind.spelling);
            keys = toml_comment("Doors call maps by their property \"" + title + "\".") +
                   "map-name = " + toml_string('{' + title + '}') + '\n';
        }
        if (kind.spelling >= first_title || kind.spelling == stem) continue;
        std::map<std::string, std::string> others;
        std::size_t count = 0;
        for (const Door& door : kind.doors) {
            const auto match = evidence.lookup.names().find(door.map_text, door.thing->map);
            if (door.target < 0 || (match && !match->other_case)) continue;
            others[door.map_text] = plain_name_of(*evidence.scenes[door.target]);
            ++count;
        }
        // A few names in another letter case are slips, which the gates are to report.
        if (kind.spelling == loose || 2 * count > kind.naming) aliases.merge(others);
    }
    std::string text = keys.empty() ? "" : "\n[world]\n" + keys;
    if (aliases.empty()) return text;
    text += '\n' + toml_comment("Doors spell these names otherwise than the files do.") +
            "[world.aliases]\n";
    for (const auto& [alias, map] : aliases)
        text += toml_key(alias) + " = " + toml_string(map) + '\n';
    return text;
}

}  // namespace libmap::suggest
