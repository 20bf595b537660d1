#include "tools/common/sites.hpp"

#include <fmt/core.h>

#include <mutex>
#include <nlohmann/json.hpp>

#include "libmap/core/hash.hpp"
#include "libmap/core/parallel.hpp"
#include "libmap/core/text.hpp"
#include "libmap/formats/scene/scene_file.hpp"
#include "tools/common/nearby_worlds.hpp"

namespace cli {
namespace {

/// Of the files' content, not their times, so that a fresh checkout keeps the pictures too.
std::uint64_t hash_files(std::span<const libmap::Path> files, const libmap::Path& except,
                         libmap::Cache& known) {
    std::uint64_t hash = 0;
    for (const libmap::Path& file : files) {
        if (file == except || file == "-") continue;
        const auto read = [&]() -> std::uint64_t {
            std::error_code absent;
            if (!std::filesystem::is_regular_file(file, absent)) return 0;
            return libmap::hash_bytes(libmap::read_file(file).view());
        };
        hash = libmap::mix(hash + *known.get<std::uint64_t>(libmap::utf8(file), read));
    }
    return hash;
}

/// For a map that shares its file, or has none: what the scene holds, wherever in the file that
/// was.
std::uint64_t hash_scene(const Job& job) {
    libmap::Scene bare = job.scene;
    bare.sources.clear();
    bare.flaws.clear();
    bare.position.reset();
    for (libmap::Region& region : bare.regions) region.place = {};
    for (libmap::Entity& entity : bare.entities) entity.place = {};
    for (libmap::Layer* layer : all_layers(bare.layers)) {
        layer->place = {};
        for (libmap::Object& object : layer->objects) object.place = {};
    }
    for (libmap::TilesetUse& use : bare.tilesets) {
        auto tileset = std::make_shared<libmap::Tileset>(*use.tileset);
        tileset->place = {};
        use.tileset = std::move(tileset);
    }
    libmap::Journal unused;
    const auto files = encode_scene(bare, libmap::scene_format, "-", job.settings.load, unused);
    return libmap::hash_bytes(files.front().bytes.view());
}

std::uint64_t hash_content(const Job& job, const Result& run, libmap::Cache& known) {
    std::error_code absent;
    const bool own_file =
        job.entry.name.empty() && std::filesystem::is_regular_file(job.entry.file, absent);
    const std::uint64_t own = hash_files(job.journal.files, job.entry.file, known) ^
                              (own_file ? libmap::hash_bytes(job.input.view()) : hash_scene(job));
    return job.settings.assets ? own ^ hash_files(run.journal.files, job.entry.file, known) : own;
}

/// The name of the only map, of the file that lays the maps out, or of the folder that has them
/// all.
std::string atlas_title(std::span<Job* const> jobs) {
    const libmap::MapEntry& first = jobs.front()->entry;
    if (jobs.size() == 1) return jobs.front()->map_name();
    if (!first.world.empty() && first.world == jobs.back()->entry.world)
        return libmap::utf8(first.world.stem());
    libmap::Path folder = libmap::identity_of(first.file);
    for ([[maybe_unused]] const auto& step : first.relative) folder = folder.parent_path();
    return folder.has_filename() ? libmap::utf8(folder.filename()) : "Atlas";
}

/// An atlas is often put on a web site, whose own home page must not be lost.
void refuse_foreign_page(const libmap::Path& page) {
    if (libmap::stamp_of(page).size == 0 ||
        libmap::read_file(page).view().find("viewer/atlas.js") != std::string_view::npos)
        return;
    throw libmap::Error({libmap::utf8(page)},
                        "it is not the page of an atlas, and would be replaced; give --atlas a "
                        "folder of its own");
}

}  // namespace

libmap::Site open_site(Result& result, const libmap::Path& folder,
                       const libmap::PictureEncoding& encoding) {
    if (result.first_output.empty()) result.first_output = folder / "index.html";
    const auto one_at_a_time = std::make_shared<std::mutex>();
    return {folder, encoding,
            [&result, one_at_a_time](const libmap::Path& path, std::string_view bytes) {
                libmap::OutputFile file = [&] {
                    const std::scoped_lock lock(*one_at_a_time);
                    return result.open(path);
                }();
                file.write(bytes);
                file.commit();
            }};
}

std::vector<libmap::Error> save_atlas(const libmap::Site& site, const libmap::World& world,
                                      std::span<Job* const> jobs, Result& run,
                                      const std::function<libmap::AtlasMap(const Job&)>& describe,
                                      std::span<const libmap::Finding> general) {
    refuse_foreign_page(site.folder / "index.html");
    const NearbyWorlds worlds(jobs, run);
    libmap::Atlas atlas{atlas_title(jobs), &world, std::vector<libmap::AtlasMap>(jobs.size()),
                        general, run.settings.threads};
    libmap::Cache hashes;
    libmap::parallel_for(jobs.size(), atlas.threads, [&](std::size_t i, int) {
        const Job& job = *jobs[i];
        libmap::AtlasMap& map = atlas.maps[i] = describe(job);
        map.content = hash_content(job, run, hashes);
        const libmap::MapEntry* listed = job.scene.position ? nullptr : worlds.find(job.entry);
        if (listed != nullptr) map.position = listed->position;
        const libmap::MapEntry& entry = listed != nullptr ? *listed : job.entry;
        map.world = libmap::utf8(entry.world.empty() ? entry.file : entry.world);
    });
    libmap::AtlasOutcome outcome = write_atlas(site, atlas);
    const std::string page = libmap::utf8(site.folder / "index.html");
    run.text += fmt::format("{}: {}, {} drawn\n", libmap::printable(page),
                            libmap::counted(jobs.size(), "map"), outcome.drawn);
    run.json()["atlas"] = {{"page", page}, {"maps", jobs.size()}, {"drawn", outcome.drawn}};
    return std::move(outcome.art_errors);
}

}  // namespace cli
