#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "libmap/core/bit_grid.hpp"
#include "libmap/core/error.hpp"
#include "libmap/core/grid.hpp"

// LDtk's auto-layers as plain data. `formats/ldtk` reads them, and `tiling/auto_layers` runs them.

namespace libmap {

/// A number for each cell of a layer's own grid; 0 is an empty cell.
using IntGrid = Grid<int, CellSpace>;

/// A tile that may lie anywhere, and on top of others.
struct PlacedTile {
    static constexpr int flip_x = 1;
    static constexpr int flip_y = 2;

    PixelPos at;  ///< Of its top left, in its layer.
    int id = 0;   ///< In its tileset.
    int flips = 0;
    int rule = 0;  ///< The uid of the rule that laid it, if one did.
    int cell = 0;  ///< The one that it was laid for, counted by rows.
    double alpha = 1;

    friend bool operator==(const PlacedTile&, const PlacedTile&) = default;
};

/// Where a pattern of IntGrid values fits, lays a tile or a stamp of several.
struct AutoRule {
    static constexpr int widest = 9;
    /// In a pattern, any value but 0. Other numbers from 1000 up name the group `n / 1000 - 1`.
    static constexpr int anything = 1'000'001;

    enum class Checker : std::uint8_t { none, horizontal, vertical };

    /// How a tile is moved along one axis, in pixels.
    struct Shift {
        int fixed = 0;
        int least = 0;  ///< Of a random amount on top of that.
        int most = 0;

        bool any() const { return fixed != 0 || least != 0 || most != 0; }
    };

    /// The rule holds only where this noise is not negative.
    struct Noise {
        int seed = 0;
        double scale = 0.2;
        int octaves = 2;
    };

    int uid = 0;
    int size = 1;                 ///< Odd.
    std::vector<int> pattern{0};  ///< By rows: 0 ignores a cell, +v requires v, and -v forbids it.
    std::optional<int> outside;   ///< The value beyond the layer. Without one, no test holds there.
    bool flip_x = false;
    bool flip_y = false;
    double chance = 1;
    std::optional<Noise> noise;
    CellPos modulo{1, 1};  ///< Positive.
    CellPos modulo_offset;
    Checker checker = Checker::none;
    bool break_on_match = false;

    std::vector<std::vector<int>> choices;  ///< The tiles of one of these are laid.
    bool is_stamp = false;                  ///< They keep the places that they have in their sheet…
    PixelPoint pivot;  ///< …around this point, given as fractions of the stamp.
    Shift shift_x;
    Shift shift_y;
    double alpha = 1;
};

/// One layer of one level, with all that its rules look at.
struct AutoLayer {
    std::string name;
    Place place;
    Size size;        ///< In its own cells…
    int grid = 16;    ///< …which have this many pixels a side.
    PixelPos offset;  ///< In the map.

    IntGrid values;
    std::map<int, int> groups;  ///< The group of each value that is defined.
    BitGrid spared;             ///< Cells on which nothing is laid. It may have any size.

    std::vector<AutoRule> rules;  ///< Those that apply here, in the order in which they run.
    std::map<int, std::string>
        group_names;  ///< By the uid of each rule, whether or not it applies.
    int seed = 0;
    bool lays_every_flip = true;     ///< Before LDtk 1.3, only the first that fitted was laid.
    bool flips_alter_choice = true;  ///< Before 1.3.4, each flip chose the same of a rule's tiles.

    int columns = 1;           ///< Of the tileset.
    std::vector<bool> opaque;  ///< By tile. It may be too short.
    PixelPoint tile_pivot;     ///< Moves stamps, in cells.

    std::vector<PlacedTile> tiles;  ///< Lowest first.
};

}  // namespace libmap
