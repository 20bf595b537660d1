#include "tools/common/idle_options.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <map>
#include <set>

#include "libmap/core/text.hpp"
#include "libmap/formats/format.hpp"
#include "libmap/formats/rules.hpp"
#include "libmap/scene/conventions.hpp"

namespace cli {
namespace {

/// A kind of file: how it starts, and its extensions, with a space on both sides of each.
struct FileKind {
    std::string_view name;
    std::string_view start;
    std::string_view extensions;
};

constexpr std::array<FileKind, 9> file_kinds{{
    {"a PNG picture", "\x89PNG", " .png .apng "},
    {"a JPEG picture", "\xFF\xD8", " .jpg .jpeg "},
    {"a GIF picture", "GIF8", " .gif "},
    {"a WebP picture", "RIFF", " .webp "},
    {"a BMP picture", "BM", " .bmp "},
    {"a web page", "<!", " .html .htm "},
    {"XML", "<", " .xml .tmx .tsx .tx .svg "},
    {"JSON", "{", " .json .sarif .tmj .tsj .tj .world .ldtk "},
    {"a Graphviz graph", "digraph", " .dot .gv "},
}};
constexpr std::string_view other_telling_extensions =
    " .tga .tif .tiff .pdf .zip .gz .mp4 .lua .toml ";

bool lists_extension(std::string_view extensions, const libmap::Path& file) {
    return file.has_extension() &&
           extensions.find(' ' + libmap::extension_of(file) + ' ') != std::string_view::npos;
}

/// Whether people and programs take the extension for one kind of file.
bool has_telling_extension(const libmap::Path& file) {
    return libmap::format_for_extension(file) != nullptr ||
           lists_extension(other_telling_extensions, file) ||
           std::any_of(file_kinds.begin(), file_kinds.end(), [&](const FileKind& kind) {
               return lists_extension(kind.extensions, file);
           });
}

std::string head_of_file(const libmap::Path& file) {
    std::string head(libmap::Probe::head_length, '\0');
    std::ifstream stream(file, std::ios::binary);
    head.resize(stream.read(head.data(), std::ssize(head)).gcount());
    return head;
}

/// What the file holds, if its extension says otherwise; else nothing.
std::string belied_content(const libmap::Path& file, bool is_map) {
    const auto size = libmap::stamp_of(file).size;
    if (size == 0 || !(has_telling_extension(file) || (is_map && lists_extension(" .csv ", file))))
        return {};
    const std::string head = head_of_file(file);
    if (const auto* format = is_map ? libmap::detect_format({"", head, size}) : nullptr) {
        const auto& others = format->other_extensions;
        const bool fits = format->owns_extension_of(file) ||
                          std::count(others.begin(), others.end(), libmap::extension_of(file)) > 0;
        return fits ? "" : fmt::format("a map in the {} format", format->name);
    }
    for (const FileKind& kind : file_kinds) {
        if (head.starts_with(kind.start))
            return lists_extension(kind.extensions, file) ? "" : std::string(kind.name);
    }
    return {};
}

}  // namespace

void OptionUse::add(const libmap::Scene& scene, std::string_view format) {
    const std::scoped_lock lock(mutex_);
    has_maps_ = true;
    has_ini_text_ |= format != "tmx" && format != "tmj";
    has_layers_ |= !scene.layers.empty();
    has_builtin_cells_ |= !scene.layers.empty() && scene.conventions->has_builtin_cells();
}

std::string OptionUse::against_collision_layer() const {
    if (!has_layers_ || has_builtin_cells_) return {};
    return "the config declares [[cells]], and no entry has builtin = true";
}

libmap::Findings idle_options(const Arguments& arguments, const SharedOptions& options,
                              const OptionUse& use) {
    const Settings& settings = options.settings;
    std::map<const Option*, const Arguments::Value*> last;
    std::set<std::string> typed;
    for (const auto& value : arguments.values) {
        last[value.option] = &value;
        typed.insert(value.option->long_name());
    }
    const bool meets_ini = !use.lacks_ini_text() || typed.contains("--entities") ||
                           settings.format == "scn" ||
                           libmap::extension_of(settings.output) == ".scn";
    const auto reason_against = [&](const Arguments::Value& value) -> std::string {
        const Option& option = *value.option;
        const std::string name = option.long_name();
        if (last[&option] != &value && !option.repeats && !option.value_name.empty())
            return "it is given again, and only the last counts";
        if (option.has_effect && !option.has_effect(settings)) {
            return settings.check && option.heading == "Output" ? "--check writes nothing"
                                                                : "it needs " + option.needed;
        }
        if (name == "--collision-layer") return use.against_collision_layer();
        if (name == "--encoding" && !meets_ini) return "it is only for a server's INI files";
        if (name == "--baseline" && !options.write_baseline.empty())
            return "--write-baseline records every finding";
        return {};
    };
    libmap::Findings findings;
    for (const auto& value : arguments.values) {
        const std::string reason = reason_against(value);
        if (reason.empty()) continue;
        const std::string text = value.option->value_name.empty() ? "" : ' ' + value.text;
        findings.push_back(make_finding(
            libmap::rules::option_unused, libmap::Place{},
            fmt::format("{}{} has no effect: {}", value.option->long_name(), text, reason)));
    }
    return findings;
}

libmap::Findings wrong_extensions(const Arguments& arguments, const Settings& settings, Kind kind,
                                  Outputs& outputs) {
    libmap::Findings findings;
    for (const auto& [option, text] : arguments.values) {
        const libmap::Path file = libmap::path_from_utf8(text);
        if (!option->is_path || !outputs.has_written(file)) continue;
        const std::string held =
            belied_content(file, kind != Kind::draw && file == settings.output);
        if (held.empty()) continue;
        findings.push_back(make_finding(libmap::rules::wrong_extension, libmap::Place{text},
                                        fmt::format("it holds {}, though its name ends in {}", held,
                                                    libmap::extension_of(file))));
    }
    return findings;
}

}  // namespace cli
