#include "libmap/art/builtin.hpp"

#include <algorithm>

#include "libmap/art/parts.hpp"

namespace libmap {
namespace {

Assets draw_assets() {
    Assets assets{art::projection, art::draw_terrain(), art::draw_wall_styles()};
    for (const auto draw : {art::draw_houses, art::draw_plants, art::draw_props}) {
        for (BuildingArt& building : draw()) {
            assets.buildings.push_back(std::make_shared<const BuildingArt>(std::move(building)));
        }
    }
    std::sort(assets.buildings.begin(), assets.buildings.end(),
              [](const auto& a, const auto& b) { return a->name < b->name; });
    return assets;
}

}  // namespace

Assets builtin_assets() {
    static const Assets assets = draw_assets();
    return assets;
}

}  // namespace libmap
