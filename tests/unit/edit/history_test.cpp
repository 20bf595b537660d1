#include <fmt/core.h>

#include "libmap/art/builtin.hpp"
#include "libmap/core/hash.hpp"
#include "libmap/edit/change.hpp"
#include "libmap/edit/editor.hpp"
#include "libmap/formats/format.hpp"
#include "tests/support/support.hpp"

using namespace libmap;

namespace {

const Assets& built_in_art() {
    static const Assets assets = builtin_assets();
    return assets;
}

Scene bare_isometric_map() {
    Scene scene;
    scene.projection = built_in_art().projection;
    scene.bounds = {0, 0, 12, 10};
    return scene;
}

/// Makes up commands of every kind, most of which succeed.
class Monkey {
public:
    explicit Monkey(std::uint64_t seed) : random_(seed) {}

    std::string paint() {
        const std::string terrain = pick({"water", "sand", "grass", "dirt", "stone"});
        return "paint " + terrain + ' ' + area();
    }

    std::string command() {
        const std::string where = area();
        const std::string at = cell();
        const std::string thing = std::to_string(random_.between(1, 6));
        const std::string art =
            built_in_art()
                .buildings[random_.below(static_cast<int>(built_in_art().buildings.size()))]
                ->name;
        const Size size{2 * random_.between(8, 14), 2 * random_.between(8, 14)};
        const std::string painting = paint();
        return pick({painting,
                     painting,
                     "wall " + where,
                     "wall style=fence " + where,
                     "unwall " + where,
                     "block " + where,
                     "open " + where,
                     "open 0,0,16,16",
                     "walk off " + where,
                     "fly off " + where,
                     "height " + thing + ' ' + where,
                     "add building " + art + ' ' + at,
                     "add portal to=isle:1,1 " + at,
                     "add patrol 1,1 " + at,
                     "add monster " + at,
                     "move " + thing + ' ' + at,
                     "set " + thing + " name=x" + at,
                     "remove " + thing,
                     "remove in 2,2,9,9",
                     fmt::format("resize {}x{}", size.width, size.height),
                     "undo",
                     "redo"});
    }

private:
    std::string pick(const std::vector<std::string>& choices) {
        return choices[random_.below(static_cast<int>(choices.size()))];
    }
    std::string cell() {
        const CellPos at{random_.below(20), random_.below(20)};
        return fmt::format("{},{}", at.x, at.y);
    }
    std::string area() {
        const std::string at = cell();
        return pick({at, "outline 2,2,9,7", "3,4,8,3", "brush " + at + " 2",
                     "line " + at + ' ' + cell(), "fill " + at});
    }

    Random random_;
};

std::uint64_t hash_of_file(const Scene& scene) {
    Journal journal;
    return hash_bytes(
        encode_scene(scene, format_named("scene"), "-", {}, journal).front().bytes.view());
}

/// Each corner's terrain, clockwise from the top right.
std::vector<std::string> corner_terrains(const Scene& scene, Tile tile) {
    const TileRef found = find_tile(scene.tilesets, tile);
    REQUIRE(found);
    const TerrainSet& set = found.tileset->terrain_sets.at(0);
    std::vector<std::string> names;
    for (const int corner : {1, 3, 5, 7})
        names.push_back(set.terrains.at(set.tiles.at(found.index)[corner] - 1).name);
    return names;
}

int count_seams(const Scene& scene) {
    const TileGrid& tiles = scene.layers.at(0).tiles;
    int seams = 0;
    for (const TilePos at : tiles.bounds()) {
        const auto here = corner_terrains(scene, tiles[at]);
        if (const TilePos east{at.x + 1, at.y}; tiles.contains(east)) {
            const auto there = corner_terrains(scene, tiles[east]);
            seams += here[0] != there[3] || here[1] != there[2];
        }
        if (const TilePos south{at.x, at.y + 1}; tiles.contains(south)) {
            const auto there = corner_terrains(scene, tiles[south]);
            seams += here[2] != there[3] || here[1] != there[0];
        }
    }
    return seams;
}

}  // namespace

