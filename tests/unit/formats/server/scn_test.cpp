#include "libmap/formats/server/scn.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "libmap/compare/compare.hpp"
#include "libmap/core/hash.hpp"
#include "tests/unit/formats/server/files.hpp"

using namespace libmap;
using namespace test;

namespace {

constexpr std::string_view wolf_in_gbk = "\xD2\xB0\xC0\xC7";

/// A scene's files in a folder of their own.
struct Game {
    TempDir folder;

    explicit Game(std::string_view monsters = "", std::string_view events = "",
                  std::string_view patrols = "") {
        folder.write("a.scn",
                     "; a town\r\n[System] ;main\r\nNavMapName = "
                     "a.nav\r\nmonsterfile=m.ini\rpatrolpoint=p.ini\n"
                     "eventfile=e.ini\r\nthreadindex=0\r\nbusfile=bus.ini");
        folder.write("a.nav",
                     binary(std::uint16_t{8}, std::uint16_t{6}) + std::string(8 * 6 * 4, '\0'));
        folder.write("bus.ini", "[bus]\n");
        folder.write("m.ini", monsters);
        folder.write("e.ini", events);
        folder.write("p.ini", patrols);
    }

    Scene load(const LoadOptions& options = {}) const {
        return load_scene(folder / "a.scn", options);
    }
    /// Saves the scene in place, and returns one of its files.
    std::string saved(const Scene& scene, std::string_view file) const {
        save_scene(scene, folder / "a.scn");
        return content_of(folder / file);
    }
};

std::string irregular_monsters() {
    return fmt::format(
        "[monster2] ; out of order\r\nGUID = 002968\r\nname={}\\\r\nname=second\r\npos_x=1.75 ; "
        "here\r\npos_z=2\r\n"
        "script_id=-1\r\npatrol_id=0.0\r\ntype=12\r\n\r\n[Info]\rMonsterCount=2\r[what]\never=1\n"
        "[MONSTER0]\nguid=0\npos_x=;281\npos_z=\nscript_id=010\npatrol_id=-1\n[monster0]\nguid=5",
        std::string(wolf_in_gbk) + '\x95');
}

constexpr std::string_view one_area =
    "[area_info]\narea_count=1\n\n[area0]\nguid=7\nscript_id=400\nleft=1.0000\ntop=0.5000\nright=2."
    "0000\nbottom=2.0000\n";
constexpr std::string_view one_route =
    "[INFO]\nPATROLNUMBER=1\n[PATROL0]\nPATROLPOINTNUM=2\nPOSX0=1\nPOSZ0=1\nposx1=3.9\nposz1=0.4\n";

std::string numbered_monsters(int count, std::initializer_list<int> numbers) {
    std::string text = fmt::format("[info]\nmonstercount={}\n", count);
    for (const int number : numbers) text += fmt::format("[monster{0}]\nname=m{0}\n", number);
    return text;
}

std::string first_name(std::string_view raw, const LoadOptions& options = {}) {
    return Game(fmt::format("[monster0]\nname={}\n", raw)).load(options).entities.at(0).name;
}

/// The names of the monsters that a server would wake, sorted.
std::vector<std::string> awake(const Game& game) {
    const std::string text = content_of(game.folder / "m.ini");
    const int count = std::stoi(text.substr(text.find('=') + 1));
    std::vector<std::string> names;
    for (const Entity& monster : game.load().entities) {
        if (monster.object < count) names.push_back(monster.name);
    }
    std::sort(names.begin(), names.end());
    return names;
}

}  // namespace

TEST_CASE("a scene is read with all the irregularities of real files") {
    const Game game(irregular_monsters(), one_area, one_route);
    const Scene scene = game.load();
    CHECK(scene.closed_border);
    CHECK(scene.cells.bounds() == CellRect{0, 0, 8, 6});
    REQUIRE(scene.entities.size() == 3);

    const Entity& unplaced = scene.entities[0];
    CHECK(unplaced.points.empty());
    CHECK_FALSE(unplaced.id);
    CHECK_FALSE(unplaced.patrol);
    CHECK(unplaced.script == "10");

    const Entity& wolf = scene.entities[1];
    CHECK(wolf.object == 2);
    CHECK(wolf.id == 2968);
    CHECK(wolf.name == "野狼昞");
    CHECK(wolf.script.empty());
    CHECK(wolf.patrol == 0);
    CHECK(wolf.properties == Properties{{"type", "12"}});
    CHECK(wolf.place == Place{utf8(game.folder / "m.ini"), 1});
    CHECK(cell_at({}, wolf.points.at(0)) == CellPos{3, 4});
    CHECK(cell_at({}, scene.entities[2].points.at(1)) == CellPos{7, 0});

    CHECK(scene.regions.at(0).shape == shape_of({}, {2, 1, 2, 3}));
    CHECK(scene.regions[0].script == "400");
    REQUIRE(scene.flaws.size() == 1);
    CHECK(scene.flaws[0].rule == "duplicate-section");
    CHECK(scene.flaws[0].place.line == 21);
    CHECK(scene.flaws[0].object == 0);
}

