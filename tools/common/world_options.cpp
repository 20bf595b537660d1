#include "tools/common/world_options.hpp"

#include <set>

#include "libmap/core/text.hpp"
#include "libmap/formats/portal_table.hpp"
#include "libmap/lint/reach.hpp"
#include "libmap/lint/rules.hpp"
#include "libmap/lint/understanding.hpp"
#include "libmap/report/graph.hpp"

namespace cli {
namespace {

/// A repeatable option whose values `parse` reads.
template <class T>
Option make_list_option(const std::string& names, std::vector<T>& target,
                        T (*parse)(std::string_view), const std::string& help) {
    return {.names = names,
            .help = help,
            .repeats = true,
            .set = [&target, parse](const std::string& text) { target.push_back(parse(text)); },
            .reset = [&target] { target.clear(); }};
}

std::size_t count_tested_landings(const libmap::World& world) {
    return std::ranges::count_if(world.passages(), [&](const libmap::Passage& passage) {
        return passage.region && passage.target && passage.landing &&
               !world.scene(passage.target->map).cells.empty();
    });
}

/// One finding for each map that a portal table has doors on, and the world lacks.
libmap::Findings check_table_rows(const libmap::World& world, const libmap::LoadOptions& load,
                                  libmap::Severity severity) {
    if (world.size() == 0) return {};
    constexpr std::size_t most_suggestions = 20;  // Each reads all the names.
    const auto table = read_portal_tables(world.scene(0), load.cache.get());
    std::set<std::string_view> seen;
    libmap::Findings findings;
    for (const libmap::PortalRow& row : table->rows) {
        if (!seen.insert(row.map).second || world.names().find(row.map, 0)) continue;
        libmap::Finding& finding = findings.emplace_back(
            make_finding(libmap::rules::portal_unknown_map, row.place,
                         "the portal table has doors on the unknown map \"" + row.map + '"'));
        finding.severity = severity;
        finding.help = "add the map or correct the name";
        if (findings.size() <= most_suggestions)
            finding.help += libmap::did_you_mean(row.map, world.names().all());
    }
    return findings;
}

}  // namespace

Option make_spot_option(std::string names, std::optional<libmap::Spot>& target, std::string help) {
    return {.names = std::move(names),
            .help = std::move(help),
            .value_name = "[MAP:]X,Y",
            .set = [&target](const std::string& text) { target = libmap::parse_spot(text); },
            .reset = [&target] { target.reset(); }};
}

void WorldOptions::add_to(Tool& tool) {
    tool.option("--world", world_, "Treat the maps as one world, joined by their portals");
    tool.add(make_list_option("--link", links_, libmap::parse_link,
                              R"(In a world: a way that a script makes, as "a -> b" or )"
                              R"("a:3,4 -> b:9,9"; "<->" goes both ways)"))
        .value("LINK")
        .implies = &world_;
}

void WorldOptions::add_survey_to(Tool& tool) {
    tool.add(make_list_option("--start", starts_, libmap::parse_spot,
                              "In a world: where players begin; finds the maps that they cannot "
                              "reach, and the places with no way back"))
        .value("MAP[:X,Y]")
        .implies = &world_;
    tool.option("--graph", graph_,
                "Write the world's graph: JSON if FILE ends in .json, else Graphviz DOT; "
                "implies --world")
        .configurable = false;
}

bool WorldOptions::wanted(std::span<const libmap::MapEntry> maps) {
    maps_.clear();
    if (!enabled()) return false;
    maps_.assign(maps.begin(), maps.end());
    return true;
}

libmap::World WorldOptions::open(std::span<Job* const> jobs, Result& run,
                                 const libmap::Movement& movement,
                                 libmap::Severity stray_rows) const {
    std::vector<const libmap::Scene*> scenes;
    for (const Job* job : jobs) scenes.push_back(&job->scene);
    libmap::WorldOptions options{
        .movement = movement, .links = links_, .threads = run.settings.threads};
    if (jobs.size() < maps_.size()) {
        std::set<std::pair<libmap::Path, std::string>> read;
        for (const Job* job : jobs) read.emplace(job->entry.file, job->entry.name);
        for (const libmap::MapEntry& map : maps_) {
            if (read.contains({map.file, map.name})) continue;
            options.unread.push_back(map.file);
            options.unread_names.push_back(map.name);
        }
    }
    for (const Job* job : jobs) options.worlds.push_back(libmap::utf8(job->entry.world));
    libmap::World world(std::move(scenes), std::move(options));
    append(run.findings, check_links(world));
    run.checked.as_world = true;
    run.checked.landings += count_tested_landings(world);
    append(run.findings, check_table_rows(world, run.settings.load, stray_rows));
    return world;
}

void WorldOptions::survey(const libmap::World& world, std::span<Job* const> jobs,
                          Result& run) const {
    append(run.findings, check_understanding(world));
    if (starts_.empty() && graph_.empty()) return;
    std::vector<libmap::WorldCell> starts;
    for (const auto& spot : starts_) {
        const auto cells = world.locate(spot);
        if (cells.empty()) throw libmap::Error("the start \"" + spot.map + "\" has no open cell");
        starts.insert(starts.end(), cells.begin(), cells.end());
    }
    const libmap::WorldGraph graph = build_graph(world, starts);
    auto by_map = check_reach(world, graph);
    for (std::size_t map = 0; map < jobs.size(); ++map) {
        append(jobs[map]->findings, std::move(by_map[map]));
    }
    if (graph_.empty()) return;
    const bool as_json = libmap::extension_of(graph_) == ".json";
    run.write(graph_, as_json ? graph_as_json(world, graph) : graph_as_dot(world, graph));
}

}  // namespace cli
