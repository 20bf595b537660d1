#include "libmap/tiling/survey.hpp"

#include <array>
#include <unordered_map>

namespace libmap::tiling {
namespace {

/// Hands out the numbers of a survey. A small table in front of the map answers nearly every call.
class TileNumbering {
public:
    explicit TileNumbering(Survey& survey) : survey_(survey) {}

    std::uint32_t operator()(Tile tile) {
        Recent& recent = recent_[(tile.bits ^ tile.bits >> 20) % recent_.size()];
        if (recent.number == Survey::beyond || recent.tile != tile) recent = {tile, look_up(tile)};
        return recent.number;
    }

private:
    struct Recent {
        Tile tile;
        std::uint32_t number = Survey::beyond;
    };

    std::uint32_t look_up(Tile tile) {
        const auto next = static_cast<std::uint32_t>(survey_.tiles.size());
        const auto [entry, added] = all_.try_emplace(tile.bits, next);
        if (added) {
            survey_.tiles.push_back(tile);
            survey_.counts.push_back(0);
        }
        return entry->second;
    }

    Survey& survey_;
    std::array<Recent, 4096> recent_{};
    std::unordered_map<std::uint32_t, std::uint32_t> all_;
};

}  // namespace

std::span<const BorrowedTile> Surroundings::beside(const Layer& layer) const {
    const auto found = tiles.find(&layer);
    return found == tiles.end() ? std::span<const BorrowedTile>{} : found->second;
}

std::vector<TilesetUse> Surroundings::all_tilesets(const Scene& scene) const {
    std::vector<TilesetUse> all = scene.tilesets;
    all.insert(all.end(), tilesets.begin(), tilesets.end());
    return all;
}

Survey survey_layer(const TileGrid& tiles, std::span<const BorrowedTile> borrowed) {
    Survey survey{
        .area = tiles.bounds(), .known = tiles.bounds(), .tiles = {Tile{}}, .counts = {0}};
    for (const BorrowedTile& next : borrowed)
        survey.known = unite(survey.known, {next.at.x, next.at.y, 1, 1});
    survey.numbers = Grid<std::uint32_t, TileSpace>(survey.known.grown(Lattice::reach));

    TileNumbering number_of(survey);
    for (int y = survey.area.y; y < survey.area.bottom(); ++y) {
        std::uint32_t* number = &survey.numbers[{survey.area.x, y}];
        const std::span<const Tile> row = tiles.row(y);
        for (std::size_t x = 0; x < row.size();) {
            const std::size_t start = x;
            const Tile tile = row[x];
            const std::uint32_t of_run = number_of(tile);
            while (x < row.size() && row[x] == tile) number[x++] = of_run;
            survey.counts[of_run] += x - start;
        }
    }
    for (const BorrowedTile& next : borrowed) survey.numbers[next.at] = number_of(next.tile);
    return survey;
}

std::vector<bool> tiles_that_fill(const Survey& survey, const Lattice& lattice) {
    std::vector<std::uint8_t> axes(survey.tiles.size());
    for (const TilePos tile : survey.area) {
        const std::uint32_t number = survey.numbers[tile];
        if (survey.numbers[lattice.neighbour(tile, right)] == number) axes[number] |= 1;
        if (survey.numbers[lattice.neighbour(tile, bottom)] == number) axes[number] |= 2;
    }
    std::vector<bool> fills(axes.size());
    for (std::size_t number = 0; number < axes.size(); ++number) fills[number] = axes[number] == 3;
    return fills;
}

}  // namespace libmap::tiling
