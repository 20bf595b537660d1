#include "libmap/core/hash.hpp"
#include "libmap/formats/scene/version1.hpp"
#include "libmap/formats/server/scn.hpp"
#include "tests/unit/formats/server/files.hpp"

using namespace libmap;
using namespace test;

namespace {

Scene through_pipe(const Scene& scene) {
    Journal journal;
    const auto files = encode_scene(scene, format_named("scene"), "-", {}, journal);
    return decode_scene("-", files.front().bytes, {}, journal).scene;
}

/// A scene with a flaw of every kind, whose event file is missing.
void write_flawed_scene(const TempDir& folder) {
    folder.write("a.scn",
                 "[System]\nnavmapname=a.nav\nmonsterfile=m.ini\npatrolpoint=p.ini\n"
                 "eventfile=gone.ini\n[x]\n[x]\n");
    folder.write("a.nav",
                 binary(std::uint16_t{8}, std::uint16_t{6}) + std::string(8 * 6 * 4, '\0'));
    folder.write("m.ini",
                 "[info]\nmonstercount=7\n[monster0]\npos_x=1,5\npos_z=1\n[monster1]\npos_x=1\n"
                 "pos_z=1\npatrol_id=1\n[monster1]\n[monster2]\ntype=wolf\n[monster3]\nguid=x\n");
    folder.write("p.ini",
                 "[INFO]\nPATROLNUMBER=2\n[PATROL0]\nPATROLPOINTNUM=3\nPOSX0=1\nPOSZ0=1\n"
                 "[PATROL1]\nPATROLPOINTNUM=1\nPOSX0=?\nPOSZ0=1\n");
}

void edit_at_random(Scene& scene, Random& random) {
    const PlanePoint point = cell_centre({}, {random.below(8), random.below(6)});
    const int choice = random.below(6);
    if (choice == 0) {
        lower_counts(scene);
    } else if (choice == 1) {
        scene.regions.push_back(
            {.object = next_object_id(scene), .shape = shape_of(Projection{}, {1, 1, 2, 2})});
    } else if (choice == 2 || scene.entities.empty()) {
        scene.entities.push_back({.object = next_object_id(scene), .points = {point}});
    } else {
        const auto entity =
            scene.entities.begin() + random.below(static_cast<int>(scene.entities.size()));
        if (choice == 3) {
            entity->points = {point};
        } else {
            scene.entities.erase(entity);
        }
    }
}

}  // namespace

TEST_CASE("an edit leaves the same flaws, numbers and lines in a pipe as in saved files") {
    Random random(5);
    for (int round = 0; round < 30; ++round) {
        const TempDir folder;
        write_flawed_scene(folder);
        const Path file = folder / "a.scn";
        Scene piped = load_scene(file);
        Scene saved = piped;
        for (int step = 0; step < 5; ++step) {
            INFO("round " << round << ", step " << step);
            Random same = random;
            edit_at_random(piped, random);
            edit_at_random(saved, same);
            piped = through_pipe(piped);
            save_scene(saved, file);
            saved = load_scene(file);
            REQUIRE(piped.flaws == saved.flaws);
            REQUIRE(piped.entities == saved.entities);
            REQUIRE(piped.regions == saved.regions);
        }
        const auto files = files_in(folder.path());
        save_scene(piped, file);
        CHECK(files_in(folder.path()) == files);
    }
}

TEST_CASE("a monster that is given a place loses its bad number in a pipe") {
    const TempDir folder;
    write_flawed_scene(folder);
    Scene scene = load_scene(folder / "a.scn");
    CHECK(through_pipe(scene) == scene);
    CHECK(count_of(scene.flaws, "bad-number") == 4);
    scene.entities[0].points = {{40, 40}};
    CHECK(count_of(through_pipe(scene).flaws, "bad-number") == 3);
}

// Written by an earlier release, as `region-lint a.scn --fix --encoding utf-8 -o
// version1-server.scene`.
TEST_CASE("the frozen server scene of version 1 keeps its encoding and its lowered count") {
    const Scene scene = load_scene(source_path("tests/frozen/version1-server.scene"));
    CHECK(scene.encoding == "utf-8");
    CHECK(scene.sources.size() == 3);
    CHECK(scene.flaws.empty());
    const TempDir out;
    save_scene(through_pipe(scene), out / "a.scn");
    CHECK(content_of(out / "m.ini") ==
          "[info]\nmonstercount=1\n[monster0]\nname=Λυκος\npos_x=1\npos_z=1\n");
}

TEST_CASE("version 1 names an extra monster file among its sources") {
    Scene scene{.sources = {{"scn-guest", "night.ini"}}};
    scene_file::migrate_sources(scene);
    CHECK(scene.sources.empty());
    CHECK(scene.extra_entity_files == std::vector<Path>{"night.ini"});
}