TEST_CASE("an unchanged scene comes back byte for byte, every file of it") {
    for (const auto encoding :
         {TextEncoding::plain, TextEncoding::utf8_bom, TextEncoding::utf16le_bom}) {
        const Game game(irregular_monsters(), encode_text(std::string(one_area), encoding),
                        one_route);
        const TempDir out;
        save_scene(decode("a.scene", encode(game.load(), "scene")), out / "a.scn");
        CHECK(files_in(out.path()) == files_in(game.folder.path()));
        CHECK(load_scene(out / "a.scn").regions.size() == 1);
    }
}

TEST_CASE("GBK is told from UTF-8") {
    CHECK(first_name(wolf_in_gbk) == "野狼");
    CHECK(first_name("野狼") == "野狼");
    CHECK(first_name("\xC4\xA3\xCA\xBD") == "模式");  // Valid UTF-8 as well.
    CHECK(first_name("\xC3\xA8") == "猫");
    CHECK(first_name("Café") == "Café");
    CHECK(first_name("Волк и Żółw") == "Волк и Żółw");
    CHECK(first_name("\xD0\xA1\xD1\xA9") == "小雪");
    CHECK(first_name("\"Old Tom\" ;quoted") == "Old Tom");
    CHECK(first_name("Λυκος", {.encoding = "utf-8"}) == "Λυκος");
    CHECK(first_name("x\xD2") == "x\xEF\xBF\xBD");
    CHECK(mentions(error_of([] { first_name("x", {.encoding = "morse"}); }),
                   "unknown text encoding \"morse\""));
}

TEST_CASE("an edit changes only its values, in the file's encoding and line ends") {
    const Game game(irregular_monsters(), one_area, one_route);
    Scene scene = game.load();
    scene.entities[0].points = {{64, 96}};
    scene.entities[0].properties.push_back({"title", "野狼"});
    scene.entities[1].points[0].x = 160;
    std::string expected = irregular_monsters();
    const auto replace = [&](std::string_view old, const std::string& text) {
        expected.replace(expected.find(old), old.size(), text);
    };
    replace("1.75", "2.5000");
    replace("=;281\npos_z=", "=1.0000;281\npos_z=1.5000");
    replace("patrol_id=-1\n", fmt::format("patrol_id=-1\ntitle={}\r\n", wolf_in_gbk));
    CHECK(game.saved(scene, "m.ini") == expected);
    CHECK(content_of(game.folder / "e.ini") == one_area);

    scene.entities[0].name = "🐺";
    CHECK(mentions(error_of([&] { game.saved(scene, "m.ini"); }), "cannot be written in GBK"));
}

TEST_CASE("what is added goes before the Ctrl-Z or zeros that a file ends in") {
    for (const std::string& end : {std::string("\x1A"), std::string(3, '\0')}) {
        const Game game("[info]\nmonstercount=1\n[monster0]\nname=m0" + end);
        Scene scene = game.load();
        scene.entities[0].properties.push_back({"type", "4"});
        scene.entities.push_back({.object = 9, .name = "new"});
        const std::string text = game.saved(scene, "m.ini");
        CHECK(text.find(end) == text.size() - end.size());
        CHECK(compare_scenes(scene, game.load()).empty());
    }
}

TEST_CASE("a scene that has lost its .scn is written as a new one") {
    const Game game(numbered_monsters(1, {0}));
    Scene scene = game.load();
    std::erase_if(scene.sources, [](const Source& source) { return source.format == "scn"; });
    save_scene(scene, game.folder / "b.scn");
    CHECK(compare_scenes(scene, load_scene(game.folder / "b.scn")).empty());
}

TEST_CASE("the encoding that was given for reading holds for writing") {
    const std::string text = "[info]\nmonstercount=1\n[monster0]\nname=Λυκος\n";
    const Game game(text);
    CHECK(game.saved(game.load({.encoding = "utf-8"}), "m.ini") == text);
}

