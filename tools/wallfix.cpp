#include "tools/common/tiling_tool.hpp"

int main(int argc, char** argv) {
    cli::TilingTool tool{"wallfix", "Join wall pieces, and make walls block."};
    libmap::WallOptions options;
    bool no_collision = false;
    tool.name_option("--layer", options.layers,
                     "Only this layer or group; its edge sets are walls unless named as roads");
    tool.name_option("--wall-set", options.wall_sets,
                     "The edge set or tileset that is a wall (default: told from names)");
    tool.option("--no-collision", no_collision,
                "Block no cells; report the walls that stand on open ones");
    tool.option("--every-seam", options.every_seam,
                "Also cap the walls that run off the map or into something else");
    tool.example("wallfix maps --in-place", "Join the walls of every map in a folder");
    tool.example("wallfix keep.tmx --check --picture changes.png", "See what would change");
    tool.example("wallfix farm.tmx --wall-set Pickets -o out.tmx",
                 "Treat one of your own edge sets as a wall");

    return tool.tile(argc, argv, [&](cli::Job& job, const auto& scope, const auto& surroundings) {
        libmap::WallOptions chosen = options;
        chosen.scope = scope;
        chosen.block = !no_collision;
        chosen.report_open = job.settings.check;
        return libmap::join_walls(job.scene, chosen, surroundings);
    });
}
