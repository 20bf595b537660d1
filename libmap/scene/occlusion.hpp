#pragma once

#include <map>
#include <optional>
#include <span>
#include <vector>

#include "libmap/scene/scene.hpp"

namespace libmap {

/// The front edges of a building's base, in the map's pixels: two lines that run from the main
/// point through a point to each side.
struct BaseV {
    PixelPos left;
    PixelPos main;
    PixelPos right;

    friend bool operator==(const BaseV&, const BaseV&) = default;
};

BaseV base_of(const Projection& projection, const Building& building);

/// Whether an actor whose feet are at `foot` is behind the building: above the line of the side
/// that it is on. On a line, it is in front. A side point on the main one makes a level line.
bool hides(const BaseV& base, PixelPos foot);

/// Something that stands on the map: a building, or an actor or piece of wall.
struct Upright {
    PixelRect box;              ///< What its picture covers, in the map's pixels.
    PixelPos foot;              ///< A building's sort point.
    std::optional<BaseV> base;  ///< Of a building.
};

/// Reads the size of the building's picture, so it may throw an `Error`.
Upright upright_of(const Projection& projection, const Building& building);

/// The indices of `things` in the order in which to draw them. That is the rising order of their
/// feet's y, except that a thing with no base comes before each building that overlaps and `hides`
/// it, and after the others that overlap it. Where both cannot hold, it is hidden.
std::vector<std::size_t> depth_order(std::span<const Upright> things);

/// The id of the building whose roof is lifted while an actor stands on `cell`; 0 for none.
/// Such an actor is indoors: draw it after that building's body and before its roof.
int roof_over(const Scene& scene, CellPos cell);

/// The roofs as one player sees them: a roof fades out when the player enters, and back in after.
class RoofFader {
public:
    /// `seconds` is how long a whole fade takes.
    explicit RoofFader(double seconds = 0.4) : fade_seconds_(seconds) {}

    /// Lets time pass with the player under `roof`; see `roof_over`.
    void advance(int roof, double seconds);
    /// From 0, not drawn, to 1.
    double opacity(int roof) const;
    /// The opacity of each roof that is not whole.
    const std::map<int, double>& faded() const { return faded_; }

private:
    double fade_seconds_;
    std::map<int, double> faded_;
};

}  // namespace libmap
