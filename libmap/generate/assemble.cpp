#include "libmap/generate/assemble.hpp"

#include <algorithm>

#include "libmap/scene/ground_plan.hpp"

namespace libmap::generate {
namespace {

/// More would make a map slow to open in an editor, so huge maps have thinner woods.
constexpr double most_scenery = 50'000;

void lay_walls(Scene& scene, const Draft& draft, const Materials& materials) {
    std::array<Tile, 4> pieces;
    for (std::size_t role = 1; role < pieces.size(); ++role) {
        const LonePiece& piece = materials.walls[role];
        if (!piece.tileset) continue;
        const auto known =
            std::find_if(scene.tilesets.begin(), scene.tilesets.end(),
                         [&](const auto& use) { return use.tileset == piece.tileset; });
        pieces[role] = (known != scene.tilesets.end() ? *known : add_tileset(scene, piece.tileset))
                           .tile(piece.tile);
    }
    Layer& layer = add_tile_layer(scene, "Walls");
    layer.properties = {{std::string(standing_property), "true", "bool"}};
    for (const TilePos tile : scene.bounds) {
        const Wall wall = draft[tile].wall;
        if (wall == Wall::none) continue;
        layer.tiles[tile] = pieces[static_cast<std::size_t>(wall)];
        for (const CellPos cell : cells_of(scene.projection, tile)) {
            scene.cells.walk_blocked().set(cell, true);
            scene.cells.fly_blocked().set(cell, true);
        }
    }
}

/// Adds buildings with their pictures embedded, so that the map needs nothing beside it.
class Builder {
public:
    explicit Builder(Scene& scene) : scene_(scene), next_id_(next_object_id(scene)) {}

    void add(const Art& art, CellPos cell) {
        Art& embedded = embedded_[art];
        if (!embedded) {
            BuildingArt copy = *art;
            for (Picture* picture : {&copy.body, &copy.roof}) {
                if (*picture && !picture->embedded()) *picture = Picture::embed(picture->pixels());
            }
            embedded = std::make_shared<const BuildingArt>(std::move(copy));
        }
        add_building(scene_, embedded, cell, next_id_++);
    }

private:
    Scene& scene_;
    int next_id_;
    std::map<Art, Art> embedded_;
};

/// The start, the portals with a way round each, and the middle of each spawn.
BitGrid cells_kept_free(const Scene& scene) {
    BitGrid kept(scene.cells.bounds());
    for (const Region& region : scene.regions) {
        CellRect area = cell_bounds(scene.projection, region.shape);
        if (region.kind == RegionKind::spawn) {
            area = {area.x + area.width / 2, area.y + area.height / 2, 1, 1};
        }
        if (region.kind == RegionKind::portal) area = area.grown(1);
        for (const CellPos cell : intersect(area, kept.bounds())) kept.set(cell, true);
    }
    return kept;
}

void scatter_scenery(Scene& scene, const Draft& draft, const Materials& materials,
                     const GenerateOptions& options) {
    const auto plots = draft.plots.values();
    const auto wishes = std::count_if(
        plots.begin(), plots.end(), [](const Plot& plot) { return plot.scenery != Scenery::none; });
    const double share = options.scenery * std::min(1.0, most_scenery / (wishes + 1.0));
    const BitGrid kept = cells_kept_free(scene);
    const auto fits = [&](CellRect area) {
        if (!is_out_of_the_way(scene.cells, area)) return false;
        for (const CellPos cell : area) {
            if (kept[cell]) return false;
        }
        return true;
    };
    const int n = scene.projection.cells_per_tile;
    Builder builder(scene);
    for (const TilePos tile : scene.bounds) {
        if (draft[tile].scenery == Scenery::none) continue;
        Random random(hash_position(options.seed, tile.x, tile.y));
        const Art art = materials.pick(draft[tile].scenery, random.next());
        if (!art || !random.chance(share)) continue;
        const CellRect plan = ground_plan(*art);
        const CellRect area{tile.x * n + random.below(std::max(n - plan.width, 0) + 1),
                            tile.y * n + random.below(std::max(n - plan.height, 0) + 1), plan.width,
                            plan.height};
        if (fits(area)) builder.add(art, area.corner() - plan.corner());
    }
}

}  // namespace

bool is_out_of_the_way(const Cells& cells, CellRect area) {
    for (const CellPos cell : area) {
        if (!cells.walkable(cell) || cells[cell].roof != 0) return false;
    }
    // Once round, counting the places where a stretch of open cells begins.
    int stretches = 0;
    CellPos at = area.grown(1).corner();
    for (const CellPos step : {CellPos{1, 0}, {0, 1}, {-1, 0}, {0, -1}}) {
        for (int i = 0; i <= (step.x != 0 ? area.width : area.height); ++i) {
            if (!cells.walkable(at) && cells.walkable(at + step)) ++stretches;
            at = at + step;
        }
    }
    return stretches <= 1;
}

Scene assemble(const Draft& draft, const Materials& materials, const GenerateOptions& options) {
    Scene scene{.projection = materials.projection,
                .bounds = draft.bounds(),
                .background = draft.background,
                .conventions = options.conventions};
    lay_ground(scene, draft, materials, options.seed);
    lay_walls(scene, draft, materials);
    Builder builder(scene);
    for (const auto& [art, cell] : draft.buildings) builder.add(art, cell);
    place_regions(scene, draft, options);
    scatter_scenery(scene, draft, materials, options);
    return scene;
}

}  // namespace libmap::generate
