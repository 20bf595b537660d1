#include "tools/region-lint/linter.hpp"

int main(int argc, char** argv) {
    using libmap::Moves;
    cli::Tool tool{"region-lint",
                   "Check triggers, portals, spawns and patrols, in a map or across a world."};
    cli::Linter linter;
    linter.world.add_to(tool);
    linter.world.add_survey_to(tool);
    tool.option("--scripts", linter.script_paths,
                "Check script ids against a folder of scripts, or a file that lists them")
        .value("PATH");
    tool.option("--entities", linter.entity_files,
                "Also check this monster file, which the scene does not name");
    tool.choice("--moves", linter.movement.moves,
                {{"4", Moves::four}, {"8", Moves::eight}, {"8-cut", Moves::eight_cut}},
                "The steps that can be taken; 8, the default, cuts no corner");
    tool.option("--max-step", linter.movement.max_step, "The greatest change of height in a step")
        .range(0);
    tool.option("--fix", linter.fix,
                "Put inverted rectangles right, and lower counts that are too high; needs "
                "--in-place, -o or --out-dir")
        .configurable = false;
    tool.option("--picture", linter.picture,
                "Draw the findings on the map, as a PNG; for several maps, into this folder")
        .configurable = false;
    tool.option("--html", linter.html, "Write one offline page that shows each finding on its map")
        .configurable = false;
    cli::Option& atlas =
        tool.option("--atlas", linter.atlas,
                    "Write a site on which to browse the world and its findings; implies --world");
    atlas.value("DIR").configurable = false;
    linter.world.imply_by(atlas);
    tool.option("--scale", linter.atlas_scale,
                "Draw the atlas at F times the full size (default: 1)")
        .range(1e-6, 1)
        .needs("--atlas", [&](const cli::Settings&) { return !linter.atlas.empty(); });

    tool.example("region-lint harbor.tmx", "Check one map");
    tool.example("region-lint --world --start harbor maps",
                 "Check a world, and what can be reached");
    tool.example("region-lint --world maps --html report.html", "See each finding on its map");
    tool.example("region-lint --world maps --write-baseline known.json",
                 "Accept today's findings, to be told only of new ones with --baseline");
    tool.example("region-lint scenes --scripts scripts --fix --in-place",
                 "Check a server's scenes, and repair what is safe to");
    return tool.run(argc, argv, cli::Kind::repair, linter.steps());
}
