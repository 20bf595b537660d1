#include "tools/common/job.hpp"

#include <nlohmann/json.hpp>

#include "libmap/core/system.hpp"
#include "libmap/formats/format.hpp"
#include "libmap/meaning/layers.hpp"
#include "tools/common/outputs.hpp"

namespace cli {

using libmap::Path;

namespace {

/// `--sarif maps/*.tmx`, with the report's name forgotten, must not cost the first map.
void refuse_to_replace_map(const Path& file) {
    const libmap::Format* format = libmap::format_for_extension(file);
    std::error_code absent;
    if (format != nullptr && format->owns_extension_of(file) &&
        std::filesystem::exists(file, absent)) {
        throw libmap::Error({libmap::utf8(file)},
                            "it is a map, and is not replaced by a report or a picture; is a "
                            "file's name missing after an option?");
    }
}

}  // namespace

Result::Result(const Settings& run_settings, Outputs& outputs)
    : settings(run_settings), outputs_(&outputs) {}

Json& Result::json() {
    if (!json_) json_ = std::make_shared<Json>(Json::object());
    return *json_;
}

libmap::Bytes Result::read(const Path& file) {
    if (file == "-") return libmap::read_standard_input();
    journal.files.push_back(file);
    return libmap::read_file(file);
}

void Result::write(const Path& file, std::string bytes) {
    refuse_to_replace_map(file);
    write(std::array{libmap::FileContent{file, libmap::Bytes(std::move(bytes))}});
}

void Result::write(std::span<const libmap::FileContent> files) {
    if (files.empty()) return;
    prepare(files.front().path);
    outputs_->write(files, "");
}

libmap::OutputFile Result::open(const Path& file) {
    refuse_to_replace_map(file);
    prepare(file);
    return outputs_->open(file, "");
}

void Result::prepare(const Path& file) {
    if (file == "-" && settings.json)
        throw libmap::Error("--json and a file cannot share standard output");
    outputs_->protect(journal.files);
    if (first_output.empty()) first_output = file;
    used_standard_output |= file == "-";
}

std::string Job::name() const {
    return libmap::map_path(libmap::path_from_utf8(file_name()), name_in_file());
}

const std::string& Job::name_in_file() const { return has_input_file() ? entry.name : scene.name; }

std::string Job::map_name() const {
    if (!scene.name.empty()) return scene.name;
    if (has_input_file()) return libmap::short_name(entry.file, entry.name);
    return scene.file.empty() ? "map" : libmap::utf8(scene.file.stem());
}

std::string Job::file_name() const {
    if (has_input_file()) return libmap::utf8(entry.file);
    if (!scene.file.empty()) return libmap::utf8(scene.file);
    return entry.file.empty() ? "<generated>" : "<stdin>";
}

std::vector<std::string> Job::collision_layers() const { return marker_layer_names(scene); }

Path Job::path_under(const Path& folder, std::string_view extension) const {
    const Path piped = scene.file.empty() ? "map" : scene.file.filename();
    const Path relative = libmap::own_file_of(
        {.relative = has_input_file() ? entry.relative : piped, .name = name_in_file()});
    // A world may list maps above its own folder; their outputs stay within ours.
    Path path = folder;
    for (const Path& part : relative.lexically_normal().relative_path()) {
        if (part != "..") path /= part;
    }
    return path.replace_extension(libmap::path_from_utf8(extension));
}

Path Job::output_path(std::string_view extension) const {
    if (!settings.output.empty()) return settings.output;
    if (!settings.out_dir.empty()) return path_under(settings.out_dir, extension);
    if (libmap::os::is_terminal(libmap::os::standard_output)) {
        throw libmap::Error(
            "the result would go to the terminal; pipe it on, or name a file with -o");
    }
    return "-";
}

Path Job::side_path(const Path& path, std::string_view extension) const {
    return alone ? path : path_under(path, extension);
}

}  // namespace cli
