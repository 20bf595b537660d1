#include "tools/common/tool.hpp"
#include "tools/mapconv/tilesets.hpp"

int main(int argc, char** argv) {
    cli::Tool tool{"mapconv", "Convert maps and tilesets from one format to another."};
    tool.example("mapconv town.tmx -o town.map", "Write the server's town.map and town.rgn");
    tool.example("mapconv maps/ --format scn --out-dir server/", "Convert every map in a folder");
    tool.example("mapconv town.tmx --format movingai -o town.map",
                 "Export for a path-finding benchmark");
    tool.example("mapconv desert.tsx -o desert.tsj", "Convert a tileset");
    tool.example("mapconv --assets art/ -o ground.tsx",
                 "Make Tiled tilesets of a folder of terrain sheets and walls");

    // A map needs no step of its own: reading and writing it is the conversion.
    const auto start = [](cli::Result& run, std::span<const libmap::Path> inputs) {
        if (!mapconv::is_about_tilesets(run.settings, inputs)) return true;
        mapconv::convert_tilesets(run, inputs);
        return false;
    };
    return tool.run(argc, argv, cli::Kind::transform, cli::Steps{.start = start});
}
