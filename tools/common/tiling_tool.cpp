#include "tools/common/tiling_tool.hpp"

#include <algorithm>
#include <map>
#include <mutex>
#include <nlohmann/json.hpp>

#include "libmap/core/parallel.hpp"
#include "libmap/core/text.hpp"
#include "libmap/image/codec.hpp"
#include "libmap/report/before_after.hpp"
#include "libmap/tiling/rules.hpp"
#include "tools/common/change_report.hpp"
#include "tools/common/earlier_copy.hpp"

namespace cli {
namespace {

void tell_changes(Job& job, const libmap::TilingResult& result) {
    job.json()["changed_tiles"] = result.changed_tiles;
    job.json()["composed_tiles"] = result.composed_tiles;
    job.json()["blocked_cells"] = result.blocked_cells;
    // A pipe stays silent, and --check speaks for itself.
    const Settings& settings = job.settings;
    const bool piped = !settings.in_place && settings.out_dir.empty() &&
                       (settings.output.empty() || settings.output == "-");
    if (piped || settings.check) return;
    std::vector<std::string> parts;
    if (result.changed_tiles > 0)
        parts.push_back(libmap::counted(result.changed_tiles, "tile") + " changed");
    if (result.changed_objects > 0)
        parts.push_back(libmap::counted(result.changed_objects, "object") + " added or removed");
    if (result.composed_tiles > 0)
        parts.push_back(std::to_string(result.composed_tiles) + " composed");
    if (result.blocked_cells > 0)
        parts.push_back(libmap::counted(result.blocked_cells, "cell") + " blocked");
    if (!parts.empty())
        job.text += libmap::printable(job.name()) + ": " + libmap::join(parts, ", ") + '\n';
}

/// Whether the file lays out maps that have files of their own.
bool is_world_file(const libmap::Path& file) {
    const libmap::Format* format = libmap::format_for_extension(file);
    return format != nullptr && format->only_lists();
}

/// The first such file in a folder or below it; empty if there is none.
libmap::Path first_world_in(const libmap::Path& folder) {
    namespace fs = std::filesystem;
    libmap::Path first;
    std::error_code error;
    for (fs::recursive_directory_iterator entry(
             folder, fs::directory_options::skip_permission_denied, error);
         !error && entry != fs::recursive_directory_iterator(); entry.increment(error)) {
        const libmap::Path& file = entry->path();
        if (is_world_file(file) && (first.empty() || file < first)) first = file;
    }
    return first;
}

/// Tells of a world among the folders' maps, unless the user has named a world before them.
void point_out_world(Result& run, std::span<const libmap::Path> inputs) {
    for (const libmap::Path& input : inputs) {
        if (is_world_file(input)) return;
        const libmap::Path world = first_world_in(input);
        if (world.empty()) continue;
        run.findings.push_back(libmap::make_finding(
            libmap::rules::world_not_used, {libmap::utf8(world)},
            "the folder's maps are tiled each by itself, and not as this world"));
        run.findings.back().help = "pass the " + libmap::extension_of(world) +
                                   " file to make them match along their edges";
        return;
    }
}

class TilingRun {
public:
    TilingRun(const TilingPass& pass, const TilingOptions& options)
        : pass_(pass), options_(options) {}

    bool start(Result& run, std::span<const libmap::Path> inputs) {
        if (!started_) point_out_world(run, inputs);
        started_ = true;
        return true;
    }

    void each(Job& job) {
        std::optional<libmap::Scene> earlier;
        if (!options_.since.empty()) earlier = load_earlier_copy(job, options_.since);
        pending_of(job).earlier = std::move(earlier);
        if (!job.entry.position) tile(job, {});
    }

    void across(std::span<Job* const> jobs, int threads) {
        std::map<libmap::Path, std::vector<Job*>> worlds;
        for (Job* job : jobs) {
            if (job->entry.position) worlds[job->entry.world].push_back(job);
        }
        for (const auto& world : worlds) tile_world(world.second, threads);
    }

