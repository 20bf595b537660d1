#pragma once

#include <optional>
#include <string>
#include <vector>

#include "libmap/scene/scene.hpp"

namespace libmap {

/// A part of a scene's content. `art` is layers, tilesets, objects and buildings.
enum class Aspect : std::uint8_t { cells, regions, entities, art, properties };

std::string_view name_of(Aspect aspect);

struct Difference {
    Aspect aspect = Aspect::cells;
    std::string message;          ///< Calls the first scene "here" and the second "there".
    std::optional<CellPos> cell;  ///< The first that it concerns.
};

struct CompareOptions {
    std::vector<Aspect> only;  ///< All, if empty.
    /// Both scenes came from one format, so its means count too: the collision layer's tiles,
    /// empty layers, unused tilesets, and positions within a cell.
    bool same_format = false;
};

/// How the scenes differ in content. Files, lines, tile numbering and the order of regions and
/// entities are no content. Decodes pictures where two files might hold the same one.
std::vector<Difference> compare_scenes(const Scene& here, const Scene& there,
                                       const CompareOptions& options = {});

}  // namespace libmap
