#include "libmap/formats/server/scn.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "libmap/formats/losses.hpp"
#include "libmap/formats/rules.hpp"
#include "libmap/formats/server/nav_file.hpp"
#include "libmap/formats/server/rectangles.hpp"
#include "libmap/formats/server/scn_sources.hpp"

namespace libmap::server {
namespace {

template <class T>
void move_to_end(std::vector<T>& to, std::vector<T>& from) {
    to.insert(to.end(), std::make_move_iterator(from.begin()), std::make_move_iterator(from.end()));
}

void add_list(Scene& scene, const IniFile& file, const ListKind& kind) {
    ListContent content = read_list(file, kind);
    move_to_end(scene.regions, content.regions);
    move_to_end(scene.entities, content.entities);
    append(scene.flaws, std::move(content.flaws));
}

bool is_main_key(std::string_view key) {
    return equal_ignoring_case(key, nav_key) ||
           std::any_of(scene_lists.begin(), scene_lists.end(),
                       [&](const auto* kind) { return equal_ignoring_case(key, kind->scene_key); });
}

/// Whether a value ends like a file's name: in a dot, a letter and up to three more characters.
bool looks_like_file(std::string_view value) {
    const auto dot = value.rfind('.');
    if (dot == std::string_view::npos || dot == 0) return false;
    const std::string extension = to_lower(value.substr(dot + 1));
    return extension.size() >= 2 && extension.size() <= 4 && extension[0] >= 'a' &&
           extension.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789") == std::string::npos;
}

/// The file that a key of the `.scn` names; nothing if there is none.
std::optional<Path> find_named_file(const IniFile& scn, const IniKey& key, const Path& folder,
                                    Journal& journal) {
    const Place place{scn.name, key.line};
    const std::string name = scn.charset.to_utf8(key.value);
    auto found = find_asset(folder, name, place, journal);
    // One short name is little to guess an encoding from; the disk knows better.
    if (!found && name != key.value && is_valid_utf8(key.value)) {
        found = find_asset(folder, key.value, place, journal);
    }
    std::error_code ignored;
    return found && std::filesystem::is_regular_file(*found, ignored) ? found : std::nullopt;
}

/// Reads the files that a `.scn` names into one scene.
class SceneReader {
public:
    explicit SceneReader(const Input& input)
        : input_(input),
          scn_(parse_ini(input.bytes, input.name(), input.options.encoding)),
          system_(scn_.find(system_section)) {
        if (!system_)
            throw Error({input.name()}, "not a server's scene: it has no [System] section");
    }

    Scene read() {
        Scene scene = read_cells();
        scene.closed_border = true;
        scene.sources.push_back({"scn", input_.path, input_.bytes});
        scene.encoding = input_.options.encoding;
        for (const ListKind* kind : lists_as_read) {
            const auto file = locate(system_->find(kind->scene_key));
            if (!file) continue;
            scene.sources.push_back({std::string(kind->source), *file, read_file(*file)});
            add_list(scene, parse_source(scene, scene.sources.back()), *kind);
        }
        keep_other_files(scene);
        append(flaws_, repeated_sections(scn_));
        scene.flaws.insert(scene.flaws.begin(), flaws_.begin(), flaws_.end());
        if (scene.cells.empty()) scene.bounds = bounds_of_content(scene);
        return scene;
    }

private:
    std::optional<Path> locate(const IniKey* key) {
        if (!key || key->value.empty()) return std::nullopt;
        auto file = find_named_file(scn_, *key, input_.path.parent_path(), input_.journal);
        if (file) return file;
        Finding& flaw = flaws_.emplace_back(make_finding(
            rules::missing_file, Place{scn_.name, key->line},
            fmt::format("{} names \"{}\", which does not exist", scn_.charset.to_utf8(key->name),
                        scn_.charset.to_utf8(key->value))));
        flaw.help = "put the file beside the scene, or correct the name";
        if (!is_main_key(key->name)) flaw.severity = Severity::note;
        return std::nullopt;
    }

    Scene read_cells() {
        const IniKey* key = system_->find(nav_key);
        if (!key || key->value.empty()) {
            flaws_.push_back(make_finding(
                rules::missing_file, Place{scn_.name, system_->line},
                fmt::format("[System] has no {}, so the scene has no cells", nav_key)));
        }
        const auto file = locate(key);
        return file ? decode_nav(*file, utf8(*file), read_file(*file)) : Scene{};
    }