    void finish(Job& job) {
        const Pending pending = [&] {
            const std::scoped_lock lock(mutex_);
            auto entry = pending_.extract(&job);
            return entry ? std::move(entry.mapped()) : Pending{};
        }();
        if (pending.failure) std::rethrow_exception(pending.failure);
        if (!pending.before) return;
        const libmap::Image image = libmap::draw_before_after(
            *pending.before, job.scene, job.findings, job.collision_layers(), job.threads);
        job.write(job.side_path(options_.picture, ".png"), libmap::encode_png(image));
    }

private:
    /// What the later steps need to know of a map.
    struct Pending {
        std::optional<libmap::Scene> before;
        std::exception_ptr failure;  ///< Thrown there, it costs only that map and not its world.
        std::optional<libmap::Scene> earlier;  ///< From `--since`.

        const libmap::Scene* since() const { return earlier ? &*earlier : nullptr; }
    };

    Pending& pending_of(const Job& job) {
        const std::scoped_lock lock(mutex_);
        return pending_[&job];
    }

    void tile_world(std::span<Job* const> jobs, int threads) {
        std::vector<libmap::PlacedScene> maps;
        for (const Job* job : jobs)
            maps.push_back({&job->scene, *job->entry.position, pending_of(*job).since()});
        const auto surroundings = libmap::surroundings_of(maps);
        libmap::parallel_for(jobs.size(), threads, [&](std::size_t i, int /*worker*/) {
            tile(*jobs[i], surroundings[i]);
        });
    }

    void tile(Job& job, const libmap::tiling::Surroundings& surroundings) {
        Pending& pending = pending_of(job);
        libmap::TilingScope scope = options_.scope;
        scope.since = pending.since();
        try {
            const bool reports = job.settings.check || job.settings.json;
            std::optional<libmap::Scene> before;
            if (reports || !options_.picture.empty() || !scope.is_whole_map()) before = job.scene;
            libmap::TilingResult result = pass_(job, scope, surroundings);
            if (before && !result.kept_to_scope) {
                const std::size_t undone = keep_to_scope(job.scene, *before, scope);
                result.changed_tiles -= std::min(undone, result.changed_tiles);
            }
            if (job.alone && options_.names_typed) refuse_unknown_names(result.findings);
            tell_changes(job, result);
            if (reports) report_changed_tiles(job, *before);
            if (!options_.picture.empty()) pending.before = std::move(before);
            libmap::append(job.findings, std::move(result.findings));
        } catch (const std::exception&) {
            pending.failure = std::current_exception();
        }
    }

    /// A name that was typed for a single map cannot be meant for another.
    static void refuse_unknown_names(const libmap::Findings& findings) {
        for (const libmap::Finding& finding : findings) {
            if (finding.rule != libmap::rules::unknown_name.name) continue;
            const bool complete = finding.help.empty() || finding.message.ends_with('?');
            throw libmap::Error(complete ? finding.message : finding.message + "; " + finding.help);
        }
    }

    const TilingPass& pass_;
    const TilingOptions& options_;
    bool started_ = false;
    std::mutex mutex_;
    std::map<const Job*, Pending> pending_;
};

}  // namespace

int TilingTool::tile(int argc, char** argv, const TilingPass& pass) {
    TilingRun tiling(pass, options_);
    option("--since", options_.since,
           "Change only around the tiles that differ from this copy, folder or Git revision")
        .value("OLD");
    option("--area", options_.scope.area, "Change only the tiles in this rectangle of cells");
    name_option("--skip-layer", options_.scope.skip_layers, "Leave this layer or group as it is");
    option("--picture", options_.picture,
           "Draw the map before and after as a PNG, with the changes marked; for several "
           "maps, a folder");
    return run(argc, argv, Kind::transform,
               {.start = [&](Result& all, auto inputs) { return tiling.start(all, inputs); },
                .each = [&](Job& job) { tiling.each(job); },
                .wants_all =
                    [](std::span<const libmap::MapEntry> maps) {
                        return std::any_of(maps.begin(), maps.end(), [](const auto& map) {
                            return map.position.has_value();
                        });
                    },
                .across = [&](std::span<Job* const> jobs,
                              Result& all) { tiling.across(jobs, all.settings.threads); },
                .finish = [&](Job& job) { tiling.finish(job); },
                .last = last_});
}

}  // namespace cli
