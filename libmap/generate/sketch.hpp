#pragma once

#include <optional>
#include <string>
#include <vector>

#include "libmap/core/bytes.hpp"
#include "libmap/generate/generate.hpp"

namespace libmap {

/// What one colour of a sketch stands for: a terrain, a role, or one of `void`, `wall`, `fence`,
/// `rock`, `tree`, `house`, `start`, `portal` and `spawn`.
struct SketchColour {
    Rgba colour;
    std::string meaning;
    Place place;
};

using SketchLegend = std::vector<SketchColour>;

/// Reads lines like `#3070c0 = water`. Throws an `Error` that names the line at fault.
SketchLegend parse_sketch_legend(const Bytes& bytes, const std::string& file);

/// A painted plan of a map.
struct MapSketch {
    Image pixels;
    std::string file;          ///< For messages.
    std::optional<Size> size;  ///< Of the map, in tiles; if empty, a pixel is a tile.
    /// If empty, colours mean what one would guess. Otherwise a patch in another colour is refused.
    SketchLegend legend;
};

/// Like `generate_map`, from a sketch. A start or portal that it does not show is added, and so are
/// spawns if it shows none.
Scene map_from_sketch(const MapSketch& sketch, const Assets& assets,
                      const GenerateOptions& options = {});

/// The terrain that `map_from_sketch` takes for each role.
std::vector<TerrainRole> terrain_roles(const MapSketch& sketch, const Assets& assets,
                                       const GenerateOptions& options = {});

}  // namespace libmap
