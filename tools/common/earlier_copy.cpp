#include "tools/common/earlier_copy.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "libmap/core/process.hpp"
#include "libmap/tiling/changes.hpp"
#include "libmap/tiling/rules.hpp"

namespace cli {
namespace {

namespace fs = std::filesystem;
using libmap::Path;

/// Nothing if the file has many maps, and none of the job's name.
std::optional<libmap::Scene> decode_earlier(const Job& job, const Path& path,
                                            const libmap::Bytes& bytes) {
    libmap::Journal unheard;  // What was wrong with the map then is no matter now.
    const libmap::LoadOptions options = libmap::with_cache(job.settings.load);
    if (!job.entry.name.empty()) {
        const auto maps = job.entry.format->list({path, bytes, options, unheard});
        if (std::ranges::count(maps, job.entry.name, &libmap::MapEntry::name) == 0)
            return std::nullopt;
    }
    return libmap::decode_scene(path, bytes, options, unheard, job.entry).scene;
}

std::optional<libmap::Scene> load_from_file(Job& job, const Path& file) {
    const libmap::Bytes bytes = job.read(file);
    try {
        return decode_earlier(job, file, bytes);
    } catch (const libmap::Error&) {
        // A copy that was moved away from its tilesets is read as if it lay beside the map.
        try {
            return decode_earlier(job, Path(job.scene.file).replace_filename(file.filename()),
                                  bytes);
        } catch (const libmap::Error&) {  // NOLINT(bugprone-empty-catch): the first names the copy.
        }
        throw;
    }
}

/// The file in `folder` whose path has the longest end in common with the map's.
std::optional<libmap::Scene> load_from_folder(Job& job, const Path& folder) {
    std::error_code ignored;
    if (const Path same = folder / job.entry.relative;
        !job.alone && fs::is_regular_file(same, ignored))
        return load_from_file(job, same);
    const Path whole = libmap::identity_of(job.scene.file).relative_path();
    const auto shortest = std::distance(job.entry.relative.begin(), job.entry.relative.end());
    for (auto first = whole.begin(); first != whole.end(); ++first) {
        if (std::distance(first, whole.end()) < shortest) break;
        Path file = folder;
        for (auto part = first; part != whole.end(); ++part) file /= *part;
        if (fs::is_regular_file(file, ignored)) return load_from_file(job, file);
    }
    return std::nullopt;
}

std::optional<libmap::Scene> load_from_git(const Job& job, const std::string& revision) {
    const Path file = libmap::identity_of(job.scene.file);
    const auto git = [&](std::vector<std::string> arguments) {
        arguments.insert(arguments.begin(), {"git", "-C", libmap::utf8(file.parent_path())});
        return libmap::os::output_of(arguments);
    };
    if (revision.starts_with('-') || !git({"cat-file", "-e", revision + "^{tree}"})) {
        throw libmap::Error(fmt::format("--since: \"{}\" is no file or folder, and {}", revision,
                                        git({"--version"})
                                            ? "no revision of a Git repository that holds the map"
                                            : "git is not installed"));
    }
    auto bytes = git({"cat-file", "blob", revision + ":./" + libmap::utf8(file.filename())});
    if (!bytes) return std::nullopt;
    return decode_earlier(job, job.scene.file, libmap::Bytes(std::move(*bytes)));
}

std::optional<libmap::Scene> load_from(Job& job, const std::string& old) {
    const Path path = libmap::path_from_utf8(old);
    const libmap::Format* format = libmap::format_for_extension(path);
    std::error_code ignored;
    const bool is_folder = fs::is_directory(path, ignored);
    const bool is_file = !is_folder && fs::exists(path, ignored);
    if (is_file && (format == nullptr || !format->only_lists())) {
        if (job.alone || !job.entry.name.empty() || path.filename() == job.scene.file.filename())
            return load_from_file(job, path);
        throw libmap::Error(fmt::format(
            "--since: {} is one map; for several, name a folder or a Git revision", old));
    }
    if (job.scene.file.empty() || job.scene.file == "-")
        throw libmap::Error("--since: a map without a file of its own needs a file as its copy");
    if (is_folder || is_file) return load_from_folder(job, is_file ? path.parent_path() : path);
    return load_from_git(job, old);
}

/// Rows or columns that are added at the top or left make nearly every tile differ.
bool has_shifted(const libmap::Scene& earlier, const libmap::Scene& scene) {
    if (scene.infinite || earlier.bounds == scene.bounds) return false;
    const libmap::TileRect shared = intersect(earlier.bounds, scene.bounds);
    return std::ranges::any_of(
        libmap::tiling::changed_tiles(earlier, scene), [&](const auto& layer) {
            const std::size_t differing = std::ranges::count_if(
                layer.tiles, [&](libmap::TilePos tile) { return shared.contains(tile); });
            return 4 * differing > shared.area();
        });
}

}  // namespace

std::optional<libmap::Scene> load_earlier_copy(Job& job, const std::string& old) {
    std::optional<libmap::Scene> earlier = load_from(job, old);
    if (earlier && !has_shifted(*earlier, job.scene)) return earlier;
    job.findings.push_back(libmap::make_finding(
        libmap::rules::no_earlier_copy, libmap::Place{},
        (earlier ? "the map has been resized and shifted since " : "the map is not in ") + old +
            ", so all of it is looked at"));
    return std::nullopt;
}

}  // namespace cli
