#include "libmap/formats/scene/scene_file.hpp"

#include <filesystem>

#include "libmap/formats/scene/chunks.hpp"
#include "libmap/formats/scene/decoder.hpp"
#include "libmap/formats/scene/encoder.hpp"
#include "libmap/meaning/declare.hpp"
#include "tests/support/support.hpp"

using namespace libmap;

namespace {

/// A scene with something in every field. tests/frozen/version1.scene holds it: never change it.
Scene full_scene(const Path& folder) {
    const auto in = [&](std::string_view name) { return utf8(resolve_path(folder, name)); };
    const Place place{in("maps/harbour.tmx"), 12};
    const Properties properties{
        {"name", "客栈"}, {"music", in("a b.ogg"), "file"}, {"mood", "2", "int", "Mood"}};
    const Shape shape{ShapeKind::polygon, {1.5, -2}, 3, 4, 45, {{0, 0}, {8, 0}, {0, 8}}};
    const Picture pixels = Picture::embed(Image({0, 0, 4, 2}, {1, 2, 3, 4}));
    const Picture on_disk =
        Picture::from_file(resolve_path(folder, "art/sheet.png"), Rgba{255, 0, 255, 255});

    Scene scene{.projection = {Orientation::hexagonal, {14, 12}, 2, true, true, 6},
                .bounds = {-2, -1, 40, 3},
                .infinite = true,
                .render_order = RenderOrder::left_up,
                .background = {9, 8, 7, 6},
                .properties = properties,
                .closed_border = true};
    const TerrainSet terrains{"land",
                              TerrainKind::mixed,
                              {{"sand", {1, 1, 1, 1}, 3, 0.5, properties}},
                              {{3, {1, 0, 1, 0, 1, 0, 1, 1}}},
                              2,
                              properties};
    const TileInfo info{"door", 0.25, pixels, {1, 0, 2, 2}, {{1, 100}}, {shape}, properties};
    add_tileset(scene, std::make_shared<const Tileset>(Tileset{"set",
                                                               resolve_path(folder, "art/set.tsx"),
                                                               place,
                                                               {14, 20},
                                                               on_disk,
                                                               4,
                                                               8,
                                                               1,
                                                               2,
                                                               {3, -4},
                                                               Alignment::centre,
                                                               true,
                                                               true,
                                                               true,
                                                               {14, 12},
                                                               {true, false, true, true},
                                                               {{2, info}},
                                                               {terrains},
                                                               properties}));
    add_tile_layer(scene, "Ground").tiles[{-1, 0}] = {3 | Tile::flip_diagonal};
    const Layer objects{.kind = LayerKind::objects,
                        .objects = {{7, "sign", "note", shape, {2}, false, properties, place}},
                        .sort_by_y = false};
    const Layer image{
        .kind = LayerKind::image, .picture = pixels, .repeat_x = true, .repeat_y = true};
    scene.layers.push_back({LayerKind::group,
                            5,
                            "All",
                            "kind",
                            false,
                            0.5,
                            {1, 2, 3, 4},
                            {0.5, 2},
                            properties,
                            place,
                            {},
                            {},
                            true,
                            {},
                            false,
                            false,
                            {objects, image}});
    add_building(
        scene,
        std::make_shared<const BuildingArt>(BuildingArt{
            "hut", pixels, pixels, {1, 1}, {2, 2}, {0, 1}, {4, 1}, {2, 3}, {{0, 0}}, {{1, 0}}}),
        {70, 1});
    scene.cells.set({-4, -2}, {.fly_blocked = true, .height = -7});
    scene.regions.push_back({9,
                             1LL << 40,
                             "enter",
                             RegionKind::portal,
                             "ferry",
                             shape,
                             true,
                             {"isle", CellPos{4, 5}, TilePos{2, 2}},
                             properties,
                             place});
    scene.entities.push_back(
        {3, 77, "bite", EntityKind::npc, "wolf", {{1, 2}}, 4, true, properties, place});
    scene.flaws.push_back({"bad-number",
                           Severity::warning,
                           place,
                           CellPos{1, 2},
                           3,
                           "bad",
                           "fix it",
                           {{5, 6}},
                           true});
    scene.sources.push_back(
        {"tmx", resolve_path(folder, "maps/harbour.tmx"), Bytes(std::string(300, '<'))});
    return scene;
}

/// The same with the fields of version 2. tests/frozen/version2.scene holds it: never change it.
Scene full_scene_2(const Path& folder) {
    Scene scene = full_scene(folder);
    scene.properties[0].inherited = true;
    scene.cells.edit_barred()[{3, 0}] = side::left | side::down;
    Region& region = scene.regions[0];
    region.target.pixel = PlanePoint{8.5, 16};
    region.target.object = 41;
    region.target.place = "jetty";
    region.origin = Origin::tiles;
    region.entry = 2;
    region.fires_on_arrival = false;
    region.conditional = true;
    scene.flaws[0].landing_map = utf8(resolve_path(folder, "maps/isle.tmx"));
    scene.sources[0].edited = Bytes(std::string("<map/>"));
    scene.position = PixelPos{-320, 64};
    scene.conventions = declare({resolve_path(folder, "tilewright.toml"),
                                 "exclude = [\"old/*\"]\n",
                                 {"walls*"},
                                 {{"blocked", "solid"}}});
    scene.encoding = "gbk";
    scene.extra_entity_files = {resolve_path(folder, "night.ini")};
    scene.unknown_chunks = {{"WIND", Bytes(std::string("north"))}};
    return scene;
}

/// One record, as two releases know it.
struct OldNote {
    std::string text;
};
struct NewNote {
    std::string text;
    Path sound = "bell.ogg";
    int volume = 7;
};
void fields(auto& io, scene_file::Is<OldNote> auto& v) { io(v.text); }
void fields(auto& io, scene_file::Is<NewNote> auto& v) { io(v.text, v.sound, v.volume); }

/// Writes the notes and a path, and reads them as another release would.
template <class Read, class Written>
std::pair<std::vector<Read>, Path> reread(const std::vector<Written>& notes, const Path& path) {
    scene_file::Encoder encoder(std::nullopt);
    encoder.write("NOTE", notes, path, std::string("a field that no reader knows"));
    const LoadOptions options{.cache = make_cache()};
    Journal journal;
    const Input input{"-", Bytes(scene_file::write_chunks(encoder.finish(), false)), options,
                      journal};
    std::pair<std::vector<Read>, Path> read;
    scene_file::Decoder(input).read("NOTE", read.first, read.second);
    return read;
}

std::string piped_bytes(const Scene& scene) {
    Journal journal;
    return std::string(encode_scene(scene, scene_format, "-", {}, journal).at(0).bytes.view());
}

Scene from_pipe(std::string bytes) {
    Journal journal;
    return decode_scene("-", Bytes(std::move(bytes)), {}, journal).scene;
}

}  // namespace

