#include "libmap/suggest/suggest.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "libmap/core/parallel.hpp"
#include "libmap/meaning/cells.hpp"
#include "libmap/meaning/declare.hpp"
#include "libmap/suggest/door_entries.hpp"
#include "libmap/suggest/hints.hpp"
#include "libmap/suggest/toml_text.hpp"
#include "libmap/suggest/walls.hpp"

namespace libmap {
namespace suggest {
namespace {

/// A map of Tiled's Automapping, which is no place in the game.
bool is_rule_map(const Scene& scene) {
    const std::vector<const Layer*> layers = all_layers(scene.layers);
    const auto has = [&](std::string_view glob) {
        return std::ranges::any_of(layers,
                                   [&](const Layer* l) { return matches_glob(glob, l->name); });
    };
    return has("input*_*") && (has("output*_*") || has("regions*"));
}

/// Takes the rule maps out, and names them for `exclude`: by their folder, if that has little else.
std::vector<std::string> take_rule_maps(std::vector<SurveyedMap>& maps) {
    std::map<Path, std::pair<std::size_t, std::size_t>> folders;  // Rule maps, and all.
    for (const SurveyedMap& map : maps) {
        auto& [rules, all] = folders[map.relative.parent_path()];
        rules += is_rule_map(map.scene) ? 1 : 0;
        ++all;
    }
    std::set<std::string> globs;
    std::erase_if(maps, [&](const SurveyedMap& map) {
        const Path folder = map.relative.parent_path();
        const auto [rules, all] = folders[folder];
        const bool whole = !folder.empty() && 4 * rules > 3 * all;
        if (whole) globs.insert("**/" + escape_glob(utf8(folder)) + "/*");
        if (!whole && is_rule_map(map.scene)) globs.insert("**/" + escape_glob(utf8(map.relative)));
        return whole || is_rule_map(map.scene);
    });
    return {globs.begin(), globs.end()};
}

/// Takes out each map that Tiled exported from a `.tmx` beside it, and names them for `exclude`.
std::vector<std::string> take_exports(std::vector<SurveyedMap>& maps) {
    std::map<Path, TileRect> sources;
    for (const SurveyedMap& map : maps) {
        if (extension_of(map.relative) == ".tmx")
            sources[Path(map.relative).replace_extension()] = map.scene.bounds;
    }
    std::vector<std::string> globs;
    std::erase_if(maps, [&](const SurveyedMap& map) {
        const std::string extension = extension_of(map.relative);
        const auto source = sources.find(Path(map.relative).replace_extension());
        if ((extension != ".json" && extension != ".tmj") || source == sources.end() ||
            source->second != map.scene.bounds)
            return false;
        globs.push_back("**/" + escape_glob(utf8(map.relative)));
        return true;
    });
    return globs;
}

std::string exclude_key(std::vector<SurveyedMap>& surveyed, std::span<const UnreadFile> unread) {
    std::vector<std::string> globs = take_rule_maps(surveyed);
    std::string text;
    if (!globs.empty())
        text += toml_comment("Maps with input and output layers are Automapping's rules.");
    const std::vector<std::string> exports = take_exports(surveyed);
    if (!exports.empty())
        text += toml_comment("A JSON map beside a .tmx of its name and size is an export of that.");
    globs.insert(globs.end(), exports.begin(), exports.end());
    constexpr std::size_t most_listed = 5;
    std::size_t maps = 0;
    for (const UnreadFile& file : unread) {
        const std::string name = utf8(file.relative);
        // A map that is damaged is a fault for the gates to report, and not to be hidden.
        const bool is_no_map =
            file.cause.starts_with("not a map") || extension_of(file.relative) == ".map";
        if (is_no_map) globs.push_back("**/" + escape_glob(name));
        if (is_no_map || maps++ < most_listed) {
            text += toml_comment(fmt::format(
                "{} {}: {}.", name, is_no_map ? "is left out" : "could not be read", file.cause));
        }
    }
    if (maps > most_listed)
        text += toml_comment(fmt::format("Nor could {} more.", maps - most_listed));
    for (std::string& glob : globs) glob = toml_string(glob);
    if (!globs.empty()) text += "exclude = [" + join(globs, ", ") + "]\n";
    return text.empty() ? "" : '\n' + text;
}

/// For each map, the cells on which players stand, in reading order.
std::vector<std::vector<CellPos>> probes_of(const Evidence& evidence,
                                            std::span<const DoorKind> kinds) {
    std::vector<std::set<CellPos>> cells(evidence.scenes.size());
    std::set<const Thing*> doors;
    for (const DoorKind& kind : kinds) {
        if (!kind.objection.empty()) continue;
        // A door may well be in a wall, so doors count only where there is nothing better, and not
        // as the places at which other doors land.
        for (const Door& door : kind.doors) {
            doors.insert(door.thing);
            if (kind.landings.empty()) cells[door.thing->map].insert(door.thing->middle());
        }
        for (const Landing& landing : kind.landings) {
            for (std::size_t i = 0; i < landing.cells.size(); ++i) {
                if (landing.places.empty() || !doors.contains(landing.places[i]))
                    cells[landing.cells[i].first].insert(landing.cells[i].second);
            }
        }
    }
    std::vector<std::vector<CellPos>> probes;
    for (std::size_t map = 0; map < cells.size(); ++map) {
        for (const Thing& thing : evidence.things[map]) {
            constexpr std::size_t largest_start = 4;
            if (thing.cells.area() <= largest_start && thing.cells.corner() != CellPos{} &&
                !doors.contains(&thing) &&
                hints_at(thing.type.empty() ? thing.name() : thing.type, Hint::arrival))
                cells[map].insert(thing.middle());
        }
        std::erase_if(cells[map],
                      [&](CellPos at) { return !cell_bounds(*evidence.scenes[map]).contains(at); });
        probes.emplace_back(cells[map].begin(), cells[map].end());
    }
    return probes;
}

/// Gives the maps the cells that these entries make.
void apply_walls(std::vector<SurveyedMap>& maps, const std::string& entries, int threads) {
    const SharedConventions conventions = declare({"the suggestion", entries});
    parallel_for(maps.size(), threads, [&](std::size_t i, int /*worker*/) {
        Scene& scene = maps[i].scene;
        if (scene.layers.empty()) return;
        scene.conventions = conventions;
        try {
            scene.cells = read_cells(scene, cell_bounds(scene));
        } catch (const Error&) {
            scene.cells = {};  // The gates will say what is wrong with it.
        }
    });
}

/// The tools' own maps keep a part of their cells in properties that only the built-in words read.
bool is_our_own(const Scene& scene) {
    return std::ranges::any_of(scene.layers, [](const Layer& layer) {
        return role_of(layer.properties) == roles::collision;
    });
}

}  // namespace
}  // namespace suggest

SharedConventions blank_conventions() {
    return declare({"the suggestion",
                    "cells = [{ tiles = { map = '' }, effect = 'open' }]\n"
                    "portals = [{ objects = { map = '' }, map = '' }]"});
}

std::string suggest_config(std::vector<SurveyedMap> maps, std::span<const UnreadFile> unread,
                           int threads) {
    using namespace suggest;
    const std::string exclude = exclude_key(maps, unread);
    std::vector<const Scene*> scenes;
    scenes.reserve(maps.size());
    for (const SurveyedMap& map : maps) scenes.push_back(&map.scene);
    const Evidence evidence(scenes, false);
    std::vector<DoorKind> kinds = find_doors(evidence);

    // Landings tell what blocks, and open ground tells in which unit they are given.
    Walls walls;
    std::vector<std::vector<CellPos>> probes;
    for (int round = 0; round < 2; ++round) {
        auto better = probes_of(evidence, kinds);
        if (round > 0 && better == probes) break;
        probes = std::move(better);
        std::size_t count = 0;
        for (const std::vector<CellPos>& cells : probes) count += cells.size();
        walls = choose_walls(tally_walls(scenes, probes, threads), count, scenes.size());
        if (std::ranges::any_of(scenes, [](const Scene* scene) { return is_our_own(*scene); }))
            walls.entries =
                "\n# These maps were written by Tilewright.\n[[cells]]\nbuiltin = true\n";
        apply_walls(maps, walls.entries, threads);
        for (DoorKind& kind : kinds) {
            if (kind.objection.empty()) find_landings(evidence, kind);
        }
    }
    if (std::ranges::all_of(scenes, [](const Scene* scene) { return scene->layers.empty(); }))
        return toml_comment(
                   "These maps hold their own cells and regions, and need no conventions.") +
               exclude;

    std::string text =
        toml_comment(fmt::format("Suggested by mapinfo --suggest-config, from {} map{}. Save it "
                                 "beside them as tilewright.toml, "
                                 "and check it against what you know of the game.",
                                 grouped(maps.size()), maps.size() == 1 ? "" : "s"));
    text +=
        exclude + walls.entries + portal_entries(evidence, kinds) + world_table(evidence, kinds);
    if (walls.drawn_markers.empty()) return text;
    for (std::string& name : walls.drawn_markers) name = toml_string(name);
    return text + "\n[bake-minimap]\n" +
           toml_comment("These layers only say what blocks, and are not hidden.") +
           "hide-layer = [" + join(walls.drawn_markers, ", ") + "]\n";
}

}  // namespace libmap
