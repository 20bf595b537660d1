#include "libmap/formats/ldtk/project_writer.hpp"

#include <map>
#include <utility>

#include "libmap/formats/ldtk/level.hpp"
#include "libmap/formats/ldtk/level_text.hpp"
#include "libmap/formats/ldtk/lists.hpp"

namespace libmap::ldtk {
namespace {

Replacement string_for(const Json& old, std::string_view value) {
    Replacement replacement{old.source};
    json_syntax::print_json(json_syntax::json_string(value), "", replacement.new_text);
    return replacement;
}

/// Keeps the references of a project and its levels true when it is written to another folder.
class ReferenceMover {
public:
    ReferenceMover(Path from, Path to) : from_(std::move(from)), to_(std::move(to)) {}

    Bytes move(const Bytes& text) {
        if (identity_of(from_ / ".") == identity_of(to_ / ".")) return text;
        visit(parse_ldtk_json(text, ""), false);
        return Bytes(with_replacements(text.view(), std::exchange(changes_, {})));
    }

private:
    static bool has_text(const Json& object, std::string_view key, std::string_view part) {
        const Json* member = object.find(key);
        return member != nullptr && member->text.view().find(part) != std::string_view::npos;
    }

    /// `is_path` says whether the strings in `json` are paths.
    void visit(const Json& json, bool is_path) {
        if (json.kind == Json::Kind::string && is_path) move_reference(json);
        const bool is_object = json.kind == Json::Kind::object;
        const bool is_path_field = is_object && has_text(json, "__type", "FilePath");
        const bool is_level = is_object && json.find("layerInstances") != nullptr;
        for (const Json& item : json.items) {
            const std::string_view key = item.key;
            if (key == "relPath" || key == "__tilesetRelPath" || key == "bgRelPath" ||
                (key == "externalRelPath" && !is_level)) {
                visit(item, true);
            } else if (key == "__value" || key == "realEditorValues" || key == "defaultOverride") {
                visit(item, is_path_field);
            } else {
                visit(item, is_path && key != "id");
            }
        }
    }

    /// One that leads to a file from the other folder too, or to none from here, stays as it is.
    void move_reference(const Json& json) {
        const std::string reference = json.value();
        const auto [known, is_new] = moved_.try_emplace(reference, reference);
        if (is_new && !reference.empty() && !find_ignoring_case(resolve_path(to_, reference))) {
            if (const auto file = find_ignoring_case(resolve_path(from_, reference)))
                known->second = relative_reference(*file, to_);
        }
        if (known->second != reference) changes_.push_back(string_for(json, known->second));
    }

    Path from_;
    Path to_;
    std::map<std::string, std::string> moved_;
    std::vector<Replacement> changes_;
};

/// How a project at `path` refers to the file of a level. A copy never shares the original's.
std::string level_reference(const Project& project, const LevelEntry& level, const Path& path) {
    std::string reference = level.json["externalRelPath"].text();
    if (identity_of(path) == identity_of(project.path)) return reference;
    const Path relative = resolve_path({}, reference).lexically_normal();
    const bool lies_below =
        relative.is_relative() && !relative.empty() && *relative.begin() != "..";
    if (lies_below && identity_of(path.parent_path() / relative) != identity_of(level.file))
        return reference;
    return utf8(path.stem() / level.file.filename());
}

Bytes encoded(const Bytes& text, TextEncoding encoding) {
    return encoding == TextEncoding::plain ? text
                                           : Bytes(encode_text(std::string(text.view()), encoding));
}

}  // namespace

std::vector<FileContent> write_project(std::span<const Scene* const> scenes, const Output& output) {
    const auto project = project_of(*scenes.front(), output.reading);
    const bool in_place = identity_of(output.path) == identity_of(project->path);
    const Path folder = output.path.parent_path();
    ReferenceMover mover(project->path.parent_path(), folder);
    std::map<const LevelEntry*, const Scene*> given;
    for (const Scene* scene : scenes) given[&project->level_named(scene->name)] = scene;

    std::vector<FileContent> files{{output.path}};
    std::vector<Replacement> changes;
    for (const LevelEntry& level : project->levels) {
        const auto scene = given.find(&level);
        if (scene == given.end() && (level.file.empty() || in_place)) continue;
        const DecodedText text = scene != given.end()
                                     ? level_text(*project, *scene->second, output.reading)
                                     : read_level(*project, level).text;
        if (level.file.empty()) {
            if (const auto old = level.json.json().source; old != text.text.view())
                changes.push_back({old, std::string(text.text.view())});
            continue;
        }
        const Value written = level.json["externalRelPath"];
        const std::string reference = level_reference(*project, level, output.path);
        if (reference != written.text()) changes.push_back(string_for(written.json(), reference));
        const Path file = resolve_path(folder, reference);
        files.push_back({find_ignoring_case(file).value_or(file),
                         encoded(mover.move(text.text), text.encoding)});
    }
    const Bytes text(with_replacements(project->source.text.view(), std::move(changes)));
    files.front().bytes = encoded(mover.move(text), project->source.encoding);
    return files;
}

std::vector<FileContent> write_level_file(std::span<const Scene* const> scenes,
                                          const Output& output) {
    if (scenes.size() > 1) throw Error({utf8(output.path)}, "an .ldtkl file holds only one level");
    const Scene& scene = *scenes.front();
    const DecodedText text = level_text(*project_of(scene, output.reading), scene, output.reading);
    return {{output.path, encoded(text.text, text.encoding)}};
}

}  // namespace libmap::ldtk
