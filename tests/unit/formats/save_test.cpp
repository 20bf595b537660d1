#include "libmap/core/file.hpp"
#include "libmap/formats/io.hpp"
#include "tests/support/support.hpp"

using namespace libmap;

TEST_CASE("a scene is saved over its file any number of times, but not over another's save") {
    const test::TempDir folder;
    const Path file = folder / "a.map";
    save_scene(test::sketch({"..."}), file);
    Scene scene = load_scene(file);
    for (const int x : {0, 1}) {
        scene.cells.walk_blocked().set({x, 0}, true);
        save_scene(scene, file);
    }
    CHECK(load_scene(file).cells.walkable_count() == 1);

    write_file(file, "an editor's save");
    CHECK(test::error_of([&] { save_scene(scene, file); }).find("changed") != std::string::npos);
    CHECK(read_file(file).view() == "an editor's save");
}
