#pragma once

#include <span>
#include <string>
#include <vector>

#include "libmap/core/finding.hpp"
#include "libmap/render/canvas.hpp"
#include "libmap/scene/scene.hpp"

namespace libmap {

/// A map and what was found on it.
struct MapFindings {
    const Scene* scene = nullptr;
    std::span<const Finding> own;
    std::vector<std::string> collision_layers;  ///< Not drawn, since the cells say the same.
    std::vector<const Finding*> landings;  ///< Those of any map whose portals land on this one.
};

/// Fills in `landings`, from the findings of all the maps.
void gather_landings(std::span<MapFindings> maps);

/// Where a finding is on its own map: its cell, or the portal if that cell is a landing.
std::optional<CellPos> own_cell(const Finding& finding);

/// A cell's centre in the picture; the nearest point of its edge if that lies outside.
PixelPoint point_in_sight(const View& view, CellPos cell);

/// The longer side, in pixels, at which a map's cells can be told apart; at most `most`.
int findings_picture_size(const Scene& scene, int most);

/// The map with its blocked cells and regions, and no legend. One whose art cannot be read is drawn
/// from its cells.
Canvas draw_backdrop(const MapFindings& map, int size, int threads);

/// The map with a numbered ring at each finding, and below it a list of what the numbers mean.
Image draw_findings(const MapFindings& map, int threads = 1);
/// The same on a backdrop that the caller has marked already.
Image draw_findings(const MapFindings& map, Canvas canvas);

}  // namespace libmap
