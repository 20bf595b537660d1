#include "tools/mapinfo/diff.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "libmap/core/text.hpp"
#include "libmap/formats/format.hpp"
#include "tools/mapinfo/describe.hpp"

namespace mapinfo {
namespace {

using namespace libmap;
using cli::Job;
using cli::Json;

constexpr std::size_t most_differences_shown = 50;

}  // namespace

void describe_differences(Job& job, const Path& other, const std::vector<Aspect>& only) {
    std::error_code ignored;
    Path file = std::filesystem::is_directory(other, ignored) ? other / job.entry.relative : other;
    // Of two files with many maps, those of one name are compared.
    if (!job.entry.name.empty() && std::filesystem::exists(file, ignored) &&
        extension_of(file) == extension_of(job.entry.file))
        file = path_from_utf8(map_path(file, job.entry.name));
    LoadedScene there =
        load_map(find_map(file, job.settings.load, job.journal), job.settings.load, job.journal);
    if (job.settings.assets) use_assets(there.scene, *job.settings.assets);
    const auto differences =
        compare_scenes(job.scene, there.scene, {only, there.format->name == job.format});
    describe_as_json(job);
    job.failed = !differences.empty();
    job.text +=
        printable(job.failed
                      ? fmt::format("{} (here) and {} (there) differ", job.name(), utf8(file))
                      : fmt::format("{} and {} have the same content", job.name(), utf8(file))) +
        '\n';
    Json list = Json::array();
    for (const Difference& difference : differences) {
        if (list.size() < most_differences_shown)
            say(job, name_of(difference.aspect), difference.message);
        list.push_back({{"aspect", name_of(difference.aspect)},
                        {"cell", difference.cell ? json_of(*difference.cell) : Json()},
                        {"message", difference.message}});
    }
    if (list.size() > most_differences_shown) {
        job.text += fmt::format("  and {} more, which --json lists\n",
                                list.size() - most_differences_shown);
    }
    job.json()["other"] = utf8(file);
    job.json()["differences"] = std::move(list);
}

}  // namespace mapinfo
