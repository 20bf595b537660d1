#include "libmap/image/codec.hpp"
#include "libmap/render/overlay_names.hpp"
#include "tools/bake-minimap/bake.hpp"
#include "tools/common/tool.hpp"

int main(int argc, char** argv) {
    using libmap::PictureFormat;
    using libmap::Roofs;
    cli::Tool tool{"bake-minimap",
                   "Draw a map or a world at any size, from thumbnail to zoomable pyramid."};
    cli::Baker options;
    libmap::RenderOptions& render = options.render;

    cli::Option& size =
        tool.option("--size", options.size, "Make the longer side N pixels (default: 512)")
            .range(1, libmap::picture_side_limit.most);
    cli::Option& scale =
        tool.option("--scale", render.scale, "Draw at F times the full size").range(1e-6, 1024);
    size.excludes(scale);
    size.implies = scale.implies = &options.size_typed;
    tool.option("--crop", render.crop, "Draw only the box around these cells");
    tool.choice("--overhang", render.keep_overhang, {{"crop", false}, {"keep", true}},
                "What hangs over the map's edge (default: crop)");
    tool.option("--hide-layer", render.hide_layers,
                "Leave out this layer or group, or \"buildings\"");
    tool.option("--show-layer", render.show_layers,
                "Draw only such layers, even if they are hidden");
    tool.option("--cells", render.cells_only, "Draw the cells instead of the art");
    tool.option("--background", options.background,
                "Under it all: #RRGGBB, #AARRGGBB, map, or none (default)")
        .value("COLOUR");
    tool.option("--overlay", options.overlays, "Lay these over the map")
        .comma_separated()
        .one_of(libmap::overlay_names());
    tool.option("--no-legend", options.no_legend, "Do not explain the overlays in a corner")
        .needs("--overlay", [&](const cli::Settings&) { return !options.overlays.empty(); });
    tool.option("--actor", options.actors, "Stand a figure on this cell");
    tool.choice("--roofs", render.roofs,
                {{"on", Roofs::on}, {"off", Roofs::off}, {"auto", Roofs::automatic}},
                "Draw roofs; auto (default) lifts those over actors");
    tool.choice<std::optional<PictureFormat>>("--format", options.format,
                                              {{"png", PictureFormat::png},
                                               {"jpeg", PictureFormat::jpeg},
                                               {"webp", PictureFormat::webp},
                                               {"bmp", PictureFormat::bmp},
                                               {"tga", PictureFormat::tga}},
                                              "Write this format, whatever the extension")
        .needs("-o or --out-dir, since a site is made of PNG or WebP",
               [&](const cli::Settings& settings) {
                   return options.wants_picture(settings) || options.format == PictureFormat::png ||
                          options.format == PictureFormat::webp;
               });
    tool.option("--quality", options.quality,
                "Of a JPEG (default: 90), or of a WebP (default: lossless)")
        .range(1, 100)
        .needs("a JPEG or a WebP", [&](const cli::Settings& settings) {
            const auto format =
                options.format ? options.format
                               : libmap::picture_format_for(libmap::extension_of(settings.output));
            return format == PictureFormat::jpeg || format == PictureFormat::webp;
        });
    tool.option("--sidecar", options.sidecar, "Write PICTURE.json, which maps cells to pixels");
    tool.option("--pyramid", options.pyramid, "Write z/x/y tiles and a page to browse them")
        .value("DIR");
    tool.option("--atlas", options.atlas, "Write a site on which to browse all the maps")
        .value("DIR")
        .configurable = false;

    tool.example("bake-minimap harbor.tmx -o harbor.png", "A minimap of 512 pixels");
    tool.example("bake-minimap maps --hide-layer Collision --sidecar --out-dir minimaps",
                 "Every map of a game, with what it needs to place the player's dot");
    tool.example("bake-minimap harbor.tmx --scale 1 --overlay walk,regions -o check.png",
                 "Full size, with what blocks and what triggers");
    tool.example("bake-minimap land.world --size 4096 -o land.webp", "All maps in their places");
    tool.example("bake-minimap harbor.tmx --pyramid site", "Open site/index.html to pan and zoom");
    tool.example("bake-minimap maps --atlas site", "The same for a whole game, door by door");

    return tool.run(argc, argv, cli::Kind::draw, options.steps());
}
