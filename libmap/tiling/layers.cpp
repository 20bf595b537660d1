#include "libmap/tiling/layers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "libmap/core/text.hpp"
#include "libmap/meaning/layers.hpp"
#include "libmap/scene/anchor.hpp"
#include "libmap/tiling/rules.hpp"

namespace libmap::tiling {
namespace {

/// The ground that an object covers. A tile object hangs from its anchor; on a grid of diamonds it
/// covers the diamond at its picture's foot.
Shape ground_under(const Scene& scene, const Object& object) {
    const TileRef tile = find_tile(scene.tilesets, object.tile);
    if (!tile) return object.shape;
    const Projection& projection = scene.projection;
    const Shape& box = object.shape;
    const double w = box.width;
    const double h = box.height;
    const PixelPoint anchor = anchor_fraction(tile, projection);
    const PixelPoint hung{anchor.x * w, anchor.y * h};

    std::array<PixelPoint, 4> corners{{{0, 0}, {w, 0}, {w, h}, {0, h}}};
    if (!has_square_tiles(projection.orientation)) {
        const double depth = std::min(h, w * projection.tile.height / projection.tile.width);
        corners = {{{w / 2, h - depth}, {w, h - depth / 2}, {w / 2, h}, {0, h - depth / 2}}};
    }
    const double sine = std::sin(box.rotation * std::numbers::pi / 180);
    const double cosine = std::cos(box.rotation * std::numbers::pi / 180);
    Shape ground{.kind = ShapeKind::polygon};
    for (const PixelPoint corner : corners) {
        const PixelPoint arm = corner - hung;
        const PixelPoint turned{arm.x * cosine - arm.y * sine, arm.x * sine + arm.y * cosine};
        ground.points.push_back(to_plane(projection, to_pixels(projection, box.position) + turned));
    }
    return ground;
}

void add_drawn_layers(std::vector<Layer>& layers, const Conventions& conventions,
                      std::vector<Layer*>& drawn) {
    for (Layer& layer : layers) {
        if (is_marker_layer(layer, conventions)) continue;
        if (!layer.tiles.empty()) drawn.push_back(&layer);
        add_drawn_layers(layer.children, conventions, drawn);
    }
}

}  // namespace

bool is_among(std::string_view name, std::span<const std::string> names) {
    return std::any_of(names.begin(), names.end(),
                       [&](const auto& other) { return equal_ignoring_case(name, other); });
}

bool is_or_lies_in(const Scene& scene, const Layer& layer,
                   const std::function<bool(const Layer&)>& test) {
    return std::ranges::any_of(all_layers(scene.layers), [&](const Layer* any) {
        return test(*any) &&
               (any == &layer || std::ranges::count(all_layers(any->children), &layer) > 0);
    });
}

std::vector<Layer*> drawn_layers(Scene& scene) {
    std::vector<Layer*> drawn;
    add_drawn_layers(scene.layers, *scene.conventions, drawn);
    return drawn;
}

std::vector<Layer*> chosen_layers(Scene& scene, std::span<const std::string> names,
                                  const TilingScope& scope, Findings& findings) {
    std::vector<std::string> known;
    std::vector<Layer*> in_named_groups;
    std::vector<Layer*> chosen;
    for (Layer* layer : all_layers(scene.layers)) {
        if (layer->kind != LayerKind::tiles && layer->kind != LayerKind::group) continue;
        known.push_back(layer->name);
        const bool named = is_among(layer->name, names);
        const bool implied = std::count(in_named_groups.begin(), in_named_groups.end(), layer) > 0;
        if (named && layer->kind == LayerKind::group) {
            add_drawn_layers(layer->children, *scene.conventions, in_named_groups);
        } else if (implied || (named && !layer->tiles.empty())) {
            chosen.push_back(layer);
        }
    }
    check_names(names, known, "tile layer", findings);
    check_names(scope.skip_layers, known, "tile layer", findings);
    if (names.empty()) chosen = drawn_layers(scene);
    std::erase_if(chosen, [&](const Layer* layer) { return is_skipped(scene, *layer, scope); });
    return chosen;
}

void check_names(std::span<const std::string> names, std::span<const std::string> known,
                 std::string_view what, Findings& findings) {
    for (const std::string& name : names) {
        if (is_among(name, known)) continue;
        Finding& finding = findings.emplace_back(make_finding(
            rules::unknown_name, Place{},
            fmt::format("the map has no {} \"{}\"{}", what, name, did_you_mean(name, known))));
        if (!known.empty()) finding.help = "it has " + join(known, ", ");
    }
}

LockedTiles::LockedTiles(const Scene& scene, TileRect area) {
    const Projection& projection = scene.projection;
    for (const LayerView& view : layer_views(scene)) {
        for (const Object& object : view.layer->objects) {
            if (!equal_ignoring_case(object.type, "locked")) continue;
            Shape ground = ground_under(scene, object);
            ground.position = ground.position + view.offset;
            for (const CellRun run : cell_runs(projection, ground, cells_of(projection, area))) {
                if (locked_.empty()) locked_ = Grid<std::uint8_t, TileSpace>(area);
                for (int x = run.left; x < run.right; ++x)
                    locked_[tile_of(projection, {x, run.y})] = 1;
            }
        }
    }
}

TileFindings::TileFindings(const Rule& rule, const Scene& scene, const Layer& layer,
                           std::size_t limit)
    : rule_(rule), projection_(scene.projection), layer_(layer), limit_(limit) {}

Finding* TileFindings::add(TilePos tile, const std::function<std::string()>& message) {
    if (findings_.size() == limit_) {
        left_out_ = true;
        extend(findings_.back(), cell_of(tile));
        return nullptr;
    }
    return &findings_.emplace_back(make_finding(rule_, layer_.place, message(), cell_of(tile)));
}

Findings TileFindings::take() {
    if (left_out_) findings_.back().message += " (and more in this layer)";
    for (Finding& finding : findings_) {
        finding.members = {layer_.name};
        extend(finding, *finding.cell);
        for (const CellPos cell : finding.marks) extend(finding, cell);
    }
    return std::move(findings_);
}

std::string TileFindings::where(TilePos tile) const {
    return fmt::format("{} in layer \"{}\"", to_string(cell_of(tile)), layer_.name);
}

}  // namespace libmap::tiling
