#include "libmap/tiling/untiled.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "libmap/tiling/rules.hpp"
#include "libmap/tiling/wall_sets.hpp"

namespace libmap::tiling {
namespace {

/// A shorter border, in tile edges, is a stray tile and no painting.
constexpr std::size_t shortest_border = 6;
/// A layer with no terrain counts as rough only if it has no more different tiles than this.
constexpr std::size_t most_rough_tiles = 12;

/// What a tile of the layer is painted as.
struct Paint {
    enum class Kind : std::uint8_t { other, terrain, untagged, empty };

    Kind kind = Kind::other;
    int palette = -1;
    std::uint32_t number = 0;  ///< A terrain's rank, or an untagged tile's number in the survey.

    friend auto operator<=>(const Paint&, const Paint&) = default;
};

struct Border {
    TilePos first;
    std::size_t edges = 0;
};

class UntiledSeams {
public:
    UntiledSeams(const Scene& scene, const Survey& survey, std::span<const Palette> palettes,
                 std::span<const std::vector<TileTerrain>> readings, const Sight& sight)
        : scene_(scene),
          survey_(survey),
          palettes_(palettes),
          sight_(sight),
          paints_(survey.tiles.size()) {
        for (std::uint32_t number = Survey::beyond + 1; number < paints_.size(); ++number)
            read(number, readings);
        drop_what_fills_nothing();
    }

    /// By pair of paints, the lesser first.
    std::map<std::pair<Paint, Paint>, Border> borders(const EditableTiles& editable) const {
        std::map<std::pair<Paint, Paint>, Border> found;
        if (!has_unjoinable_pair()) return found;
        const Lattice lattice(scene_.projection);
        for (const TilePos tile : survey_.area) {
            for (const int side : {right, bottom}) {
                const TilePos next = lattice.neighbour(tile, side);
                const auto [a, b] =
                    std::minmax(paints_[survey_.numbers[tile]], paints_[survey_.numbers[next]]);
                if (!cannot_join(a, b) || !editable.may_change(tile)) continue;
                if (editable.knows_edits() && editable.edit_at(tile) == nullptr &&
                    editable.edit_at(next) == nullptr)
                    continue;
                const TilePos bare = paints_[survey_.numbers[tile]] == b ? tile : next;
                if (b.kind == Paint::Kind::empty && !would_hide(a, bare)) continue;
                const HalfEdge edge{tile, side, side_after(side, 1)};
                if (!sight_.is_open(edge) || sight_.contrast(edge).value_or(0) < faint_contrast)
                    continue;
                ++found.try_emplace({a, b}, Border{tile}).first->second.edges;
            }
        }
        // Where the artist has laid more transitions than that, the hard edges are meant.
        std::erase_if(found, [&](const auto& entry) {
            const auto drawn = transitions_.find(entry.first.first);
            const bool finished = !editable.knows_edits() && drawn != transitions_.end() &&
                                  drawn->second >= entry.second.edges;
            return finished || entry.second.edges < shortest_border;
        });
        return found;
    }

    std::string name_of(const Paint& paint) const {
        if (paint.kind == Paint::Kind::empty) return "empty tiles";
        if (paint.kind == Paint::Kind::terrain)
            return palettes_[paint.palette].terrains[paint.number].name;
        const TileRef tile = find_tile(scene_.tilesets, survey_.tiles[paint.number]);
        return fmt::format("tile {} of \"{}\"", tile.index, tile.tileset->name);
    }

private:
    void read(std::uint32_t number, std::span<const std::vector<TileTerrain>> readings) {
        const Tile tile = survey_.tiles[number];
        Paint& paint = paints_[number];
        for (int i = 0; i < std::ssize(readings); ++i) {
            const TileTerrain& reading = readings[i][number];
            has_terrain_ |= reading.is_terrain();
            if (reading.on_ground) return;
            if (!reading.is_terrain()) continue;
            if (palettes_[i].kind != TerrainKind::corner) return;
            if (reading.plain) paint = {Paint::Kind::terrain, i, reading.highest[0]};
            for (const Rank rank : reading.highest) {
                if (!reading.plain)
                    transitions_[{Paint::Kind::terrain, i, rank}] += survey_.counts[number];
            }
            return;
        }
        const TileRef source = find_tile(scene_.tilesets, tile);
        if (tile.empty()) paint.kind = Paint::Kind::empty;
        if (source && !is_in_a_set(source)) paint = {Paint::Kind::untagged, -1, number};
    }

