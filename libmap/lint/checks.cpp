#include "libmap/lint/checks.hpp"

#include <fmt/core.h>

#include "libmap/core/text.hpp"
#include "libmap/scene/map_path.hpp"

namespace libmap::lint {

CellPos cell_of(const Scene& scene, const Region& region) {
    const RegionCells cells(scene, region);
    if (cells.empty()) return cell_bounds(scene.projection, region.shape).corner();
    CellPos cell;
    cells.any_run([&](CellRun run) {
        cell = {run.left, run.y};
        return true;
    });
    return cell;
}

std::optional<CellPos> cell_of(const Scene& scene, const Entity& entity) {
    if (entity.points.empty()) return std::nullopt;
    return cell_at(scene.projection, entity.points.front());
}

bool repeats_object(const Scene& scene, const Region& region) {
    if (&region == scene.regions.data()) return false;
    const Region& before = *(&region - 1);
    return before.kind == region.kind && share_object(before, region);
}

std::string describe_target(const Target& target) {
    if (const auto cell = target.landing(1)) return to_string(Spot{target.map, cell});
    const std::string landing = describe_landing(target, 1);
    return target.map + (target.map.empty() || landing.empty() ? "" : ":") + landing;
}

Finding landing_finding(const Rule& rule, const World& world, const Passage& passage,
                        std::string_view what) {
    const Scene& scene = world.scene(passage.map);
    const Region& portal = scene.regions[*passage.region];
    Finding finding =
        make_finding(rule, portal, fmt::format("{} {}", describe(portal), what), passage.landing);
    finding.marks = {cell_of(scene, portal)};
    finding.landing_map = map_path(world.scene(passage.target->map));
    return finding;
}

}  // namespace libmap::lint
