#include "libmap/formats/conventions.hpp"

#include "libmap/formats/format.hpp"
#include "libmap/meaning/declare.hpp"

namespace libmap {
namespace {

/// The format that the scene was read from, or else the first that could hold it.
const Format& format_to_read_again(const Scene& scene) {
    const Format* general = nullptr;
    for (const Format* format : all_formats()) {
        if (format->read_again == nullptr) continue;
        if (find_source(scene, format->name) != nullptr) return *format;
        if (general == nullptr && format->write != nullptr) general = format;
    }
    if (general == nullptr) throw Error({utf8(scene.file)}, "no format can read its layers again");
    return *general;
}

}  // namespace

SharedConventions conventions_for(const LoadOptions& options, const SharedConventions& carried) {
    return with_short_forms(options.conventions.value_or(carried), options.collision_layer,
                            options.collision_layers, options.property_names);
}

void adopt_conventions(Scene& scene, const LoadOptions& options) {
    const SharedConventions asked = conventions_for(options, scene.conventions);
    if (asked == scene.conventions) return;
    std::erase_if(scene.regions,
                  [](const Region& region) { return region.origin == Origin::table; });
    if (!scene.layers.empty())
        scene = format_to_read_again(scene).read_again(scene, asked, options);
    scene.conventions = asked;
}

}  // namespace libmap