TEST_CASE("a scene comes through a pipe whole, with its name") {
    Scene scene = full_scene_2("world");
    scene.name = "Harbour";
    scene.file = "world/maps/harbour.tmx";
    CHECK(from_pipe(piped_bytes(scene)) == scene);
}

TEST_CASE("the frozen file of version 1 opens whole, wherever it has been moved") {
    const test::TempDir folder;
    const Path file =
        folder.write("a.scene", read_file(test::source_path("tests/frozen/version1.scene")).view());
    Scene expected = full_scene(folder.path());
    expected.file = file;
    CHECK(load_scene(file) == expected);
}

TEST_CASE("the frozen file of version 2 opens whole, wherever it has been moved") {
    const Path frozen = test::source_path("tests/frozen/version2.scene");
    if (!std::filesystem::exists(frozen)) {
        save_scene(full_scene_2(frozen.parent_path()), frozen);
        FAIL("the frozen file was missing, and has been written anew");
    }
    const test::TempDir folder;
    Scene expected = full_scene_2(folder.path());
    expected.file = folder.write("a.scene", read_file(frozen).view());
    const Scene loaded = load_scene(expected.file);
    CHECK(loaded == expected);
    CHECK(loaded.conventions->exclude == Globs{"old/*"});
}

TEST_CASE("a reader skips the fields of a later release, even the first use of a path") {
    const std::string long_text(300, 'x');
    const auto [notes, path] =
        reread<OldNote>(std::vector<NewNote>{{long_text, "gong.ogg"}, {"two"}}, "gong.ogg");
    REQUIRE(notes.size() == 2);
    CHECK(notes[0].text == long_text);
    CHECK(notes[1].text == "two");
    CHECK(path == "gong.ogg");
}

TEST_CASE("the fields that an earlier release lacked have their defaults") {
    const auto [notes, path] = reread<NewNote>(std::vector<OldNote>{{"one"}, {"two"}}, "a.png");
    REQUIRE(notes.size() == 2);
    CHECK(notes[1].text == "two");
    CHECK(notes[1].sound == "bell.ogg");
    CHECK(notes[1].volume == 7);
    CHECK(path == "a.png");
}

TEST_CASE("a record that lacks one of its first fields is refused") {
    CHECK(test::error_of([] {
              reread<Target>(std::vector<OldNote>{{"isle"}}, "a.png");
          }).find("a record is longer than it says") != std::string::npos);
}

TEST_CASE("a file names its scene, and a batch shares its conventions") {
    const test::TempDir folder;
    Scene scene = full_scene_2(folder.path());
    scene.name = "Harbour";
    save_scene(scene, folder / "a.scene");
    save_scene(scene, folder / "b.scene");
    const LoadOptions options{.cache = make_cache()};
    const Scene a = load_scene(folder / "a.scene", options);
    CHECK(a.name.empty());
    CHECK(&*a.conventions == &*load_scene(folder / "b.scene", options).conventions);
}

TEST_CASE("a scene saved in another folder still names the same files") {
    const test::TempDir folder;
    Scene scene = full_scene_2(folder.path());
    scene.file = folder / "out/deep/a.scene";
    save_scene(scene, scene.file);
    CHECK(load_scene(scene.file) == scene);
}

TEST_CASE("a scene that is cut off or has any byte changed is refused") {
    const std::string whole = piped_bytes(test::sketch({".#", "~3"}));
    for (std::size_t at = 1; at < whole.size(); ++at) {
        std::string changed = whole;
        changed[at] ^= 4;
        CHECK(test::error_of([&] { from_pipe(changed); }).starts_with("<stdin>: "));
        CHECK(test::error_of([&] { from_pipe(whole.substr(0, at)); }).starts_with("<stdin>: "));
    }
}

TEST_CASE("an unknown chunk is kept") {
    auto chunks = scene_file::read_chunks(Bytes(piped_bytes(test::sketch({"."}))), "");
    chunks.push_back({"WIND", Bytes("north")});
    const std::string extended = scene_file::write_chunks(chunks, false);
    CHECK(piped_bytes(from_pipe(extended)) == extended);
}

TEST_CASE("a scene whose parts do not fit together is refused") {
    Scene scene = test::sketch({".."});
    scene.bounds.width = 3;
    CHECK(test::error_of([&] { from_pipe(piped_bytes(scene)); }) ==
          "<stdin>: the cells do not fit the map");
}
