#include "tools/autotile/auto_layers.hpp"
#include "tools/autotile/automapping.hpp"
#include "tools/common/tiling_tool.hpp"

int main(int argc, char** argv) {
    using libmap::MissingTransition;
    cli::TilingTool tool{"autotile", "Lay transition tiles where terrains meet."};
    libmap::AutotileOptions options;
    tool.name_option("--layer", options.layers, "Only this layer or group");
    tool.name_option("--terrain-set", options.terrain_set,
                     "Only the terrain (Wang) sets of this name");
    tool.name_option("--priority", options.priority,
                     "Which terrain grows over which (default: the tileset's order)")
        .value("LOW,...,HIGH")
        .comma_separated();
    tool.option("--seed", options.seed, "For the choice among a tile's variants (default 0)");
    tool.choice(
        "--missing", options.missing,
        {{"compose", MissingTransition::compose},
         {"bridge", MissingTransition::bridge},
         {"error", MissingTransition::error}},
        "Where no tile fits: make one (the default), lead through other terrains, or report it");
    tool.option("--redraw", options.redraw,
                "Compose the map's composed tiles anew, after the art has changed");
    tool.option("--every-seam", options.every_seam,
                "Join all tiles whose terrains disagree, even where that is hidden or meant");
    cli::Automapping automapping(tool);
    tool.example("autotile town.tmx --check --picture changes.png", "See what would change");
    tool.example("autotile maps --in-place", "Tile every map in a folder");
    tool.example("autotile maps --since HEAD --in-place",
                 "Tile only what was painted since the last commit");
    tool.example("autotile overworld.world --in-place", "Make maps match along their shared edges");
    tool.example("autotile --rules maps --in-place", "Run the project's Automapping rules");
    tool.example("autotile oasis.tmx --priority Water,Sand,Grass -o out.tmx",
                 "Let sand grow over water, and grass over both");

    return tool.tile(argc, argv, [&](cli::Job& job, const auto& scope, const auto& surroundings) {
        if (libmap::has_auto_layers(job.scene))
            return cli::renew_auto_layers(job, options.layers, scope);
        if (automapping.is_wanted()) return automapping.run(job, options);
        libmap::AutotileOptions chosen = options;
        chosen.scope = scope;
        chosen.redraw |= job.settings.assets != nullptr;
        return libmap::autotile(job.scene, chosen, surroundings);
    });
}
