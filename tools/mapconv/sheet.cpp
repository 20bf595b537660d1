#include "tools/mapconv/sheet.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <nlohmann/json.hpp>

#include "libmap/core/text.hpp"
#include "libmap/formats/tiled/tiled.hpp"
#include "tools/mapconv/tilesets.hpp"

namespace mapconv {
namespace {

using namespace libmap;

NamedTerrain parse_terrain(const std::string& text) {
    const std::size_t equals = text.rfind('=');
    NamedTerrain terrain{std::string(trim(std::string_view(text).substr(0, equals)))};
    if (equals != std::string::npos) {
        const auto tile = parse_integer(std::string_view(text).substr(equals + 1));
        if (tile && *tile >= 0 && *tile <= std::numeric_limits<int>::max())
            terrain.tile = static_cast<int>(*tile);
    }
    if (terrain.name.empty() || (equals != std::string::npos && !terrain.tile)) {
        throw Error(fmt::format(
            "--terrain: \"{}\" is not NAME or NAME=TILE, with a tile's number from 0", text));
    }
    return terrain;
}

SheetOptions sheet_options(const SheetRequest& request, const cli::Settings& settings) {
    if (!request.tile || request.options.layout.empty()) {
        throw Error("a sheet needs --tile WxH and --layout NAME; the layouts are " +
                    join(layout_names(), ", "));
    }
    if (!is_tileset_name(settings.output) || !settings.format.empty())
        throw Error("a sheet becomes a tileset: give -o NAME.tsx or -o NAME.tsj, and no --format");
    SheetOptions options = request.options;
    options.name = utf8(settings.output.stem());
    options.tile = *request.tile;
    for (const std::string& terrain : request.terrains)
        options.terrains.push_back(parse_terrain(terrain));
    for (const CellPos block : request.blocks) options.blocks.push_back({block.x, block.y});
    return options;
}

void tell_import(cli::Result& run, const ImportedSheet& sheet) {
    const Tileset& tileset = sheet.tileset;
    std::string head = utf8(run.settings.output) + ": " + counted(tileset.tile_count, "tile");
    if (sheet.made_tiles > 0) head += fmt::format(", {} of them made", sheet.made_tiles);
    cli::Json blocks = cli::Json::array();
    for (const TilePos block : sheet.blocks) {
        head += (blocks.empty() ? "; from the tiles at " : ", ") + to_string(block);
        blocks.push_back({block.x, block.y});
    }
    run.text += printable(head) + '\n';
    cli::Json sets = cli::Json::array();
    for (const TerrainSet& set : tileset.terrain_sets) {
        constexpr std::array kinds{"corner", "edge", "mixed"};
        const char* kind = kinds.at(static_cast<std::size_t>(set.kind));
        std::vector<std::string> terrains;
        cli::Json plain_tiles = cli::Json::object();
        for (const Terrain& terrain : set.terrains) {
            terrains.push_back(fmt::format("{} (tile {})", terrain.name, terrain.icon));
            plain_tiles[terrain.name] = terrain.icon;
        }
        run.text +=
            printable(fmt::format("  {} set of {}: {}", kind, counted(set.tiles.size(), "tile"),
                                  join(terrains, ", "))) +
            '\n';
        sets.push_back({{"name", set.name},
                        {"kind", kind},
                        {"tiles", set.tiles.size()},
                        {"terrains", std::move(plain_tiles)}});
    }
    run.json()["sheet"] = {{"tiles", tileset.tile_count},
                           {"made_tiles", sheet.made_tiles},
                           {"blocks", std::move(blocks)},
                           {"sets", std::move(sets)},
                           {"unsure_tiles", sheet.unsure_tiles}};
}

}  // namespace

void add_sheet_options(cli::Tool& tool, SheetRequest& request) {
    SheetOptions& options = request.options;
    // They describe one picture, so a project's config has none of them.
    const auto add = [&](std::string name, auto& target, std::string help) -> cli::Option& {
        cli::Option& option = tool.option(std::move(name), target, std::move(help));
        option.configurable = false;
        return option;
    };
    add("--layout", options.layout, "Make a tileset of a bare sheet that has this layout")
        .one_of(layout_names());
    add("--tile", request.tile, "The size of the sheet's tiles, in pixels");
    add("--margin", options.margin, "Pixels around the sheet's tiles (default: 0)").range(0);
    add("--spacing", options.spacing, "Pixels between them (default: 0)").range(0);
    add("--terrain", request.terrains, "Name a terrain; TILE is a plain tile of it, from 0")
        .value("NAME[=TILE]");
    add("--block", request.blocks, "The top left tile of a block (default: all that are found)");
    add("--frames", options.frames, "So many blocks side by side are one animation").range(1, 64);
    add("--frame-time", options.frame_milliseconds, "Milliseconds to a frame (default: 250)")
        .range(1);
}

bool is_about_a_sheet(const SheetRequest& request, std::span<const Path> inputs) {
    return request.tile || !request.options.layout.empty() || !request.terrains.empty() ||
           !request.blocks.empty() ||
           (inputs.size() == 1 && extension_of(inputs.front()) == ".png");
}

void convert_sheet(cli::Result& run, const SheetRequest& request, std::span<const Path> inputs) {
    const SheetOptions options = sheet_options(request, run.settings);
    if (inputs.size() != 1 || inputs.front() == "-")
        throw Error("a tileset is made from one sheet, which is a file");
    run.journal.files.push_back(inputs.front());
    ImportedSheet sheet = import_sheet(Picture::from_file(inputs.front()), options);
    const auto files = encode_tileset(sheet.tileset, run.settings.output, run.journal);
    if (!run.settings.check) run.write(files);
    tell_import(run, sheet);
    append(run.findings, std::move(sheet.findings));
}

}  // namespace mapconv
