#include "libmap/formats/format.hpp"

#include <fmt/core.h>

#include <list>

#include <algorithm>

#include "libmap/core/text.hpp"
#include "libmap/formats/conventions.hpp"
#include "libmap/formats/losses.hpp"
#include "libmap/formats/portal_table.hpp"
#include "libmap/formats/rules.hpp"
#include "libmap/formats/unknown_tiles.hpp"
#include "libmap/scene/validate.hpp"

namespace libmap {
namespace {

std::string format_names() {
    std::vector<std::string> names;
    for (const Format* format : all_formats()) names.emplace_back(format->name);
    return join(names, ", ");
}

/// Whether the scenes are to be written back into a copy of their file. Throws if the format can
/// write them in no way.
bool goes_back(std::span<const Scene* const> scenes, const Format& format, const Path& path) {
    const auto is_from_there = [&](const Scene* scene) {
        return !scene->name.empty() && find_source(*scene, format.name) != nullptr;
    };
    if (format.write_back != nullptr && std::all_of(scenes.begin(), scenes.end(), is_from_there))
        return true;
    if (format.write != nullptr && scenes.size() == 1) return false;
    std::vector<std::string> others;
    for (const Format* other : all_formats()) {
        if (other->write != nullptr) others.emplace_back(other->name);
    }
    throw Error({path == "-" ? "<stdout>" : utf8(path)},
                fmt::format("the {} format {}; any one map can be written as {}", format.name,
                            format.can_write() ? "takes back only the maps that were read from it"
                                               : "can be read but not written",
                            join(others, ", ")));
}

const Format* format_with_rules(const Scene& scene) {
    for (const Format* format : all_formats()) {
        if (format->retile != nullptr && find_source(scene, format->name) != nullptr) return format;
    }
    return nullptr;
}

}  // namespace

bool has_auto_layers(const Scene& scene) { return format_with_rules(scene) != nullptr; }

void retile(Scene& scene, const LoadOptions& options, const AutoLayerPass& pass) {
    if (const Format* format = format_with_rules(scene))
        format->retile(scene, with_cache(options), pass);
}

LoadOptions with_cache(LoadOptions options) {
    if (!options.cache) options.cache = make_cache();
    return options;
}

bool Format::owns_extension_of(const Path& file) const {
    return !extension.empty() && extension == extension_of(file);
}

std::string Input::name() const { return path == "-" ? "<stdin>" : utf8(path); }

const Format& format_named(std::string_view name) {
    for (const Format* format : all_formats()) {
        if (equal_ignoring_case(format->name, name)) return *format;
    }
    throw Error(fmt::format("unknown format \"{}\"; the formats are {}", name, format_names()));
}

const Format* format_for_extension(const Path& file) {
    const std::string extension = extension_of(file);
    if (extension.empty()) return nullptr;
    for (const Format* format : all_formats()) {
        const auto& others = format->other_extensions;
        if (format->extension == extension ||
            std::find(others.begin(), others.end(), extension) != others.end())
            return format;
    }
    return nullptr;
}

const Format* detect_format(const Probe& probe) {
    const Format* surest = nullptr;
    Match best = Match::no;
    for (const Format* format : all_formats()) {
        if (const Match match = format->match(probe); match > best) {
            best = match;
            surest = format;
        }
    }
    return surest;
}

LoadedScene decode_scene(const Path& path, const Bytes& bytes, const LoadOptions& options,
                         Journal& journal, const MapEntry& map) {
    const LoadOptions cached = with_cache(options);
    const Input input{path, bytes, cached, journal, map.name};
    if (bytes.size() == 0)
        throw Error({input.name()},
                    path == "-" ? "nothing came through the pipe" : "the file is empty");
    const Format* format =
        map.format != nullptr
            ? map.format
            : detect_format(
                  {extension_of(path), bytes.view().substr(0, Probe::head_length), bytes.size()});
    if (format == nullptr) {
        throw Error({input.name()}, "not a map in any of the known formats: " + format_names());
    }
    if (format->list != nullptr && map.name.empty()) {
        throw Error({input.name()},
                    fmt::format("one map is needed here, and this is a list of maps in "
                                "the {} format; name one as FILE#NAME",
                                format->name));
    }
    if (path != "-") journal.files.push_back(path);
    LoadedScene loaded{format->read(input), format, bytes};
    if (!map.name.empty()) loaded.scene.name = map.name;
    if (map.position) loaded.scene.position = map.position;
    // What one reader lets through, the next tool in a pipe must not refuse.
    validate(loaded.scene, input.name());
    if (path != "-") loaded.scene.file = path;
    adopt_conventions(loaded.scene, cached);
    append(journal.findings, find_unknown_tiles(loaded.scene));
    attach_table_portals(loaded.scene, cached, journal);
    return loaded;
}

std::vector<FileContent> encode_scene(const Scene& scene, const Format& format, const Path& path,
                                      const LoadOptions& reading, Journal& journal) {
    return encode_scenes(std::array{&scene}, format, path, reading, journal);
}

std::vector<FileContent> encode_scenes(std::span<const Scene* const> scenes, const Format& format,
                                       const Path& path, const LoadOptions& reading,
                                       Journal& journal) {
    const LoadOptions cached = with_cache(reading);
    const Output output{path, cached, journal};
    std::list<Scene> copies;
    std::vector<const Scene*> own(scenes.begin(), scenes.end());
    for (const Scene*& scene : own) {
        if (auto copy = without_table_portals(*scene, format.name))
            scene = &copies.emplace_back(std::move(*copy));
        if (auto copy = with_rows_of(format, *scene, output))
            scene = &copies.emplace_back(std::move(*copy));
    }
    std::vector<FileContent> files = goes_back(own, format, path)
                                         ? format.write_back(own, output)
                                         : format.write(*own.front(), output);
    for (const Scene* scene : own) note_losses(*scene, format, output);
    return files;
}

std::map<Path, Bytes> files_as_read(const Scene& scene) {
    std::map<Path, Bytes> files;
    for (const Source& source : scene.sources)
        files.emplace(identity_of(source.path), source.bytes);
    if (!files.contains(identity_of(scene.file))) files.clear();
    return files;
}

std::optional<Path> find_asset(const Path& folder, std::string_view reference, const Place& place,
                               Journal& journal) {
    const Path named = resolve_path(folder, reference);
    std::optional<Path> found = find_ignoring_case(named);
    if (!found) return std::nullopt;
    journal.files.push_back(*found);
    if (*found != named) {
        Finding finding =
            make_finding(rules::asset_case, place,
                         fmt::format("\"{}\" exists only in another letter case", reference));
        finding.help = fmt::format("write \"{}\"", relative_reference(*found, folder));
        journal.findings.push_back(std::move(finding));
    }
    return found;
}

Picture shared_picture(const Path& file, std::optional<Rgba> key, const LoadOptions& options) {
    const auto open = [&] { return Picture::from_file(file, key); };
    if (!options.cache) return open();
    const std::string colour = key ? fmt::format("{},{},{}", key->r, key->g, key->b) : "";
    return *options.cache->get<Picture>(colour + ':' + utf8(file), open);
}

}  // namespace libmap