    void keep_other_files(Scene& scene) {
        for (const IniKey& key : system_->keys) {
            if (key.repeated || is_main_key(key.name) || !looks_like_file(key.value)) continue;
            const auto file = locate(&key);
            if (!file || !path_within(*file, input_.path.parent_path())) continue;
            scene.sources.push_back({std::string(other_source), *file, read_file(*file)});
        }
    }

    const Input& input_;
    IniFile scn_;
    const IniSection* system_;
    Findings flaws_;
};

Match match_scn(const Probe& probe) {
    const Bytes text = text_head(probe.head);
    const std::string_view start = trim(text.view());
    const std::string head =
        start.starts_with('[') || start.starts_with(';') ? to_lower(start) : "";
    if (head.find("[system]") != std::string::npos && head.find(nav_key) != std::string::npos) {
        return Match::by_content;
    }
    return probe.extension == ".scn" ? Match::by_name : Match::no;
}

Scene read_scn(const Input& input) { return SceneReader(input).read(); }

std::vector<Path> scn_companions(const Path& file) {
    std::vector<Path> files;
    try {
        const IniFile scn = parse_ini(read_file(file), utf8(file), {});
        const IniSection* system = scn.find(system_section);
        if (!system) return files;
        Journal unused;
        for (const IniKey& key : system->keys) {
            if (key.repeated || !(is_main_key(key.name) || looks_like_file(key.value))) continue;
            auto found = find_named_file(scn, key, file.parent_path(), unused);
            if (found && extension_of(*found) != ".scn") files.push_back(std::move(*found));
        }
    } catch (const Error&) {
        return {};  // Reading the scene will report it.
    }
    return files;
}

}  // namespace

IniFile parse_source(const Scene& scene, const Source& source) {
    return parse_ini(source.latest(), utf8(source.path), scene.encoding);
}

std::optional<Path> path_within(const Path& file, const Path& folder) {
    Path relative = path_from_utf8(relative_reference(file, folder));
    if (relative.empty() || relative.has_root_path() || *relative.begin() == "..")
        return std::nullopt;
    return relative;
}

void note_other_files(const Scene& scene, std::string_view format, const Output& output) {
    std::vector<std::string> names;
    for (const Source& source : scene.sources) {
        if (source.format == other_source) names.push_back(utf8(source.path.filename()));
    }
    if (names.empty()) return;
    note_loss(output, fmt::format("the {} format drops the scene's other files: {}", format,
                                  join(names, ", ")));
}

}  // namespace libmap::server

namespace libmap {

const Format scn_format{
    .name = "scn",
    .extension = ".scn",
    .match = server::match_scn,
    .read = server::read_scn,
    .companions = server::scn_companions,
    .write = server::write_scn,
    .carries =
        Carries{
            .regions = true, .entities = true, .region_properties = true, .closed_border = true},
    .note_source_losses = server::note_other_files,
};

void add_entity_file(Scene& scene, const Path& file, const LoadOptions& options, Journal& journal) {
    using namespace server;
    const Path identity = identity_of(file);
    const auto is_same = [&](const Path& other) { return identity_of(other) == identity; };
    const Source* own = find_source(scene, monster_list.source);
    const std::vector<Path>& extra = scene.extra_entity_files;
    if ((own && is_same(own->path)) || std::any_of(extra.begin(), extra.end(), is_same)) return;
    journal.files.push_back(file);
    const IniFile ini = parse_ini(read_file(file), utf8(file), options.encoding);
    if (!find_count(ini, monster_list) && numbered_sections(ini, monster_list).empty()) {
        throw Error({ini.name}, "not a monster file: it has no monstercount and no [monster0]");
    }
    const std::size_t first = scene.entities.size();
    add_list(scene, ini, monster_list);
    scene.extra_entity_files.push_back(file);

    // The file counts in cells, whatever grid the scene is drawn on.
    if (scene.projection == Projection{}) return;
    for (std::size_t i = first; i < scene.entities.size(); ++i) {
        for (PlanePoint& point : scene.entities[i].points) {
            point = cell_centre(scene.projection, cell_at({}, point));
        }
    }
}

}  // namespace libmap
