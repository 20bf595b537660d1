#include "libmap/scene/occlusion.hpp"

#include <algorithm>
#include <numeric>

namespace libmap {
namespace {

/// Whether `foot` is on the inner side of the line from `main` through `side`. `outward` is -1 for
/// the left line and 1 for the right.
bool inside_base_line(PixelPos main, PixelPos side, int outward, PixelPos foot) {
    const PixelPos along = side == main ? PixelPos{outward, 0} : side - main;
    const PixelPos to_foot = foot - main;
    const auto cross = std::int64_t{along.x} * to_foot.y - std::int64_t{along.y} * to_foot.x;
    return cross * outward < 0;
}

/// Finds, among some of the uprights, those whose boxes meet a given one.
class UprightIndex {
public:
    explicit UprightIndex(std::span<const Upright> things) : things_(things) {}

    void add(std::size_t index) {
        for (const PixelPos square : squares_of(things_[index].box)) {
            squares_[square].push_back(index);
        }
    }

    /// An upright may be visited more than once.
    template <class Visit>
    void overlapping(PixelRect box, const Visit& visit) const {
        if (squares_.empty()) return;
        for (const PixelPos square : squares_of(box)) {
            const auto found = squares_.find(square);
            if (found == squares_.end()) continue;
            for (const std::size_t index : found->second) {
                if (!intersect(things_[index].box, box).empty()) visit(index);
            }
        }
    }

private:
    static PixelRect squares_of(PixelRect box) {
        constexpr int side = 512;
        const int x = floor_div(box.x, side);
        const int y = floor_div(box.y, side);
        return {x, y, floor_div(box.right(), side) + 1 - x, floor_div(box.bottom(), side) + 1 - y};
    }

    std::span<const Upright> things_;
    std::map<PixelPos, std::vector<std::size_t>> squares_;
};

}  // namespace

BaseV base_of(const Projection& projection, const Building& building) {
    const PixelPos corner = picture_corner(projection, building);
    return {corner + building.art->left, corner + building.art->main, corner + building.art->right};
}

bool hides(const BaseV& base, PixelPos foot) {
    const bool swapped = base.left.x > base.right.x;
    const PixelPos left = swapped ? base.right : base.left;
    const PixelPos right = swapped ? base.left : base.right;
    return (foot.x > base.main.x || inside_base_line(base.main, left, -1, foot)) &&
           (foot.x < base.main.x || inside_base_line(base.main, right, 1, foot));
}

Upright upright_of(const Projection& projection, const Building& building) {
    const PixelPos corner = picture_corner(projection, building);
    const BuildingArt& art = *building.art;
    const Size size = art.body ? art.body.size() : Size{};
    return {{corner.x, corner.y, size.width, size.height},
            corner + art.sort,
            base_of(projection, building)};
}

std::vector<std::size_t> depth_order(std::span<const Upright> things) {
    std::vector<std::size_t> order(things.size());
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
        return things[a].foot.y < things[b].foot.y;
    });

    // Depths are even, which leaves room just before and just after each building.
    std::vector<std::int64_t> depth(things.size());
    UprightIndex buildings(things);
    for (std::size_t rank = 0; rank < order.size(); ++rank) {
        depth[order[rank]] = 2 * static_cast<std::int64_t>(rank);
        if (things[order[rank]].base) buildings.add(order[rank]);
    }

    // What is brought before a building takes along what stands in front of itself.
    UprightIndex brought_forward(things);
    for (const std::size_t index : order) {
        const Upright& thing = things[index];
        if (thing.base) continue;
        std::int64_t least = depth[index];
        std::int64_t most = INT64_MAX;
        brought_forward.overlapping(
            thing.box, [&](std::size_t other) { least = std::max(least, depth[other]); });
        buildings.overlapping(thing.box, [&](std::size_t building) {
            if (hides(*things[building].base, thing.foot)) {
                most = std::min(most, depth[building] - 1);
            } else {
                least = std::max(least, depth[building] + 1);
            }
        });
        if (std::min(least, most) > depth[index]) brought_forward.add(index);
        depth[index] = std::min(least, most);
    }

    std::stable_sort(order.begin(), order.end(),
                     [&](std::size_t a, std::size_t b) { return depth[a] < depth[b]; });
    return order;
}

int roof_over(const Scene& scene, CellPos cell) { return scene.cells.roofs().value_or(cell); }

void RoofFader::advance(int roof, double seconds) {
    const double step = fade_seconds_ > 0 ? seconds / fade_seconds_ : 1;
    if (roof != 0) faded_.try_emplace(roof, 1.0);
    for (auto& [id, opacity] : faded_) {
        opacity = std::clamp(opacity + (id == roof ? -step : step), 0.0, 1.0);
    }
    std::erase_if(faded_, [](const auto& entry) { return entry.second == 1; });
}

double RoofFader::opacity(int roof) const {
    const auto found = faded_.find(roof);
    return found == faded_.end() ? 1 : found->second;
}

}  // namespace libmap
