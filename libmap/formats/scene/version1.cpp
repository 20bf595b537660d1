#include "libmap/formats/scene/version1.hpp"

#include <utility>

#include "libmap/formats/server/scn.hpp"

namespace libmap::scene_file {

void migrate_sources(Scene& scene) {
    bool lowered = false;
    for (Source& source : std::exchange(scene.sources, {})) {
        if (source.format == "scn-encoding") {
            scene.encoding = source.bytes.view();
        } else if (source.format == "scn-guest") {
            scene.extra_entity_files.push_back(source.path);
        } else if (source.format == "scn-lowered") {
            lowered = true;
        } else {
            scene.sources.push_back(std::move(source));
        }
    }
    if (lowered) lower_counts(scene);
}

}  // namespace libmap::scene_file
