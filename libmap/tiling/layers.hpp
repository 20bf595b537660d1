#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "libmap/tiling/scope.hpp"

namespace libmap::tiling {

/// In any letter case.
bool is_among(std::string_view name, std::span<const std::string> names);

/// Whether `test` holds for the layer, or for a group that it is in.
bool is_or_lies_in(const Scene& scene, const Layer& layer,
                   const std::function<bool(const Layer&)>& test);

/// The tile layers but for those that only say what blocks; lowest first.
std::vector<Layer*> drawn_layers(Scene& scene);

/// The tile layers that have one of these names, and the drawn ones in a group that has; with no
/// names, all drawn ones. Those that the scope skips are left out. A name that matches nothing is
/// added to `findings`.
std::vector<Layer*> chosen_layers(Scene& scene, std::span<const std::string> names,
                                  const TilingScope& scope, Findings& findings);

/// Adds an `unknown-name` finding for each of `names` that is not among `known`.
void check_names(std::span<const std::string> names, std::span<const std::string> known,
                 std::string_view what, Findings& findings);

/// The tiles under objects of class `locked`.
class LockedTiles {
public:
    /// Looks only at those within `area`.
    LockedTiles(const Scene& scene, TileRect area);

    bool any() const { return !locked_.empty(); }
    bool operator[](TilePos tile) const { return locked_.value_or(tile) != 0; }

private:
    Grid<std::uint8_t, TileSpace> locked_;
};

/// Findings about the tiles of one layer. Past a limit they are left out, so that a map of
/// noise does not bury its reader.
class TileFindings {
public:
    TileFindings(const Rule& rule, const Scene& scene, const Layer& layer,
                 std::size_t limit = 1000);

    /// Adds a finding at a tile, and returns it. Past the limit, `message` is not called and the
    /// result is null.
    Finding* add(TilePos tile, const std::function<std::string()>& message);
    /// Moves the findings out. The last one tells if any were left out.
    Findings take();

    CellPos cell_of(TilePos tile) const { return cells_of(projection_, tile).corner(); }
    /// `(4,6) in layer "Ground"`, in cells.
    std::string where(TilePos tile) const;

private:
    const Rule& rule_;
    Projection projection_;
    const Layer& layer_;
    std::size_t limit_;
    bool left_out_ = false;
    Findings findings_;
};

}  // namespace libmap::tiling
