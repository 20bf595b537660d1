#include "libmap/formats/ldtk/ldtk.hpp"

#include <algorithm>

#include "libmap/formats/conventions.hpp"
#include "libmap/formats/ldtk/level_scene.hpp"
#include "libmap/formats/ldtk/project_writer.hpp"
#include "libmap/formats/ldtk/retile.hpp"
#include "libmap/formats/losses.hpp"
#include "libmap/formats/map_list.hpp"
#include "libmap/meaning/write_back.hpp"

namespace libmap {
namespace ldtk {
namespace {

bool has_top_keys(const Probe& probe, std::initializer_list<std::string_view> wanted) {
    const Bytes head = text_head(probe.head);
    const std::vector<std::string_view> keys = json_syntax::json_top_keys(head.view());
    return std::ranges::all_of(
        wanted, [&](std::string_view key) { return std::ranges::find(keys, key) != keys.end(); });
}

Match match_project(const Probe& probe) {
    if (has_top_keys(probe, {"jsonVersion", "defaultGridSize"})) return Match::by_content;
    return probe.extension == ".ldtk" ? Match::by_name : Match::no;
}

Match match_level_file(const Probe& probe) {
    return probe.extension == ".ldtkl" ? Match::by_name : Match::no;
}

/// All levels are read together, so that no tool starts on a project of which a part is damaged.
std::shared_ptr<const std::vector<Level>> levels_of(const Input& input) {
    const auto project = project_of(input);
    return input.parsed<std::vector<Level>>([&] {
        std::vector<Level> levels;
        levels.reserve(project->levels.size());
        for (const LevelEntry& entry : project->levels)
            levels.push_back(read_level(*project, entry));
        return levels;
    });
}

std::vector<MapEntry> list_levels(const Input& input) {
    const auto project = project_of(input);
    for (const Level& level : *levels_of(input)) {
        if (level.source.path != input.path) input.journal.files.push_back(level.source.path);
    }
    std::vector<MapEntry> maps;
    for (const LevelEntry& level : project->levels) {
        MapEntry& map = maps.emplace_back(MapEntry{.position = level.position, .name = level.name});
        if (!level.world.empty()) map.world = path_from_utf8(project->file + '#' + level.world);
    }
    return maps;
}

Scene read_one_level(const Input& input) {
    const auto project = project_of(input);
    const LevelEntry& entry = project->level_named(input.map);
    const auto levels = levels_of(input);
    const Level& level = (*levels)[&entry - project->levels.data()];
    if (!entry.file.empty()) input.journal.files.push_back(level.source.path);
    Scene scene = content_of(*project, entry, level, input.options, input.journal);
    scene.conventions = conventions_for(input.options);
    add_level_meaning(scene, level.place);
    scene.sources = {{std::string(ldtk_format.name), input.path, input.bytes}, level.source};
    return scene;
}

/// The editor keeps the levels of `NAME.ldtk` in the folder `NAME` beside it, so that project is
/// asked first.
std::vector<Path> projects_near(const Path& level_file) {
    const Path own_folder = identity_of(level_file).parent_path();
    const Path above = (level_file.parent_path() / "..").lexically_normal();
    std::vector<Path> projects;
    std::error_code unreadable;
    for (const auto& entry : std::filesystem::directory_iterator(above, unreadable)) {
        if (ldtk_format.owns_extension_of(entry.path()))
            projects.push_back(entry.path().lexically_normal());
    }
    std::ranges::sort(projects, {}, [&](const Path& project) {
        return std::pair(project.stem() != own_folder.filename(), project);
    });
    return projects;
}

std::vector<MapEntry> find_in_project(const Input& input) {
    for (const Path& file : projects_near(input.path)) {
        const Project project(file, read_file(file));
        for (const LevelEntry& level : project.levels) {
            if (level.file.empty() || identity_of(level.file) != identity_of(input.path)) continue;
            const Path named = path_from_utf8(project.file + '#' + level.name);
            return {find_map(named, input.options, input.journal)};
        }
    }
    throw Error({input.name()},
                "a level needs its project, and no .ldtk file in the folder above has this one");
}

Scene refuse_lone_level(const Input& input) {
    throw Error({input.name()}, "a level needs its project");
}

Scene read_level_again(const Scene& scene, const SharedConventions& conventions,
                       const LoadOptions& /*options*/) {
    Scene map = scene;
    write_cells(map);
    std::vector<Region> added = map.regions;
    std::erase_if(added, [](const Region& region) { return region.origin != Origin::own; });
    map.conventions = conventions;
    map.flaws.clear();
    add_level_meaning(map, {utf8(scene.file)});
    map.regions.insert(map.regions.end(), added.begin(), added.end());
    return map;
}

void note_level_losses(const Scene& scene, std::string_view other, const Output& output) {
    if (find_source(scene, ldtk_format.name) == nullptr || other == ldtk_level_format.name) return;
    const auto project = project_of(scene, output.reading);
    const auto any_layer = [&](const auto& test) {
        return std::ranges::any_of(project->layers,
                                   [&](const auto& def) { return test(def.second); });
    };
    std::vector<std::string> lost;
    if (any_layer([](const LayerDef& def) { return !def.rule_groups.empty(); }))
        lost.emplace_back("the auto-layer rules");
    if (any_layer([](const LayerDef& def) { return def.has_parallax; }))
        lost.emplace_back("the layers' parallax");
    if (any_layer([](const LayerDef& def) { return def.type == LayerType::entities; }))
        lost.emplace_back("the definitions and icons of entities");
    lost.emplace_back("the level's place among its neighbours");
    note_loss(output, "outside LDtk, the level loses " + join(lost, ", "));
}

}  // namespace
}  // namespace ldtk

const Format ldtk_format{
    .name = "ldtk",
    .extension = ".ldtk",
    .other_extensions = {".json"},
    .match = ldtk::match_project,
    .list = ldtk::list_levels,
    .read = ldtk::read_one_level,
    .write_back = ldtk::write_project,
    .note_source_losses = ldtk::note_level_losses,
    .read_again = ldtk::read_level_again,
    .retile = ldtk::retile_level,
};

const Format ldtk_level_format{
    .name = "ldtkl",
    .extension = ".ldtkl",
    .found_in_folders = false,
    .match = ldtk::match_level_file,
    .list = ldtk::find_in_project,
    .read = ldtk::refuse_lone_level,
    .write_back = ldtk::write_level_file,
};

}  // namespace libmap
