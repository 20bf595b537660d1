#include "libmap/formats/conventions.hpp"

#include "libmap/formats/tiled/tiled.hpp"
#include "libmap/meaning/declare.hpp"

namespace libmap {

SharedConventions conventions_for(const LoadOptions& options, const SharedConventions& carried) {
    return with_short_forms(options.conventions.value_or(carried), options.collision_layer,
                            options.collision_layers, options.property_names);
}

void adopt_conventions(Scene& scene, const LoadOptions& options) {
    const SharedConventions asked = conventions_for(options, scene.conventions);
    if (asked == scene.conventions) return;
    std::erase_if(scene.regions,
                  [](const Region& region) { return region.origin == Origin::table; });
    if (!scene.layers.empty()) scene = read_again_as_tiled(scene, asked, options);
    scene.conventions = asked;
}

}  // namespace libmap
