#include "tools/mapinfo/diff.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "libmap/core/text.hpp"
#include "libmap/formats/format.hpp"
#include "libmap/image/codec.hpp"
#include "libmap/report/diff_picture.hpp"
#include "tools/mapinfo/describe.hpp"

namespace mapinfo {
namespace {

using namespace libmap;
using cli::Job;
using cli::Json;

constexpr std::size_t most_differences_shown = 50;

bool is_folder(const Path& path) {
    std::error_code absent;
    return std::filesystem::is_directory(path, absent);
}

bool is_present(const Path& path) {
    std::error_code absent;
    return std::filesystem::exists(path, absent);
}

void say_rest(Job& job, std::size_t count) {
    if (count > most_differences_shown)
        job.text +=
            fmt::format("  and {} more, which --json lists\n", count - most_differences_shown);
}

Json list_differences(Job& job, std::span<const Difference> differences) {
    Json list = Json::array();
    for (const Difference& difference : differences) {
        if (list.size() < most_differences_shown)
            say(job, name_of(difference.aspect), difference.message);
        list.push_back({{"aspect", name_of(difference.aspect)},
                        {"cell", difference.cell ? json_of(*difference.cell) : Json()},
                        {"message", difference.message}});
    }
    say_rest(job, list.size());
    return list;
}

Json list_player_changes(Job& job, std::span<const PlayerChange> changes) {
    Json list = Json::array();
    for (const PlayerChange& change : changes) {
        if (list.size() < most_differences_shown) say(job, "players", change.message);
        const auto& runs = change.after.empty() ? change.before : change.after;
        list.push_back({{"kind", name_of(change.kind)},
                        {"cell", runs.empty() ? Json() : json_of({runs[0].left, runs[0].y})},
                        {"cells", count_cells(runs)},
                        {"message", change.message}});
    }
    say_rest(job, list.size());
    return list;
}

}  // namespace

std::string Diff::key_of(const MapEntry& map) const {
    return is_folder(other) || map.name.empty() ? map_path(map.relative, map.name) : map.name;
}

Path Diff::namesake_of(const MapEntry& map) const {
    Path file = is_folder(other) ? other / map.relative : other;
    if (!is_present(file)) return file;
    if (!map.name.empty() && extension_of(file) == extension_of(map.file))
        return path_from_utf8(map_path(file, map.name));
    if (!map.world.empty() && extension_of(file) == extension_of(map.world))
        return path_from_utf8(map_path(file, utf8(map.relative)));
    return file;
}

void Diff::find_removed(std::span<const MapEntry> maps, std::span<const Path> inputs,
                        cli::Result& run) {
    if (others_ || inputs.size() != 1 || maps.empty()) return;
    const Path& input = inputs.front();
    const bool folders = is_folder(input) && is_folder(other);
    const bool holds_many = maps[0].name.empty() ? maps[0].world == input : maps[0].file == input;
    if (!folders && !(holds_many && is_present(input) && is_present(other) &&
                      extension_of(input) == extension_of(other)))
        return;

    std::set<std::string> own;
    for (const MapEntry& map : maps) own.insert(key_of(map));
    others_.emplace();
    Json removed = Json::array();
    Journal listing;  // What is wrong with the earlier version is of no interest.
    for (const MapEntry& map : list_maps(other, listing, run.settings.load)) {
        others_->insert(key_of(map));
        // A file that is still there, but was not listed, is one that the config excludes.
        const bool excluded = folders && map.name.empty() && is_present(input / map.relative);
        if (own.contains(key_of(map)) || excluded) continue;
        removed.push_back(map_path(map.file, map.name));
        run.text += printable(map_path(map.file, map.name)) + " has been removed\n";
        run.failed = true;
    }
    run.json()["removed_maps"] = std::move(removed);
}

void Diff::describe(Job& job, const std::vector<Aspect>& only, const Path& picture) const {
    describe_as_json(job);
    if (others_ && !others_->contains(key_of(job.entry))) {
        job.failed = true;
        job.text += printable(job.name()) + " is new\n";
        job.json()["other"] = nullptr;
        job.json()["differences"] = job.json()["player_changes"] = Json::array();
        return;
    }
    const Path file = namesake_of(job.entry);
    LoadedScene there =
        load_map(find_map(file, job.settings.load, job.journal), job.settings.load, job.journal);
    if (job.settings.assets) use_assets(there.scene, *job.settings.assets);
    const CompareOptions options{only, there.format->name == job.format};
    const auto differences = compare_scenes(job.scene, there.scene, options);
    job.failed = !differences.empty();
    const auto changes =
        job.failed ? player_changes(there.scene, job.scene, options) : std::vector<PlayerChange>();
    job.text +=
        printable(job.failed
                      ? fmt::format("{} (here) and {} (there) differ", job.name(), utf8(file))
                      : fmt::format("{} and {} have the same content", job.name(), utf8(file))) +
        '\n';
    job.json()["other"] = utf8(file);
    job.json()["differences"] = list_differences(job, differences);
    job.json()["player_changes"] = list_player_changes(job, changes);
    if (picture.empty() || !(job.failed || job.alone)) return;
    const Path output = job.side_path(picture, ".png");
    job.write(output, encode_png(draw_diff(there.scene, job.scene, changes, job.threads)));
    job.json()["picture"] = utf8(output);
}

}  // namespace mapinfo