TEST_CASE("any sequence of commands, undone, gives the first bytes, and redone, the last") {
    for (int seed = 0; seed < test::rounds(4); ++seed) {
        CAPTURE(seed);
        Scene scene = bare_isometric_map();
        Editor editor(scene, {built_in_art});
        Monkey monkey(seed);
        const auto first = hash_of_file(scene);
        std::vector<Scene> states{scene};  // Before each step that can be undone, and now.
        std::vector<Scene> undone;
        while (states.size() <= 120) {
            const std::string line = monkey.command();
            CAPTURE(line);
            if (test::error_of([&] { editor.run(line); }) != "no error") {
                // Nothing may have changed.
            } else if (line == "undo") {
                undone.push_back(states.back());
                states.pop_back();
            } else if (line == "redo") {
                states.push_back(undone.back());
                undone.pop_back();
            } else {
                states.push_back(scene);
            }
            REQUIRE(scene == states.back());
        }
        const auto last = hash_of_file(scene);
        for (int step = 119; step >= 0; --step) {
            editor.run("undo");
            REQUIRE(scene == states[step]);
        }
        CHECK(hash_of_file(scene) == first);
        editor.run("redo 120");
        CHECK(hash_of_file(scene) == last);
    }
}

TEST_CASE("painting stroke by stroke leaves no seam") {
    Scene scene = bare_isometric_map();
    Editor editor(scene, {built_in_art});
    editor.run("paint grass fill 0,0");
    Monkey monkey(9);
    for (int stroke = 0; stroke < test::rounds(60); ++stroke) {
        const std::string line = monkey.paint();
        CAPTURE(line);
        CHECK(editor.run(line).findings.empty());
        REQUIRE(count_seams(scene) == 0);
    }
}

TEST_CASE("the history keeps no old sheet of composed tiles") {
    Scene scene = bare_isometric_map();
    Editor editor(scene, {built_in_art});
    Monkey monkey(4);
    std::vector<std::weak_ptr<const Tileset>> versions;
    editor.run("paint grass fill 0,0");
    for (int stroke = 0; stroke < 20; ++stroke) {
        editor.run(monkey.paint());
        if (scene.tilesets.size() > 1) versions.emplace_back(scene.tilesets.back().tileset);
    }
    REQUIRE(versions.size() > 10);
    CHECK(versions.front().expired());
}

TEST_CASE("water blocks walkers as it is painted, and land opens it again, but not a wall") {
    Scene scene = bare_isometric_map();
    Editor editor(scene, {built_in_art});
    editor.run("paint grass fill 0,0");
    editor.run("paint water 4,4,4,4");
    CHECK(scene.cells[{5, 5}] == Cell{true, false});
    CHECK(scene.cells.walk_blocked().count() == 6 * 6);  // With the wet half of the shore tiles.
    editor.run("wall 4,4");
    editor.run("paint grass 4,4,4,4");
    CHECK(scene.cells.walk_blocked().count() == 4);
}

TEST_CASE("walls join and block as they are built, and part and open as they are taken away") {
    Scene scene = bare_isometric_map();
    Editor editor(scene, {built_in_art});
    const auto piece = [&](int x, int y) {
        return find_tile(scene.tilesets, scene.layers.at(0).tiles[{x, y}]).index;
    };
    editor.run("wall line 2,4 6,4");
    editor.run("wall 4,2");
    CHECK(piece(2, 2) == 11);
    CHECK(scene.cells.walk_blocked().count() == 16);
    editor.run("unwall 7,5");
    CHECK(piece(2, 2) == 9);
    CHECK(scene.cells.walk_blocked().count() == 12);
}

TEST_CASE("undoing the first barred side takes its plane away too") {
    Scene scene = test::sketch({".."});
    Change change(scene);
    change.within({0, 0, 2, 1},
                  [](Scene& edited) { edited.cells.set({1, 0}, {.barred = side::up}); });
    change.undo();
    CHECK(scene.cells.barred().empty());
    change.redo();
    CHECK(scene.cells[{1, 0}].barred == side::up);
}

TEST_CASE("what an editor remembers of a scene gives the results of a fresh look at it") {
    const EditOptions options{.palette = built_in_art};
    Scene scene = bare_isometric_map();
    Editor editor(scene, options);
    Monkey monkey(11);
    const auto outcome = [](Editor& by, const std::string& command) {
        try {
            return by.run(command).text;
        } catch (const Error& error) {
            return std::string(error.what());
        }
    };
    for (int step = 0; step < 120; ++step) {
        const std::string command = monkey.command();
        CAPTURE(command);
        Scene copy = scene;
        const std::string reply = outcome(editor, command);
        if (command == "undo" || command == "redo") continue;
        Editor fresh(copy, options);
        CHECK(outcome(fresh, command) == reply);
        REQUIRE((hash_of_file(copy) == hash_of_file(scene)));
    }
}
