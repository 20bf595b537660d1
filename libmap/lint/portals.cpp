#include <fmt/core.h>

#include <map>

#include "libmap/core/text.hpp"
#include "libmap/lint/checks.hpp"
#include "libmap/lint/rules.hpp"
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
        const std::string letters = letters_of(name);
        std::vector<std::string> others;
        for (const std::string& other : world_.names().all()) {
            if (letters_of(other) != letters) others.push_back(other);
        }
        return did_you_mean(name, others);
    }

    const World& world_;
    std::map<std::string, std::string> made_;
};

/// Where a portal could land instead, also as its file would have to say it.
std::string landing_help(const World& world, const Passage& passage, const Target& target) {
    const WalkGrid& grid = world.grid(passage.target->map);
    std::string help = nearest_open_help(grid, *passage.landing);
    if (const int side = grid.projection().cells_per_tile; side > 1 && !target.cell) {
        help += fmt::format("; dest_x and dest_y count tiles of {0}x{0} cells", side);
    }
    return help;
}

std::string outside_help(const World& world, const Passage& passage, const Target& target) {
    const WalkGrid& grid = world.grid(passage.target->map);
    const CellPos swapped{passage.landing->y, passage.landing->x};
    return fmt::format("the map's cells are {}; {}", extent_of(grid.bounds()),
                       grid.open(swapped) ? "with x and y swapped, the landing is open"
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
        add(rules::portal_map_case,
            fmt::format(R"(but the file is "{}")", utf8(file_of(match.map).filename())),
            fmt::format(R"(write "{}")", world.name(match.map)));
    }
    if (match.rival) {
        add(rules::portal_ambiguous_map,
            fmt::format(R"(which may be "{}" or "{}")", world.name(match.map),
                        world.name(*match.rival)),
            "rename one of the two maps, or leave it out of the world");
    }
}

}  // namespace

Findings check_targets(const Scene& scene) {
    Findings findings;
    for (const Region& portal : scene.regions) {
        if (portal.kind != RegionKind::portal) continue;
        const bool has_map = !trim(portal.target.map).empty();
        const bool has_cell = portal.target.cell || portal.target.tile;
        if (has_map && has_cell) continue;
        const auto [lacks, keys] = has_map ? std::pair("cell", "dest_x and dest_y")
                                   : has_cell
                                       ? std::pair("map", "dest_map")
                                       : std::pair("map or cell", "dest_map, dest_x and dest_y");
        findings.push_back(make_finding(rules::portal_incomplete, portal,
                                        fmt::format("{} has no target {}", describe(portal), lacks),
                                        cell_of(scene, portal)));
        findings.back().help = fmt::format("give it {}", keys);
    }
    return findings;
}

Findings check_landings(const World& world, int map) {
    const Scene& scene = world.scene(map);
    MapSuggestions suggestions(world);
    Findings findings;
    for (const Passage& passage : world.passages_from(map)) {
        if (!passage.region) continue;
        const Region& portal = scene.regions[*passage.region];
        if (passage.target) check_name(world, passage, findings);
        if (passage.arrival == Arrival::blocked) {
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
