#include "libmap/tiling/base_ground.hpp"

#include <algorithm>

#include "libmap/tiling/wall_sets.hpp"
#include "libmap/tiling/wang.hpp"

namespace libmap::tiling {
namespace {

// Tuned on Source of Mana's desert, where the sand's own variants are to count as plain, and its
// footprints and dunes are not.
constexpr double least_plain_likeness = 0.75;
constexpr double variants_spread = 0.06;
constexpr double most_stray_in_plain = 0.01;
constexpr double most_stray_in_decorated = 0.25;

constexpr int most_tiles_searched = 1 << 14;

/// Visits a grid of points in the parallelogram that has these sides at `origin`.
template <class Visit>
void visit_patch(PixelPoint origin, PixelPoint a, PixelPoint b, int steps, Visit visit) {
    for (const PixelPos step : PixelRect{0, 0, steps, steps}) {
        const PixelPoint along_a = part_way(origin, a, (step.x + 0.5) / steps);
        visit(pixel_at(along_a + part_way(origin, b, (step.y + 0.5) / steps) - origin));
    }
}

}  // namespace

std::uint32_t ColourSample::count_of(int colour) const {
    const auto found = counts_.find(colour);
    return found == counts_.end() ? 0 : found->second;
}

void ColourSample::add_pixel(Rgba pixel) {
    ++(is_solid(pixel) ? solid_ : clear_);
    if (!is_solid(pixel)) return;
    ++counts_[pixel.r >> 4 << 8 | pixel.g >> 4 << 4 | pixel.b >> 4];
}

void ColourSample::add_corner(const Projection& projection, const PlacedArt& art, int corner) {
    if (!art.is_readable()) return;
    const PixelPoint tip = point_of_side(projection, corner);
    const auto toward = [&](int turn) {
        return part_way(tip, point_of_side(projection, side_after(corner, turn)), 0.5);
    };
    visit_patch(tip, toward(-1), toward(1), 8, [&](PixelPos pixel) { add_pixel(art[pixel]); });
}

void ColourSample::add_tile(const Projection& projection, const PlacedArt& art) {
    if (!art.is_readable()) return;
    visit_patch(point_of_side(projection, top_left), point_of_side(projection, top_right),
                point_of_side(projection, bottom_left), 16,
                [&](PixelPos pixel) { add_pixel(art[pixel]); });
}

void ColourSample::add(const ColourSample& other) {
    for (const auto& [colour, count] : other.counts_) counts_[colour] += count;
    solid_ += other.solid_;
    clear_ += other.clear_;
}

double ColourSample::likeness(const ColourSample& other) const {
    if (solid_ == 0 || other.solid_ == 0) return 0;
    std::uint64_t shared = 0;
    for (const auto& [colour, count] : counts_) {
        shared += std::min(std::uint64_t{count} * other.solid_,
                           std::uint64_t{other.count_of(colour)} * solid_);
    }
    return static_cast<double>(shared) / solid_ / other.solid_;
}

double ColourSample::share_unlike(const ColourSample& other) const {
    if (solid_ == 0 || other.solid_ == 0) return 1;
    // A rim that strays into a corner is no colour of the ground.
    const std::uint32_t rare = other.solid_ / 500;
    std::uint32_t unlike = clear_;
    for (const auto& [colour, count] : counts_)
        unlike += other.count_of(colour) <= rare ? count : 0;
    return static_cast<double>(unlike) / (solid_ + clear_);
}

ColourSample sample_no_terrain(const Projection& projection, const Tileset& tileset,
                               const TerrainSet& set, int terrain) {
    ColourSample sample;
    for (const auto& [index, id] : set.tiles) {
        const auto bare = std::count(id.begin(), id.end(), 0) - std::ssize(edge_sides);
        // The hole in an inner corner is mostly rim.
        if (bare < 2 || bare >= 4 || index < 0 || index >= tileset.tile_count) continue;
        if (terrain != 0 && std::ranges::count(id, terrain) == 0) continue;
        const PlacedArt art(projection, {&tileset, index});
        for (const int corner : corner_sides) {
            if (id[corner] == 0) sample.add_corner(projection, art, corner);
        }
    }
    return sample;
}

bool show_the_same(const ColourSample& a, const ColourSample& b) {
    if (a.is_clear() && b.is_clear()) return true;
    return a.is_opaque() && b.is_opaque() && a.likeness(b) >= least_plain_likeness;
}

BaseGround::BaseGround(const Projection& projection, std::vector<TilesetUse> tilesets,
                       ColourSample colours)
    : projection_(projection),
      tilesets_(std::move(tilesets)),
      colours_(std::move(colours)),
      least_likeness_(least_plain_likeness) {}

std::pair<GroundMatch, double> BaseGround::compare(TileRef tile) const {
    if (!tile || is_in_a_set(tile)) return {};
    const PlacedArt art(projection_, tile);
    // A picture that is wider than the grid is a thing, whatever it stands on.
    if (art.box().width >= 2 * projection_.tile.width) return {};
    ColourSample sample;
    sample.add_tile(projection_, art);
    const double stray = sample.share_unlike(colours_);
    if (!sample.is_opaque() || stray > most_stray_in_decorated) return {};
    const double likeness = sample.likeness(colours_);
    const bool plain = stray <= most_stray_in_plain && likeness >= least_likeness_;
    return {plain ? GroundMatch::plain : GroundMatch::decorated, likeness};
}

GroundMatch BaseGround::match(Tile tile) const {
    const auto [entry, added] = matches_.try_emplace(tile.id());
    if (added) entry->second = compare(find_tile(tilesets_, tile)).first;
    return entry->second;
}

int BaseGround::choose_model(const Tileset& tileset) {
    int best = -1;
    double most = 0;
    for (int index = 0; index < std::min(tileset.tile_count, most_tiles_searched); ++index) {
        const auto [match, likeness] = compare({&tileset, index});
        if (match != GroundMatch::plain || likeness <= most) continue;
        best = index;
        most = likeness;
    }
    least_likeness_ = std::max(least_likeness_, most - variants_spread);
    return best;
}

}  // namespace libmap::tiling
