#pragma once

#include <functional>
#include <nlohmann/json_fwd.hpp>
#include <span>
#include <string>

#include "libmap/render/pyramid.hpp"

// What a pyramid's site and an atlas share: the folder, and the viewer in it.

namespace libmap {

/// A folder of static files, whose page is `index.html`.
struct Site {
    Path folder;
    PictureEncoding encoding;  ///< Of its tiles.
    /// Writes one file. It is called from several threads at once.
    std::function<void(const Path& file, std::string_view bytes)> write;

    /// Writes the file of that name, unless it has this content already.
    void update(const std::string& name, std::string_view bytes) const;
    /// Writes a pyramid's tiles, with `prefix` before their names.
    void write_tiles(Drawing& drawing, const std::string& prefix) const;
};

using SiteJson = nlohmann::ordered_json;

/// ASCII that is safe within a script, and within the script element of a page.
std::string script_text(const SiteJson& json);

/// A map for the viewer's index. `view` says how it lies in a picture whose corner is `corner` on
/// the viewer's plane, and `box` is its place there.
SiteJson map_entry(const std::string& name, const View& view, PixelPos corner, PixelRect box);

/// A pyramid for the viewer's index, which shows its picture of `size` over `box`. A new `version`
/// keeps browsers from showing the tiles that they have stored.
SiteJson pyramid_entry(const std::string& prefix, Size size, PixelRect box, std::uint64_t version);

/// Writes the viewer's files, and last its page. `index` has the `maps` and their pyramids.
void write_viewer(const Site& site, const std::string& title, Size plane,
                  std::span<const LegendEntry> legend, SiteJson index);

/// How a map lies in a picture.
struct MapInPicture {
    std::string name;
    View view;
    PixelRect bounds;  ///< The map's own, in its pixels.
};

/// Writes one picture as a pyramid with a page to browse it.
void write_pyramid_site(const Site& site, const std::string& title, Drawing& drawing,
                        std::span<const MapInPicture> maps, std::span<const LegendEntry> legend);

}  // namespace libmap
