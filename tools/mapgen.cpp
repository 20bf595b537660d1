#include <nlohmann/json.hpp>

#include "libmap/art/builtin.hpp"
#include "libmap/core/text.hpp"
#include "libmap/formats/conventions.hpp"
#include "libmap/formats/sheets/sheets.hpp"
#include "libmap/formats/tiled/meaning/cells_per_tile.hpp"
#include "libmap/formats/tiled/tiled.hpp"
#include "libmap/generate/sketch.hpp"
#include "libmap/image/codec.hpp"
#include "tools/common/tool.hpp"

namespace {

using namespace libmap;

struct Request {
    std::optional<MapKind> kind;
    std::optional<Size> size;
    Path image;
    Path legend;
    Path tileset;
    Path write_assets;
    PictureFormat sheet_format = PictureFormat::png;
    std::vector<std::string> portals;
    std::vector<std::string> roles;
    GenerateOptions options;
};

Target parse_portal(const std::string& text) {
    const std::size_t colon = text.rfind(':');
    Target target{.map = text.substr(0, colon)};
    try {
        if (colon != 0 && colon != std::string::npos)
            cli::parse_value(text.substr(colon + 1), target.cell);
    } catch (const Error& error) {
        throw Error("--portal: " + error.cause());
    }
    if (!target.cell) throw Error("--portal: \"" + text + "\" is not MAP:X,Y");
    return target;
}

GenerateOptions options_of(const Request& request, const cli::Settings& settings) {
    GenerateOptions options = request.options;
    options.conventions = conventions_for(settings.load);
    const Path& output = settings.output;
    if (options.name.empty()) {
        options.name =
            !output.empty() && output != "-" ? utf8(output.stem()) : utf8(request.image.stem());
    }
    for (const std::string& portal : request.portals)
        options.portals.push_back(parse_portal(portal));
    for (const std::string& role : request.roles) {
        const std::vector<std::string_view> sides = split(role, '=');
        if (sides.size() != 2) throw Error("--terrain: \"" + role + "\" is not ROLE=NAME");
        options.roles[std::string(sides[0])] = sides[1];
    }
    return options;
}

Assets read_tileset_assets(const Path& file, cli::Job& job) {
    const auto tileset = read_tileset(file, job.settings.load, job.journal);
    Assets assets = assets_of_tileset(tileset);
    assets.projection.cells_per_tile =
        tiled::stated_cells_per_tile(tileset->properties, {utf8(file)}).value_or(1);
    return assets;
}

Assets assets_of(const Request& request, cli::Job& job) {
    if (request.tileset.empty() && !job.settings.assets) return builtin_assets();
    Assets assets =
        request.tileset.empty() ? *job.settings.assets : read_tileset_assets(request.tileset, job);
    if (assets.walls.empty()) assets.walls = builtin_wall_styles(assets.projection);
    return assets;
}

MapSketch read_sketch(const Request& request, cli::Job& job) {
    MapSketch sketch{.file = utf8(request.image), .size = request.size};
    sketch.pixels = decode_image(job.read(request.image).view(), sketch.file);
    if (!request.legend.empty()) {
        sketch.legend = parse_sketch_legend(job.read(request.legend), utf8(request.legend));
    }
    return sketch;
}

/// The built-in art needs no word, and neither does a user who has given every role.
void tell_roles(cli::Job& job, const std::vector<TerrainRole>& roles, bool own_art) {
    constexpr std::array reasons{"as told",      "since it blocks",
                                 "by its name",  "since it meets the most others",
                                 "by its order", "for want of another"};
    std::string lines;
    bool guessed = false;
    for (const auto& [role, terrain, reason] : roles) {
        job.json()["roles"][role] = terrain ? cli::Json(*terrain) : cli::Json();
        if (!terrain) continue;
        lines += "  " + role + ": " + printable(*terrain) + ", " +
                 reasons.at(static_cast<std::size_t>(reason)) + '\n';
        guessed |= reason != RoleReason::told;
    }
    if (own_art && guessed)
        job.text += "The terrains' roles; --terrain ROLE=NAME overrules them:\n" + lines;
}

void refuse_conflicts(const Request& request, const cli::Settings& settings) {
    const bool sketched = !request.image.empty();
    if (sketched && request.kind) throw Error("give --kind or --from-image, not both");
    if (!sketched && !request.legend.empty()) throw Error("--legend needs --from-image");
    if (!request.tileset.empty() && settings.assets)
        throw Error("give --tileset or --assets, not both");
    if (!request.write_assets.empty() &&
        (sketched || request.kind || !request.tileset.empty() || !settings.output.empty())) {
        throw Error("--write-assets makes no map; run it on its own");
    }
}

void add_options(cli::Tool& tool, Request& request) {
    std::vector<std::pair<std::string, std::optional<MapKind>>> kinds;
    kinds.reserve(map_kinds.size());
    for (const MapKind kind : map_kinds) kinds.emplace_back(name_of(kind), kind);
    GenerateOptions& options = request.options;
    tool.choice("--kind", request.kind, kinds, "What to make (default: island)");
    tool.option("--size", request.size, "In tiles (default: 64x64, or the sketch's pixels)");
    tool.option("--seed", options.seed, "The same seed gives the same map (default: 0)");
    tool.option("--from-image", request.image, "Make the map from a painted sketch");
    tool.option("--legend", request.legend, "The sketch's colours, in lines like #3070c0 = water");
    tool.option("--tileset", request.tileset, "Paint with the terrains of a Tiled tileset");
    tool.option("--terrain-set", options.terrain_set, "Which of the tileset's terrain sets to use");
    tool.option("--terrain", request.roles,
                "The terrain to use as sea, water, shore, land, path or paving")
        .value("ROLE=NAME");
    tool.option("--portal", request.portals, "Add a portal to this cell of another map")
        .value("MAP:X,Y");
    tool.option("--name", options.name, "What portals call this map (default: the output's stem)");
    tool.option("--spawns", options.spawns, "How many monster spawns, if there is room")
        .range(0, 10'000);
    tool.option("--scenery", options.scenery, "The share of trees and props to keep (default: 1)")
        .range(0, 1);
    tool.option("--write-assets", request.write_assets,
                "Write the built-in art as a folder for --assets")
        .value("DIR")
        .configurable = false;
    tool.choice(
            "--sheet-format", request.sheet_format,
            {{"png", PictureFormat::png}, {"bmp", PictureFormat::bmp}, {"tga", PictureFormat::tga}},
            "Of that folder's pictures (default: png)")
        .needs("--write-assets",
               [&](const cli::Settings&) { return !request.write_assets.empty(); });
}

}  // namespace

int main(int argc, char** argv) {
    cli::Tool tool{"mapgen", "Make a playable map from a seed or a painted sketch."};
    Request request;
    add_options(tool, request);
    tool.example("mapgen --kind island --size 128x128 --seed 7 | autotile | wallfix -o island.tmx",
                 "An island to open in Tiled");
    tool.example("mapgen --kind caves --tileset desert.tsx --portal island:128,128 -o caves.tmx",
                 "Rough caves in your own art, with a portal to that island's start");
    tool.example("mapgen --from-image sketch.png --legend colours.txt -o valley.tmx",
                 "A map from a painting");
    tool.example("mapgen --write-assets art", "The built-in art, to repaint and use with --assets");

    cli::Steps steps;
    steps.start = [&](cli::Result& run, std::span<const Path> /*inputs*/) {
        refuse_conflicts(request, run.settings);
        if (request.write_assets.empty()) return true;
        run.write(encode_assets(builtin_assets(), request.write_assets, request.sheet_format));
        return false;
    };
    steps.each = [&](cli::Job& job) {
        const GenerateOptions options = options_of(request, job.settings);
        const Assets assets = assets_of(request, job);
        const bool own_art = !request.tileset.empty() || job.settings.assets != nullptr;
        if (request.image.empty()) {
            const MapKind kind = request.kind.value_or(MapKind::island);
            job.scene = generate_map(kind, request.size.value_or(Size{64, 64}), assets, options);
            tell_roles(job, terrain_roles(kind, assets, options), own_art);
        } else {
            const MapSketch sketch = read_sketch(request, job);
            job.scene = map_from_sketch(sketch, assets, options);
            tell_roles(job, terrain_roles(sketch, assets, options), own_art);
        }
    };
    return tool.run(argc, argv, cli::Kind::generate, steps);
}
