#include "libmap/report/atlas/atlas.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <set>

#include "libmap/core/hash.hpp"
#include "libmap/core/parallel.hpp"
#include "libmap/core/text.hpp"
#include "libmap/render/overlay_names.hpp"
#include "libmap/render/shown_layers.hpp"
#include "libmap/render/world_renderer.hpp"
#include "libmap/report/atlas/details.hpp"
#include "libmap/report/atlas/layout.hpp"
#include "libmap/report/atlas/stored_pyramid.hpp"

namespace libmap {
namespace {

constexpr const char* details_name = "details.js";

/// A folder that any file system and any address can name, and that no other map has.
std::string folder_for(const std::string& map_name) {
    std::string plain = to_lower(map_name.substr(0, 40));
    const auto is_unfit = [](char c) { return (c < 'a' || c > 'z') && (c < '0' || c > '9'); };
    std::replace_if(plain.begin(), plain.end(), is_unfit, '-');
    return fmt::format("maps/{}-{:012x}/", plain, hash_bytes(map_name) >> 16);
}

/// Writes a script that hands `data` to the page, and returns its address.
std::string save_data(const Site& site, const std::string& name, const SiteJson& data) {
    const std::string script = "receive(" + script_text(data) + ");\n";
    site.update(name, script);
    return fmt::format("{}?{:x}", name, hash_bytes(script) >> 32);
}

template <class Value>
std::uint64_t hash_values(std::span<const Value> values) {
    return hash_bytes({reinterpret_cast<const char*>(values.data()), values.size_bytes()});
}

/// Of all that a map's tiles depend on. Cells and regions also depend on the game's conventions.
std::uint64_t hash_inputs(const Site& site, const Scene& scene, const AtlasMap& map) {
    const RenderOptions& render = map.render;
    const CellRect crop = render.crop.value_or(CellRect{});
    std::string facts = fmt::format(
        "{} {} {} {} {} {} {} {} {} {} {} {} {} {}|{}|", TILEWRIGHT_VERSION, map.content,
        extension_for(site.encoding.format), site.encoding.quality.value_or(0), render.size,
        render.scale, crop.x, crop.y, crop.width, crop.height, render.keep_overhang,
        render.cells_only, static_cast<int>(render.roofs), join(render.hide_layers, "\n"),
        join(render.show_layers, "\n"));
    const auto add = [&](auto value) { facts += fmt::format("{} ", value); };
    add(hash_values(std::span(&render.background, 1)));
    for (const Figure& figure : render.figures) add(hash_values(std::span(&figure.position, 1)));
    for (const auto& [name, field] : named_overlays) add(render.overlays.*field);
    const Cells& cells = scene.cells;
    for (int y = cells.bounds().y; y < cells.bounds().bottom(); ++y)
        add(mix(hash_values(cells.walk_blocked().row(y))) ^
            hash_values(cells.fly_blocked().row(y)));
    add(hash_values(cells.heights().values()));
    add(hash_values(cells.barred().values()));
    if (render.overlays.regions) {
        for (const Region& region : scene.regions) add(describe(region));
    }
    return hash_bytes(facts);
}

/// Plain cells need few pixels each, and a server's map may have millions.
RenderOptions sized_for_cells(const Scene& scene, RenderOptions options) {
    const CellRect cells = cell_bounds(scene);
    const int across = std::max({cells.width, cells.height, 1});
    if (options.scale == 1 && !options.crop) {
        options.scale = 0;
        options.size = across * std::clamp(2048 / across, 1, 16);
    }
    return options;
}

/// A map's part of the atlas.
struct MapSheet {
    StoredPyramid pyramid;
    View view;  ///< At full size.
    std::string details;
    bool drawn = false;
    std::optional<Error> art_error;
};

MapSheet draw_sheet(const Site& site, const Scene& scene, const AtlasMap& map,
                    const std::string& prefix, int threads) {
    std::uint64_t inputs = hash_inputs(site, scene, map);
    const auto kept = find_pyramid(site, prefix);
    if (kept && kept->inputs == inputs && has_all_tiles(site, *kept)) return {*kept};

    MapSheet sheet{.drawn = true};
    RenderOptions options = map.render;
    options.threads = threads;
    const Scene blank{.projection = scene.projection, .bounds = scene.bounds};
    std::optional<Renderer> renderer;
    try {
        const bool plain = options.cells_only || !has_art(scene);
        renderer.emplace(scene, plain ? sized_for_cells(scene, options) : options);
    } catch (const Error& error) {
        sheet.art_error = error;
        ++inputs;  // So that the next run tries the art again.
        options.cells_only = !scene.cells.empty();
        options.overlays = {};
        renderer.emplace(options.cells_only ? scene : blank, sized_for_cells(scene, options));
    }
    sheet.pyramid = store_pyramid(site, prefix, inputs, *renderer);
    return sheet;
}

/// All the maps in one small picture, made from their own, so that no art is read for it.
StoredPyramid keep_overview(const Site& site, std::span<const MapSheet> sheets,
                            std::span<const PixelRect> boxes, Size plane, int threads) {
    const std::string prefix = "overview/";
    std::uint64_t inputs = hash_values(boxes);
    for (const MapSheet& sheet : sheets) inputs = mix(inputs ^ sheet.pyramid.inputs);
    const auto kept = find_pyramid(site, prefix);
    if (kept && kept->inputs == inputs && has_all_tiles(site, *kept)) return *kept;

    // Once a map is about 100 pixels wide, a screen holds few enough to load them one by one.
    const double longest = std::min(160 * std::sqrt(static_cast<double>(sheets.size())), 4096.0);
    int shrink = 1;
    while (std::max(plane.width, plane.height) > longest * shrink) shrink *= 2;
    Image all({0, 0, ceil_div(plane.width, shrink), ceil_div(plane.height, shrink)});
    for (std::size_t i = 0; i < sheets.size(); ++i) {
        const PixelPos corner{boxes[i].x / shrink, boxes[i].y / shrink};
        paste_pyramid(site, sheets[i].pyramid, all,
                      {corner.x, corner.y, std::max(boxes[i].right() / shrink - corner.x, 1),
                       std::max(boxes[i].bottom() / shrink - corner.y, 1)});
    }
    kernels().unpremultiply(all.values().data(), all.values().size());
    const PixelRect whole = all.bounds();
    const Scene poster{
        .layers = {{.kind = LayerKind::image, .picture = Picture::embed(std::move(all))}}};
    Renderer renderer(poster, {.scale = 1, .window = whole, .threads = threads});
    return store_pyramid(site, prefix, inputs, renderer);
}

/// Removes what earlier runs wrote for maps that the world has lost.
void remove_lost_maps(const Site& site, std::span<const MapSheet> sheets) {
    std::set<std::string> lost;
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator(site.folder / "maps", ignored))
        lost.insert("maps/" + utf8(entry.path().filename()) + '/');
    for (const MapSheet& sheet : sheets) lost.erase(sheet.pyramid.prefix);
    for (const std::string& prefix : lost) {
        const auto pyramid = find_pyramid(site, prefix);
        if (!pyramid) continue;
        remove_pyramid(site, *pyramid);
        std::filesystem::remove(site.folder / (prefix + details_name), ignored);
        std::filesystem::remove(site.folder / prefix, ignored);
    }
}

std::vector<PixelRect> place_maps(const Atlas& atlas, std::span<const MapSheet> sheets) {
    std::vector<BoxToLayOut> boxes;
    for (int map = 0; map < atlas.world->size(); ++map) {
        const Scene& scene = atlas.world->scene(map);
        const PixelRect area = sheets[map].view.area;
        const std::optional<PixelPos> given = atlas.maps[map].position;
        const PixelPos corner = area.corner() + offset_in_world(scene) + given.value_or(PixelPos{});
        boxes.push_back(
            {{corner.x, corner.y, area.width, area.height},
             scene.position || given ? atlas.maps[map].world + '\n' + scene.layout : ""});
    }
    return lay_out(boxes);
}

}  // namespace

