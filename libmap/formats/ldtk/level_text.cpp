#include "libmap/formats/ldtk/level_text.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "libmap/formats/ldtk/level_scene.hpp"
#include "libmap/formats/ldtk/lists.hpp"
#include "libmap/formats/ldtk/tile_layers.hpp"
#include "libmap/meaning/cell_notes.hpp"
#include "libmap/meaning/int_grid.hpp"
#include "libmap/meaning/write_back.hpp"

namespace libmap::ldtk {
namespace {

/// A path is spelled anew wherever a scene travels.
bool same_fields(const Properties& a, const Properties& b) {
    return std::ranges::equal(a, b, [](const Property& x, const Property& y) {
        return x.name == y.name && (x.value == y.value || (x.type == "file" && y.type == "file"));
    });
}

bool same_object(const Object& a, const Object& b) {
    return a.name == b.name && a.type == b.type && a.shape == b.shape && a.tile == b.tile &&
           same_fields(a.properties, b.properties);
}

bool same_layer(const Layer& a, const Layer& b) {
    return a.name == b.name && a.kind == b.kind && (is_int_grid(a) || a.tiles == b.tiles) &&
           std::ranges::equal(a.objects, b.objects, same_object) &&
           std::ranges::equal(a.children, b.children, same_layer);
}

/// Why the layers of `scene` cannot be written in the place of those of `read`; empty if they can.
std::string fault_of_layers(const Scene& scene, const Scene& read) {
    const auto [ours, theirs] = std::ranges::mismatch(scene.layers, read.layers, same_layer);
    if (ours == scene.layers.end())
        return theirs == read.layers.end() ? "" : "the layer \"" + theirs->name + "\" is gone";
    if (theirs == read.layers.end() || ours->name != theirs->name) {
        const bool has_values = std::ranges::any_of(read.layers, is_int_grid);
        return fmt::format("it would need a layer \"{}\", which the project does not define{}",
                           ours->name,
                           has_values && read.cells.empty()
                               ? "; say which IntGrid layer blocks, with --collision-layer or in "
                                 "[[cells]]"
                               : "");
    }
    return fmt::format(
        "the {} of the layer \"{}\" were changed, and only IntGrid values and the "
        "tiles that rules lay are written",
        ours->kind == LayerKind::objects ? "entities" : "tiles", ours->name);
}

std::string fault_of_level(const Scene& scene, const Scene& read) {
    if (scene.bounds != read.bounds || scene.projection != read.projection)
        return "its size was changed, which would move it among its neighbours";
    if (!scene.buildings.empty()) return "LDtk has no buildings";
    if (!scene.entities.empty() ||
        std::ranges::count(scene.regions, Origin::own, &Region::origin) > 0)
        return "an entity was added, and only IntGrid values and the tiles that rules lay are "
               "written";
    if (std::string fault = fault_of_layers(scene, read); !fault.empty()) return fault;
    if (has_cell_notes(scene.properties))
        return "no IntGrid value stands for its heights, or for where flying differs from walking";
    return same_fields(scene.properties, read.properties) ? "" : "its fields were changed";
}

}  // namespace

DecodedText level_text(const Project& project, const Scene& scene, const LoadOptions& options) {
    const Level level = level_of(project, scene);
    Journal told;
    Scene read = content_of(project, project.level_named(scene.name), level, options, told);
    read.conventions = scene.conventions;
    add_level_meaning(read, level.place);

    Scene wanted = scene;
    if (wanted.bounds == read.bounds && wanted.cells != read.cells) write_cells(wanted);
    if (const std::string fault = fault_of_level(wanted, read); !fault.empty()) {
        throw Error({project.file},
                    fmt::format("the level \"{}\" cannot be written back to LDtk: {}. A .tmx or a "
                                ".scene can hold it",
                                scene.name, fault));
    }

    const std::string_view text = level.text.text.view();
    std::vector<Replacement> lists;
    for (const LayerInstance& layer : level.layers) {
        if (layer.def->type != LayerType::int_grid) continue;
        const IntGrid values = values_in(wanted, layer);
        if (values == layer.values) continue;
        lists.push_back({layer.values_text, print_values(layer.values_text, layer.values, values)});
        if (const std::string_view sparse = layer.sparse_values_text; !sparse.empty())
            lists.push_back({sparse, print_sparse_values(text, sparse, values)});
    }
    if (lists.empty()) return level.text;
    return {Bytes(with_replacements(text, std::move(lists))), level.text.encoding};
}

}  // namespace libmap::ldtk
