#include "tools/mapinfo/suggest.hpp"

#include <nlohmann/json.hpp>

#include "libmap/core/parallel.hpp"
#include "libmap/suggest/suggest.hpp"
#include "tools/common/terminal.hpp"

namespace mapinfo {

void suggest_config(std::span<const libmap::MapEntry> maps, cli::Result& run) {
    using namespace libmap;
    LoadOptions options = run.settings.load;
    options.conventions = blank_conventions();
    options.collision_layers.clear();
    std::vector<std::optional<Scene>> scenes(maps.size());
    std::vector<std::optional<Error>> failures(maps.size());
    std::vector<Journal> journals(maps.size());
    parallel_for(maps.size(), run.settings.threads, [&](std::size_t i, int /*worker*/) {
        try {
            scenes[i] = load_map(maps[i], options, journals[i]).scene;
            scenes[i]->sources.clear();
        } catch (const Error& error) {
            failures[i] = error;
        }
    });
    std::vector<SurveyedMap> read;
    std::vector<UnreadFile> unread;
    for (std::size_t i = 0; i < maps.size(); ++i) {
        if (scenes[i]) read.push_back({std::move(*scenes[i]), maps[i].relative});
        if (failures[i]) unread.push_back({maps[i].relative, failures[i]->cause()});
        std::ranges::move(journals[i].files, std::back_inserter(run.journal.files));
    }
    if (read.empty()) throw maps.empty() ? Error("there are no maps to go by") : *failures.front();
    const std::string config =
        libmap::suggest_config(std::move(read), unread, run.settings.threads);
    if (run.settings.json) {
        run.json()["config"] = config;
    } else {
        cli::print_output(config);
    }
}

}  // namespace mapinfo
