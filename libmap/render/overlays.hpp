#pragma once

#include <optional>
#include <string>
#include <vector>

#include "libmap/render/relief.hpp"
#include "libmap/render/render.hpp"

namespace libmap {

/// The overlays of one picture, laid out once so that they can be drawn on any part of it.
class OverlayPlan {
public:
    /// `scene` must outlive the plan. Throws if an overlay needs cells that the scene lacks.
    OverlayPlan(const Scene& scene, const View& view, const Overlays& overlays, bool legend);

    void draw(Canvas& canvas) const;

private:
    struct Label {
        PixelPoint centre;
        std::string text;
        Rgba colour;
        PixelRect box;
    };

    /// Leaves the label out if it would cover another.
    bool add_label(const View& view, PixelPoint centre, const std::string& text, Rgba colour);
    void label_regions(const View& view);
    void label_coordinates(const View& view);

    const Scene& scene_;
    Overlays overlays_;
    std::optional<Relief> relief_;
    int zoom_ = 1;
    std::vector<Label> labels_;
    std::map<PixelPos, std::vector<PixelRect>> taken_;  ///< Labels' boxes, by coarse square.
    std::vector<LegendEntry> legend_;
};

}  // namespace libmap