    /// An untagged tile is paint only if it is laid in areas, as no wall or decoration is.
    void drop_what_fills_nothing() {
        const auto is_untagged = [](const Paint& paint) {
            return paint.kind == Paint::Kind::untagged;
        };
        if (std::ranges::none_of(paints_, is_untagged)) return;
        const bool worth_a_look = has_terrain_ || paints_.size() <= most_rough_tiles + 2;
        const auto fills = worth_a_look ? tiles_that_fill(survey_, Lattice(scene_.projection))
                                        : std::vector<bool>(paints_.size());
        for (std::size_t number = 0; number < paints_.size(); ++number) {
            if (!is_untagged(paints_[number]) || fills[number]) continue;
            paints_[number] = {};
            has_details_ = true;
        }
    }

    bool cannot_join(const Paint& a, const Paint& b) const {
        if (a.kind == Paint::Kind::untagged)
            return b.kind == a.kind && a != b && !has_terrain_ && !has_details_;
        if (a.kind != Paint::Kind::terrain) return false;
        const PaletteTerrain& terrain = palettes_[a.palette].terrains[a.number];
        if (b.kind == Paint::Kind::empty) return terrain.on_base_ground;
        if (b.kind == Paint::Kind::untagged) return a.number != 0;
        if (a.palette != b.palette) return true;
        const PaletteTerrain& upper = palettes_[b.palette].terrains[b.number];
        return a.number == 0 && upper.fades && !upper.on_base_ground;
    }

    bool has_unjoinable_pair() const {
        std::vector<Paint> paints = paints_;
        sort_unique(paints);
        for (auto a = paints.begin(); a != paints.end(); ++a) {
            if (std::any_of(a + 1, paints.end(),
                            [&](const Paint& b) { return cannot_join(*a, b); }))
                return true;
        }
        return false;
    }

    bool would_hide(const Paint& paint, TilePos empty) const {
        const Tile below = sight_.beneath(empty).tile;
        const TileTerrain reading = palettes_[paint.palette].read(below);
        return !below.empty() && !reading.is_base_ground() && reading.highest[0] != paint.number;
    }

    const Scene& scene_;
    const Survey& survey_;
    std::span<const Palette> palettes_;
    const Sight& sight_;
    std::vector<Paint> paints_;                 ///< By the survey's numbers.
    std::map<Paint, std::size_t> transitions_;  ///< How many the layer has of each terrain.
    bool has_terrain_ = false;
    bool has_details_ = false;
};

/// The cause and the cure.
std::pair<std::string_view, std::string_view> explain_untiled(const Paint& a, const Paint& b) {
    if (a.kind == Paint::Kind::untagged) {
        return {"neither is in a terrain set",
                "tag the tileset's terrains in Tiled, or let mapconv --layout detect do it"};
    }
    if (b.kind == Paint::Kind::untagged) {
        return {"that tile is in no terrain set",
                "give its four corners a terrain in the set, and the transitions are composed"};
    }
    if (b.kind == Paint::Kind::empty) {
        return {"its transitions are opaque, and would hide the layer below",
                "paint it into that layer instead"};
    }
    if (a.palette == b.palette) {
        return {"its transitions are partly clear, and would make holes in the ground",
                "paint it on a layer above the ground"};
    }
    return {"their terrain sets have no terrain in common",
            "give the two sets a terrain of the same name, or paint one on a layer above"};
}

}  // namespace

Findings find_untiled_seams(const Scene& scene, const Layer& layer, const Survey& survey,
                            std::span<const Palette> palettes,
                            std::span<const std::vector<TileTerrain>> readings, const Sight& sight,
                            const EditableTiles& editable) {
    const UntiledSeams seams(scene, survey, palettes, readings, sight);
    TileFindings report(rules::untiled_seam, scene, layer, 10);
    for (const auto& entry : seams.borders(editable)) {
        const std::pair<Paint, Paint>& pair = entry.first;
        const Border& border = entry.second;
        const auto why = explain_untiled(pair.first, pair.second);
        Finding* finding = report.add(border.first, [&] {
            return fmt::format("{} meets {} with a hard edge at {}: {}", seams.name_of(pair.first),
                               seams.name_of(pair.second), report.where(border.first), why.first);
        });
        if (finding != nullptr) finding->help = why.second;
    }
    return report.take();
}

}  // namespace libmap::tiling
