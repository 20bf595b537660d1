#include "libmap/automap/patches.hpp"

#include <algorithm>
#include <utility>

#include "libmap/core/limits.hpp"

namespace libmap::automap {
namespace {

using Marks = Grid<std::uint8_t, TileSpace>;
constexpr std::uint8_t input_mark = 1;
constexpr std::uint8_t output_mark = 2;

/// Empty for an object that is in no tile.
TileRect marked_by(const Scene& content, const Object& object) {
    const Projection& projection = content.projection;
    return only_touches_tiles(projection, object) ? TileRect{}
                                                  : tiles_of_object(projection, object);
}

std::vector<const Layer*> regions_or(const std::vector<const Layer*>& regions,
                                     const std::vector<RuleLayer>& content) {
    if (!regions.empty()) return regions;
    std::vector<const Layer*> layers;
    layers.reserve(content.size());
    for (const RuleLayer& each : content) layers.push_back(each.layer);
    return layers;
}

Marks marks_of(const Scene& content, const RuleLayers& layers) {
    const auto outputs = regions_or(layers.output_regions, layers.outputs);
    // Objects may lie beyond the tiles.
    TileRect bounds = content.bounds;
    for (const Layer* layer : outputs) {
        for (const Object& object : layer->objects) {
            bounds = unite(bounds, marked_by(content, object));
            limits::side.check(std::max(bounds.width, bounds.height), object.place);
        }
    }
    Marks marks(bounds);
    const auto mark = [&](const Layer& layer, std::uint8_t bit) {
        for (const TilePos at : layer.tiles.bounds()) {
            if (!layer.tiles[at].empty()) marks[at] |= bit;
        }
        for (const Object& object : layer.objects) {
            for (const TilePos at : marked_by(content, object)) marks[at] |= bit;
        }
    };
    for (const Layer* layer : regions_or(layers.input_regions, layers.inputs))
        mark(*layer, input_mark);
    for (const Layer* layer : outputs) mark(*layer, output_mark);
    return marks;
}

/// Clears the marks of the patch as it goes.
Patch take_patch(Marks& marks, TilePos start) {
    Patch patch;
    std::vector<TilePos> open;
    const auto visit = [&](TilePos at) {
        if (marks.value_or(at) == 0) return;
        const std::uint8_t bits = std::exchange(marks[at], 0);
        if ((bits & input_mark) != 0) patch.input.push_back(at);
        if ((bits & output_mark) != 0) patch.output.push_back(at);
        patch.box = unite(patch.box, {at.x, at.y, 1, 1});
        open.push_back(at);
    };
    visit(start);
    while (!open.empty()) {
        const TileRect around = TileRect{open.back().x, open.back().y, 1, 1}.grown(1);
        open.pop_back();
        for (const TilePos at : around) visit(at);
    }
    std::sort(patch.input.begin(), patch.input.end());
    std::sort(patch.output.begin(), patch.output.end());
    return patch;
}

}  // namespace

std::vector<Patch> find_patches(const Scene& content, const RuleLayers& layers) {
    Marks marks = marks_of(content, layers);
    std::vector<Patch> patches;
    for (const TilePos at : marks.bounds()) {
        if (marks[at] != 0) patches.push_back(take_patch(marks, at));
    }
    std::stable_sort(patches.begin(), patches.end(), [](const Patch& a, const Patch& b) {
        return a.box.corner() < b.box.corner();
    });
    return patches;
}

}  // namespace libmap::automap
