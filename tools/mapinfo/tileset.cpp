#include "tools/mapinfo/tileset.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "libmap/core/text.hpp"
#include "libmap/formats/tiled/tiled.hpp"
#include "libmap/generate/generate.hpp"
#include "libmap/image/codec.hpp"
#include "tools/mapinfo/tileset_chart.hpp"

namespace mapinfo {
namespace {

using namespace libmap;
using tiling::PairCoverage;
using tiling::PairState;

bool is_tileset_file(const Path& file) {
    return extension_of(file) == ".tsx" || extension_of(file) == ".tsj";
}

/// An empty map with the tileset, whose wall styles are edge sets like any other there.
Scene scene_with(Tileset tileset) {
    for (TerrainSet& set : tileset.terrain_sets)
        std::erase_if(set.properties, [](const Property& p) { return p.name == wall_property; });
    const auto shared = std::make_shared<const Tileset>(std::move(tileset));
    Scene scene{.projection = assets_of_tileset(shared).projection};
    add_tileset(scene, shared);
    return scene;
}

/// Where each missing tile has the upper terrain.
std::vector<std::vector<std::string>> missing_shapes(const PairCoverage& pair) {
    constexpr std::array names{"top",    "top right",   "right", "bottom right",
                               "bottom", "bottom left", "left",  "top left"};
    std::vector<std::vector<std::string>> shapes;
    for (const WangId& id : pair.missing) {
        std::vector<std::string>& sides = shapes.emplace_back();
        for (std::size_t side = 0; side < id.size(); ++side) {
            if (id[side] == pair.upper) sides.emplace_back(names[side]);
        }
    }
    return shapes;
}

std::string pair_lines(const tiling::Palette& palette, const PairCoverage& pair) {
    const std::string upper = printable(palette.terrains[pair.upper].name);
    const int present = pair.needed - static_cast<int>(pair.missing.size());
    std::string text = fmt::format("    {} on {}: {}, with {} of {} tiles\n", upper,
                                   printable(palette.terrains[pair.lower].name),
                                   name_of(pair.coverage), present, pair.needed);
    if (pair.coverage == PairState::impossible && palette.kind == TerrainKind::corner)
        text += "      none can be composed until both terrains have a plain tile\n";
    if (present == 0) return text;
    for (const std::vector<std::string>& sides : missing_shapes(pair))
        text += fmt::format("      missing: {} at {}\n", upper, join(sides, ", "));
    return text;
}

cli::Json describe_palette(const ChartedPalette& charted, std::string& text) {
    constexpr std::array kinds{"corner", "edge", "mixed"};
    const tiling::Palette& palette = charted.palette;
    std::vector<std::string> sets;
    sets.reserve(palette.sets.size());
    for (const tiling::PaletteSet& part : palette.sets) sets.push_back(part.set->name);
    std::vector<std::string> terrains;
    for (const auto& terrain : std::span(palette.terrains).subspan(1))
        terrains.push_back(terrain.name);
    const char* kind = kinds.at(static_cast<std::size_t>(palette.kind));
    text += printable(fmt::format("  {} {} {}: {}", kind, sets.size() == 1 ? "set" : "sets",
                                  join(sets, ", "), join(terrains, ", "))) +
            '\n';
    cli::Json pairs = cli::Json::array();
    for (const PairCoverage& pair : charted.pairs) {
        text += pair_lines(palette, pair);
        pairs.push_back({{"upper", palette.terrains[pair.upper].name},
                         {"lower", pair.lower == 0 ? cli::Json()
                                                   : cli::Json(palette.terrains[pair.lower].name)},
                         {"status", name_of(pair.coverage)},
                         {"needed", pair.needed},
                         {"missing", missing_shapes(pair)}});
    }
    return {{"names", sets}, {"kind", kind}, {"terrains", terrains}, {"pairs", std::move(pairs)}};
}

void describe_tileset(cli::Result& run, const Path& file, const Path& picture) {
    const auto tileset = read_tileset(file, run.settings.load, run.journal);
    const Scene scene = scene_with(*tileset);
    std::vector<ChartedPalette> palettes;
    for (tiling::Palette& palette : tiling::make_palettes(scene)) {
        std::vector<PairCoverage> pairs = tiling::pair_coverage(palette);
        palettes.push_back({std::move(palette), std::move(pairs)});
    }
    const auto [width, height] = tileset->tile_size;
    run.text += printable(fmt::format("{}: {}, {} of {}x{}", utf8(file), tileset->name,
                                      counted(tileset->tile_count, "tile"), width, height)) +
                '\n';
    if (palettes.empty())
        run.text += "  no terrain set; mapconv --layout makes one from the sheet\n";
    cli::Json sets = cli::Json::array();
    for (const ChartedPalette& palette : palettes)
        sets.push_back(describe_palette(palette, run.text));
    run.json()["tilesets"].push_back({{"file", utf8(file)},
                                      {"name", tileset->name},
                                      {"tiles", tileset->tile_count},
                                      {"tile_size", {width, height}},
                                      {"sets", std::move(sets)}});
    if (!picture.empty()) run.write(picture, encode_png(draw_chart(scene, palettes, {utf8(file)})));
}

}  // namespace

bool names_a_tileset(std::span<const Path> inputs) {
    return std::any_of(inputs.begin(), inputs.end(), is_tileset_file);
}

void describe_tilesets(cli::Result& run, std::span<const Path> inputs, const Path& picture) {
    if (!std::all_of(inputs.begin(), inputs.end(), is_tileset_file))
        throw Error("name either maps or tilesets, not both");
    if (inputs.size() > 1 && !picture.empty()) throw Error("--picture draws one tileset at a time");
    for (const Path& file : inputs) describe_tileset(run, file, picture);
}

}  // namespace mapinfo
