#include "tests/support/worlds.hpp"

namespace test {

using namespace libmap;

Region& add_region(Scene& scene, RegionKind kind, CellRect cells) {
    const int number = static_cast<int>(scene.regions.size()) + 1;
    return scene.regions.emplace_back(Region{.object = number,
                                             .kind = kind,
                                             .shape = shape_of(scene.projection, cells),
                                             .place = {utf8(scene.file), number}});
}

Region& add_portal(Scene& scene, CellRect cells, std::string_view target) {
    Region& portal = add_region(scene, RegionKind::portal, cells);
    const Spot spot = parse_spot(target);
    portal.target = {spot.map, spot.cell};
    return portal;
}

Scene& Atlas::add(std::string_view file, std::initializer_list<std::string_view> rows,
                  std::initializer_list<std::string_view> targets) {
    Scene& scene = scenes_.emplace_back(sketch(rows));
    scene.file = path_from_utf8(file);
    const auto box_of = [&](char letter) {
        CellRect box;
        for (const CellPos cell : scene.cells.bounds()) {
            if (rows.begin()[cell.y][cell.x] != letter) continue;
            box = unite(box, {cell.x, cell.y, 1, 1});
            scene.cells.set(cell, {});
        }
        return box;
    };
    for (char letter = 'a'; const std::string_view target : targets) {
        add_portal(scene, box_of(letter++), target);
    }
    if (const CellRect start = box_of('S'); !start.empty())
        add_region(scene, RegionKind::start, start);
    return scene;
}

World Atlas::world(WorldOptions options) const {
    std::vector<const Scene*> scenes;
    scenes.reserve(scenes_.size());
    for (const Scene& scene : scenes_) scenes.push_back(&scene);
    return World(std::move(scenes), std::move(options));
}

}  // namespace test
