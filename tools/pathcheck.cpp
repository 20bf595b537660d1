#include "tools/pathcheck/checker.hpp"

int main(int argc, char** argv) {
    using libmap::Moves;
    cli::Tool tool{"pathcheck", "Find routes, and prove that a map can be walked."};
    pathcheck::Options options;
    libmap::Movement& movement = options.movement;
    tool.option("--from", options.from,
                "Where the route begins: X,Y, a name, or MAP:X,Y in a world; by default, the "
                "player start")
        .value("PLACE");
    tool.option("--to", options.to, "Where it ends; without ends or --scen, the map is audited")
        .value("PLACE");
    tool.option("--fly", movement.fly, "Fly over heights and over cells that block only walkers");
    tool.choice("--moves", movement.moves,
                {{"4", Moves::four}, {"8", Moves::eight}, {"8-cut", Moves::eight_cut}},
                "Straight steps only, diagonals too (the default), or diagonals that cut corners");
    tool.option("--max-step", movement.max_step, "The greatest rise of one step (default: any)")
        .range(0);
    tool.option("--max-drop", movement.max_drop,
                "The greatest fall of one step (default: --max-step)")
        .range(0);
    tool.option("--agent-size", movement.agent_size,
                "The agent covers N x N cells, right and down from its own")
        .range(1, libmap::Movement::largest_agent);
    tool.option("--scen", options.scenario, "Compare the lengths in a Moving AI scenario file");
    tool.option("--expect", options.expectations,
                "Check a file of lines like \"gate reaches inn within 200 steps\"");
    tool.option("--picture", options.picture,
                "Draw the areas, route and findings to a PNG; a folder, for several maps");
    tool.option("--picture-size", options.picture_size, "The picture's longer side, in pixels")
        .range(16, 16384)
        .needs("--picture", [&](const cli::Settings&) { return !options.picture.empty(); });
    tool.option("--show", options.show, "Print the same as text");
    options.world.add_to(tool);
    options.world.add_survey_to(tool);
    tool.example("pathcheck maps/",
                 "Audit every map: what is cut off, and where can one get stuck?");
    tool.example("pathcheck town.tmx --from gate --to 40,12 --picture route.png",
                 "Find a route and draw it, or draw what is in its way");
    tool.example("pathcheck maps/ --expect walking.txt", "Hold the maps to what designers expect");
    tool.example("pathcheck maps/ --world --from town:3,4 --to isle:9,9", "Travel through portals");
    tool.example("mapgen --kind island | pathcheck -o - | bake-minimap -o island.png",
                 "Let only a sound map through a pipe");

    pathcheck::Checker checker(options);
    return tool.run(argc, argv, cli::Kind::check, checker.steps());
}
