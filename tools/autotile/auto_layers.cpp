#include "tools/autotile/auto_layers.hpp"

#include "libmap/tiling/auto_layers/renewal.hpp"
#include "libmap/tiling/rules.hpp"

namespace cli {

libmap::TilingResult renew_auto_layers(Job& job, const std::vector<std::string>& layers,
                                       const libmap::TilingScope& scope) {
    libmap::AutoLayerRenewal renewal(job.scene, layers, scope, job.threads);
    libmap::retile(job.scene, job.settings.load,
                   [&](libmap::AutoLayer& layer) { return renewal.renew(layer); });
    libmap::TilingResult result = std::move(renewal).result();
    result.kept_to_scope = true;
    // Tiles that have been renewed are stale no longer.
    std::erase_if(result.findings, [&](const libmap::Finding& finding) {
        return !job.settings.check && finding.rule == libmap::rules::stale_auto_tiles.name;
    });
    return result;
}

}  // namespace cli
