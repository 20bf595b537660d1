#include "libmap/formats/tiled/tiled.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <utility>

#include "libmap/core/cache.hpp"
#include "libmap/formats/conventions.hpp"
#include "libmap/formats/rules.hpp"
#include "libmap/formats/tiled/meaning/meaning.hpp"
#include "libmap/formats/tiled/read/map.hpp"
#include "libmap/formats/tiled/read/tiles.hpp"
#include "libmap/formats/tiled/read/tileset.hpp"
#include "libmap/formats/tiled/syntax/document.hpp"
#include "libmap/formats/tiled/syntax/xml.hpp"
#include "libmap/formats/tiled/write/class_members.hpp"
#include "libmap/formats/tiled/write/conversion.hpp"
#include "libmap/formats/tiled/write/inheritance.hpp"
#include "libmap/formats/tiled/write/map.hpp"
#include "libmap/formats/tiled/write/references.hpp"
#include "libmap/meaning/cells.hpp"

namespace libmap {
namespace tiled {
namespace {

/// The oldest Tiled that opens all that is written.
constexpr std::string_view written_version = "1.8";

std::string_view format_name(Syntax syntax) { return syntax == Syntax::xml ? "tmx" : "tmj"; }

Match match_tmx(const Probe& probe) {
    const Bytes text = text_head(probe.head);
    const std::string_view head = text.view();
    const bool named = probe.extension == ".tmx";
    if (xml_root_name(head) == "map" && (named || head.find("tilewidth") != std::string::npos))
        return Match::by_content;
    return named ? Match::by_name : Match::no;
}

Match match_tmj(const Probe& probe) {
    const Bytes text = text_head(probe.head);
    const std::string_view head = text.view();
    const std::vector<std::string_view> keys = json_top_keys(head);
    const auto has = [&](std::string_view key) {
        return std::find(keys.begin(), keys.end(), key) != keys.end();
    };
    if (has("tilewidth") && (has("layers") || has("orientation"))) return Match::by_content;
    // Tiled sorts the keys, so the start of a long or cut-off file may show little but its layers.
    const bool whole = probe.length == probe.head.size() && trim(head).ends_with('}');
    const bool tiled_layers = has("infinite") || has("compressionlevel") ||
                              (!whole && (has("height") || has("orientation") || keys.size() == 1));
    if (has("layers") && tiled_layers && !has("ogmoVersion")) return Match::by_content;
    return probe.extension == ".tmj" ? Match::by_name : Match::no;
}

/// The map with its meaning added and its markers still there. A writer compares the tiles of
/// most layers with their text as it goes, so it asks only for those that make cells.
Scene read_whole_map(const Node& root, const Reading& reading, const SharedConventions& conventions,
                     bool all_tiles) {
    Scene map = read_map(root, reading);
    map.file = path_from_utf8(reading.file);  // A selector may ask for its name.
    map.conventions = conventions;
    std::vector<bool> skipped;
    if (!all_tiles) skipped = layers_with_cells(map);
    skipped.flip();
    read_tiles(root, map, reading, skipped);
    map.flaws = reading.flaws;
    add_meaning(map, reading.place(root), reading.options, reading.journal);
    return map;
}

Scene read_tiled_map(const Input& input) {
    Findings flaws;
    const Reading reading{input.name(), input.path.parent_path(), input.options, input.journal,
                          flaws};
    const Document document = parse_document(input.bytes, reading.file, "map");
    Scene scene = read_whole_map(document.root, reading, conventions_for(input.options), true);
    remove_markers(scene);
    if (input.path == "-") scene.file.clear();
    scene.sources.push_back({std::string(format_name(document.syntax)), input.path, input.bytes});
    return scene;
}

/// Readies a document that was read as `source` for being written elsewhere and otherwise.
void move_document(Document& document, const Reading& source, Syntax syntax, Writing& writing) {
    // Only a member that is known to be a file is led to the same one from another folder.
    if (document.syntax == Syntax::json &&
        (syntax == Syntax::xml || source.folder != writing.folder))
        restore_member_types(document.root, source);
    if (document.syntax == Syntax::xml && syntax == Syntax::json)
        note_lost_member_types(document.root, source, writing.journal);
    rebase_references(document.root, source.folder, writing.folder);
    if (document.syntax == Syntax::xml && syntax == Syntax::json)
        prepare_for_json(document.root, source, writing);
    if (document.syntax == Syntax::json && syntax == Syntax::xml) prepare_for_xml(document.root);
    writing.newline = newline_of(document, syntax);
}

std::vector<FileContent> files_of(const Document& document, Syntax syntax, const Path& path,
                                  const Writing& writing, Journal& journal) {
    Dropped dropped;
    std::vector<FileContent> files{{path, Bytes(print_document(document, syntax, dropped))}};
    files.insert(files.end(), writing.pictures.files().begin(), writing.pictures.files().end());
    if (!dropped.empty()) {
        const std::vector<std::string> names(dropped.begin(), dropped.end());
        journal.findings.push_back(
            make_finding(rules::content_dropped, Place{},
                         fmt::format("Tiled's {} has no place for {}",
                                     syntax == Syntax::xml ? "XML" : "JSON", join(names, ", "))));
    }
    return files;
}

const Source* tiled_source(const Scene& scene) {
    const Source* source = find_source(scene, format_name(Syntax::xml));
    return source != nullptr ? source : find_source(scene, format_name(Syntax::json));
}

Document new_document(std::string_view root) {
    return {.root = {.name = root, .attributes = {{"version", std::string(written_version)}}}};
}

template <Syntax Written>
std::vector<FileContent> write_tiled_map(const Scene& scene, const Output& output) {
    if (scene.bounds.empty())
        throw Error({utf8(output.path)}, "a Tiled map needs a size, and this scene has none");
    const Source* source = tiled_source(scene);
    const Path origin = source != nullptr ? source->path : output.path;

    // What reading has to tell was told when the scene was read.
    Journal told;
    Findings flaws;
    const Reading reading{utf8(origin), origin.parent_path(), output.reading, told, flaws};
    Document document = source != nullptr ? parse_document(source->bytes, reading.file, "map")
                                          : new_document("map");
    Scene written = source != nullptr
                        ? read_whole_map(document.root, reading, scene.conventions, false)
                        : Scene{};
    output.journal.files.insert(output.journal.files.end(), told.files.begin(), told.files.end());

    PictureFiles pictures(output.path.parent_path(), *output.reading.cache);
    Writing writing{output.path.parent_path(), pictures, reading, output.journal};
    move_document(document, reading, Written, writing);
    update_map(document.root, written, with_markers(scene, written, output.reading, pictures),
               reading, document.syntax != Written, writing);
    written = {};  // Printing a million objects needs its memory.
    return files_of(document, Written, output.path, writing, output.journal);
}

/// Whether the tileset's own file still says just what the tileset does.
bool equals_its_file(const Tileset& tileset) {
    try {
        Journal unread;
        return is_tiled_file(tileset) && *read_tileset(tileset.file, {}, unread) == tileset;
    } catch (const Error&) {
        return false;
    }
}

/// From a scene to its content and back, as if it were saved and loaded.
class RoundTrip {
public:
    RoundTrip(const Scene& scene, LoadOptions options)
        : scene_(scene), options_(std::move(options)) {
        const Source* source = tiled_source(scene);
        if (source == nullptr) return;
        Journal told;
        const Reading reading{utf8(source->path), source->path.parent_path(), options_, told,
                              syntax_flaws_};
        written_ = read_whole_map(parse_document(source->bytes, reading.file, "map").root, reading,
                                  scene.conventions, false);
    }