TEST_CASE("wrong counts, bad numbers and missing files are flaws, and the rest is read") {
    const Game game("[info]\nmonstercount=3\n[monster0]\npos_x=1,5\npos_z=1e300\n[operate0]\n",
                    "[area0]\nleft=1\ntop=1\nright=\nbottom=2\n");
    std::filesystem::remove(game.folder / "a.nav");
    std::filesystem::remove(game.folder / "bus.ini");
    const Scene scene = game.load();
    CHECK(scene.cells.empty());
    CHECK(scene.entities.at(0).placeholder);
    CHECK(count_of(scene.flaws, "bad-number") == 2);
    CHECK(count_of(scene.flaws, "count-mismatch") == 2);
    REQUIRE(count_of(scene.flaws, "missing-file") == 2);
    CHECK(scene.flaws[0].severity == Severity::error);
    CHECK(scene.flaws[1].severity == Severity::note);

    const TempDir out;
    save_scene(scene, out / "a.scn");
    CHECK(files_in(out.path()) == files_in(game.folder.path()));
}

TEST_CASE("files are found in any letter case, and keep their names") {
    const Game game(numbered_monsters(1, {0}));
    std::filesystem::rename(game.folder / "m.ini", game.folder / "M.INI");
    CHECK(game.load().entities.size() == 1);
    const TempDir out;
    save_scene(game.load(), out / "a.scn");
    CHECK(files_in(out.path()) == files_in(game.folder.path()));
}

TEST_CASE("counts are lowered only as far as switches nothing off") {
    const auto fixed = [](const std::string& text, int changes, std::size_t flaws_left) {
        const Game game(text);
        Scene scene = game.load();
        CHECK(lower_counts(scene) == changes);
        CHECK(lower_counts(scene) == 0);
        CHECK(scene.flaws.size() == flaws_left);
        CHECK(find_source(scene, "scn-monsters")->bytes.view() == text);
        return game.saved(scene, "m.ini");
    };
    CHECK(fixed(numbered_monsters(5, {0, 1}), 1, 0) == numbered_monsters(2, {0, 1}));
    CHECK(fixed(numbered_monsters(1, {0, 1}), 0, 1) == numbered_monsters(1, {0, 1}));
    CHECK(fixed(numbered_monsters(9, {0, 5}), 1, 1) == numbered_monsters(6, {0, 5}));
    CHECK(fixed(numbered_monsters(3, {0, 2}), 0, 1) == numbered_monsters(3, {0, 2}));

    const Game game("", "",
                    "[INFO]\nPATROLNUMBER=4 ;was\n[PATROL0]\nPATROLPOINTNUM=3\nPOSX0=1\nPOSZ0=1");
    Scene scene = game.load();
    CHECK(lower_counts(scene) == 2);
    CHECK(game.saved(scene, "p.ini") ==
          "[INFO]\nPATROLNUMBER=1 ;was\n[PATROL0]\nPATROLPOINTNUM=1\nPOSX0=1\nPOSZ0=1");
}

TEST_CASE("adding and removing monsters wakes no sleeper and loses no other") {
    Random random(3);
    for (int round = 0; round < 40; ++round) {
        const int count = random.between(0, 7);
        const Game game(numbered_monsters(count, {0, 1, 2, 4, 5}) + "[monster1]\nname=repeat");
        Scene scene = game.load();
        std::erase_if(scene.entities, [&](const Entity&) { return random.chance(0.3); });
        std::vector<std::string> expected;
        for (const Entity& monster : scene.entities) {
            if (monster.object < count) expected.push_back(monster.name);
        }
        for (int i = random.below(4); i > 0; --i) {
            scene.entities.push_back({.object = 100 + i, .name = fmt::format("new{}", i)});
            expected.push_back(scene.entities.back().name);
        }
        game.saved(scene, "m.ini");
        std::sort(expected.begin(), expected.end());
        CHECK(awake(game) == expected);
        CHECK(compare_scenes(scene, game.load()).empty());
    }
}

TEST_CASE("routes keep their numbers, and a new one's monster follows it") {
    const Game game("", "",
                    "[INFO]\nPATROLNUMBER=2\n[PATROL0]\nPATROLPOINTNUM=1\nPOSX0=1\nPOSZ0=1\n["
                    "PATROL1]\nPATROLPOINTNUM=0\n");
    Scene scene = game.load();
    scene.entities.erase(scene.entities.begin());
    scene.entities.push_back({.object = 40, .kind = EntityKind::patrol, .points = {{32, 32}}});
    scene.entities.push_back({.object = 41, .patrol = 40});
    CHECK(game.saved(scene, "p.ini") ==
          "[INFO]\nPATROLNUMBER=3\n[PATROL0]\nPATROLPOINTNUM=0\n[PATROL1]\nPATROLPOINTNUM=0\n\n"
          "[PATROL2]\nPATROLPOINTNUM=1\nPOSX0=0.5000\nPOSZ0=0.5000\n");
    CHECK(game.load().entities.at(0).patrol == 2);
}

