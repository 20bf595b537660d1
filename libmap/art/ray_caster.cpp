#include "libmap/art/ray_caster.hpp"

#include "libmap/image/blit.hpp"

namespace libmap::art {
namespace {

// Both rays rise by one for each step, so the distance along them is the height.
constexpr Vec to_camera{1, 1, 1};
constexpr Vec to_sun{-0.27, 0.15, 1};

/// The pixel that shows where a ray through `point` meets the ground.
PixelPos pixel_of(Vec point, Vec ray = to_camera) {
    const Vec ground = point - ray * point.z;
    return {static_cast<int>(std::floor(ground.x - ground.y)),
            static_cast<int>(std::floor((ground.x + ground.y) / 2))};
}

PixelRect pixels_around(const Box& box, Vec ray) {
    PixelRect around;
    for (int i = 0; i < 8; ++i) {
        const PixelPos p =
            pixel_of({(i & 1) != 0 ? box.high.x : box.low.x, (i & 2) != 0 ? box.high.y : box.low.y,
                      (i & 4) != 0 ? box.high.z : box.low.z},
                     ray);
        around = unite(around, {p.x, p.y, 1, 1});
    }
    return around;
}

/// A convex solid, made ready for many rays of one direction.
class RayTarget {
public:
    RayTarget(const std::vector<Cut>& faces, Vec ray) {
        for (const Cut& face : faces) {
            // A face that is seen edge-on counts as very slightly turned towards the ray.
            const double facing = dot(face.normal, ray) == 0 ? 1e-9 : dot(face.normal, ray);
            const Vec slope = face.normal * (1 / facing);
            (facing > 0 ? front_ : back_)
                .push_back({unit(face.normal), dot(slope, face.point - ground_at({})),
                            (slope.y - slope.x) / 2, -slope.x - slope.y});
        }
    }

    /// The pixels of row `y` of `area` whose rays pass through: those for which each front face
    /// lies above each back face.
    PixelRect span_in_row(PixelRect area, int y) const {
        double left = area.x;
        double right = area.right() - 1;
        for (const Face& front : front_) {
            for (const Face& back : back_) {
                const double gap = front.height_at({0, y}) - back.height_at({0, y});
                const double growth = front.per_column - back.per_column;
                if (growth > 0) left = std::max(left, -gap / growth);
                if (growth < 0) right = std::min(right, -gap / growth);
                if (left > right || (growth == 0 && gap < 0)) return {};
            }
        }
        const int first = static_cast<int>(std::ceil(left));
        return {first, y, static_cast<int>(std::floor(right)) + 1 - first, 1};
    }

    /// What the camera sees at one of those pixels.
    Hit surface_at(PixelPos pixel) const {
        const Face* lowest = &front_.front();
        for (const Face& face : front_) {
            if (face.height_at(pixel) < lowest->height_at(pixel)) lowest = &face;
        }
        return {ground_at(pixel) + to_camera * lowest->height_at(pixel), lowest->normal, pixel};
    }

private:
    /// A plane, as the height at which each pixel's ray meets it.
    struct Face {
        Vec normal;
        double at_origin;
        double per_column;
        double per_row;

        double height_at(PixelPos p) const { return at_origin + per_column * p.x + per_row * p.y; }
    };

