#include "tools/common/nearby_worlds.hpp"

#include <set>

#include "libmap/core/text.hpp"
#include "libmap/formats/map_list.hpp"
#include "tools/common/inputs.hpp"

namespace cli {
namespace {

bool lacks_place(const libmap::MapEntry& map) {
    return !map.position && map.name.empty() && map.file != "-";
}

}  // namespace

NearbyWorlds::NearbyWorlds(std::span<Job* const> jobs, Result& run) {
    std::set<libmap::Path> folders;
    for (const Job* job : jobs) {
        if (!lacks_place(job->entry)) continue;
        libmap::Path folder = job->entry.file;
        for ([[maybe_unused]] const auto& step : job->entry.relative)
            folders.insert(folder = folder.parent_path());
    }
    std::set<libmap::Path> worlds;
    for (const libmap::Path& folder : folders) {
        std::error_code unreadable;
        for (const auto& entry :
             std::filesystem::directory_iterator(folder.empty() ? "." : folder, unreadable)) {
            const libmap::Path name = entry.path().filename();
            if (libmap::extension_of(name) == ".world" && !libmap::utf8(name).starts_with('.'))
                worlds.insert(folder / name);
        }
    }
    for (const libmap::Path& world : worlds) add(world, run);
}

void NearbyWorlds::add(const libmap::Path& world, Result& run) {
    run.journal.files.push_back(world);
    try {
        libmap::Journal unused;  // It may list maps that are no part of this run.
        for (const libmap::MapEntry& map : libmap::list_maps(world, unused, run.settings.load))
            listed_.try_emplace(full_path(map.file), map);
    } catch (const libmap::Error& error) {
        run.text += "a world cannot be read, so its maps are laid out in rows: " +
                    libmap::printable(error.what()) + '\n';
    }
}

const libmap::MapEntry* NearbyWorlds::find(const libmap::MapEntry& map) const {
    if (listed_.empty() || !lacks_place(map)) return nullptr;
    const auto found = listed_.find(full_path(map.file));
    return found == listed_.end() ? nullptr : &found->second;
}

}  // namespace cli
