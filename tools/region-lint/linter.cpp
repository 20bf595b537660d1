#include "tools/region-lint/linter.hpp"

#include <fmt/core.h>

#include <deque>
#include <nlohmann/json.hpp>

#include "libmap/core/parallel.hpp"
#include "libmap/core/text.hpp"
#include "libmap/formats/server/scn.hpp"
#include "libmap/image/codec.hpp"
#include "libmap/lint/lint.hpp"
#include "libmap/lint/repair.hpp"
#include "libmap/report/html_report.hpp"
#include "tools/common/all_rules.hpp"
#include "tools/common/sites.hpp"

namespace cli {
namespace {

/// Whether scenes are written, or compared as if they were.
bool writes_scenes(const Settings& settings) {
    return settings.check || settings.in_place || !settings.output.empty() ||
           !settings.out_dir.empty();
}

libmap::Path without_extension(libmap::Path file) { return file.replace_extension(); }

libmap::MapFindings findings_on(const Job& job) {
    return {&job.scene, job.findings, job.collision_layers()};
}

void repair(Job& job) {
    const int rectangles = put_rectangles_right(job.scene);
    const int counts = lower_counts(job.scene);
    job.json()["fixed"] = {{"rectangles", rectangles}, {"counts", counts}};
    job.repaired = rectangles + counts > 0;
    if (!job.repaired || job.settings.check) return;
    std::vector<std::string> done;
    if (rectangles > 0)
        done.push_back("put " + libmap::counted(rectangles, "rectangle") + " right");
    if (counts > 0) done.push_back("lowered " + libmap::counted(counts, "count"));
    job.text += fmt::format("{}: {}\n", libmap::printable(job.name()), libmap::join(done, ", "));
}

/// Gives a map the monsters of `--entities` for as long as it lives: they are only to be checked,
/// and are not passed on.
class ExtraMonsters {
public:
    ExtraMonsters(Job& job, std::span<const libmap::Path> files) : ExtraMonsters(job.scene) {
        for (const libmap::Path& file : files)
            add_entity_file(scene_, file, job.settings.load, job.journal);
    }
    ExtraMonsters(const ExtraMonsters&) = delete;
    ExtraMonsters& operator=(const ExtraMonsters&) = delete;
    ~ExtraMonsters() {
        scene_.entities.resize(entities_);
        scene_.flaws.resize(flaws_);
        scene_.extra_entity_files.resize(files_);
    }

private:
    explicit ExtraMonsters(libmap::Scene& scene)
        : scene_(scene),
          entities_(scene.entities.size()),
          flaws_(scene.flaws.size()),
          files_(scene.extra_entity_files.size()) {}

