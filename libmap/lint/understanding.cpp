#include "libmap/lint/understanding.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "libmap/lint/rules.hpp"
#include "libmap/suggest/doors.hpp"

namespace libmap {
namespace {

constexpr std::string_view suggestion_help =
    "mapinfo MAPS --suggest-config prints a tilewright.toml that says what the game's doors are";

/// Whether there are objects enough for doors to outnumber the portals twice.
bool has_few_portals(const World& world, std::size_t portals) {
    std::size_t others = 0;
    for (int map = 0; map < world.size(); ++map) {
        for (const Layer* layer : all_layers(world.scene(map).layers))
            others += layer->objects.size();
        for (const Region& region : world.scene(map).regions)
            others -=
                others > 0 && region.origin == Origin::object && region.kind == RegionKind::portal;
    }
    return others > 2 * portals;
}

Findings check_other_doors(const World& world, std::size_t portals) {
    std::vector<const Scene*> scenes;
    scenes.reserve(world.size());
    for (int map = 0; map < world.size(); ++map) scenes.push_back(&world.scene(map));
    const suggest::Evidence evidence(scenes, true);
    Findings findings;
    for (const suggest::DoorKind& kind : suggest::find_doors(evidence)) {
        if (!kind.objection.empty() || kind.naming_others <= 2 * portals) continue;
        const auto first = std::ranges::find_if(kind.doors, [](const suggest::Door& door) {
            return door.target >= 0 && door.target != door.thing->map;
        });
        Finding& finding = findings.emplace_back(make_finding(
            rules::doors_not_understood, first->thing->object->place,
            fmt::format(
                "{} names other maps {}, but the world has {}: those doors were not checked",
                describe(kind), counted(kind.naming_others, "time"),
                portals == 0 ? "no portals" : "only " + counted(portals, "portal"))));
        finding.help = suggestion_help;
        finding.members = {kind.field + ' ' + kind.shape.prefix};
    }
    return findings;
}

}  // namespace

Findings check_understanding(const World& world) {
    if (world.size() < 2) return {};
    const auto passages = world.passages();
    const std::size_t portals = std::ranges::count_if(passages, [&](const Passage& passage) {
        return passage.region && !world.target_name(passage).empty();
    });
    Findings findings =
        has_few_portals(world, portals) ? check_other_doors(world, portals) : Findings();
    if (!findings.empty() || std::ranges::any_of(passages, [](const Passage& passage) {
            return passage.arrival == Arrival::unread_map ||
                   (passage.target && passage.target->map != passage.map);
        }))
        return findings;
    Finding finding = make_finding(
        rules::no_portals, Place{},
        fmt::format("nothing joins any two of the {} maps, so no door between them was checked",
                    world.size()));
    finding.help = suggestion_help;
    finding.members = {"world"};
    return {finding};
}

}  // namespace libmap
