#include "tests/unit/formats/ldtk/keep.hpp"

using namespace libmap;

namespace {

std::string written_back(const Path& project) {
    const LoadOptions options{.cache = make_cache()};
    Journal journal;
    std::vector<Scene> scenes;
    for (const MapEntry& map : list_maps(project, journal, options))
        scenes.push_back(load_map(map, options, journal).scene);
    std::vector<const Scene*> all;
    all.reserve(scenes.size());
    for (const Scene& scene : scenes) all.push_back(&scene);
    const auto files = encode_scenes(all, format_named("ldtk"), project, options, journal);
    for (const FileContent& level : std::span(files).subspan(1))
        CHECK(file_holds(level.path, level.bytes.view()));
    return std::string(files.front().bytes.view());
}

void block_cells(Scene& scene, CellRect cells) {
    for (const CellPos at : cells) scene.cells.set(at, {.walk_blocked = true, .fly_blocked = true});
}

/// Moves each level to a file of its own.
void split_levels(Keep& keep) {
    for (auto& level : keep.json["levels"]) {
        const std::string name = "keep/" + level["identifier"].get<std::string>() + ".ldtkl";
        write_file(keep.dir / name, level.dump(1));
        level["layerInstances"] = nullptr;
        level["externalRelPath"] = name;
    }
    keep.store_json();
}

}  // namespace

TEST_CASE("the editor's samples come back byte for byte" * test::needs_data()) {
    for (const auto& entry : std::filesystem::directory_iterator(test::data_path("ldtk"))) {
        INFO(utf8(entry.path()));
        if (entry.path().extension() == ".ldtk")
            CHECK(file_holds(entry.path(), written_back(entry.path())));
    }
}

TEST_CASE("an edit changes only its number, in any encoding") {
    for (const auto encoding :
         {TextEncoding::plain, TextEncoding::utf8_bom, TextEncoding::utf16le_bom}) {
        const Keep keep;
        std::string text = keep.text();
        write_file(keep.file, encode_text(text, encoding));
        CHECK(file_holds(keep.file, written_back(keep.file)));
        Scene scene = keep.load("Yard", blocking("{ layer = 'Walls' }"));
        block_cells(scene, {2, 1, 1, 1});
        save_scene(scene, keep.file);
        text[text.find("1,2,0,0,0,1") + 4] = '1';
        CHECK(file_holds(keep.file, encode_text(text, encoding)));
    }
}

TEST_CASE("the old list of values is kept in step") {
    Keep keep;
    keep.layer(0, 4)["intGrid"] = nlohmann::ordered_json::array();
    keep.store_json();
    Scene scene = keep.load("Yard", blocking("{ layer = 'Zones' }"));
    block_cells(scene, {2, 0, 4, 2});
    save_scene(scene, keep.file);
    keep.json = nlohmann::ordered_json::parse(keep.text());
    CHECK(keep.layer(0, 4)["intGridCsv"].dump() == "[0,1,1,0,0,0]");
    CHECK(keep.layer(0, 4)["intGrid"].dump() == R"([{"coordId":1,"v":0},{"coordId":2,"v":0}])");
}

TEST_CASE("what LDtk cannot hold is refused with the reason") {
    const Keep keep;
    const std::string before = keep.text();
    const auto refusal = [&](const std::string& layer, const std::function<void(Scene&)>& edit) {
        Scene scene = keep.load("Yard", blocking("{ layer = '" + layer + "' }"));
        edit(scene);
        return test::error_of([&] { save_scene(scene, keep.file); });
    };
    CHECK(refusal("Zones", [](Scene& scene) {
              block_cells(scene, {3, 1, 1, 1});
          }).ends_with("one value for each 2x2 cells; change them together"));
    CHECK(refusal("Walls", [](Scene& scene) {
              scene.cells.edit_heights()[{2, 2}] = 3;
          }).find("heights") != std::string::npos);
    CHECK(refusal("Walls", [](Scene& scene) {
              scene.layers.back().objects.clear();
          }).find(R"(the entities of the layer "Things")") != std::string::npos);
    CHECK(refusal("Walls", [](Scene& scene) {
              add_tile_layer(scene, "Roofs");
          }).find(R"(a layer "Roofs")") != std::string::npos);
    CHECK(keep.text() == before);
}

TEST_CASE("a level in its own file is changed there, and a copy gets files of its own") {
    Keep keep;
    split_levels(keep);
    const std::string project = keep.text();
    const std::string words = blocking("{ layer = 'Walls' }");
    Scene scene = keep.load("Cellar", words);
    block_cells(scene, {2, 1, 1, 1});
    const LoadOptions options{.conventions = scene.conventions};

    save_scene(scene, keep.dir / "copy.ldtk");
    CHECK(walls_of(load_scene(keep.dir / "copy.ldtk#Cellar", options)) == "####/#.##/#..#/####/");
    CHECK(walls_of(keep.load("Cellar", words)) == "####/#..#/#..#/####/");

    save_scene(scene, keep.file);
    CHECK(keep.text() == project);
    CHECK(walls_of(load_scene(keep.dir / "keep/Cellar.ldtkl", options)) == "####/#.##/#..#/####/");

    std::filesystem::remove(keep.dir / "keep/Hall.ldtkl");
    CHECK(test::error_of([&] { keep.load("Yard"); }).ends_with("Hall.ldtkl, which does not exist"));
}

TEST_CASE("a project that is written elsewhere still finds its pictures") {
    const Keep keep;
    save_scene(keep.load("Yard"), keep.dir / "out/keep.ldtk");
    std::string expected = keep.text();
    expected.insert(expected.find("tiles.png"), "../");
    CHECK(file_holds(keep.dir / "out/keep.ldtk", expected));
}
