#include <fmt/core.h>

#include <algorithm>

#include "libmap/formats/losses.hpp"
#include "libmap/formats/server/nav_file.hpp"
#include "libmap/formats/server/scn_items.hpp"
#include "libmap/formats/server/scn_sources.hpp"

namespace libmap::server {
namespace {

/// One file of a scene, on its way out.
struct Companion {
    std::string_view key;     ///< Of the `.scn`; empty for a file that is only copied.
    std::string_view suffix;  ///< For naming it after the scene.
    const Source* source = nullptr;
    Bytes bytes;
};

class SceneWriter {
public:
    SceneWriter(const Scene& scene, const Output& output)
        : scene_(scene),
          output_(output),
          origin_(find_source(scene, "scn")),
          scn_(origin_ ? parse_source(scene, *origin_) : new_file("[System]\n", "")),
          editor_(scn_) {}

    std::vector<FileContent> write() {
        if (!origin_ || !scene_.cells.empty()) {
            companions_.push_back({nav_key, ".nav", own_source("nav"), encode_nav(scene_)});
        }
        for (const ListKind* kind : scene_lists) add_list(*kind);
        for (const Source& source : scene_.sources) {
            if (origin_ && source.format == other_source)
                companions_.push_back({{}, {}, &source, source.latest()});
        }
        files_.push_back({output_.path});
        for (const Companion& companion : companions_) place(companion);
        files_.front().bytes = editor_.finish();

        for (const auto& what : lost_) note_loss(output_, "the scn format drops " + what);
        return std::move(files_);
    }

private:
    std::string stem() const { return utf8(output_.path.stem()); }

    /// A file that the scene's `.scn` named; null if there is none, or no `.scn`.
    const Source* own_source(std::string_view format) const {
        return origin_ ? find_source(scene_, format) : nullptr;
    }

    IniFile new_file(std::string text, std::string_view suffix) const {
        return parse_ini(Bytes(std::move(text)),
                         suffix.empty() ? utf8(output_.path) : stem().append(suffix),
                         output_.reading.encoding);
    }

    /// The companion already made from the same file: a scene may name one under several keys.
    Companion* made_from(const Source* source) {
        for (Companion& companion : companions_) {
            if (source && companion.source && companion.source->path == source->path)
                return &companion;
        }
        return nullptr;
    }

    void add_list(const ListKind& kind) {
        const Source* source = own_source(kind.source);
        const auto items = list_items(scene_, kind, routes_, lost_);
        if (origin_ && !source && items.empty()) return;
        const Companion* earlier = made_from(source);
        const IniFile file =
            source
                ? parse_source(scene_, earlier ? Source{{}, source->path, earlier->bytes} : *source)
                : new_file(empty_list(kind), kind.suffix);
        SplicedList spliced = splice_list(file, kind, items);
        if (&kind == &patrol_list) routes_ = std::move(spliced.new_numbers);
        for (Companion& companion : companions_) {
            if (earlier && companion.source == earlier->source) companion.bytes = spliced.bytes;
        }
        companions_.push_back({kind.scene_key, kind.suffix, earlier ? earlier->source : source,
                               std::move(spliced.bytes)});
    }

    /// Decides where a file goes, and what the `.scn` calls it.
    void place(const Companion& companion) {
        const Path folder = output_.path.parent_path();
        const Source* source = companion.source;
        if (!source) return add_named_after_scene(companion);

        const Path old_folder = origin_->path.parent_path();
        const bool same_folder = identity_of(folder / ".") == identity_of(old_folder / ".");
        const bool same_name = output_.path.stem() == origin_->path.stem();
        if (same_folder && same_name) return add(source->path, companion.bytes);
        // Under a new name, a scene gets its own copy of what changed and shares the rest.
        if (!same_name && companion.bytes != source->bytes) return add_named_after_scene(companion);
        if (same_folder && file_holds(source->path, companion.bytes.view())) return;
        const auto inside = path_within(source->path, old_folder);
        if (inside && !same_folder) return add(folder / *inside, companion.bytes);
        if (!companion.key.empty()) add_named_after_scene(companion);
    }

    void add_named_after_scene(const Companion& companion) {
        const IniField field{std::string(companion.key), stem().append(companion.suffix)};
        if (!fits_ini(field.key, field.value)) {
            throw Error({utf8(output_.path)}, "an INI file cannot refer to a file of this name");
        }
        editor_.set(system_section, field);
        add(output_.path.parent_path() / path_from_utf8(field.value), companion.bytes);
    }

    void add(const Path& path, const Bytes& bytes) {
        if (path == output_.path) {
            throw Error({utf8(path)}, "a scene cannot take the name of one of its own files");
        }
        const auto same = [&](const FileContent& file) { return file.path == path; };
        if (std::none_of(files_.begin(), files_.end(), same)) files_.push_back({path, bytes});
    }

    const Scene& scene_;
    const Output& output_;
    const Source* origin_;  ///< Null if the scene came from another format.
    IniFile scn_;
    IniEditor editor_;
    NewNumbers routes_;
    std::set<std::string> lost_;
    std::vector<Companion> companions_;
    std::vector<FileContent> files_;
};

}  // namespace

std::vector<FileContent> write_scn(const Scene& scene, const Output& output) {
    if (output.path == "-") {
        throw Error("a .scn scene is several files and cannot go to standard output; use -o FILE");
    }
    return SceneWriter(scene, output).write();
}

}  // namespace libmap::server
