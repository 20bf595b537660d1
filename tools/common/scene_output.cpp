#include "tools/common/scene_output.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>

#include "libmap/formats/format.hpp"
#include "tools/common/shared_options.hpp"

namespace cli {
namespace {

const libmap::Format& output_format(const Settings& settings, std::string_view input_format) {
    if (!settings.format.empty()) return libmap::format_named(settings.format);
    if (const auto* named = libmap::format_for_extension(settings.output)) return *named;
    const bool in_file = settings.in_place || !settings.out_dir.empty() ||
                         (!settings.output.empty() && settings.output != "-");
    return libmap::format_named(in_file ? input_format : "scene");
}

bool goes_back_to_its_format(const libmap::MapEntry& map, const Settings& settings) {
    return !map.name.empty() && map.format->write_back != nullptr &&
           &output_format(settings, map.format->name) == map.format;
}

libmap::Path scene_path(const Job& job, const libmap::Format& format) {
    if (!job.settings.out_dir.empty() && goes_back_to_its_format(job.entry, job.settings))
        return job.settings.out_dir / job.entry.relative;
    if (!job.settings.in_place) {
        const bool keeps_name = format.name == job.format && job.entry.file.has_extension();
        return job.output_path(keeps_name ? libmap::utf8(job.entry.file.extension())
                                          : std::string(format.extension));
    }
    if (job.entry.file == "-") throw libmap::Error("--in-place needs a file, not a pipe");
    if (format.name != job.format) {
        throw libmap::Error(fmt::format("--in-place cannot turn a {} file into {}; use --out-dir",
                                        job.format, format.name));
    }
    return job.entry.file;
}

bool same_content(const libmap::Path& a, const libmap::Path& b) {
    if (a == b) return true;
    try {
        return libmap::file_holds(a, libmap::read_file(b).view());
    } catch (const libmap::Error&) {
        return true;  // Loading it will say what is wrong, and it writes nothing.
    }
}

}  // namespace

bool is_written_together(const libmap::MapEntry& map, const Settings& settings, Kind kind) {
    return kind != Kind::draw && wants_output(settings, kind) &&
           goes_back_to_its_format(map, settings);
}

void guard_inputs(std::span<libmap::FileContent> files, std::span<Job* const> jobs) {
    const Job& first = *jobs.front();
    const bool in_place = first.settings.in_place;
    // Otherwise no input is replaced; but the last tool of a pipe may replace that of the first.
    if (!in_place && (first.entry.file != "-" || files.front().path == "-")) return;
    std::map<libmap::Path, libmap::Bytes> as_read;
    if (in_place) as_read.emplace(libmap::identity_of(first.entry.file), first.input);
    for (const Job* job : jobs) {
        const auto is_known = [&](const libmap::FileContent& file) {
            return as_read.contains(libmap::identity_of(file.path));
        };
        as_read.merge(libmap::files_as_read(job->scene));
        if (job == &first && std::all_of(files.begin(), files.end(), is_known)) break;
    }
    const libmap::Format& format = libmap::format_named(first.format);
    if (in_place && format.companions != nullptr) {
        // One that was not read was not there.
        for (const libmap::Path& companion : format.companions(first.entry.file))
            as_read.emplace(libmap::identity_of(companion), libmap::Bytes());
    }
    for (libmap::FileContent& file : files) {
        const bool absent = libmap::stamp_of(file.path) == libmap::FileStamp{};
        const auto read = as_read.find(libmap::identity_of(file.path));
        if (read != as_read.end() && (in_place || !absent)) {
            file.replaces = read->second;
        } else if (in_place && absent) {
            file.replaces = libmap::Bytes();
        }
    }
}

std::vector<libmap::FileContent> encode_output_together(std::span<Job* const> jobs) {
    Job& first = *jobs.front();
    const libmap::Format& format = output_format(first.settings, first.format);
    const libmap::Path path = scene_path(first, format);
    if (format.keeps_sources) settle(first.scene, first.as_loaded);
    std::vector<const libmap::Scene*> scenes;
    scenes.reserve(jobs.size());
    for (const Job* job : jobs) scenes.push_back(&job->scene);
    auto files = libmap::encode_scenes(scenes, format, path, first.settings.load, first.journal);
    if (path == "-" && files.size() > 1) {
        throw libmap::Error(
            fmt::format("this map needs companion files ({}), which cannot go to standard output; "
                        "name a file with -o",
                        libmap::extension_of(files[1].path)));
    }
    guard_inputs(files, jobs);
    for (Job* job : jobs) {
        job->first_output = path;
        job->used_standard_output |= path == "-";
    }
    return files;
}

std::vector<libmap::FileContent> encode_output(Job& job) {
    return encode_output_together(std::array{&job});
}

std::vector<std::string> output_clashes(std::span<const libmap::MapEntry> maps,
                                        const Settings& settings, Kind kind) {
    std::vector<std::string> clashes(maps.size());
    if (settings.out_dir.empty() || !wants_output(settings, kind)) return clashes;
    std::map<libmap::Path, std::vector<std::size_t>> by_output;
    for (std::size_t i = 0; i < maps.size(); ++i) {
        const bool together = is_written_together(maps[i], settings, kind);
        libmap::Path output = together ? maps[i].relative : libmap::own_file_of(maps[i]);
        if (kind == Kind::draw || !settings.format.empty()) output.replace_extension();
        by_output[output].push_back(i);
    }
    for (const auto& [output, sharing] : by_output) {
        const auto differs = std::find_if(sharing.begin() + 1, sharing.end(), [&](std::size_t i) {
            const libmap::MapEntry& first = maps[sharing.front()];
            return (first.name != maps[i].name && !is_written_together(first, settings, kind)) ||
                   !same_content(first.file, maps[i].file);
        });
        if (differs == sharing.end()) continue;
        for (const std::size_t i : sharing) {
            const bool like_first = i == sharing.front() ||
                                    (i < *differs && maps[i].file == maps[sharing.front()].file);
            const libmap::MapEntry& other = maps[like_first ? *differs : sharing.front()];
            clashes[i] = libmap::map_path(other.file, other.name);
        }
    }
    return clashes;
}

}  // namespace cli
