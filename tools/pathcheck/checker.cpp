#include "tools/pathcheck/checker.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>
#include <utility>

#include "libmap/core/parallel.hpp"
#include "libmap/core/text.hpp"
#include "libmap/image/codec.hpp"
#include "libmap/nav/audit.hpp"
#include "libmap/nav/rules.hpp"
#include "libmap/report/walk_picture.hpp"
#include "libmap/world/unused_crossings.hpp"
#include "tools/pathcheck/routes.hpp"
#include "tools/pathcheck/scenario.hpp"

namespace pathcheck {
namespace {

using namespace libmap;

void tell_counts(cli::Job& job, const Areas& areas, const Options& options) {
    std::size_t cells = 0;
    for (int area = 0; area < areas.count(); ++area) cells += areas.size(area);
    job.json()["walkable"] = cells;
    job.json()["areas"] = areas.count();
    if (!options.audits()) return;
    job.text += fmt::format("{}: {} in {}\n", printable(job.name()),
                            counted(cells, options.movement.fly ? "flyable cell" : "walkable cell"),
                            counted(areas.count(), "area"));
}

/// A section for another map is normal when a few maps are checked, and may be a slip otherwise.
void note_unused_sections(std::span<const Expectation> expectations, std::span<const MapEntry> maps,
                          cli::Result& run) {
    // A piped map's name is not known yet.
    const auto piped = [](const MapEntry& map) { return map.file == "-"; };
    if (maps.empty() || std::any_of(maps.begin(), maps.end(), piped)) return;
    std::set<std::string> seen;
    std::vector<const Expectation*> unused;
    for (const Expectation& expectation : expectations) {
        if (!seen.insert(expectation.map).second) continue;
        const auto concerned = [&](const MapEntry& map) {
            return applies_to(expectation, map.file, map.name);
        };
        if (std::none_of(maps.begin(), maps.end(), concerned)) unused.push_back(&expectation);
    }
    if (unused.empty()) return;
    const std::string others =
        unused.size() > 1 ? " and " + counted(unused.size() - 1, "other") : "";
    const Finding note = make_finding(
        rules::expectations_skipped, unused[0]->place,
        fmt::format(
            "the expectations for \"{}\"{} were not checked: no such map is among the inputs",
            unused[0]->map, others));
    if (std::find(run.findings.begin(), run.findings.end(), note) == run.findings.end())
        run.findings.push_back(note);
}

}  // namespace

cli::Steps Checker::steps() {
    return {
        .listed = [this](std::span<const MapEntry> maps) { maps_ = maps; },
        .start =
            [this](cli::Result& run, std::span<const Path> /*inputs*/) {
                start(run);
                return true;
            },
        .each = [this](cli::Job& job) { check_map(job); },
        .wants_all =
            [this](std::span<const MapEntry> maps) {
                return options_.world.wanted(maps) || in_world_;
            },
        .across = [this](std::span<cli::Job* const> jobs,
                         cli::Result& run) { check_world(jobs, run); },
        .finish = [this](cli::Job& job) { draw(job); },
    };
}

void Checker::start(cli::Result& run) {
    if (!options_.from.empty() && options_.to.empty()) {
        throw Error("--from needs --to; \"--to portal\" asks for the nearest way out");
    }
    if (options_.asks_route() && !options_.scenario.empty()) {
        throw Error("--scen brings its own routes, so it does not go with --from or --to");
    }
    if (options_.picture == "-" && (run.settings.json || run.settings.output == "-")) {
        throw Error("standard output cannot take the picture as well; give --picture a file");
    }
    in_world_ = options_.world.enabled() || names_map(options_.from) || names_map(options_.to);
    if (!options_.scenario.empty()) {
        scenarios_ = parse_scenarios(run.read(options_.scenario), utf8(options_.scenario));
    }
    expectations_.clear();
    for (const Path& file : options_.expectations) {
        for (auto& line : parse_expectations(run.read(file), utf8(file)))
            expectations_.push_back(std::move(line));
    }
    note_unused_sections(expectations_, maps_, run);
}

void Checker::check_map(cli::Job& job) {
    WalkGrid grid(job.scene, options_.movement);
    Drawing drawing;
    if (!options_.scenario.empty() || (options_.asks_route() && !in_world_)) {
        RouteFinder finder(std::move(grid));
        tell_counts(job, finder.areas(), options_);
        if (options_.asks_route()) {
            if (auto route = answer_route(job, finder, options_.from, options_.to))
                drawing.routes.push_back(std::move(*route));
        } else {
            check_scenarios(job, finder, scenarios_, utf8(options_.scenario));
        }
        if (options_.draws()) drawing.areas = finder.areas();
    } else {
        drawing.areas = label_areas(grid);
        tell_counts(job, drawing.areas, options_);
        if (!in_world_) append(job.findings, audit_map(job.scene, grid, drawing.areas));
    }

    ExpectationResults results = check_expectations(job.scene, options_.movement, expectations_);
    if (!options_.expectations.empty()) {
        const std::size_t met = results.checked - results.findings.size();
        job.json()["expectations"] = {{"checked", results.checked}, {"met", met}};
        if (results.checked > 0)
            job.text += fmt::format("{}: {} of {} met\n", printable(job.name()), met,
                                    counted(results.checked, "expectation"));
    }
    append(job.findings, std::move(results.findings));
    for (Route& route : results.routes) drawing.routes.push_back(std::move(route));
    if (options_.draws()) drawing_of(job) = std::move(drawing);
}

void Checker::check_world(std::span<cli::Job* const> jobs, cli::Result& run) {
    const World world = options_.world.open(jobs, run, options_.movement);
    if (options_.audits()) {
        std::vector<WorldContext> around;
        around.reserve(jobs.size());
        for (int map = 0; map < world.size(); ++map) around.push_back(world.context_of(map));
        for (const Spot& spot : options_.world.starts()) {
            for (const auto& [map, cell] : world.locate(spot)) around[map].starts.push_back(cell);
        }
        forget_unused_crossings(world, around);
        parallel_for(jobs.size(), run.settings.threads, [&](std::size_t index, int) {
            const int map = static_cast<int>(index);
            append(jobs[map]->findings,
                   audit_map(world.scene(map), world.grid(map), world.areas(map), around[map]));
        });
    } else if (options_.asks_route()) {
        for (RouteLeg& leg : answer_journey(run, jobs, world, options_.from, options_.to)) {
            drawing_of(*jobs[leg.map]).routes.push_back(std::move(leg.route));
        }
    }
    options_.world.survey(world, jobs, run);
}

void Checker::draw(cli::Job& job) {
    if (!options_.draws()) return;
    const Drawing drawing = std::exchange(drawing_of(job), {});
    // Of a world that is asked for a route, only the maps on the way are of interest.
    if (in_world_ && options_.asks_route() && drawing.routes.empty() && job.findings.empty())
        return;
    const WalkReport report{job.scene, drawing.areas, drawing.routes, job.findings,
                            job.collision_layers()};
    if (options_.show) job.text += walk_text(report, job.settings.colour);
    if (!options_.picture.empty()) {
        job.write(job.side_path(options_.picture, ".png"),
                  encode_png(walk_picture(report, options_.picture_size, job.threads)));
    }
}

Checker::Drawing& Checker::drawing_of(const cli::Job& job) {
    const std::scoped_lock lock(mutex_);
    return drawings_[&job];
}

}  // namespace pathcheck
