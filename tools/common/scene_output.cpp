#include "tools/common/scene_output.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "libmap/formats/format.hpp"
#include "tools/common/shared_options.hpp"

namespace cli {
namespace {

const libmap::Format& output_format(const Job& job) {
    const Settings& settings = job.settings;
    if (!settings.format.empty()) return libmap::format_named(settings.format);
    if (const auto* named = libmap::format_for_extension(settings.output)) return *named;
    const bool in_file = settings.in_place || !settings.out_dir.empty() ||
                         (!settings.output.empty() && settings.output != "-");
    return libmap::format_named(in_file ? job.format : "scene");
}

libmap::Path scene_path(const Job& job, const libmap::Format& format) {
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
    try {
        return libmap::file_holds(a, libmap::map_file(b).view());
    } catch (const libmap::Error&) {
        return true;  // Loading it will say what is wrong, and it writes nothing.
    }
}

}  // namespace

std::vector<libmap::FileContent> encode_output(Job& job) {
    const libmap::Format& format = output_format(job);
    const libmap::Path path = scene_path(job, format);
    auto files = libmap::encode_scene(job.scene, format, path, job.settings.load, job.journal);
    if (path == "-" && files.size() > 1) {
        throw libmap::Error(
            fmt::format("this map needs companion files ({}), which cannot go to standard output; "
                        "name a file with -o",
                        libmap::extension_of(files[1].path)));
    }
    job.first_output = path;
    job.used_standard_output |= path == "-";
    if (job.settings.in_place) {
        std::erase_if(files, [&](const libmap::FileContent& file) {
            return std::any_of(job.scene.sources.begin(), job.scene.sources.end(),
                               [&](const libmap::Source& source) {
                                   return job.format != "scene" && source.path == file.path &&
                                          source.bytes == file.bytes;
                               });
        });
    }
    return files;
}

std::vector<libmap::Path> output_rivals(std::span<const libmap::MapEntry> maps,
                                        const Settings& settings, Kind kind) {
    std::vector<libmap::Path> rivals(maps.size());
    if (settings.out_dir.empty() || !wants_output(settings, kind)) return rivals;
    std::map<libmap::Path, std::vector<std::size_t>> by_output;
    for (std::size_t i = 0; i < maps.size(); ++i) {
        libmap::Path output = maps[i].relative;
        if (kind == Kind::draw || !settings.format.empty()) output.replace_extension();
        by_output[output].push_back(i);
    }
    for (const auto& [output, sharing] : by_output) {
        const auto differs = std::find_if(sharing.begin() + 1, sharing.end(), [&](std::size_t i) {
            return !same_content(maps[sharing.front()].file, maps[i].file);
        });
        if (differs == sharing.end()) continue;
        for (const std::size_t i : sharing)
            rivals[i] = maps[i == sharing.front() ? *differs : sharing.front()].file;
    }
    return rivals;
}

}  // namespace cli