    libmap::Scene& scene_;
    std::size_t entities_;
    std::size_t flaws_;
    std::size_t files_;
};

}  // namespace

Steps Linter::steps() {
    Steps steps;
    steps.listed = [this](auto maps) {
        for (const auto& map : maps) picture_names_.insert(without_extension(own_file_of(map)));
    };
    steps.start = [this](Result& run, auto) {
        start(run);
        return true;
    };
    steps.each = [this](Job& job) { check_map(job); };
    steps.wants_all = [this](auto maps) { return world.wanted(maps) || !html.empty(); };
    steps.across = [this](auto jobs, Result& run) {
        if (world.enabled()) check_world(jobs, run);
    };
    steps.finish = [this](Job& job) {
        if (picture.empty() || world.enabled()) return;
        write_picture(job, findings_on(job));
    };
    steps.end = [this](auto jobs, Result& run) {
        draw_world(jobs, run);
        if (!atlas.empty()) write_atlas(jobs, run);
    };
    return steps;
}

void Linter::start(Result& run) {
    if (fix && !writes_scenes(run.settings)) {
        throw libmap::Error(
            "--fix needs a place to write to: --in-place, -o FILE or --out-dir DIR");
    }
    run.journal.files.insert(run.journal.files.end(), entity_files.begin(), entity_files.end());
    scripts_.reset();
    if (!script_paths.empty()) scripts_.emplace();
    for (const libmap::Path& path : script_paths) {
        if (std::error_code ignored; std::filesystem::is_directory(path, ignored)) {
            for (auto& folder : scripts_->add_folder(path)) {
                run.journal.files.push_back(std::move(folder));
            }
        } else {
            scripts_->add_list(run.read(path), libmap::utf8(path));
        }
    }
}

void Linter::check_map(Job& job) const {
    if (fix) repair(job);
    if (!world.enabled()) {
        const ExtraMonsters extra(job, entity_files);
        append(job.findings, lint_map(job.scene, movement, scripts()));
    } else if (!writes_scenes(job.settings) && picture.empty() && html.empty() && atlas.empty()) {
        // A whole world stays in memory, and most of a map is what only pictures and writers need.
        // Objects stay, since portals may land at them.
        for (libmap::Layer* layer : all_layers(job.scene.layers)) layer->tiles = {};
        // The sources tell which monster files a map has already.
        if (entity_files.empty()) job.scene.sources = {};
    }
}

void Linter::check_world(std::span<Job* const> jobs, Result& run) const {
    std::deque<ExtraMonsters> extra;
    for (Job* job : jobs) extra.emplace_back(*job, entity_files);
    const libmap::World joined = world.open(jobs, run, movement, libmap::Severity::error);
    auto by_map = lint_world(joined, scripts());
    for (std::size_t map = 0; map < jobs.size(); ++map) {
        append(jobs[map]->findings, std::move(by_map[map]));
    }
    world.survey(joined, jobs, run);
}

void Linter::write_picture(Job& job, const libmap::MapFindings& map) const {
    if (job.scene.bounds.empty() && !job.alone) return;
    // A map and its export beside it would otherwise share a picture.
    const bool has_twin = picture_names_.count(without_extension(own_file_of(job.entry))) > 1;
    const std::string extension = has_twin ? libmap::utf8(job.entry.file.extension()) : "";
    job.write(job.side_path(picture, extension + ".png"),
              encode_png(draw_findings(map, job.threads)));
}

void Linter::write_atlas(std::span<Job* const> jobs, Result& run) const {
    std::vector<const libmap::Scene*> scenes;
    for (const Job* job : jobs) scenes.push_back(&job->scene);
    const libmap::World joined(std::move(scenes),
                               {.movement = movement, .threads = run.settings.threads});
    const auto describe = [this](const Job& job) {
        return libmap::AtlasMap{.render = {.scale = atlas_scale,
                                           .hide_layers = job.collision_layers(),
                                           .roofs = libmap::Roofs::off},
                                .findings = job.findings};
    };
    // Checking needs no art, so a checkout without it still gets its atlas.
    const auto bare = save_atlas(open_site(run, atlas), joined, jobs, run, describe, run.findings);
    if (bare.empty()) return;
    run.text += fmt::format("{} cannot be drawn, and each is shown by its cells: {}\n",
                            libmap::counted(bare.size(), "map"), libmap::printable(bare[0].what()));
}

/// A map's picture also shows where other maps' portals land badly, so it waits for them all.
void Linter::draw_world(std::span<Job* const> jobs, Result& run) const {
    const bool draws = world.enabled() && !picture.empty();
    if (!draws && html.empty()) return;
    std::vector<libmap::MapFindings> maps;
    for (const Job* job : jobs) maps.push_back(findings_on(*job));
    gather_landings(maps);
    if (draws) {
        libmap::parallel_for(jobs.size(), run.settings.threads,
                             [&](std::size_t i, int) { write_picture(*jobs[i], maps[i]); });
    }
    if (html.empty()) return;
    const libmap::HtmlReport report{"region-lint", maps, run.findings, all_rules()};
    run.write(html, write_html_report(report, run.settings.threads));
}

}  // namespace cli
