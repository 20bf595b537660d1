#pragma once

#include <optional>
#include <string>
#include <vector>

#include "libmap/render/render.hpp"
#include "tools/common/job.hpp"

namespace cli {

enum class PictureFormat : std::uint8_t { by_extension, png, jpeg };

/// `--background`
struct Background {
    libmap::Rgba colour;
    bool from_map = false;
};

/// Reads "map", "none", RRGGBB or AARRGGBB, the last two with or without a #.
void parse_value(const std::string& text, Background& value);

/// What the options of bake-minimap came to.
struct BakeOptions {
    libmap::RenderOptions render;
    std::optional<int> size;
    std::vector<std::string> overlays;
    std::vector<libmap::CellPos> actors;
    std::optional<Background> background;
    bool no_legend = false;
    PictureFormat format = PictureFormat::by_extension;
    int quality = 90;
    bool sidecar = false;
    libmap::Path pyramid;
};

/// Writes the pictures of one map.
void bake(Job& job, const BakeOptions& options);

}  // namespace cli
