#include "libmap/report/atlas/site.hpp"

#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "libmap/core/file.hpp"
#include "libmap/core/hash.hpp"
#include "libmap/core/text.hpp"
#include "libmap/report/web_files.hpp"

namespace libmap {
namespace {

SiteJson site_pair(PixelPoint point) {
    const auto tidy = [](double value) { return std::round(value * 1e6) / 1e6 + 0.0; };
    return {tidy(point.x), tidy(point.y)};
}

template <class Space>
SiteJson site_rect(Rect<Space> rect) {
    return {rect.x, rect.y, rect.width, rect.height};
}

/// Where the map's rectangle lies in the picture, which may show only a part of it.
PixelRect box_in_picture(const MapInPicture& map) {
    const View& view = map.view;
    const PixelRect seen = intersect(map.bounds, view.area);
    if (seen.empty()) return PixelRect::of(view.size);
    const auto pixels = [](int length, double scale) {
        return static_cast<int>(std::lround(length * scale));
    };
    const int left = pixels(seen.x - view.area.x, view.scale_x());
    const int top = pixels(seen.y - view.area.y, view.scale_y());
    return {left, top, std::max(pixels(seen.right() - view.area.x, view.scale_x()) - left, 1),
            std::max(pixels(seen.bottom() - view.area.y, view.scale_y()) - top, 1)};
}

}  // namespace

void Site::update(const std::string& name, std::string_view bytes) const {
    if (!file_holds(folder / name, bytes)) write(folder / name, bytes);
}

void Site::write_tiles(Drawing& drawing, const std::string& prefix) const {
    write_pyramid(drawing, encoding, [&](const std::string& name, std::string_view bytes) {
        write(folder / (prefix + name), bytes);
    });
}

std::string script_text(const SiteJson& json) {
    std::string text;
    for (const char c : json.dump(-1, ' ', true, SiteJson::error_handler_t::replace)) {
        c == '<' ? text += "\\u003c" : text += c;
    }
    return text;
}

SiteJson map_entry(const std::string& name, const View& view, PixelPos corner, PixelRect box) {
    const CellFormula formula = cell_formula(view);
    SiteJson corners = SiteJson::array();
    for (const PixelPoint point : view.corners_of({0, 0}))
        corners.push_back(site_pair(point - formula.origin));
    const PixelPoint origin{formula.origin.x + corner.x, formula.origin.y + corner.y};
    return {{"name", name},
            {"box", site_rect(box)},
            {"cells", site_rect(view.cells)},
            {"grid",
             {{"origin", site_pair(origin)},
              {"per_x", site_pair(formula.per_x)},
              {"per_y", site_pair(formula.per_y)},
              {"odd_x", site_pair(formula.odd_x)},
              {"odd_y", site_pair(formula.odd_y)},
              {"corners", std::move(corners)}}}};
}

SiteJson pyramid_entry(const std::string& prefix, Size size, PixelRect box, std::uint64_t version) {
    return {{"path", prefix},
            {"query", version == 0 ? "" : fmt::format("?{:x}", version >> 32)},
            {"size", {size.width, size.height}},
            {"box", site_rect(box)}};
}

void write_viewer(const Site& site, const std::string& title, Size plane,
                  std::span<const LegendEntry> legend, SiteJson index) {
    std::uint64_t version = 0;
    for (const auto& [name, bytes] : web_files()) {
        if (name.starts_with("report.") || name.ends_with(".html")) continue;
        site.update("viewer/" + std::string(name), bytes);
        version = mix(version ^ hash_bytes(bytes));
    }
    index["size"] = {plane.width, plane.height};
    index["extension"] = extension_for(site.encoding.format);
    index["legend"] = SiteJson::array();
    for (const auto& [colour, text] : legend) {
        index["legend"].push_back(
            {{"colour", fmt::format("#{:02x}{:02x}{:02x}", colour.r, colour.g, colour.b)},
             {"text", text}});
    }
    site.write(site.folder / "index.html", fmt::format(fmt::runtime(web_files().at("atlas.html")),
                                                       fmt::arg("title", escape_markup(title)),
                                                       fmt::arg("version", version >> 40),
                                                       fmt::arg("index", script_text(index))));
}

void write_pyramid_site(const Site& site, const std::string& title, Drawing& drawing,
                        std::span<const MapInPicture> maps, std::span<const LegendEntry> legend) {
    const Size size = drawing.view().size;
    SiteJson index{{"overview", pyramid_entry("", size, PixelRect::of(size), 0)}};
    for (const MapInPicture& map : maps)
        index["maps"].push_back(map_entry(map.name, map.view, {}, box_in_picture(map)));
    site.write_tiles(drawing, "");
    write_viewer(site, title, size, legend, std::move(index));
}

}  // namespace libmap
