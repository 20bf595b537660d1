#include "tools/common/tool.hpp"
#include "tools/mapinfo/describe.hpp"
#include "tools/mapinfo/diff.hpp"
#include "tools/mapinfo/suggest.hpp"
#include "tools/mapinfo/tileset.hpp"

int main(int argc, char** argv) {
    using libmap::Aspect;
    cli::Tool tool{"mapinfo", "Describe a map, a cell or a tileset, or compare two maps."};
    std::optional<libmap::CellPos> cell;
    mapinfo::Diff diff;
    libmap::Path picture;
    std::vector<std::string> only;
    const std::vector aspects{Aspect::cells, Aspect::regions, Aspect::entities, Aspect::art,
                              Aspect::properties};
    std::vector<std::string> aspect_names;
    aspect_names.reserve(aspects.size());
    for (const Aspect aspect : aspects) aspect_names.emplace_back(name_of(aspect));

    tool.option("--cell", cell, "Describe this cell and all that is on it");
    tool.option(
            "--diff", diff.other,
            "Compare with this map, or with those in this folder; exit 1 if the content differs")
        .value("OTHER");
    tool.option("--only", only, "Compare only these parts")
        .comma_separated()
        .one_of(aspect_names)
        .needs("--diff", [&](const cli::Settings&) { return !diff.other.empty(); });
    tool.option("--picture", picture,
                "With --diff: draw both maps where they differ, as a PNG; for several, into this "
                "folder. With a tileset: chart its pairs of terrains")
        .configurable = false;
    bool suggests = false;
    tool.option("--suggest-config", suggests,
                "Print a tilewright.toml with the game's own words for walls and doors")
        .configurable = false;
    tool.example("mapinfo maps/ --suggest-config > maps/tilewright.toml", "Adopt an existing game");
    tool.example("mapinfo maps/", "Size, walkable cells, regions and layers of every map");
    tool.example("mapinfo town.tmx --cell 41,17", "Why can nobody stand there?");
    tool.example("mapinfo maps --diff old/maps --picture changes", "What changed for players?");
    tool.example("mapinfo town.tmx --diff town.map --only cells,regions",
                 "Is the server's copy up to date?");
    tool.example("mapinfo ground.tsx --picture chart.png", "Which terrains can be joined?");

    cli::Steps steps;
    std::span<const libmap::MapEntry> listed;
    steps.listed = [&](std::span<const libmap::MapEntry> maps) { listed = maps; };
    steps.start = [&](cli::Result& run, std::span<const libmap::Path> inputs) {
        if (mapinfo::names_a_tileset(inputs)) {
            if (cell || !diff.other.empty() || suggests) {
                throw libmap::Error(
                    "--cell, --diff and --suggest-config are for maps, not tilesets");
            }
            mapinfo::describe_tilesets(run, inputs, picture);
            return false;
        }
        if (!picture.empty() && diff.other.empty()) throw libmap::Error("--picture needs --diff");
        if (!diff.other.empty()) diff.find_removed(listed, inputs, run);
        if (suggests) mapinfo::suggest_config(listed, run);
        return !suggests;
    };
    steps.each = [&](cli::Job& job) {
        if (cell) mapinfo::describe_cell(job, *cell);
        if (!diff.other.empty()) {
            std::vector<Aspect> chosen;
            for (const Aspect aspect : aspects) {
                if (std::find(only.begin(), only.end(), name_of(aspect)) != only.end())
                    chosen.push_back(aspect);
            }
            diff.describe(job, chosen, picture);
        }
        if (!cell && diff.other.empty()) mapinfo::describe_map(job);
    };
    return tool.run(argc, argv, cli::Kind::inspect, steps);
}
