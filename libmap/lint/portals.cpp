#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "libmap/core/text.hpp"
#include "libmap/lint/checks.hpp"
#include "libmap/lint/rules.hpp"
#include "libmap/meaning/regions.hpp"
#include "libmap/meaning/word_tally.hpp"
#include "libmap/nav/route_end.hpp"

namespace libmap::lint {
namespace {

/// Help for names that no map has. Each suggestion reads all the names, so only the first few
/// unknown ones get one.
class MapSuggestions {
public:
    explicit MapSuggestions(const World& world) : world_(world) {}

    std::string help_for(const std::string& name) {
        constexpr std::size_t most = 20;
        if (made_.size() < most && !made_.contains(name)) made_[name] = suggest(name);
        const auto found = made_.find(name);
        return "add the map or correct the name" + (found == made_.end() ? "" : found->second);
    }

private:
    /// Numbered maps all have names like their neighbours', so those would be wild guesses.
    std::string suggest(const std::string& name) const {
        const auto letters_of = [](std::string text) {
            std::erase_if(text, [](char c) { return c >= '0' && c <= '9'; });
            return text;
        };
        const std::string letters = letters_of(std::string(without_tiled_extension(name)));
        std::vector<std::string> others;
        for (const std::string& other : world_.names().all()) {
            if (letters_of(other) != letters) others.push_back(other);
        }
        return did_you_mean(without_tiled_extension(name), others);
    }

