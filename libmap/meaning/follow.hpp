#pragma once

#include <span>

#include "libmap/scene/scene.hpp"

// Keeping the cells true while a pass changes tiles.

namespace libmap {

/// The cells of `area` under a tile of a standing layer, such as a wall.
BitGrid under_standing_tiles(const Scene& scene, CellRect area);

/// Those, and the footprints of buildings.
BitGrid built_on(const Scene& scene, CellRect area);

/// The cells that tiles in `area` can have a say about.
CellRect cells_in_reach(const Scene& scene, TileRect area);

/// Made before content is changed, and asked afterwards. A scene's cells may differ from what its
/// content says, as where a user blocked one; so only what the change itself made is taken over.
class ContentBefore {
public:
    /// Anything may change.
    explicit ContentBefore(const Scene& scene);
    /// Only the tiles of these layers will change. It costs nothing if they mean nothing.
    ContentBefore(const Scene& scene, std::span<Layer* const> layers);
    /// Only these cells are to follow.
    ContentBefore(const Scene& scene, CellRect area);

    /// Where the content says something else of a cell than it did, the cell follows, unless it was
    /// changed itself. What is built on is not opened.
    void update_cells(Scene& scene) const;

    /// That, and the regions that follow the content.
    void update(Scene& scene) const;

private:
    void remember(const Scene& scene);

    CellRect area_;
    Cells cells_;
    Cells described_;
};

}  // namespace libmap