TEST_CASE("a monster whose route is missing does not take up a new one") {
    const Game game("[info]\nmonstercount=1\n[monster0]\npatrol_id=0\n");
    Scene scene = game.load();
    scene.entities.push_back({.object = 9, .kind = EntityKind::patrol, .points = {{32, 32}}});
    CHECK(mentions(game.saved(scene, "m.ini"), "patrol_id=-1"));
}

TEST_CASE("under a new name a scene shares what is unchanged, and copies what it changes") {
    const Game game(numbered_monsters(1, {0}), one_area);
    auto files = files_in(game.folder.path());
    Scene scene = game.load();
    scene.cells.set({1, 1}, {true});
    save_scene(scene, game.folder / "b.scn");
    files["b.nav"] = encode(scene, "nav");
    files["b.scn"] = files["a.scn"];
    files["b.scn"].replace(files["b.scn"].find("a.nav"), 1, "b");
    CHECK(files_in(game.folder.path()) == files);
}

TEST_CASE("a scene from another grid becomes a .scn with the same cells, regions and entities") {
    Scene scene;
    scene.projection = {Orientation::isometric, {80, 40}, 2};
    scene.bounds = {0, 0, 4, 4};
    scene.cells = Cells(cell_bounds(scene));
    scene.cells.set({5, 6}, {true, true});
    const auto at = [&](int x, int y) { return cell_centre(scene.projection, {x, y}); };
    scene.regions = {{.object = 7,
                      .id = 3,
                      .script = "21",
                      .kind = RegionKind::portal,
                      .name = "渡口",
                      .shape = shape_of(scene.projection, {1, 2, 3, 1}),
                      .target = {"isle", CellPos{5, 8}}},
                     {.object = 8, .kind = RegionKind::start, .shape = {.position = at(3, 3)}}};
    scene.entities = {{.object = 9,
                       .kind = EntityKind::npc,
                       .name = "Ann",
                       .points = {at(1, 7)},
                       .patrol = 10,
                       .properties = {{"type", "4"}}},
                      {.object = 10, .kind = EntityKind::patrol, .points = {at(0, 0), at(7, 1)}}};
    const TempDir folder;
    Journal journal;
    save_scene(scene, folder / "my town.scn", {}, &journal);
    CHECK(journal.findings.empty());
    const Scene back = load_scene(folder / "my town.scn");
    CHECK(back.flaws.empty());
    CHECK(compare_scenes(scene, back).empty());
    CHECK(mentions(content_of(folder / "my town_area.ini"),
                   "left=0.5000\ntop=1.0000\nright=2.0000\nbottom=1.5000\n"));

    scene.entities[0].name = "Ann; or not\n[monster7]";
    save_scene(scene, folder / "b.scn", {}, &journal);
    CHECK(count_of(journal.findings, "content-dropped") == 1);
    CHECK(load_scene(folder / "b.scn").entities.size() == 2);
}

TEST_CASE("an added monster file is checked, and not written") {
    const Game game(numbered_monsters(1, {0}));
    Scene scene = game.load();
    Journal journal;
    const Path extra = game.folder.write("m_110.ini", numbered_monsters(7, {0, 1}));
    add_entity_file(scene, extra, {}, journal);
    add_entity_file(scene, extra, {}, journal);
    add_entity_file(scene, game.folder / "m.ini", {}, journal);
    CHECK(scene.entities.size() == 3);
    CHECK(lower_counts(scene) == 0);
    CHECK(count_of(scene.flaws, "count-mismatch") == 1);
    CHECK(game.saved(scene, "m.ini") == numbered_monsters(1, {0}));
    CHECK(mentions(error_of([&] { add_entity_file(scene, game.folder / "bus.ini", {}, journal); }),
                   "not a monster file"));
}

TEST_CASE("a foreign file is no scene, and no part of one") {
    CHECK(mentions(error_of([] { decode("a.scn", "[gd_scene]\n"); }), "no [System] section"));
    const Game game(std::string("\x89PNG\r\n\x1A\n\0\0\0\rIHDR", 16));
    CHECK(mentions(error_of([&] { game.load(); }), "m.ini: not an INI file"));
}

TEST_CASE("a format that has no place for the files that a scene only names says so") {
    const Scene scene = Game().load();
    CHECK(losses(scene, "tmx") == "note: the tmx format drops the scene's other files: bus.ini\n");
    CHECK(losses(scene, "scn").empty());
    CHECK(losses(scene, "scene").empty());
}
