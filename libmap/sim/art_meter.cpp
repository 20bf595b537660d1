#include "libmap/sim/art_meter.hpp"

#include <fmt/core.h>

#include <map>

#include "libmap/core/text.hpp"
#include "libmap/sim/rules.hpp"

#include "libmap/meaning/layers.hpp"

namespace libmap::sim {
namespace {

void note_peak(ArtUse& use, const ArtCache& cache, CellPos cell) {
    if (cache.bytes() <= use.peak_bytes) return;
    use.peak_bytes = cache.bytes();
    use.peak_cell = cell;
}

/// For each screen, the open cell nearest to its middle.
Grid<std::optional<Position>, ScreenSpace> viewpoints(const WalkGrid& walk,
                                                      const ScreenGrid& grid) {
    Grid<std::optional<Position>, ScreenSpace> points(grid.bounds());
    for (const CellPos cell : walk.bounds()) {
        if (!walk.open(cell)) continue;
        const PixelPos pixel = standing_pixel(walk.projection(), cell);
        const ScreenPos screen = grid.screen_at(pixel);
        const PixelRect box = grid.pixels_of(screens_around(screen, 0));
        const auto off_middle = [&](PixelPos at) {
            return std::abs(at.x - box.x - box.width / 2) + std::abs(at.y - box.y - box.height / 2);
        };
        auto& point = points[screen];
        if (!point || off_middle(pixel) < off_middle(point->pixel)) point = {cell, pixel};
    }
    return points;
}

/// Circling a corner of four screens frees nothing, so it is how a client comes to hold the most.
void circle_corners(const WalkGrid& walk, const ArtLayout& layout, ArtUse& use) {
    if (layout.pieces().empty()) return;
    const auto points = viewpoints(walk, layout.grid());
    for (const ScreenPos first : points.bounds()) {
        ArtCache cache(layout);
        for (const ScreenPos screen : ScreenRect{first.x, first.y, 2, 2}) {
            const auto point = points.value_or(screen);
            if (!point) continue;
            cache.move_to(point->pixel);
            note_peak(use, cache, point->cell);
        }
    }
}

}  // namespace

ArtMeter::ArtMeter(const World& world, int players, Size screen,
                   std::span<const std::string> unseen_layers)
    : world_(&world), uses_(world.size()), caches_(players) {
    for (int map = 0; map < world.size(); ++map) {
        const Scene& scene = world.scene(map);
        std::vector<std::string> unseen = marker_layer_names(scene);
        unseen.insert(unseen.end(), unseen_layers.begin(), unseen_layers.end());
        const auto& layout = layouts_.emplace_back(scene, ScreenGrid(scene, screen), unseen);
        for (const ArtPiece& piece : layout.pieces()) uses_[map].map_bytes += piece.bytes();
        circle_corners(world.grid(map), layout, uses_[map]);
    }
}

void ArtMeter::open(std::span<const Event> entries) {
    play(entries);
    for (ArtUse& use : uses_) use.loads = use.loaded_bytes = 0;
}

void ArtMeter::play(std::span<const Event> events) {
    for (const auto& [news, actor, map, position] : events) {
        if (news != News::enter && news != News::walk && news != News::teleport) continue;
        auto& cache = caches_[actor];
        if (news == News::enter) cache.emplace(layouts_[map]);
        const ArtChange change = cache->move_to(position.pixel);
        std::uint64_t bytes = 0;
        for (const int piece : change.load) bytes += layouts_[map].pieces()[piece].bytes();

        ArtUse& use = uses_[map];
        use.loads += change.load.size();
        use.loaded_bytes += bytes;
        note_peak(use, *cache, position.cell);
        if (news == News::walk && bytes > use.worst_step_bytes) {
            use.worst_step_bytes = bytes;
            use.worst_step_cell = position.cell;
        }
    }
}

ArtUse ArtMeter::use(int map) const {
    ArtUse use = uses_[map];
    const ArtLayout& layout = layouts_[map];
    const PixelPos peak = standing_pixel(world_->scene(map).projection, use.peak_cell);
    std::map<std::string, std::uint64_t> by_name;
    for (const int piece : ArtCache(layout).move_to(peak).load) {
        by_name[layout.pieces()[piece].name] += layout.pieces()[piece].bytes();
    }
    use.heaviest.assign(by_name.begin(), by_name.end());
    std::stable_sort(use.heaviest.begin(), use.heaviest.end(),
                     [](const auto& a, const auto& b) { return a.second > b.second; });
    return use;
}

Findings check_art_budget(const ArtUse& use, std::uint64_t budget) {
    if (use.peak_bytes <= budget) return {};
    Finding finding =
        make_finding(rules::art_over_budget, Place{},
                     fmt::format("a client at {} holds {} of art, {} over the budget of {}",
                                 to_string(use.peak_cell), describe_bytes(use.peak_bytes),
                                 describe_bytes(use.peak_bytes - budget), describe_bytes(budget)),
                     use.peak_cell);
    std::vector<std::string> names;
    for (const auto& [name, bytes] : use.heaviest) {
        if (names.size() < 3)
            names.push_back(fmt::format("\"{}\" ({})", name, describe_bytes(bytes)));
    }
    if (!names.empty()) finding.help = "the most is taken by " + join(names, ", ");
    return {finding};
}

std::string describe_bytes(std::uint64_t bytes) {
    if (bytes < 1024) return fmt::format("{} B", bytes);
    const double kilobytes = static_cast<double>(bytes) / 1024;
    if (kilobytes < 1024) return fmt::format("{:.1f} KB", kilobytes);
    return fmt::format("{:.1f} MB", kilobytes / 1024);
}

}  // namespace libmap::sim
