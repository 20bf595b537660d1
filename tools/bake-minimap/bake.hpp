#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "libmap/report/atlas/site.hpp"
#include "tools/common/tool.hpp"

namespace cli {

/// `--background`
struct Background {
    libmap::Rgba colour;
    bool from_map = false;
};

/// Reads "map", "none", RRGGBB or AARRGGBB, the last two with or without a #.
void parse_value(const std::string& text, Background& value);

/// What bake-minimap was asked to do, and the steps that do it.
class Baker {
public:
    libmap::RenderOptions render;
    std::optional<int> size;
    bool size_typed = false;  ///< It or the scale is from the command line.
    std::vector<std::string> overlays;
    std::vector<libmap::CellPos> actors;
    std::optional<Background> background;
    bool no_legend = false;
    std::optional<libmap::PictureFormat> format;
    std::optional<int> quality;
    bool sidecar = false;
    libmap::Path pyramid;
    libmap::Path atlas;

    /// They refer to this object.
    Steps steps();
    /// Whether a single picture is written, and not only a site.
    bool wants_picture(const Settings& settings) const;

private:
    bool has_site() const { return !pyramid.empty() || !atlas.empty(); }
    /// Whether the picture is one of all the maps.
    bool wants_world_picture(const Settings& settings) const;

    /// The options for any map, and for one.
    libmap::RenderOptions common_options(int threads) const;
    libmap::RenderOptions options_for(const Job& job) const;
    /// The same options, for tiles that are browsed.
    libmap::RenderOptions for_site(libmap::RenderOptions options) const;
    libmap::PictureEncoding encoding_for(const libmap::Path& file) const;
    libmap::PictureEncoding tile_encoding() const;

    void bake_map(Job& job) const;
    void bake_world(std::span<Job* const> jobs, Result& run) const;
    void bake_atlas(std::span<Job* const> jobs, Result& run) const;
    void save_pyramid(Result& result, libmap::Drawing& drawing, const libmap::Path& folder,
                      const std::string& title, std::span<const libmap::MapInPicture> maps,
                      std::span<const libmap::LegendEntry> legend) const;
    void save_picture(Result& result, libmap::Drawing& drawing, const libmap::Path& file,
                      const std::string& sidecar_text) const;

    const Settings* settings_ = nullptr;
    std::size_t map_count_ = 0;
    libmap::Path world_;  ///< The file that lays out all the run's maps, if there are several.
};

}  // namespace cli