    const World& world_;
    std::map<std::string, std::string> made_;
};

/// "a", "a and b", "a, b and c"
std::string listed_with_and(std::span<const std::string> words) {
    if (words.size() < 2) return join(words, "");
    return join(words.first(words.size() - 1), ", ") + " and " + words.back();
}

/// The properties that give a portal's map, its landing or both, in the game's words.
std::string target_words(const Scene& scene, const Region& portal, bool map, bool landing) {
    static const RegionEntry builtin = builtin_region_entry(RegionKind::portal);
    const RegionEntry* declared = declared_entry_of(scene, portal);
    const RegionEntry& entry = declared != nullptr ? *declared : builtin;
    std::vector<std::string> words;
    if (map) words = words_to_supply(entry.map);
    if (landing) {
        for (std::string& word : words_to_supply(entry.landing)) words.push_back(std::move(word));
    }
    if (portal.origin == Origin::table) words = {"to_x", "to_y"};
    if (words.empty()) return "a name";
    if (entry.match.empty()) return listed_with_and(words);
    return fmt::format("{} in {}", listed_with_and(words), entry.match.front().property);
}

/// Where a portal could land instead, also as its file would have to say it.
std::string landing_help(const World& world, const Passage& passage, const Target& target) {
    const WalkGrid& grid = world.grid(passage.target->map);
    std::string help = nearest_open_help(grid, *passage.landing);
    const int side = grid.projection().cells_per_tile;
    if (side > 1 && !target.cell && target.tile) {
        help += fmt::format(
            "; {0} count tiles of {1}x{1} cells",
            target_words(world.scene(passage.map), world.portal_of(passage), false, true), side);
    } else if (lands_at_place(target)) {
        help += fmt::format(R"(; the landing is "{}")", describe_target(target));
    }
    return help;
}

std::string outside_help(const World& world, const Passage& passage, const Target& target) {
    const WalkGrid& grid = world.grid(passage.target->map);
    const CellPos swapped{passage.landing->y, passage.landing->x};
    return fmt::format("the map's cells are {}; {}", extent_of(grid.bounds()),
                       grid.open(swapped) && !lands_at_place(target)
                           ? "with x and y swapped, the landing is open"
                           : landing_help(world, passage, target));
}

void check_name(const World& world, const Passage& passage, Findings& findings) {
    const Scene& scene = world.scene(passage.map);
    const Region& portal = scene.regions[*passage.region];
    const NameMatch& match = *passage.target;
    const auto file_of = [&](int map) {
        return map < world.size() ? world.scene(map).file
                                  : world.options().unread[map - world.size()];
    };
    const auto add = [&](const Rule& rule, const std::string& what, std::string help) {
        findings.push_back(make_finding(
            rule, portal,
            fmt::format(R"({} leads to "{}", {})", describe(portal), portal.target.map, what),
            cell_of(scene, portal)));
        findings.back().help = std::move(help);
    };
    if (match.other_case) {
        const bool by_file =
            match.map >= world.size() ||
            (world.scene(match.map).name.empty() && label_of(world.scene(match.map)).title.empty());
        add(rules::portal_map_case,
            by_file ? fmt::format(R"(but the file is "{}")", utf8(file_of(match.map).filename()))
                    : fmt::format(R"(but the map is "{}")", world.name(match.map)),
            fmt::format(R"(write "{}")", world.name(match.map)));
    }
    if (match.other_match) {
        add(rules::portal_ambiguous_map,
            fmt::format(R"(which may be "{}" or "{}")", world.name(match.map),
                        world.name(*match.other_match)),
            "rename one of the two maps, or leave it out of the world");
    }
}

/// Each suggestion reads all the target's objects, so only some findings `suggest`.
Finding unknown_place_finding(const World& world, const Passage& passage, bool suggest) {
    const Scene& scene = world.scene(passage.map);
    const Region& portal = world.portal_of(passage);
    const Target& target = portal.target;
    const bool is_there = passage.arrival == Arrival::unknown_side;
    Finding finding = make_finding(
        rules::portal_unknown_place, portal,
        fmt::format("{} leads to {} {} of {}", describe(portal),
                    is_there ? "an unknown side of the place" : "the unknown place",
                    target.object ? fmt::format("#{}", *target.object) : '"' + target.place + '"',
                    world.name(passage.target->map)),
        cell_of(scene, portal));
    finding.help = is_there ? "give the place a side: left, right, up or down"
                            : "add the object there, or correct the name";
    if (target.object && !is_there) finding.help = "choose the object again; it has been deleted";
    if (!suggest) return finding;
    const Places places(world.scene(passage.target->map), declared_entry_of(scene, portal));
    if (is_there) {
        finding.help += fmt::format(R"(, not "{}")", places.find(target)->beside);
    } else if (!target.object) {
        finding.help += did_you_mean(target.place, places.names());
    }
    return finding;
}

Finding ambiguous_place_finding(const World& world, const Passage& passage) {
    const Region& portal = world.portal_of(passage);
    Finding finding = make_finding(
        rules::portal_ambiguous_place, portal,
        fmt::format(R"({} leads to "{}" of {}, where several objects have that name)",
                    describe(portal), portal.target.place, world.name(passage.target->map)),
        cell_of(world.scene(passage.map), portal));
    finding.help = fmt::format(
        "only the first of {} was checked; rename the others, or narrow `places` in the config",
        passage.other_places + 1);
    return finding;
}

/// Whether an object says where it lands, in words that have no other use.
bool gives_landing(const RegionEntry& entry, const Subject& subject) {
    if (entry.builtin || !entry.match.empty() || !entry.objects || !holds(*entry.objects, subject))
        return false;
    return std::ranges::any_of(words_to_supply(entry.landing), [&](const std::string& word) {
        const Property* property = find_property(subject.properties(), word);
        // An editor gives each object of a class all its properties, with 0 for a number.
        return property != nullptr && !property->inherited && !trim(property->value).empty() &&
               parse_number(property->value) != 0 &&
               std::ranges::count(words_to_supply(entry.place_name), word) == 0;
    });
}

/// An object with no target map is no portal. If it has a landing all the same, it was meant as
/// one.
void check_half_doors(const Scene& scene, Findings& findings) {
    if (scene.conventions->is_builtin()) return;
    for (const LayerView& view : layer_views(scene)) {
        for (const Object& object : view.layer->objects) {
            const Subject subject = Subject::of(scene, view, object);
            const auto& entries = scene.conventions->regions;
            const auto entry = std::ranges::find_if(entries, [&](const RegionEntry& one) {
                return !one.map.empty() && gives_landing(one, subject);
            });
            if (entry == entries.end() || is_region(subject)) continue;
            const Region half{.object = object.id,
                              .kind = RegionKind::portal,
                              .name = object.name,
                              .shape = ground_shape(object, scene, view.offset),
                              .properties = object.properties,
                              .place = object.place};
            Finding& finding = findings.emplace_back(make_finding(
                rules::portal_incomplete, half,
                describe(half) + " has a landing but no target map, so it was not checked",
                cell_of(scene, half)));
            finding.severity = std::min(finding.severity, Severity::warning);
            finding.help = "give it " + listed_with_and(words_to_supply(entry->map));
        }
    }
}

void check_several_landings(const World& world, const Passage& passage, Findings& findings) {
    const int target = passage.target->map;
    std::vector<CellPos> closed = passage.several_landings;
    std::erase_if(closed,
                  [&](CellPos cell) { return world.arrival_on(target, cell) == Arrival::open; });
    if (closed.empty()) return;
    Finding& finding = findings.emplace_back(landing_finding(
        rules::portal_lands_partly_blocked, world, passage,
        fmt::format("cannot land on {} of its {} cells in {}, the first at {}", closed.size(),
                    passage.several_landings.size(), world.name(target), to_string(closed[0]))));
    finding.cell = closed[0];
    for (const CellPos cell : closed) {
        finding.members.push_back(fmt::format("#{} to {} of {}", world.portal_of(passage).object,
                                              to_string(cell), world.name(target)));
    }
    finding.help =
        fmt::format(R"(open those cells, or shrink {}"{}")", passage.offset ? "the portal or " : "",
                    describe_target(world.portal_of(passage).target));
}

}  // namespace

Findings check_targets(const Scene& scene) {
    Findings findings;
    for (const Region& portal : scene.regions) {
        if (portal.kind != RegionKind::portal) continue;
        const Target& target = portal.target;
        if (lands_at_place(target)) continue;
        const RegionEntry* entry = declared_entry_of(scene, portal);
        const LandingForm form = entry != nullptr ? entry->form : LandingForm::tile;
        const bool has_map = !trim(target.map).empty() || (entry != nullptr && entry->map.empty());
        const bool has_cell = target.cell || target.tile || target.pixel || target.random ||
                              form == LandingForm::none;
        if (has_map && has_cell) continue;
        const std::string landing = form == LandingForm::place ? "place" : "cell";
        const std::string lacks = has_map ? landing : has_cell ? "map" : "map or " + landing;
        findings.push_back(make_finding(rules::portal_incomplete, portal,
                                        fmt::format("{} has no target {}", describe(portal), lacks),
                                        cell_of(scene, portal)));
        findings.back().help = "give it " + target_words(scene, portal, !has_map, !has_cell);
    }
    check_half_doors(scene, findings);
    return findings;
}

Findings check_landings(const World& world, int map) {
    const Scene& scene = world.scene(map);
    MapSuggestions suggestions(world);
    int place_suggestions_left = 20;
    Findings findings;
    for (const Passage& passage : world.passages_from(map)) {
        if (!passage.region) continue;
        const Region& portal = scene.regions[*passage.region];
        if (passage.target) check_name(world, passage, findings);
        if (passage.other_places > 0) findings.push_back(ambiguous_place_finding(world, passage));
        if (passage.arrival == Arrival::open) {
            check_several_landings(world, passage, findings);
        } else if (passage.arrival == Arrival::unknown_place ||
                   passage.arrival == Arrival::unknown_side) {
            findings.push_back(unknown_place_finding(world, passage, place_suggestions_left-- > 0));
        } else if (passage.arrival == Arrival::blocked) {
            findings.push_back(landing_finding(
                rules::portal_lands_blocked, world, passage,
                fmt::format("lands on a blocked cell {} of {}", to_string(*passage.landing),
                            world.name(passage.target->map))));
            findings.back().help = landing_help(world, passage, portal.target);
        } else if (passage.arrival == Arrival::outside) {
            findings.push_back(
                landing_finding(rules::portal_lands_outside, world, passage,
                                fmt::format("lands at {}, outside {}", to_string(*passage.landing),
                                            world.name(passage.target->map))));
            findings.back().help = outside_help(world, passage, portal.target);
        } else if (passage.arrival == Arrival::unknown_map && !trim(portal.target.map).empty()) {
            findings.push_back(make_finding(rules::portal_unknown_map, portal,
                                            fmt::format(R"({} leads to the unknown map "{}")",
                                                        describe(portal), portal.target.map),
                                            cell_of(scene, portal)));
            findings.back().help = suggestions.help_for(portal.target.map);
        }
    }
    return findings;
}

}  // namespace libmap::lint
