#include "libmap/generate/sketch.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "libmap/core/text.hpp"
#include "libmap/generate/assemble.hpp"
#include "libmap/generate/legend.hpp"

namespace libmap {
namespace generate {
namespace {

/// What a colour puts on the ground, which it takes from the tiles around.
enum class Mark : std::uint8_t { none, wall, fence, rock, tree, house, start, portal, spawn };

struct Meaning {
    Surface surface = Surface::none;
    Mark mark = Mark::none;
};

using Meanings = Grid<Meaning, TileSpace>;

Meaning meaning_of(const SketchColour& entry, const Materials& materials) {
    std::vector<std::string> words{"void",  "wall",  "fence",  "rock", "tree",
                                   "house", "start", "portal", "spawn"};
    if (const auto surface = materials.surface_named(entry.meaning)) return {*surface};
    const auto word = std::find(words.begin(), words.end(), to_lower(entry.meaning));
    if (word != words.end()) return {.mark = static_cast<Mark>(word - words.begin())};
    for (const std::string& role : role_names()) words.push_back(role);
    for (const Paint& paint : materials.paints) {
        if (materials.surface_named(paint.name) &&
            std::count(words.begin(), words.end(), paint.name) == 0) {
            words.push_back(paint.name);
        }
    }
    throw Error(entry.place, fmt::format("\"{}\" means nothing; the meanings are {}", entry.meaning,
                                         join(words, ", ")));
}

Meanings read_meanings(const Grid<std::int16_t, TileSpace>& entries, const SketchLegend& legend,
                       const Materials& materials) {
    std::vector<Meaning> by_entry{{}};
    for (const SketchColour& entry : legend) by_entry.push_back(meaning_of(entry, materials));
    Meanings meanings(entries.bounds());
    for (const TilePos tile : entries.bounds()) meanings[tile] = by_entry[entries[tile] + 1];
    return meanings;
}

/// The lowest ground beside a mark that can be walked on, so that the mark changes no outline.
Surface ground_under(const Meanings& meanings, const Materials& materials, TilePos tile) {
    std::optional<Surface> lowest;
    for (const TilePos step : around) {
        const Surface near = meanings.value_or(tile + step).surface;
        if (!materials.blocks(near) && (!lowest || materials.outranks(*lowest, near)))
            lowest = near;
    }
    return lowest.value_or(Surface::land);
}

void paint_plots(Draft& draft, const Meanings& meanings, const Materials& materials) {
    for (const TilePos tile : draft.bounds()) {
        const auto [surface, mark] = meanings[tile];
        Plot& plot = draft[tile];
        plot.surface = mark == Mark::none ? surface : ground_under(meanings, materials, tile);
        if (plot.wet() && materials.has_water()) plot.height = -1;
        if (mark == Mark::wall) plot.wall = Wall::masonry;
        if (mark == Mark::fence) plot.wall = Wall::fence;
        if (mark == Mark::rock) plot.wall = Wall::rock;
        if (mark == Mark::tree) plot.scenery = Scenery::tree;
    }
}

/// A stream one tile wide would be lost under its banks' rims. Each of its tiles gets a corner
/// that is all water, at the cost of open land but not of roads or marks.
void widen_streams(Draft& draft, const Meanings& meanings, const Materials& materials) {
    const auto corner_block = [&](TilePos tile, int corner) {
        return intersect({tile.x - corner % 2, tile.y - corner / 2, 2, 2}, draft.bounds());
    };
    for (const TilePos tile : draft.bounds()) {
        const Surface water = meanings[tile].surface;
        if (!draft[tile].wet() || water != draft[tile].surface) continue;
        const auto is_bank = [&](TilePos near) {
            return materials.outranks(draft[near].surface, water);
        };
        bool keeps_a_corner = false;
        for (int corner = 0; corner < 4; ++corner) {
            bool kept = true;
            for (const TilePos near : corner_block(tile, corner)) {
                const Meaning drawn = meanings[near];
                kept =
                    kept && drawn.mark == Mark::none && !materials.outranks(drawn.surface, water);
            }
            keeps_a_corner = keeps_a_corner || kept;
        }
        if (keeps_a_corner) continue;
        for (const TilePos near : corner_block(tile, 0)) {
            const bool yields =
                meanings[near].mark == Mark::none && draft[near].surface <= Surface::land;
            if (is_bank(near) && yields) draft[near] = draft[tile];
        }
    }
}

/// Each patch of a colour is one house or region.
void place_marks(Draft& draft, Meanings meanings, const Materials& materials, Random& random) {
    for (const TilePos first : draft.bounds()) {
        const Mark mark = meanings[first].mark;
        if (mark < Mark::house) continue;
        TileRect patch;
        flood(draft.bounds(), first, [&](TilePos tile) {
            if (meanings[tile].mark != mark) return false;
            meanings[tile].mark = Mark::none;
            patch = unite(patch, square(tile));
            return true;
        });
        if (mark == Mark::portal) draft.exits.push_back(patch);
        if (mark == Mark::spawn) draft.lairs.push_back(patch);
        if (mark == Mark::start && std::exchange(draft.start_anywhere, false)) {
            draft.start = middle_of(patch);
        }
        if (const Art house =
                mark == Mark::house ? materials.pick(Scenery::house, random.next()) : nullptr) {
            const TileRect site = site_around(middle_of(patch), *house, materials);
            if (all_clear(draft, site)) erect(draft, materials, house, site.corner());
        }
    }
}

bool asks_for_water(const MapSketch& sketch) {
    const SketchLegend legend = sketch.legend.empty() ? usual_legend() : sketch.legend;
    return std::any_of(legend.begin(), legend.end(), [](const SketchColour& entry) {
        return equal_ignoring_case(entry.meaning, "water") ||
               equal_ignoring_case(entry.meaning, "sea");
    });
}

}  // namespace
}  // namespace generate

Scene map_from_sketch(const MapSketch& sketch, const Assets& assets,
                      const GenerateOptions& options) {
    using namespace generate;
    const SketchLegend legend = sketch.legend.empty() ? usual_legend() : sketch.legend;
    const Size size = sketch.size.value_or(sketch.pixels.bounds().size());
    if (size.width < 1 || size.height < 1) throw Error("a map needs at least one tile");
    const Materials materials = make_materials(assets, options, asks_for_water(sketch));
    Draft draft = blank_draft(size, materials);
    draft.start_anywhere = draft.exact_regions = true;
    Meanings meanings = read_meanings(match_colours(sketch, legend, size), legend, materials);
    paint_plots(draft, meanings, materials);
    widen_streams(draft, meanings, materials);
    close_diagonal_gaps(draft);
    Random random(options.seed);
    place_marks(draft, std::move(meanings), materials, random);
    return assemble(draft, materials, options);
}

std::vector<TerrainRole> terrain_roles(const MapSketch& sketch, const Assets& assets,
                                       const GenerateOptions& options) {
    return generate::make_materials(assets, options, generate::asks_for_water(sketch))
        .terrain_roles();
}

}  // namespace libmap
