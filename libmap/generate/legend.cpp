#include "libmap/generate/legend.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "libmap/core/limits.hpp"
#include "libmap/core/text.hpp"
#include "libmap/image/hex_colour.hpp"

namespace libmap {
namespace {

constexpr Limit legend_length{1'024, "colours in a legend"};

/// Colours this close are the same: brushes and JPEG do not keep them exactly.
constexpr int same_colour = 48 * 48;

int colour_gap(Rgba a, Rgba b) {
    const auto squared = [](int difference) { return difference * difference; };
    return squared(a.r - b.r) + squared(a.g - b.g) + squared(a.b - b.b);
}

int nearest_entry(const SketchLegend& legend, Rgba colour) {
    const auto nearer = [colour](const SketchColour& a, const SketchColour& b) {
        return colour_gap(a.colour, colour) < colour_gap(b.colour, colour);
    };
    return static_cast<int>(std::min_element(legend.begin(), legend.end(), nearer) -
                            legend.begin());
}

/// A pixel on the soft edge of a stroke takes the likeliest of the known colours near it.
std::optional<int> entry_nearby(const Image& pixels, PixelPos at, const SketchLegend& legend) {
    std::optional<int> best;
    const auto gap = [&](int entry) { return colour_gap(legend[entry].colour, pixels[at]); };
    for (const PixelPos near : intersect({at.x - 2, at.y - 2, 5, 5}, pixels.bounds())) {
        const int entry = nearest_entry(legend, pixels[near]);
        if (pixels[near].a < 128 || colour_gap(legend[entry].colour, pixels[near]) > same_colour)
            continue;
        if (!best || gap(entry) < gap(*best)) best = entry;
    }
    return best;
}

int entry_at(const MapSketch& sketch, const SketchLegend& legend, PixelPos at) {
    const Rgba colour = sketch.pixels[at];
    if (colour.a < 128) return -1;
    const int nearest = nearest_entry(legend, colour);
    if (sketch.legend.empty() || colour_gap(legend[nearest].colour, colour) <= same_colour)
        return nearest;
    if (const auto entry = entry_nearby(sketch.pixels, at, legend)) return *entry;
    throw Error({sketch.file},
                fmt::format("the colour #{:02x}{:02x}{:02x} at {} is not in the legend", colour.r,
                            colour.g, colour.b, to_string(at)));
}

std::string_view unquoted(std::string_view text) {
    text = trim(text);
    if (!text.starts_with('"') && !text.starts_with('\'')) return text;
    return text.substr(1, text.find(text.front(), 1) - 1);
}

}  // namespace

SketchLegend parse_sketch_legend(const Bytes& bytes, const std::string& file) {
    const Bytes text = decode_text(bytes, file).text;
    SketchLegend legend;
    Place place{file};
    for (std::string_view line : split_lines(text.view())) {
        ++place.line;
        line = trim(line.substr(0, line.find(';')));
        if (line.empty() || line == "#" || line.starts_with("# ")) continue;
        const std::size_t gap = std::min(line.find_first_of(" \t=:"), line.size());
        const std::size_t word = std::min(line.find_first_not_of(" \t=:", gap), line.size());
        const std::optional<Rgba> colour = parse_hex_rgb(unquoted(line.substr(0, gap)));
        const std::string_view meaning = unquoted(line.substr(word, line.find(" #", word) - word));
        if (!colour || meaning.empty()) throw Error(place, "expected a line like: #3070c0 = water");
        for (const SketchColour& entry : legend) {
            if (entry.colour == *colour) throw Error(place, "this colour already has a meaning");
        }
        legend.push_back({*colour, std::string(meaning), place});
        legend_length.check(std::ssize(legend), place);
    }
    if (legend.empty()) throw Error({file}, "the legend names no colour");
    return legend;
}

SketchLegend generate::usual_legend() {
    return {{{0, 0, 112}, "sea"},      {{0, 0, 255}, "water"},      {{48, 128, 208}, "water"},
            {{0, 255, 255}, "water"},  {{255, 255, 0}, "shore"},    {{232, 212, 152}, "shore"},
            {{0, 255, 0}, "land"},     {{80, 168, 64}, "land"},     {{0, 128, 0}, "land"},
            {{255, 255, 255}, "land"}, {{0, 72, 0}, "tree"},        {{144, 88, 40}, "path"},
            {{176, 132, 88}, "path"},  {{128, 128, 128}, "paving"}, {{184, 184, 184}, "paving"},
            {{0, 0, 0}, "wall"},       {{64, 64, 64}, "rock"},      {{128, 0, 0}, "house"},
            {{255, 0, 0}, "start"},    {{255, 0, 255}, "portal"},   {{255, 128, 0}, "spawn"}};
}

Grid<std::int16_t, TileSpace> generate::match_colours(const MapSketch& sketch,
                                                      const SketchLegend& legend, Size size) {
    const Size picture = sketch.pixels.bounds().size();
    const auto middle = [](int tile, int tiles, int pixels) {
        return static_cast<int>((2 * tile + 1) * std::int64_t{pixels} / tiles / 2);
    };
    Grid<std::int16_t, TileSpace> entries(TileRect::of(size));
    for (const TilePos tile : entries.bounds()) {
        const PixelPos at{middle(tile.x, size.width, picture.width),
                          middle(tile.y, size.height, picture.height)};
        entries[tile] = static_cast<std::int16_t>(entry_at(sketch, legend, at));
    }
    return entries;
}

}  // namespace libmap
