#include "tools/common/tool.hpp"
#include "tools/mapconv/prune.hpp"
#include "tools/mapconv/sheet.hpp"
#include "tools/mapconv/tilesets.hpp"

int main(int argc, char** argv) {
    cli::Tool tool{"mapconv", "Convert maps and tilesets from one format to another."};
    mapconv::SheetRequest sheet;
    mapconv::add_sheet_options(tool, sheet);
    bool prunes = false;
    tool.option("--prune", prunes,
                "Delete the old pictures of composed tiles that nothing in a folder uses")
        .configurable = false;
    tool.example("mapconv town.tmx -o town.map", "Write the server's town.map and town.rgn");
    tool.example("mapconv maps/ --format scn --out-dir server/", "Convert every map in a folder");
    tool.example("mapconv town.tmx --format movingai -o town.map",
                 "Export for a path-finding benchmark");
    tool.example("mapconv desert.tsx -o desert.tsj", "Convert a tileset");
    tool.example("mapconv --assets art/ -o ground.tsx",
                 "Make Tiled tilesets of a folder of terrain sheets and walls");
    tool.example("mapconv cliff.png --tile 16x16 --layout five -o cliff.tsx",
                 "Make a tileset of 47 tiles from a strip of five");
    tool.example(
        "mapconv all.png --tile 32x32 --layout detect --terrain Sand=29 --terrain Brick=9 -o "
        "all.tsx",
        "Tag any sheet, given a plain tile of each terrain");

    // A map needs no step of its own: reading and writing it is the conversion.
    const auto start = [&](cli::Result& run, std::span<const libmap::Path> inputs) {
        if (prunes) {
            mapconv::prune_pictures(run, inputs);
            return false;
        }
        if (mapconv::is_about_a_sheet(sheet, inputs)) {
            mapconv::convert_sheet(run, sheet, inputs);
            return false;
        }
        if (!mapconv::is_about_tilesets(run.settings, inputs)) return true;
        mapconv::convert_tilesets(run, inputs);
        return false;
    };
    return tool.run(argc, argv, cli::Kind::transform, cli::Steps{.start = start});
}
