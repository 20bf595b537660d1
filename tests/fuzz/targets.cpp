#include "tests/fuzz/targets.hpp"

#include <array>
#include <stdexcept>

#include "libmap/automap/automap.hpp"
#include "libmap/core/hash.hpp"
#include "libmap/core/text.hpp"
#include "libmap/edit/editor.hpp"
#include "libmap/formats/map_list.hpp"
#include "libmap/formats/portal_table.hpp"
#include "libmap/formats/ragnarok/contents.hpp"
#include "libmap/formats/ragnarok/lists.hpp"
#include "libmap/formats/ragnarok/map_cache.hpp"
#include "libmap/formats/server/movingai.hpp"
#include "libmap/formats/sheets/sheets.hpp"
#include "libmap/formats/tiled/rule_list.hpp"
#include "libmap/formats/tiled/tiled.hpp"
#include "libmap/generate/sketch.hpp"
#include "libmap/image/codec.hpp"
#include "libmap/lint/scripts.hpp"
#include "libmap/meaning/declare.hpp"
#include "libmap/nav/expectations.hpp"
#include "libmap/scene/map_path.hpp"
#include "libmap/tiling/auto_layers/renewal.hpp"
#include "libmap/world/link.hpp"

namespace fuzz {
namespace {

using namespace libmap;

/// Of cells or pixels. A short input may rightly stand for far more, which would only be slow.
constexpr std::size_t small_enough = 1 << 16;

void require(bool holds, const char* promise) {
    if (!holds) throw std::logic_error(promise);
}

/// Runs `action`, to which even a refusal is a fault.
template <class Action>
auto surely(const std::string& what, const Action& action) {
    try {
        return action();
    } catch (const Error& error) {
        throw std::logic_error(what + ": " + error.what());
    }
}

bool write_all(std::span<const FileContent> files, Workspace& workspace) {
    return std::all_of(files.begin(), files.end(), [&](const FileContent& file) {
        return workspace.write(file.path, file.bytes.view());
    });
}

/// A writer may refuse a scene, but what it writes must be read again.
void convert(const Scene& scene, const Format& format, Workspace& workspace) {
    const Path path = workspace.root() / ("copy" + std::string(format.extension));
    Journal journal;
    std::vector<FileContent> files;
    try {
        files = encode_scene(scene, format, path, {}, journal);
    } catch (const Error&) {
        return;
    }
    if (!write_all(std::span(files).subspan(1), workspace)) return;
    const MapEntry map{.name = format.list != nullptr ? short_name(scene) : ""};
    surely("a written " + std::string(format.name) + " cannot be read",
           [&] { return decode_scene(path, files.front().bytes, {}, journal, map); });
}

/// Reads a map and writes it back: unchanged, after an edit, and in another format.
void read_map(std::string_view format_name, const Bytes& input, Workspace& workspace) {
    const Path path = workspace.root() / ("map" + std::string(format_named(format_name).extension));
    const Bytes bytes = workspace.unpack(input);
    Journal journal;
    LoadedScene loaded = decode_scene(path, bytes, {}, journal);
    Scene& scene = loaded.scene;
    const Format* format = loaded.format;
    if (cell_bounds(scene).area() > small_enough) return;
    for (const Region& region : scene.regions) cell_runs(scene, region);

    // A .scene is written anew, and the sources in it may be anything.
    if (format->name == "scene") {
        convert(scene, *format, workspace);
    } else {
        const auto files = surely("an unchanged map cannot be written",
                                  [&] { return encode_scene(scene, *format, path, {}, journal); });
        require(files.front().bytes == bytes, "an unchanged map comes back byte for byte");
    }

    const std::uint64_t choice = hash_bytes(input.view());
    if (choice % 2 == 0) {
        convert(scene, *all_formats()[choice / 2 % all_formats().size()], workspace);
        return;
    }
    if (!scene.cells.empty()) {
        const CellPos first = scene.cells.bounds().corner();
        scene.cells.walk_blocked().set(first, scene.cells.walkable(first));
    }
    if (!scene.regions.empty()) scene.regions.pop_back();
    if (!scene.entities.empty()) scene.entities.front().name = "renamed";
    convert(scene, *format, workspace);
}

/// Reads each level of a project, writes it back, and runs its rules.
void fuzz_ldtk(const Bytes& input, Workspace& workspace) {
    const Path path = workspace.root() / "game.ldtk";
    const Bytes bytes = workspace.unpack(input);
    workspace.write(path, bytes.view());
    const LoadOptions options{.collision_layer = "Walls", .cache = make_cache()};
    Journal journal;
    for (const MapEntry& map : list_maps(path, journal, options)) {
        Scene scene = load_map(map, options, journal).scene;
        if (cell_bounds(scene).area() > small_enough) return;
        const auto write_back = [&] {
            return encode_scene(scene, *map.format, path, options, journal);
        };
        require(surely("an unchanged level cannot be written", write_back).front().bytes == bytes,
                "an unchanged project comes back byte for byte");
        const auto renew = [&] {
            AutoLayerRenewal renewal(scene, {}, {}, 1);
            retile(scene, options, [&](AutoLayer& layer) {
                return CellRect::of(layer.size).area() <= small_enough && renewal.renew(layer);
            });
            return std::move(renewal).result().changed_tiles;
        };
        renew();
        require(surely("renewed tiles cannot be read", renew) == 0, "renewed tiles are not stale");
        surely("a tiled level cannot be written", write_back);
        convert(scene, format_named(hash_bytes(input.view()) % 2 == 0 ? "tmx" : "scene"),
                workspace);
    }
}

void read_tileset_file(std::string_view name, const Bytes& input, Workspace& workspace) {
    const Path path = workspace.root() / name;
    workspace.write(path, input.view());
    Journal journal;
    const auto tileset = read_tileset(path, {}, journal);
    for (const char* copy : {"copy.tsx", "copy.tsj"}) {
        const auto files = encode_tileset(*tileset, workspace.root() / copy, journal);
        if (!write_all(files, workspace)) return;
        surely("a written tileset cannot be read",
               [&] { return read_tileset(files.front().path, {}, journal); });
    }
}

void fuzz_tileset(const Bytes& input, Workspace& workspace) {
    read_tileset_file(input.view().starts_with('{') ? "set.tsj" : "set.tsx", input, workspace);
}

void fuzz_template(const Bytes& input, Workspace& workspace) {
    workspace.write(workspace.root() / "thing.tx", workspace.unpack(input).view());
    static const Bytes map(
        R"(<map orientation="orthogonal" width="2" height="2" tilewidth="8" tileheight="8">)"
        R"(<objectgroup><object id="1" template="thing.tx" x="4" y="4"/>)"
        R"(<object id="2" template="thing.tx" name="own" width="3"/></objectgroup></map>)");
    read_map("tmx", map, workspace);
}

void fuzz_project(const Bytes& input, Workspace& workspace) {
    workspace.write(workspace.root() / "game.tiled-project", input.view());
    static const Bytes map(
        R"(<map class="A" orientation="orthogonal" width="2" height="2" tilewidth="8" tileheight="8">)"
        R"(<objectgroup class="B"><object id="1" type="portal"><properties>)"
        R"(<property name="own" type="class" propertytype="A"/></properties></object>)"
        R"(</objectgroup></map>)");
    read_map("tmx", map, workspace);
}

void fuzz_world(const Bytes& input, Workspace& workspace) {
    workspace.write(workspace.root() / "all.world", workspace.unpack(input).view());
    Journal journal;
    list_maps(workspace.root() / "all.world", journal);
}

/// Reads a list of Automapping rules, and runs them on a small map.
void fuzz_rule_list(const Bytes& input, Workspace& workspace) {
    const Path list = workspace.root() / "rules.txt";
    workspace.write(list, workspace.unpack(input).view());
    Journal journal;
    std::vector<std::shared_ptr<const automap::RuleMap>> rule_maps;
    for (const Path& file : list_rule_maps(list, "map.tmx", journal)) {
        if (!workspace.holds(file) || rule_maps.size() == 8) return;
        const Scene content = read_tiled_content(file, {}, journal);
        if (content.bounds.area() > small_enough) return;
        rule_maps.push_back(
            std::make_shared<const automap::RuleMap>(automap::read_rule_map(content)));
    }
    static const Bytes map(
        R"(<map orientation="orthogonal" width="3" height="2" tilewidth="8" tileheight="8">)"
        R"(<tileset firstgid="1" tilewidth="8" tileheight="8"><image source="tiles.png"/></tileset>)"
        R"(<layer name="in" width="3" height="2"><data encoding="csv">1,3,1,0,1,5</data></layer>)"
        R"(</map>)");
    Scene scene = decode_scene(workspace.root() / "map.tmx", map, {}, journal).scene;
    edit_as_in_tiled(scene, {}, [&](Scene& content) { automap::apply_rules(content, rule_maps); });
    convert(scene, tmx_format, workspace);
}

void fuzz_assets(const Bytes& input, Workspace& workspace) {
    workspace.write(workspace.root() / "assets.toml", workspace.unpack(input).view());
    Journal journal;
    encode_assets(read_assets(workspace.root(), {}, journal), workspace.root() / "copy");
}

void fuzz_map_cache(const Bytes& input, Workspace& workspace) {
    const ragnarok::MapCache cache(workspace.root() / "map_cache.dat", input);
    if (cache.entries().empty()) throw Error("it holds no maps");
    const auto& entry = cache.entries().back();
    if (CellRect::of(entry.size).area() > small_enough) return;
    Scene scene = cache.read(entry.name);
    scene.name = entry.name;
    const auto written = [&] {
        Journal journal;
        return surely("a cache cannot be written", [&] {
            return encode_scene(scene, format_named("map-cache"), "copy.dat", {}, journal)[0].bytes;
        });
    };
    require(written() == input, "an unchanged cache comes back byte for byte");
    scene.cells.set({}, {.walk_blocked = true, .fly_blocked = true});
    const ragnarok::MapCache copy("copy.dat", written());
    require(surely("an edited map cannot be read", [&] { return copy.read(entry.name); }).cells ==
                scene.cells,
            "a cache keeps an edit");
}

void fuzz_server_script(const Bytes& input, Workspace& /*workspace*/) {
    Findings findings;
    ragnarok::ContentsByMap maps{{"town", {}}, {"field", {}}};
    distribute(ragnarok::parse_script(input.view(), "a.txt", findings), {}, maps, findings);
    for (const auto& [name, contents] : maps) {
        Scene scene = ragnarok::scene_of_types({{8, 8}, std::string(64, '\0')}, {});
        furnish(scene, contents, ragnarok::Server::rathena);
        for (const Region& region : scene.regions) cell_runs(scene, region);
    }
    if (!findings.empty()) throw Error("a line was refused");
}

/// Declares a game's words, and reads a map with a door, a place and a wall by them.
void fuzz_conventions(const Bytes& input, Workspace& workspace) {
    const auto declaration = declaration_in(workspace.root() / "tilewright.toml", input);
    if (!declaration) return;
    static const Bytes map(
        R"(<map orientation="orthogonal" width="2" height="2" tilewidth="8" tileheight="8">)"
        R"(<tileset firstgid="1" name="art" tilewidth="8" tileheight="8"><image source="tiles.png"/>)"
        R"(</tileset><layer name="Walls"><data encoding="csv">1,0,0,2</data></layer><objectgroup>)"
        R"(<object id="1" type="door" name="hall" x="8" width="8" height="8"><properties>)"
        R"(<property name="to" value="inn 3,4"/><property name="enter" value="up"/>)"
        R"(</properties></object></objectgroup></map>)");
    Journal journal;
    const Scene scene = decode_scene(workspace.root() / "map.tmx", map,
                                     {.conventions = declare(*declaration)}, journal)
                            .scene;
    convert(scene, format_named("scene"), workspace);
}

void fuzz_server_list(const Bytes& input, Workspace& workspace) {
    Journal journal;
    ragnarok::read_list(workspace.root(), workspace.root() / "main.conf", workspace.unpack(input),
                        journal);
    if (!journal.findings.empty()) throw Error("a line was refused");
}

void fuzz_picture(const Bytes& input, Workspace& /*workspace*/) {
    const Size size = decode_image_size(input.view(), "picture");
    if (PixelRect::of(size).area() > small_enough) return;
    const Image image = decode_image(input.view(), "picture");
    require(image.bounds().size() == size, "a picture has the size that its header states");
    const Image copy = surely("a written PNG cannot be read",
                              [&] { return decode_image(encode_png(image), "copy"); });
    require(copy == image, "a PNG keeps every pixel");
}

/// A small isometric map with a region and an entity, for scripts and expectations to be about.
Scene yard() {
    Scene scene;
    scene.file = "yard.scene";
    scene.projection = {Orientation::isometric, {8, 4}, 2};
    scene.bounds = {0, 0, 6, 6};
    scene.cells = Cells(cell_bounds(scene));
    for (const CellPos cell : CellRect{8, 0, 1, 12}) scene.cells.walk_blocked().set(cell, true);
    scene.regions.push_back({.object = 1,
                             .kind = RegionKind::start,
                             .name = "gate",
                             .shape = shape_of(scene.projection, {1, 1, 2, 2})});
    scene.entities.push_back(
        {.object = 2, .name = "rat", .points = {cell_centre(scene.projection, {10, 5})}});
    return scene;
}

void fuzz_expectations(const Bytes& input, Workspace& /*workspace*/) {
    check_expectations(yard(), {}, parse_expectations(input, "walking.txt"));
}

void fuzz_script(const Bytes& input, Workspace& workspace) {
    static const Assets assets = [&] {
        workspace.write(workspace.root() / "assets.toml",
                        "orientation = 'isometric'\ncells_per_tile = 2\n");
        Journal journal;
        return read_assets(workspace.root(), {}, journal);
    }();
    Scene scene = yard();
    Editor editor(scene, {.palette = []() -> const Assets& { return assets; }});
    const Bytes text = decode_text(input, "script").text;
    bool refused = false;
    for (const std::string_view line : split_lines(text.view())) {
        if (cell_bounds(scene).area() > small_enough) break;
        // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): the editor changes it
        const Scene before = scene;
        try {
            editor.run(line);
        } catch (const Error&) {
            require(scene == before, "a refused command changes nothing");
            refused = true;
        }
    }
    while (editor.revision() != 0) surely("undo is refused", [&] { return editor.run("undo"); });
    require(scene == yard(), "undoing every command gives the first scene");
    if (refused) throw Error("a command was refused");
}

void fuzz_link(const Bytes& input, Workspace& /*workspace*/) {
    const Link link = parse_link(input.view());
    surely("a printed link cannot be read", [&] { return parse_link(to_string(link)); });
}

void fuzz_script_ids(const Bytes& input, Workspace& /*workspace*/) {
    ScriptList scripts;
    scripts.add_list(input, "scripts.txt");
    const std::string_view id = input.view().substr(0, input.view().find('\n'));
    if (!scripts.contains(id)) scripts.suggest(id);
}

constexpr std::array<Target, 29> targets{{
    {"scene", [](const Bytes& input, Workspace& files) { read_map("scene", input, files); }},
    {"map", [](const Bytes& input, Workspace& files) { read_map("map", input, files); }},
    {"rgn", [](const Bytes& input, Workspace& files) { read_map("rgn", input, files); }},
    {"nav", [](const Bytes& input, Workspace& files) { read_map("nav", input, files); }},
    {"scn", [](const Bytes& input, Workspace& files) { read_map("scn", input, files); }},
    {"movingai", [](const Bytes& input, Workspace& files) { read_map("movingai", input, files); }},
    {"tmx", [](const Bytes& input, Workspace& files) { read_map("tmx", input, files); }},
    {"tmj", [](const Bytes& input, Workspace& files) { read_map("tmj", input, files); }},
    {"gat", [](const Bytes& input, Workspace& files) { read_map("gat", input, files); }},
    {"mcache", [](const Bytes& input, Workspace& files) { read_map("mcache", input, files); }},
    {"map_cache", fuzz_map_cache},
    {"server_script", fuzz_server_script},
    {"server_list", fuzz_server_list},
    {"ldtk", fuzz_ldtk},
    {"tileset", fuzz_tileset},
    {"template", fuzz_template},
    {"project", fuzz_project},
    {"conventions", fuzz_conventions},
    {"world", fuzz_world},
    {"rule_list", fuzz_rule_list},
    {"assets", fuzz_assets},
    {"picture", fuzz_picture},
    {"scenario", [](const Bytes& input, Workspace&) { parse_scenarios(input, "routes.scen"); }},
    {"expectations", fuzz_expectations},
    {"script", fuzz_script},
    {"script_ids", fuzz_script_ids},
    {"legend", [](const Bytes& input, Workspace&) { parse_sketch_legend(input, "legend.txt"); }},
    {"link", fuzz_link},
    {"portal_table",
     [](const Bytes& input, Workspace&) { parse_portal_table(input, "doors.csv"); }},
}};

}  // namespace

std::span<const Target> all_targets() { return targets; }

bool try_input(const Target& target, std::string_view input, Workspace& workspace) {
    workspace.clear();
    try {
        target.run(exact_copy(input), workspace);
    } catch (const Error&) {
        return false;
    }
    return true;
}

}  // namespace fuzz
