#include "libmap/lint/lint.hpp"
#include "tests/support/worlds.hpp"

using namespace libmap;

TEST_CASE("a list of scripts is read as games keep it") {
    const std::string text =
        "# ids\r\n002968=\\scene\\gate.lua\r\n\r\n  17 the ferry\n18,x\nFerry.Board ; why\r"
        "npc\\Old Man.lua\n;19\n\"0020.lua\"";
    for (const auto encoding : {TextEncoding::plain, TextEncoding::utf16le_bom}) {
        ScriptList scripts;
        scripts.add_list(Bytes(encode_text(text, encoding)), "list");
        for (const char* id :
             {"2968", "02968", "17", "18", "20", "ferry.board", "old man", "npc/old man"}) {
            CAPTURE(id);
            CHECK(scripts.contains(id));
        }
        for (const char* id : {"296", "19", "ids", "ferry", "x", "why"}) {
            CAPTURE(id);
            CHECK_FALSE(scripts.contains(id));
        }
    }
}

TEST_CASE("a folder of scripts gives each file's names and number") {
    const test::TempDir folder;
    for (const char* file : {"npc/0042_ferry.lua", "007.lua", "3d.lua", ".git/1", "门.lua"}) {
        folder.write(file, "");
    }
    ScriptList scripts;
    CHECK(scripts.add_folder(folder.path()).size() == 2);
    for (const char* id : {"42", "7", "0042_Ferry", "NPC\\0042_ferry.lua", "门"}) {
        CAPTURE(id);
        CHECK(scripts.contains(id));
    }
    for (const char* id : {"1", "3", "npc"}) CHECK_FALSE(scripts.contains(id));
}

TEST_CASE("unknown-script: for regions and monsters, and only with a list") {
    Scene scene = test::sketch({"."});
    for (const char* script : {"", "ferry", "fery"}) {
        test::add_region(scene, RegionKind::trigger, {0, 0, 1, 1}).script = script;
    }
    scene.entities = {{.script = "12"}, {.script = "13"}};
    CHECK(lint_map(scene).empty());
    ScriptList scripts;
    scripts.add_list(Bytes("ferry\n12"), "list");
    const Findings findings = lint_map(scene, {}, &scripts);
    REQUIRE(findings.size() == 2);
    CHECK(findings[0].message == R"(monster #0 has the unknown script "13")");
    CHECK(findings[1].help == R"(add the script or correct the id; did you mean "ferry"?)");
}
