#pragma once

#include <cmath>
#include <functional>
#include <string>
#include <vector>

#include "libmap/art/colour.hpp"
#include "libmap/core/hash.hpp"
#include "libmap/scene/building.hpp"

namespace libmap::art {

/// A point or direction of a model. `x` and `y` run along the grid and `z` up; one unit of any of
/// them is a pixel across or up the screen.
struct Vec {
    double x = 0;
    double y = 0;
    double z = 0;

    friend constexpr Vec operator+(Vec a, Vec b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
    friend constexpr Vec operator-(Vec a, Vec b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
    friend constexpr Vec operator*(Vec a, double k) { return {a.x * k, a.y * k, a.z * k}; }
};

/// A cell's side, in the units of `Vec`.
inline constexpr double cell_side = 20;

constexpr double dot(Vec a, Vec b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline Vec unit(Vec v) { return v * (1 / std::sqrt(dot(v, v))); }

/// A unit vector; every direction is as likely.
Vec random_direction(Random& random);

struct Box {
    Vec low;
    Vec high;
};

/// Cuts off what lies beyond `point` in the direction `normal`.
struct Cut {
    Vec point;
    Vec normal;
};

/// A point of a surface that is being painted.
struct Hit {
    Vec point;
    Vec normal;  ///< Of length 1.
    PixelPos pixel;

    bool on_top() const { return normal.z > 0.9; }
    /// The horizontal distance along an upright face.
    double along() const { return std::abs(normal.x) > std::abs(normal.y) ? point.y : point.x; }
};

using Paint = std::function<Colour(const Hit&)>;

/// From -1 facing away from the sun to 1 facing it.
double sunlight(Vec normal);

/// A surface's own colour as it looks in that direction: warm in the sun, cool in the shade.
Colour lit(Colour colour, Vec normal);

/// Draws solids as the isometric camera sees them, by casting a ray for each pixel, and gathers
/// their shadows on the ground. Pixel (0,0) is the model's origin.
class RayCaster {
public:
    /// What falls outside `area` is not drawn.
    explicit RayCaster(PixelRect area);
    /// With room for a model within `extent`, and its shadow.
    explicit RayCaster(const Box& extent);

    void solid(const Box& box, const Paint& paint, const std::vector<Cut>& cuts = {});
    void ball(Vec centre, double radius, const Paint& paint);
    /// A tapering row of balls.
    void limb(Vec from, Vec to, double first_radius, double last_radius, const Paint& paint);

    /// The solids alone. The bounds are the caster's, and do not start at (0,0).
    const Image& pixels() const { return pixels_; }
    /// Darkens the solids' rim, which sets them off from any ground.
    void outline();
    /// Puts the shadow of what was drawn on `caster`, which has the same bounds, under the solids.
    void add_shadow(const RayCaster& caster);

private:
    void plot(const Hit& hit, const Paint& paint);

    Image pixels_;
    Grid<float, PixelSpace> heights_;  ///< Along a ray, what is higher is nearer.
    Grid<std::uint8_t, PixelSpace> shadow_;
};

/// The point of the ground that a pixel shows.
Vec ground_at(PixelPos pixel);

/// A building that blocks all of `base`. The model's origin is the top corner of cell (0,0).
/// `roof` may be null.
BuildingArt make_building(std::string name, const RayCaster& body, const RayCaster* roof,
                          CellRect base);

/// The same for something without a roof, to which outline and shadow are yet to be added.
BuildingArt finish_model(std::string name, RayCaster& caster, CellRect base = {0, 0, 1, 1});

}  // namespace libmap::art
