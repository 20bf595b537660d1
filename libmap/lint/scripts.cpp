#include "libmap/lint/scripts.hpp"

#include <fmt/core.h>

#include <map>

#include "libmap/core/text.hpp"
#include "libmap/lint/checks.hpp"
#include "libmap/lint/rules.hpp"

namespace libmap {
namespace {

std::string script_key(std::string_view id) {
    if (const auto number = parse_integer(id)) return std::to_string(*number);
    std::string key = to_lower(trim(id));
    std::replace(key.begin(), key.end(), '\\', '/');
    key.erase(0, key.starts_with("./") ? 2 : key.find_first_not_of('/'));
    return key;
}

/// The digits at the start, if one of `separators` follows them.
std::string_view leading_number(std::string_view text, std::string_view separators) {
    const std::size_t end = text.find_first_not_of("0123456789");
    const bool parted =
        end != std::string_view::npos && separators.find(text[end]) != std::string_view::npos;
    return parted ? text.substr(0, end) : std::string_view{};
}

/// "npc/ferry" and "ferry.lua" do; "ferry.board" does not.
bool looks_like_file(std::string_view id) {
    constexpr std::size_t longest_extension = 4;
    const std::size_t dot = id.rfind('.');
    return id.find('/') != std::string_view::npos ||
           (dot != std::string_view::npos && id.size() - dot - 1 <= longest_extension);
}

}  // namespace

void ScriptList::add(std::string_view id) {
    if (!id.empty() && keys_.insert(script_key(id)).second && !parse_integer(id)) {
        names_.emplace_back(id);
    }
}

void ScriptList::add_file(const Path& relative) {
    const std::string stem = utf8(relative.stem());
    add(stem);
    add(leading_number(stem, "_- ."));
    add(utf8(relative.filename()));
    add(utf8(relative.parent_path() / relative.stem()));
    add(utf8(relative));
}

std::vector<Path> ScriptList::add_folder(const Path& folder) {
    namespace fs = std::filesystem;
    std::vector<Path> folders{folder};
    std::vector<Path> files;
    try {
        for (fs::recursive_directory_iterator entry(folder), end; entry != end; ++entry) {
            if (utf8(entry->path().filename()).starts_with('.')) {
                entry.disable_recursion_pending();
            } else {
                (entry->is_directory() ? folders : files).push_back(entry->path());
            }
        }
    } catch (const fs::filesystem_error& error) {
        throw Error({utf8(folder)}, "cannot list the scripts: " + error.code().message());
    }
    std::sort(files.begin(), files.end());
    std::sort(folders.begin(), folders.end());
    for (const Path& file : files) add_file(file.lexically_relative(folder));
    return folders;
}

void ScriptList::add_list(const Bytes& text, const std::string& file) {
    const DecodedText decoded = decode_text(text, file);
    if (decoded.text.view().find('\0') != std::string_view::npos) {
        throw Error({file}, "this is no list of script ids: it is not text");
    }
    for (std::string_view line : split_lines(decoded.text.view())) {
        line = trim(line);
        std::string id(trim(line.substr(0, line.find_first_of("=,\t#;"))));
        std::erase(id, '"');
        add(leading_number(id, " "));
        add(id);
        std::replace(id.begin(), id.end(), '\\', '/');
        if (looks_like_file(id) && is_valid_utf8(id)) add_file(path_from_utf8(id));
    }
}

bool ScriptList::contains(std::string_view script) const {
    return keys_.contains(script_key(script));
}

std::string ScriptList::suggest(std::string_view script) const {
    return parse_integer(script) ? std::string() : did_you_mean(script, names_);
}

Findings lint::check_scripts(const Scene& scene, const ScriptList& scripts) {
    // A suggestion reads the whole list. A map with this many unknown scripts has the wrong one.
    constexpr std::size_t most_suggestions = 50;
    std::map<std::string_view, std::string> suggestions;
    Findings findings;
    const auto report = [&](const auto& thing) {
        if (suggestions.size() < most_suggestions && !suggestions.contains(thing.script)) {
            suggestions[thing.script] = scripts.suggest(thing.script);
        }
        Finding& finding = findings.emplace_back(make_finding(
            rules::unknown_script, thing,
            fmt::format(R"({} has the unknown script "{}")", describe(thing), thing.script),
            cell_of(scene, thing)));
        const auto suggestion = suggestions.find(thing.script);
        finding.help = "add the script or correct the id" +
                       (suggestion == suggestions.end() ? "" : suggestion->second);
    };
    for (const Region& region : scene.regions) {
        if (!region.script.empty() && !scripts.contains(region.script)) report(region);
    }
    for (const Entity& entity : scene.entities) {
        if (!entity.script.empty() && !scripts.contains(entity.script)) report(entity);
    }
    return findings;
}

}  // namespace libmap
