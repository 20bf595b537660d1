#include "libmap/scene/validate.hpp"

#include <cstdlib>

#include "libmap/core/limits.hpp"

namespace libmap {
namespace {

/// No tile, offset or building is larger, in pixels; no map lies further out, in cells.
constexpr int largest_measure = 1 << 20;

class Validator {
public:
    explicit Validator(const std::string& file) : place_{file} {}

    void check(const Scene& scene) const {
        const Projection& grid = scene.projection;
        require(within(1, {grid.tile.width, grid.tile.height, grid.cells_per_tile}) &&
                    within(-largest_measure, {grid.hex_side, grid.skew.x, grid.skew.y}),
                "the tile size is out of range");
        require(!grid.y_up || grid.orientation == Orientation::orthogonal,
                "only an orthogonal grid can number its rows from the bottom");
        require(grid.orientation != Orientation::oblique ||
                    std::int64_t{grid.skew.x} * grid.skew.y !=
                        std::int64_t{grid.tile.width} * grid.tile.height,
                "the skew flattens the map into a line");
        const std::int64_t n = grid.cells_per_tile;
        limits::side.check(n * std::max({scene.bounds.width, scene.bounds.height, 1}), place_);
        require(n * std::max(std::abs(scene.bounds.x), std::abs(scene.bounds.y)) <=
                    std::int64_t{largest_measure} << 8,
                "the map lies too far from the origin");
        require(scene.cells.empty() || scene.cells.bounds() == cell_bounds(scene),
                "the cells do not fit the map");
        const auto barred = scene.cells.barred().values();
        require(std::all_of(barred.begin(), barred.end(), [](int set) { return set <= side::all; }),
                "a cell has a barred side that is none of the four");

        for (const ScriptLink& link : scene.script_links)
            limits::side.check(std::max(link.from.width, link.from.height), place_);

        std::uint32_t first_id = 1;
        for (const TilesetUse& use : scene.tilesets) {
            require(use.first_id >= first_id && use.first_id <= ~Tile::flip_mask,
                    "the tilesets are out of order");
            first_id = use.first_id;
            check(*use.tileset);
        }
        for (const Layer* layer : all_layers(scene.layers)) {
            require(layer->kind == LayerKind::tiles ? layer->tiles.bounds() == scene.bounds
                                                    : layer->tiles.empty(),
                    "the layer \"" + layer->name + "\" does not fit the map");
        }
        const BuildingArt* checked = nullptr;
        for (const Building& building : scene.buildings) {
            require(near(building.cell), "a building lies too far from the origin");
            if (building.art.get() != checked) check(*(checked = building.art.get()));
        }
    }

private:
    void check(const Tileset& set) const {
        const std::string what = "the tileset \"" + set.name + "\" ";
        require(within(0, {set.tile_size.width, set.tile_size.height, set.margin, set.spacing,
                           set.grid.width, set.grid.height}) &&
                    near(set.offset) && set.columns >= 0 && set.tile_count >= 0 &&
                    static_cast<std::uint32_t>(set.tile_count) <= ~Tile::flip_mask,
                what + "has a size that is out of range");
        require(set.tiles.empty() || set.tiles.begin()->first >= 0,
                what + "has a negative tile id");
        for (const TerrainSet& terrains : set.terrain_sets) {
            for (const auto& [tile, id] : terrains.tiles) {
                require(tile >= 0 &&
                            *std::max_element(id.begin(), id.end()) <= terrains.terrains.size(),
                        what + "uses a terrain that it lacks");
            }
        }
    }

    void check(const BuildingArt& art) const {
        const auto all_near = [](const auto& points) {
            return std::all_of(points.begin(), points.end(),
                               [](auto point) { return near(point); });
        };
        require(all_near(std::array{art.anchor, art.main, art.left, art.right, art.sort}) &&
                    all_near(art.footprint) && all_near(art.covered),
                "the building \"" + art.name + "\" has a point that is out of range");
    }

    static bool within(int lowest, std::initializer_list<int> values) {
        return std::min(values) >= lowest && std::max(values) <= largest_measure;
    }
    template <class Space>
    static bool near(Point<Space> point) {
        return within(-largest_measure, {point.x, point.y});
    }

    void require(bool holds, const std::string& otherwise) const {
        if (!holds) throw Error(place_, otherwise);
    }

    Place place_;
};

}  // namespace

void validate(const Scene& scene, const std::string& file) { Validator(file).check(scene); }

}  // namespace libmap
