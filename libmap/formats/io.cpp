#include "libmap/formats/io.hpp"

#include <mutex>

#include "libmap/core/cache.hpp"
#include "libmap/formats/conventions.hpp"
#include "libmap/formats/map_list.hpp"
#include "libmap/meaning/declare.hpp"
#include "libmap/meaning/follow.hpp"

namespace libmap {
namespace {

/// The format in which the scene read `file`, else that of the extension; null if there is none.
const Format* format_for_saving(const Scene& scene, const Path& file) {
    for (const Format* format : all_formats()) {
        const Source* source = find_source(scene, format->name);
        if (source != nullptr && identity_of(source->path) == identity_of(file)) return format;
    }
    return format_for_extension(file);
}

/// The other maps of a shared file are written as they were read, which must undo nobody's work.
void refuse_stale_file(const Scene& scene, const Format& format, const Path& file) {
    const Source* source = find_source(scene, format.name);
    std::error_code absent;
    if (format.write_back != nullptr && source != nullptr &&
        std::filesystem::exists(file, absent) && identity_of(source->path) == identity_of(file) &&
        !file_holds(file, source->bytes.view())) {
        throw Error({utf8(file)}, "it has changed since the map \"" + scene.name +
                                      "\" was read from it; load the map again");
    }
}

/// Writes the files, unless one that the scene was read from has been changed by someone else. A
/// scene does not learn that it was saved, so what this program saved last is remembered here.
void write_over_sources(std::vector<FileContent> files, const Scene& scene) {
    static std::mutex mutex;
    static std::map<Path, FileStamp> saved;
    const auto is_own_work = [](const Path& file) {
        const std::scoped_lock lock(mutex);
        const auto found = saved.find(file);
        return found != saved.end() && found->second == stamp_of(file);
    };
    std::vector<Path> identities;
    std::map<Path, Bytes> as_read = files_as_read(scene);
    for (FileContent& file : files) {
        const auto read = as_read.find(identities.emplace_back(identity_of(file.path)));
        if (read != as_read.end() && stamp_of(file.path) != FileStamp{} &&
            !is_own_work(read->first))
            file.replaces = read->second;
    }
    write_files(files);
    const std::scoped_lock lock(mutex);
    for (const Path& file : identities) saved[file] = stamp_of(file);
}

/// A program may change tiles without a thought for the cells. Those that are as they were read
/// then follow their tiles, in a format that says by its tiles what blocks.
Scene ready_to_save(Scene scene, const Format& format, const LoadOptions& reading) {
    if (scene.layers.empty() || scene.sources.empty()) {
        scene.conventions = conventions_for(reading, scene.conventions);
        return scene;
    }
    if (format.keeps_sources || format.carries) return scene;
    const Source& source = scene.sources.front();
    LoadOptions as_read{.cache = reading.cache, .conventions = scene.conventions};
    Journal told;
    const MapEntry entry{.name = scene.name};
    const Scene read = decode_scene(source.path, source.bytes, as_read, told, entry).scene;
    if (read.bounds == scene.bounds && read.projection == scene.projection)
        ContentBefore(read).update(scene);
    adopt_conventions(scene, reading);
    return scene;
}

}  // namespace

std::shared_ptr<Cache> make_cache() { return std::make_shared<Cache>(); }

SharedConventions read_conventions(const Path& config) {
    auto declaration = declaration_in(config, read_file(config));
    return declaration ? declare(std::move(*declaration)) : SharedConventions();
}

Scene load_scene(const Path& file, const LoadOptions& options, Journal* journal) {
    Journal unread;
    Journal& told = journal != nullptr ? *journal : unread;
    const LoadOptions cached = with_cache(options);
    return load_map(find_map(file, cached, told), cached, told).scene;
}

void save_scene(const Scene& scene, const Path& file, const SaveOptions& options,
                Journal* journal) {
    const Format* format =
        options.format.empty() ? format_for_saving(scene, file) : &format_named(options.format);
    if (format == nullptr) throw Error({utf8(file)}, "its extension names no format for maps");
    refuse_stale_file(scene, *format, file);
    Journal unread;
    const LoadOptions reading = with_cache(options.reading);
    write_over_sources(encode_scene(ready_to_save(scene, *format, reading), *format, file, reading,
                                    journal != nullptr ? *journal : unread),
                       scene);
}

}  // namespace libmap
