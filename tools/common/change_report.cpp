#include "tools/common/change_report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "libmap/core/text.hpp"
#include "libmap/tiling/changes.hpp"

namespace cli {
namespace {

// For each layer.
constexpr std::size_t most_spots_in_text = 4;
constexpr std::size_t most_spots_in_json = 1000;

/// "(3,4)", or "(3,4)-(7,9)"
std::string describe_box(libmap::CellRect box) {
    std::string first = libmap::to_string(box.corner());
    if (box.area() == 1) return first;
    return first + '-' + libmap::to_string(libmap::CellPos{box.right() - 1, box.bottom() - 1});
}

}  // namespace

void report_changed_tiles(Job& job, const libmap::Scene& before) {
    const libmap::Projection& projection = job.scene.projection;
    Json layers = Json::array();
    for (const auto& changes : libmap::tiling::changed_tiles(before, job.scene)) {
        const auto spots = libmap::tiling::spots_of(changes.tiles, projection);
        Json boxes = Json::array();
        std::vector<std::string> places;
        for (const auto& spot :
             std::span(spots).first(std::min(spots.size(), most_spots_in_json))) {
            const libmap::CellRect box = libmap::cells_of(projection, spot.box);
            boxes.push_back({{"x", box.x},
                             {"y", box.y},
                             {"width", box.width},
                             {"height", box.height},
                             {"tiles", spot.tiles}});
            if (places.size() < most_spots_in_text) places.push_back(describe_box(box));
        }
        const std::size_t more = spots.size() - places.size();
        job.what_would_change += fmt::format(
            "  {} in layer \"{}\", at {}{}\n", libmap::counted(changes.tiles.size(), "tile"),
            libmap::printable(changes.layer->name), libmap::join(places, ", "),
            more > 0 ? " and " + libmap::counted(more, "more spot") : "");
        layers.push_back({{"layer", changes.layer->name},
                          {"tiles", changes.tiles.size()},
                          {"spots", std::move(boxes)}});
    }
    job.json()["changes"] = std::move(layers);
}

}  // namespace cli