    std::vector<Face> front_;
    std::vector<Face> back_;
};

PixelRect drawn_part(const Image& image) {
    PixelRect part;
    for (const PixelPos p : image.bounds()) {
        if (image[p].a != 0 && !part.contains(p)) part = unite(part, {p.x, p.y, 1, 1});
    }
    return part;
}

}  // namespace

Vec random_direction(Random& random) {
    for (;;) {
        const Vec v{random.fraction() - 0.5, random.fraction() - 0.5, random.fraction() - 0.5};
        if (dot(v, v) < 0.25 && dot(v, v) > 0.01) return unit(v);
    }
}

double sunlight(Vec normal) { return dot(normal, {-0.3, 0.56, 0.77}); }

Colour lit(Colour colour, Vec normal) {
    const Colour light = blend({0.56, 0.59, 0.7}, {1.1, 1.07, 1}, 0.36 + 0.71 * sunlight(normal));
    return {colour.r * light.r, colour.g * light.g, colour.b * light.b};
}

Vec ground_at(PixelPos pixel) {
    const double across = (pixel.x + 0.5) / 2;
    return {pixel.y + 0.5 + across, pixel.y + 0.5 - across, 0};
}

RayCaster::RayCaster(PixelRect area) : pixels_(area), heights_(area, -0.5F), shadow_(area) {}

RayCaster::RayCaster(const Box& extent)
    : RayCaster(unite(pixels_around(extent, to_camera), pixels_around(extent, to_sun)).grown(2)) {}

void RayCaster::plot(const Hit& hit, const Paint& paint) {
    const auto height = static_cast<float>(hit.point.z);
    if (height < heights_[hit.pixel]) return;
    heights_[hit.pixel] = height;
    pixels_[hit.pixel] = opaque(paint(hit));
}

void RayCaster::solid(const Box& box, const Paint& paint, const std::vector<Cut>& cuts) {
    std::vector<Cut> faces = cuts;
    for (const Vec axis : {Vec{1, 0, 0}, Vec{0, 1, 0}, Vec{0, 0, 1}}) {
        faces.push_back({box.high, axis});
        faces.push_back({box.low, axis * -1});
    }
    const auto for_each_pixel = [&](Vec ray, const auto& visit) {
        const RayTarget target(faces, ray);
        const PixelRect area = intersect(pixels_around(box, ray), pixels_.bounds());
        for (int y = area.y; y < area.bottom(); ++y) {
            for (const PixelPos pixel : target.span_in_row(area, y)) visit(target, pixel);
        }
    };
    for_each_pixel(to_camera, [&](const RayTarget& target, PixelPos pixel) {
        plot(target.surface_at(pixel), paint);
    });
    for_each_pixel(to_sun,
                   [&](const RayTarget& /*target*/, PixelPos pixel) { shadow_[pixel] = 1; });
}

void RayCaster::ball(Vec centre, double radius, const Paint& paint) {
    // The screen's axes and the view, as directions of the model.
    constexpr Vec right{0.707, -0.707, 0};
    constexpr Vec down{0.408, 0.408, -0.816};
    constexpr Vec out{0.577, 0.577, 0.577};
    const PixelPos middle = pixel_of(centre);
    const PixelPos shade = pixel_of(centre, to_sun);
    for (const PixelPos step : PixelRect{0, 0, 1, 1}.grown(static_cast<int>(radius))) {
        const double x = step.x / radius;
        const double y = step.y / radius;
        if (x * x + y * y > 1) continue;
        const PixelPos ground = shade + PixelPos{step.x, step.y / 2};
        if (shadow_.contains(ground)) shadow_[ground] = 1;
        if (!pixels_.contains(middle + step)) continue;
        const Vec normal = right * x + down * y + out * std::sqrt(1 - (x * x + y * y));
        plot({centre + normal * (0.8 * radius), normal, middle + step}, paint);
    }
}

void RayCaster::limb(Vec from, Vec to, double first_radius, double last_radius,
                     const Paint& paint) {
    const int steps = 1 + static_cast<int>(1.4 * std::sqrt(dot(to - from, to - from)));
    for (int i = 0; i <= steps; ++i) {
        const double t = 1.0 * i / steps;
        ball(from + (to - from) * t, first_radius + (last_radius - first_radius) * t, paint);
    }
}

void RayCaster::outline() {
    const auto bare = [&](int x, int y) { return pixels_.value_or({x, y}).a == 0; };
    for (const PixelPos p : pixels_.bounds()) {
        Rgba& pixel = pixels_[p];
        if (pixel.a == 0) continue;
        const bool shaded = bare(p.x + 1, p.y) || bare(p.x, p.y + 1);
        if (shaded || bare(p.x - 1, p.y) || bare(p.x, p.y - 1)) {
            pixel = opaque(Colour{0.95 * pixel.r, 1.0 * pixel.g, 1.05 * pixel.b} *
                           (shaded ? 0.62 : 0.8));
        }
    }
}

void RayCaster::add_shadow(const RayCaster& caster) {
    // Its edge is softened by averaging over 3 × 3 pixels.
    for (int y = pixels_.bounds().y + 1; y < pixels_.bounds().bottom() - 1; ++y) {
        const auto above = caster.shadow_.row(y - 1);
        const auto level = caster.shadow_.row(y);
        const auto below = caster.shadow_.row(y + 1);
        const auto row = pixels_.row(y);
        int previous = 0;
        int current = 0;
        for (std::size_t x = 0; x + 1 < row.size(); ++x) {
            const int next = above[x + 1] + level[x + 1] + below[x + 1];
            const int covered = previous + current + next;
            if (covered > 0 && row[x].a == 0) row[x] = ground_shadow(covered / 9.0);
            previous = current;
            current = next;
        }
    }
}

BuildingArt make_building(std::string name, const RayCaster& body, const RayCaster* roof,
                          CellRect base) {
    const PixelRect part = unite(drawn_part(body.pixels()),
                                 roof != nullptr ? drawn_part(roof->pixels()) : PixelRect{});
    const auto at = [&](double x, double y) {
        return pixel_of({x * cell_side, y * cell_side, 0}) - part.corner();
    };
    BuildingArt art{.name = std::move(name),
                    .body = Picture::embed(crop_image(body.pixels(), part)),
                    .anchor = at(0.5, 0.5),
                    .main = at(base.right(), base.bottom()),
                    .left = at(base.x, base.bottom()),
                    .right = at(base.right(), base.y),
                    .sort = at(base.right(), base.bottom())};
    if (roof != nullptr) art.roof = Picture::embed(crop_image(roof->pixels(), part));
    for (const CellPos cell : base) art.footprint.push_back(cell);
    return art;
}

BuildingArt finish_model(std::string name, RayCaster& caster, CellRect base) {
    caster.outline();
    caster.add_shadow(caster);
    return make_building(std::move(name), caster, nullptr, base);
}

}  // namespace libmap::art