AtlasOutcome write_atlas(const Site& site, const Atlas& atlas) {
    const World& world = *atlas.world;
    std::vector<MapSheet> sheets(world.size());
    std::vector<SiteJson> regions(world.size());
    // A few maps take turns on all the cores, since one of them may be most of the work.
    const bool few = world.size() < 4 * atlas.threads;
    parallel_for(sheets.size(), few ? 1 : atlas.threads, [&](std::size_t index, int) {
        const int map = static_cast<int>(index);
        const Scene& scene = world.scene(map);
        const std::string prefix = folder_for(world.name(map));
        MapSheet& sheet = sheets[map] =
            draw_sheet(site, scene, atlas.maps[map], prefix, few ? atlas.threads : 1);
        const PixelRect area = sheet.pyramid.area;
        sheet.view = {scene.projection, cell_bounds(scene), area, area.size()};
        SiteJson details = map_details(world, map, sheet.view);
        sheet.details = save_data(site, prefix + details_name, details);
        regions[map] = std::move(details["regions"]);
    });

    const std::vector<PixelRect> boxes = place_maps(atlas, sheets);
    AtlasOutcome outcome;
    SiteJson index = SiteJson::object();
    index.get_ref<SiteJson::object_t&>().reserve(16);  // To grow, it would copy all the maps.
    PixelRect plane;
    std::vector<LegendEntry> legend;
    for (int map = 0; map < world.size(); ++map) {
        const auto& [pyramid, view, details, drawn, art_error] = sheets[map];
        SiteJson entry = map_entry(world.name(map), view, boxes[map].corner(), boxes[map]);
        entry["picture"] = pyramid_entry(pyramid.prefix, pyramid.size, boxes[map], pyramid.inputs);
        entry["details"] = details;
        index["maps"].push_back(std::move(entry));
        plane = unite(plane, boxes[map]);
        extend_legend(legend, world.scene(map), atlas.maps[map].render.overlays);
        outcome.drawn += drawn ? 1 : 0;
        if (art_error) outcome.art_errors.push_back(*art_error);
    }
    const StoredPyramid overview = keep_overview(site, sheets, boxes, plane.size(), atlas.threads);
    index["overview"] = pyramid_entry(overview.prefix, overview.size, plane, overview.inputs);
    index["regions"] = save_data(site, "regions.js", region_list(regions));
    const SiteJson findings = finding_list(atlas);
    const std::string findings_address = save_data(site, "findings.js", findings);
    if (!findings.empty()) index["findings"] = findings_address;
    write_viewer(site, atlas.title, plane.size(), legend, std::move(index));
    remove_lost_maps(site, sheets);
    return outcome;
}

}  // namespace libmap
