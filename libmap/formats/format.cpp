#include "libmap/formats/format.hpp"

#include <fmt/core.h>

#include "libmap/core/cache.hpp"
#include "libmap/core/text.hpp"
#include "libmap/formats/rules.hpp"
#include "libmap/formats/scene/scene_file.hpp"
#include "libmap/formats/server/map_file.hpp"
#include "libmap/formats/server/movingai.hpp"
#include "libmap/formats/server/nav_file.hpp"
#include "libmap/formats/server/scn.hpp"
#include "libmap/scene/validate.hpp"

namespace libmap {
namespace {

std::string format_names() {
    std::vector<std::string> names;
    for (const Format* format : all_formats()) names.emplace_back(format->name);
    return join(names, ", ");
}

LoadOptions with_cache(LoadOptions options) {
    if (!options.cache) options.cache = make_cache();
    return options;
}

/// Notes what only a source holds, and so only that format's writer can keep.
void note_lost_with_sources(const Scene& scene, const Format& format, const Output& output) {
    if (&format != &map_format) server::note_foreign_bits(scene, format.name, output);
    if (&format != &nav_format && &format != &scn_format) {
        server::note_nav_values(scene, format.name, output);
    }
    if (&format != &scn_format) server::note_other_files(scene, format.name, output);
    if (&format != &movingai_format) server::note_terrain_letters(scene, format.name, output);
}

}  // namespace

std::string Input::name() const { return path == "-" ? "<stdin>" : utf8(path); }

const Format& format_named(std::string_view name) {
    for (const Format* format : all_formats()) {
        if (equal_ignoring_case(format->name, name)) return *format;
    }
    throw Error(fmt::format("unknown format \"{}\"; the formats are {}", name, format_names()));
}

const Format* format_for_extension(const Path& file) {
    const std::string extension = extension_of(file);
    for (const Format* format : all_formats()) {
        // Tiled's JSON maps were named .json before they had an extension of their own.
        if (format->extension == (extension == ".json" ? ".tmj" : extension)) return format;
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
                         Journal& journal) {
    const LoadOptions cached = with_cache(options);
    const Input input{path, bytes, cached, journal};
    if (bytes.size() == 0)
        throw Error({input.name()},
                    path == "-" ? "nothing came through the pipe" : "the file is empty");
    const Format* format = detect_format(
        {extension_of(path), bytes.view().substr(0, Probe::head_length), bytes.size()});
    if (format == nullptr) {
        throw Error({input.name()}, "not a map in any of the known formats: " + format_names());
    }
    if (path != "-") journal.files.push_back(path);
    LoadedScene loaded{format->read(input), format};
    // What one reader lets through, the next tool in a pipe must not refuse.
    validate(loaded.scene, input.name());
    if (path != "-") loaded.scene.file = path;
    return loaded;
}

std::vector<FileContent> encode_scene(const Scene& scene, const Format& format, const Path& path,
                                      const LoadOptions& reading, Journal& journal) {
    const LoadOptions cached = with_cache(reading);
    const Output output{path, cached, journal};
    std::vector<FileContent> files = format.write(scene, output);
    if (&format != &scene_format) note_lost_with_sources(scene, format, output);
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
