#include "libmap/layouts/detect.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <limits>
#include <set>

#include "libmap/core/text.hpp"
#include "libmap/layouts/guess.hpp"
#include "libmap/layouts/likeness.hpp"
#include "libmap/layouts/rules.hpp"

namespace libmap::layouts {
namespace {

constexpr double ornament_probability = 0.01;

/// If the plain tile is a diamond, states that grid in the tileset and returns its projection.
Projection find_grid(const Image& plain, Tileset& tileset) {
    const auto [width, height] = plain.bounds().size();
    std::vector<int> widths;
    widths.reserve(height);
    for (int y = 0; y < height; ++y) {
        widths.push_back(static_cast<int>(std::count_if(plain.row(y).begin(), plain.row(y).end(),
                                                        [](Rgba c) { return c.a >= 128; })));
    }
    // Grass may rise above a diamond, so it is measured from its lower half.
    int tip = height - 1;
    while (tip > 0 && widths[tip] == 0) --tip;
    int waist = tip;
    while (waist > 0 && widths[waist] * 16 < width * 15) --waist;
    const int halfway = widths[(waist + tip) / 2];
    if (widths[waist] * 16 < width * 15 || widths[tip] * 4 > width || halfway * 3 < width ||
        halfway * 3 > width * 2)
        return {.tile = tileset.tile_size};
    // Nearly all such art is twice as wide as high.
    const int measured = std::min(2 * (tip - waist + 1), tip + 1);
    tileset.grid = {width, std::abs(measured - width / 2) <= width / 8 ? width / 2 : measured};
    tileset.isometric_grid = true;
    tileset.offset.y = (height - 1 - tip) / 4 * 4;
    return {.orientation = Orientation::isometric, .tile = tileset.grid};
}

struct PlainTile {
    int tile;
    int terrain;
    Exemplar look;
};

/// Of terrains that look the same, such as two holes with different rims, the nearer one wins.
int remoteness(const CutSheet& sheet, int a, int b) {
    return std::min(sheet.steps_between(a, b), 20) * (foreign / 250);
}

/// Whether a plain tile has ground in its four corners, and none on its edges.
bool is_crossing(const Image& tile, const Spots& spots, const std::vector<PlainTile>& plains) {
    const auto shows = [&](const auto& unlikeness_of) {
        for (int side = 0; side < 8; ++side) {
            const int unlikeness = unlikeness_of(Sample(tile, spots, side));
            if (side % 2 == 1 ? unlikeness > foreign * 3 / 4 : unlikeness < foreign) return false;
        }
        return true;
    };
    return shows(unlikeness_to_clear) ||
           std::any_of(plains.begin(), plains.end(), [&](const PlainTile& ground) {
               return shows([&](const Sample& sample) { return ground.look.unlikeness(sample); });
           });
}

std::size_t different_ids(const GuessedSet& set) {
    std::set<WangId> ids;
    for (const auto& [tile, guess] : set.tiles) ids.insert(guess.id);
    return ids.size();
}

TileEvidence weigh_tile(const CutSheet& sheet, int tile, const Spots& spots,
                        const std::vector<PlainTile>& plains, std::size_t terrains) {
    TileEvidence evidence;
    for (int spot = 0; spot <= Spots::middle && !sheet.is_blank(tile); ++spot) {
        const Sample sample(sheet[tile], spots, spot);
        Unlikeness& unlikeness = evidence[spot];
        unlikeness.assign(terrains + 1, std::numeric_limits<int>::max());
        unlikeness[0] = unlikeness_to_clear(sample);
        for (const PlainTile& plain : plains) {
            unlikeness[plain.terrain] =
                std::min(unlikeness[plain.terrain],
                         plain.look.unlikeness(sample) + remoteness(sheet, tile, plain.tile));
        }
    }
    return evidence;
}

/// Water is often drawn sunken, and is then clear at a diamond's upper tips. Where a plain tile is
/// clear, being clear tells nothing.
void discount_clear_tips(SheetEvidence& evidence) {
    for (int spot = 0; spot <= Spots::middle; ++spot) {
        const bool tells = std::all_of(
            evidence.plain_tiles.begin(), evidence.plain_tiles.end(),
            [&](const auto& plain) { return evidence.tiles[plain.first][spot][0] > foreign / 2; });
        for (TileEvidence& tile : evidence.tiles) {
            if (!tells && !tile[spot].empty()) tile[spot][0] = 2 * foreign;
        }
    }
}

/// Adds the named terrains to the set, and returns the terrain of each plain tile.
std::map<int, int> add_terrains(const CutSheet& sheet, const SheetOptions& options,
                                TerrainSet& set) {
    if (options.terrains.empty())
        sheet.refuse("detect needs a plain tile of each terrain, as --terrain NAME=TILE");
    if (!options.blocks.empty() || options.frames != 1)
        sheet.refuse("detect knows no blocks, so it takes neither --block nor --frames");
    plain_tile_limit.check(std::ssize(options.terrains), sheet.place());
    std::map<int, int> plain_tiles;
    for (const NamedTerrain& named : options.terrains) {
        if (!named.tile)
            sheet.refuse(fmt::format("detect needs a plain tile: --terrain {}=TILE", named.name));
        const auto known = std::find_if(
            set.terrains.begin(), set.terrains.end(),
            [&](const Terrain& other) { return equal_ignoring_case(other.name, named.name); });
        const int number = static_cast<int>(known - set.terrains.begin()) + 1;
        if (known == set.terrains.end())
            set.terrains.push_back(terrain_like(named.name, sheet[*named.tile], *named.tile));
        if (plain_tiles.try_emplace(*named.tile, number).first->second != number)
            sheet.refuse(fmt::format("tile {} is given for two terrains", *named.tile));
    }
    return plain_tiles;
}

void report_unsure(const CutSheet& sheet, std::vector<int> tiles, std::string_view what,
                   ImportedSheet& result) {
    constexpr std::size_t most_listed = 30;
    if (tiles.empty()) return;
    std::sort(tiles.begin(), tiles.end());
    std::vector<std::string> listed;
    for (std::size_t i = 0; i < std::min(tiles.size(), most_listed + 1); ++i)
        listed.push_back(i < most_listed ? std::to_string(tiles[i]) : "...");
    result.findings.push_back(make_finding(
        rules::unsure_tiles, sheet.place(),
        fmt::format("{} {}: {}", counted(tiles.size(), "tile"), what, join(listed, ", "))));
    result.unsure_tiles.insert(result.unsure_tiles.end(), tiles.begin(), tiles.end());
    std::sort(result.unsure_tiles.begin(), result.unsure_tiles.end());
}

}  // namespace

ImportedSheet detect_terrains(const CutSheet& sheet, const SheetOptions& options) {
    ImportedSheet result{.tileset = sheet.tileset()};
    TerrainSet set{.name = options.name};
    SheetEvidence evidence{.sheet = &sheet, .plain_tiles = add_terrains(sheet, options, set)};
    set.icon = set.terrains.front().icon;
    const Projection projection = find_grid(sheet[set.icon], result.tileset);
    const tiling::Footprint footprint(result.tileset, projection);
    const Spots spots(footprint);
    std::vector<PlainTile> plains;
    plains.reserve(evidence.plain_tiles.size());
    for (const auto& [tile, terrain] : evidence.plain_tiles)
        plains.push_back({tile, terrain, Exemplar(sheet[tile], spots)});
    for (PlainTile& plain : plains) {
        if (is_crossing(sheet[plain.tile], spots, plains))
            plain.look = Exemplar(sheet[plain.tile], spots, true);
    }
    for (int tile = 0; tile < sheet.count(); ++tile)
        evidence.tiles.push_back(weigh_tile(sheet, tile, spots, plains, set.terrains.size()));
    if (footprint.diamond()) discount_clear_tips(evidence);
    evidence.corners = read_corners(sheet, evidence.tiles, !footprint.diamond());

    GuessedSet guessed = guess_corner_set(evidence);
    if (GuessedSet blobs = guess_blob_set(evidence); different_ids(blobs) > different_ids(guessed))
        guessed = std::move(blobs);
    set.kind = guessed.kind;
    std::vector<int> unsure;
    for (const auto& [tile, guess] : guessed.tiles) {
        set.tiles[tile] = guess.id;
        if (guess.unsure) unsure.push_back(tile);
        if (guess.lone) mark_lone(result.tileset.tiles[tile]);
        if (guess.ornament) result.tileset.tiles[tile].probability = ornament_probability;
    }
    result.tileset.terrain_sets.push_back(std::move(set));
    report_unsure(sheet, std::move(unsure), "tagged by a guess", result);
    report_unsure(sheet, std::move(guessed.left_out),
                  "left untagged, with the terrains of another but not its edges", result);
    return result;
}

}  // namespace libmap::layouts