    /// Buildings stay as they are: they mean the same under all conventions, and their art need
    /// not be in any file yet.
    Scene content() const {
        Scene map = scene_;
        map.buildings.clear();
        PictureFiles pictures({}, *options_.cache);
        map = with_markers(map, written_, options_, pictures);
        map.buildings = scene_.buildings;
        return map;
    }

    Scene read_again(Scene map) const {
        map.entities.clear();
        map.buildings.clear();
        std::erase_if(map.flaws, [&](const Finding& flaw) {
            return std::ranges::count(written_.flaws, flaw) > 0 &&
                   std::ranges::count(syntax_flaws_, flaw) == 0;
        });
        Journal told;
        add_meaning(map, {utf8(scene_.file)}, options_, told);
        note_unsaved_objects(map, written_);
        remove_markers(map);
        const std::vector<Building> laid = std::exchange(map.buildings, scene_.buildings);
        std::ranges::copy_if(laid, std::back_inserter(map.buildings), [&](const Building& one) {
            return std::ranges::none_of(scene_.buildings, [&](const Building& old) {
                return old.cell == one.cell && old.art->name == one.art->name;
            });
        });
        return map;
    }

private:
    const Scene& scene_;
    LoadOptions options_;
    Findings syntax_flaws_;
    Scene written_;
};

}  // namespace
}  // namespace tiled

const Format tmx_format{
    .name = "tmx",
    .extension = ".tmx",
    .other_extensions = {".xml"},
    .match = tiled::match_tmx,
    .read = tiled::read_tiled_map,
    .write = tiled::write_tiled_map<tiled::Syntax::xml>,
    .read_again = read_again_as_tiled,
};
const Format tmj_format{
    .name = "tmj",
    .extension = ".tmj",
    .other_extensions = {".json"},
    .match = tiled::match_tmj,
    .read = tiled::read_tiled_map,
    .write = tiled::write_tiled_map<tiled::Syntax::json>,
    .read_again = read_again_as_tiled,
};

Scene read_again_as_tiled(const Scene& scene, const SharedConventions& conventions,
                          const LoadOptions& options) {
    const tiled::RoundTrip trip(scene, options);
    Scene map = trip.content();
    map.conventions = conventions;
    return trip.read_again(std::move(map));
}

void edit_as_in_tiled(Scene& scene, const LoadOptions& options,
                      const std::function<void(Scene& content)>& edit) {
    const tiled::RoundTrip trip(scene, with_cache(options));
    const Scene before = trip.content();
    Scene map = before;
    edit(map);
    if (map == before) return;
    map = trip.read_again(std::move(map));
    std::ranges::copy_if(scene.regions, std::back_inserter(map.regions),
                         [](const Region& region) { return region.origin == Origin::table; });
    scene = std::move(map);
}

Scene read_tiled_content(const Path& file, const LoadOptions& options, Journal& journal) {
    const LoadOptions cached = with_cache(options);
    Findings flaws;
    const tiled::Reading reading{utf8(file), file.parent_path(), cached, journal, flaws};
    journal.files.push_back(file);
    const tiled::Document document = tiled::parse_document(read_file(file), reading.file, "map");
    Scene map = tiled::read_map(document.root, reading);
    map.file = file;
    tiled::read_tiles(document.root, map, reading, {});
    return map;
}

std::shared_ptr<const Tileset> read_tileset(const Path& file, const LoadOptions& options,
                                            Journal& journal) {
    LoadOptions cached = options;
    if (!cached.cache) cached.cache = make_cache();
    Findings flaws;
    journal.files.push_back(file);
    return tiled::read_tileset_file(file, cached, journal, flaws);
}

std::vector<FileContent> encode_tileset(const Tileset& tileset, const Path& file,
                                        Journal& journal) {
    using tiled::Syntax;
    const std::string extension = extension_of(file);
    const Syntax syntax = extension == ".tsj" || extension == ".json" ? Syntax::json : Syntax::xml;
    const LoadOptions options{.cache = make_cache()};
    tiled::PictureFiles pictures(file.parent_path(), *options.cache);
    Findings flaws;
    const Path origin = !tileset.file.empty()        ? tileset.file
                        : tileset.place.file.empty() ? file
                                                     : path_from_utf8(tileset.place.file);
    const tiled::Reading source{utf8(origin), origin.parent_path(), options, journal, flaws};
    tiled::Writing writing{file.parent_path(), pictures, source, journal};
    tiled::Document document = tiled::new_document("tileset");
    if (tiled::equals_its_file(tileset)) {
        document = tiled::parse_document(read_file(tileset.file), source.file, "tileset");
        tiled::move_document(document, source, syntax, writing);
    } else {
        tiled::fill_tileset_node(document.root, tileset, writing);
    }
    tiled::note_changed_classes(document.root, {}, source, writing.folder, journal);
    return tiled::files_of(document, syntax, file, writing, journal);
}

}  // namespace libmap
