#include "libmap/core/hash.hpp"
#include "libmap/formats/map_list.hpp"
#include "libmap/formats/ragnarok/cell_types.hpp"
#include "libmap/render/render.hpp"
#include "libmap/report/terminal_map.hpp"
#include "tests/unit/formats/ragnarok/files.hpp"

using namespace libmap;
using test::mentions;

namespace {

const test::TypeRows pond{"0135", "6420", "0030"};

/// The pond, made with Python's zlib, hashlib and struct.
std::string pond_mcache() {
    return {
        "\x01\x00\x4f\x32\xba\x22\xef\x1e\xe7\xc8\xea\x4b\xf0\x8f\xea\x9c\x07\xff"
        "\x04\x00\x03\x00\x14\x00\x00\x00\x78\x01\x63\x60\x64\x66\x65\x63\x61\x62"
        "\x60\x60\x60\x66\x00\x00\x00\xc0\x00\x19",
        46};
}

}  // namespace

TEST_CASE("types 1 and 5 block, 5 can be shot over, and the last row and column always block") {
    Random random(1);
    for (const int width : {1, 2, 63, 64, 65, 130}) {
        test::TypeRows rows(4, std::string(width, '0'));
        for (std::string& row : rows) {
            for (char& digit : row) digit = static_cast<char>('0' + random.below(7));
        }
        const Scene scene = test::decode("a.gat", test::gat_of(rows));
        REQUIRE(scene.cells.bounds() == CellRect{0, 0, width, 4});
        for (const CellPos cell : scene.cells.bounds()) {
            const char type = rows[cell.y][cell.x];
            const bool wall = type == '1' || cell.x == width - 1 || cell.y == 3;
            CHECK(scene.cells[cell] == Cell{wall || type == '5', wall});
        }
        CHECK(test::encode(scene, "gat") == test::gat_of(rows));
    }
}

TEST_CASE("an edit changes only the types of the edited cells") {
    Scene scene = test::decode("a.gat", test::gat_of(pond));
    scene.cells.set({0, 0}, {.walk_blocked = true});
    scene.cells.set({1, 0}, {});
    scene.cells.set({1, 1}, {.walk_blocked = true, .fly_blocked = true});
    const test::TypeRows edited{"5035", "6120", "0030"};
    CHECK(test::encode(scene, "gat") == test::gat_of(edited));
    CHECK(test::losses(scene, "gat").empty());
    CHECK(ragnarok::mcache_types(test::encode(scene, "mcache"), "").values ==
          test::types_in(edited));
    CHECK(mentions(test::losses(scene, "mcache"), "heights"));
    CHECK(mentions(test::losses(scene, "map"), "shallow water, of 5 cells"));
    CHECK(mentions(test::losses(scene, "map"), "upside down"));

    scene.cells.set({3, 0}, {});
    CHECK(mentions(test::losses(scene, "gat"), "always block, which closes 1 cell"));
}

TEST_CASE("an .mcache comes back byte for byte, and its checksum is checked") {
    const std::string file = pond_mcache();
    const Scene scene = test::decode("a.mcache", file);
    CHECK(scene.cells == test::decode("a.gat", test::gat_of(pond)).cells);
    CHECK(test::encode(scene, "mcache") == file);

    std::string damaged = file;
    damaged[5] ^= 1;
    CHECK(test::error_of([&] { test::decode("a.mcache", damaged); }) ==
          "a.mcache: at byte 2: the MD5 checksum does not fit the data");
    damaged = file;
    damaged[18] = 5;
    CHECK(mentions(test::error_of([&] { test::decode("a.mcache", damaged); }), "to 5x3 cells"));
    for (std::size_t length = 1; length < file.size(); ++length) {
        CHECK(mentions(test::error_of([&] { test::decode("a.mcache", file.substr(0, length)); }),
                       "cut off"));
    }
}

TEST_CASE("an edit to one map of a cache leaves the bytes of the others") {
    const test::TempDir dir;
    const std::string original = test::cache_of({{"a", pond}, {"b", pond}, {"elevenlongs", pond}});
    const Path file = dir.write("map_cache.dat", original);
    Scene scene = load_scene(dir / "map_cache.dat#b");
    CHECK(test::encode(scene, "map-cache") == original);

    scene.cells.set({1, 0}, {});
    save_scene(scene, file);
    const std::string saved = test::content_of(file);
    const std::size_t entry = (original.size() - 8) / 3;
    CHECK(saved.substr(0, 4) == test::binary(static_cast<std::uint32_t>(saved.size())));
    CHECK(saved.substr(4, 4 + entry) == original.substr(4, 4 + entry));
    CHECK(saved.ends_with(original.substr(original.size() - entry)));
    CHECK(ragnarok::stored_types(load_scene(dir / "map_cache.dat#b")).values ==
          test::types_in({"0035", "6420", "0030"}));
}

TEST_CASE("a cache that is cut off still gives the maps before the cut") {
    const test::TempDir dir;
    const std::string whole = test::cache_of({{"a", pond}, {"b", pond}});
    const Path file = dir.write("map_cache.dat", whole.substr(0, whole.size() - 3));
    Journal journal;
    CHECK(list_maps(file, journal).size() == 2);
    REQUIRE(test::count_of(journal.findings, "cache-damaged") == 1);
    CHECK(mentions(journal.findings[0].message, "in map 2 of 2, at byte"));
    CHECK(load_scene(dir / "map_cache.dat#a").cells.walkable({0, 0}));
    CHECK(mentions(test::error_of([&] { load_scene(dir / "map_cache.dat#b"); }), "cut off"));
}

TEST_CASE("north is at the top, in pictures and in the terminal") {
    const Scene scene = test::decode("a.gat", test::gat_of({"100", "000", "000"}));
    CHECK(terminal_map(scene, {}) == "###\n..#\n#.#\n");
    const Canvas canvas = render_scene(scene, {.size = 30});
    CHECK(canvas.view.cell_at({5, 25}) == CellPos{0, 0});
    CHECK(canvas.image[{5, 25}] == canvas.image[{25, 25}]);
    CHECK(canvas.image[{5, 25}] != canvas.image[{15, 25}]);
    CHECK(canvas.image[{15, 5}] != canvas.image[{15, 25}]);
    CHECK(test::decode("a.scene", test::encode(scene, "scene")).projection.y_up);
}
