#include "tools/bake-minimap/bake.hpp"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "libmap/core/text.hpp"
#include "libmap/image/hex_colour.hpp"
#include "libmap/render/overlay_names.hpp"
#include "libmap/render/rules.hpp"
#include "libmap/render/shown_layers.hpp"
#include "libmap/render/sidecar.hpp"
#include "libmap/render/world_renderer.hpp"
#include "libmap/report/atlas/layout.hpp"
#include "libmap/report/findings_json.hpp"
#include "tools/common/sites.hpp"

namespace cli {
namespace {

using namespace libmap;

/// The maps of a batch differ, so there a missing layer is told only if the picture is left empty.
void tell_unknown_layers(Job& job, const RenderOptions& render) {
    const std::vector<std::string> names = layer_names(job.scene);
    const auto exists = [&](const std::string& wanted) {
        return std::any_of(names.begin(), names.end(), [&](const std::string& name) {
            return equal_ignoring_case(name, wanted);
        });
    };
    const auto tell = [&](const std::vector<std::string>& wanted) {
        for (const std::string& name : wanted) {
            if (exists(name)) continue;
            job.text += printable(job.name() + ": no layer is named \"" + name + '"' +
                                  did_you_mean(name, names)) +
                        '\n';
        }
    };
    const auto& shown = render.show_layers;
    if (job.alone) tell(render.hide_layers);
    if (job.alone || std::none_of(shown.begin(), shown.end(), exists)) tell(shown);
}

void tell_collision_layers(Job& job, const RenderOptions& render) {
    for (const std::string& name : drawn_collision_layers(job.scene, render)) {
        Finding& note = job.findings.emplace_back(
            make_finding(rules::collision_layer_drawn, Place{},
                         "the collision layer \"" + name + "\" is drawn into the picture"));
        note.help = "leave it out with --hide-layer \"" + name + '"';
    }
}

/// The file that lays out all these maps; empty if there is none, or only one map.
Path world_of(std::span<const MapEntry> maps) {
    const auto file_of = [](const MapEntry& map) {
        return map.name.empty() ? map.world : map.file;
    };
    const auto differ = [&](const MapEntry& a, const MapEntry& b) {
        return file_of(a) != file_of(b);
    };
    const bool shared =
        maps.size() > 1 && std::adjacent_find(maps.begin(), maps.end(), differ) == maps.end();
    return shared ? file_of(maps.front()) : Path();
}

/// A project may have several worlds, each with its own coordinates. They are put side by side.
void spread_worlds(std::span<Job* const> jobs) {
    if (jobs.front()->entry.world == jobs.back()->entry.world) return;
    std::vector<BoxToLayOut> boxes;
    for (const Job* job : jobs)
        boxes.push_back({bounds_in_world(job->scene), utf8(job->entry.world)});
    const std::vector<PixelRect> placed = lay_out(boxes);
    for (std::size_t i = 0; i < jobs.size(); ++i) {
        std::optional<PixelPos>& position = jobs[i]->scene.position;
        position = position.value_or(PixelPos{}) + placed[i].corner() - boxes[i].box.corner();
    }
}

std::string world_sidecar(const WorldRenderer& world, std::span<Job* const> jobs,
                          const std::string& image) {
    const View& view = world.view();
    Json maps = Json::array();
    for (std::size_t i = 0; i < jobs.size(); ++i)
        maps.push_back(Json::parse(sidecar_json(world.view_of(i), jobs[i]->map_name(), image)));
    const Json whole{
        {"image", image},
        {"size", {view.size.width, view.size.height}},
        {"world_pixels", {view.area.x, view.area.y, view.area.width, view.area.height}},
        {"maps", std::move(maps)}};
    return json_text(whole);
}

MapInPicture in_picture(const Job& job, const View& view) {
    return {job.map_name(), view, pixel_bounds(job.scene)};
}

}  // namespace

void parse_value(const std::string& text, Background& value) {
    value = {.from_map = equal_ignoring_case(text, "map")};
    if (value.from_map || equal_ignoring_case(text, "none")) return;
    const std::optional<Rgba> colour = parse_hex_colour(text);
    if (!colour) throw Error('"' + text + "\" is not map, none, or a colour such as #204060");
    value.colour = *colour;
}

Steps Baker::steps() {
    Steps steps;
    steps.listed = [this](auto maps) {
        map_count_ = maps.size();
        world_ = world_of(maps);
    };
    steps.start = [this](Result& run, auto) {
        settings_ = &run.settings;
        if (!atlas.empty() && !pyramid.empty() && identity_of(atlas) == identity_of(pyramid))
            throw Error("--atlas and --pyramid each need a folder of their own");
        return true;
    };
    steps.each = [this](Job& job) { bake_map(job); };
    steps.joins = [this](auto) { return !world_.empty(); };
    steps.wants_all = [this](auto) {
        if (!atlas.empty()) return true;
        return !world_.empty() &&
               (has_site() || settings_ == nullptr || settings_->out_dir.empty());
    };
    steps.end = [this](auto jobs, Result& run) {
        if (!world_.empty()) bake_world(jobs, run);
        if (!atlas.empty()) bake_atlas(jobs, run);
    };
    steps.has_other_output = [this] { return has_site(); };
    return steps;
}

bool Baker::wants_picture(const Settings& settings) const {
    return !settings.output.empty() || !settings.out_dir.empty() || !has_site();
}

bool Baker::wants_world_picture(const Settings& settings) const {
    return wants_picture(settings) && !world_.empty() && settings.out_dir.empty();
}

RenderOptions Baker::common_options(int threads) const {
    RenderOptions options = render;
    options.threads = threads;
    options.size = size.value_or(options.size);
    options.legend = !no_legend;
    for (const auto& [name, field] : named_overlays)
        options.overlays.*field = std::count(overlays.begin(), overlays.end(), name) > 0;
    if (background) options.background = background->colour;
    return options;
}

RenderOptions Baker::options_for(const Job& job) const {
    const Scene& scene = job.scene;
    RenderOptions options = common_options(job.threads);
    if (background && background->from_map) options.background = scene.background;
    for (const CellPos cell : actors) {
        if (!cell_bounds(scene).contains(cell)) {
            throw Error({job.name()}, "the actor at " + to_string(cell) + " is outside the map");
        }
        options.figures.push_back({cell_centre(scene.projection, cell)});
    }
    return options;
}

RenderOptions Baker::for_site(RenderOptions options) const {
    if (!size && options.scale == 0) options.scale = 1;
    options.legend = false;  // The page has one.
    return options;
}

PictureEncoding Baker::encoding_for(const Path& file) const {
    if (format) return {*format, quality};
    const std::string extension = extension_of(file);
    for (const char* other : {".gif", ".svg", ".tif", ".tiff"}) {
        if (extension == other)
            throw Error({utf8(file)}, "only PNG, JPEG, WebP, BMP and TGA can be written");
    }
    return {picture_format_for(extension).value_or(PictureFormat::png), quality};
}

PictureEncoding Baker::tile_encoding() const {
    // Tiles need transparency, which JPEG lacks.
    return {format == PictureFormat::webp ? PictureFormat::webp : PictureFormat::png, quality};
}

void Baker::save_picture(Result& result, Drawing& drawing, const Path& file,
                         const std::string& sidecar_text) const {
    const PictureEncoding encoding = encoding_for(file);
    if (sidecar && file == "-") {
        throw Error("--sidecar writes a file beside the picture; name that with -o or --out-dir");
    }
    OutputFile output = result.open(file);
    write_picture(drawing.bands(), encoding, [&](std::string_view bytes) { output.write(bytes); });
    // With the picture's extension kept, it cannot take the place of a map or tileset in JSON.
    if (sidecar) result.write(Path(file) += ".json", sidecar_text);
    output.commit();
}

void Baker::save_pyramid(Result& result, Drawing& drawing, const Path& folder,
                         const std::string& title, std::span<const MapInPicture> maps,
                         std::span<const LegendEntry> legend) const {
    write_pyramid_site(open_site(result, folder, tile_encoding()), title, drawing, maps, legend);
    if (result.settings.json) result.json()["pyramid"] = utf8(folder / "index.html");
}

void Baker::bake_map(Job& job) const {
    const RenderOptions options = options_for(job);
    tell_unknown_layers(job, options);
    tell_collision_layers(job, options);
    if (wants_picture(job.settings) && !wants_world_picture(job.settings)) {
        const Path file = job.output_path(extension_for(format.value_or(PictureFormat::png)));
        Renderer renderer(job.scene, options);
        const std::string facts = sidecar_json(
            renderer.view(), job.scene.file.empty() ? "" : job.map_name(), utf8(file.filename()));
        save_picture(job, renderer, file, facts);
        if (job.settings.json) {
            job.json()["picture"] = utf8(file);
            job.json().update(Json::parse(facts));
        }
    }
    // A map that has a file of its own has a pyramid of its own, beside that of its world.
    const bool only_in_world = !world_.empty() && !job.entry.name.empty() && job.scene.position;
    if (pyramid.empty() || only_in_world) return;
    Renderer renderer(job.scene, for_site(options));
    save_pyramid(job, renderer, job.side_path(pyramid, ""), job.map_name(),
                 std::array{in_picture(job, renderer.view())},
                 overlay_legend(job.scene, options.overlays));
}

void Baker::bake_world(std::span<Job* const> jobs, Result& run) const {
    const bool one_picture = wants_world_picture(run.settings);
    const Place place{utf8(world_)};
    std::vector<const Scene*> scenes;
    for (const Job* job : jobs) {
        scenes.push_back(&job->scene);
        if (job->scene.position) continue;
        if (!one_picture) return;
        throw Error(place, counted(map_count_, "map") + " cannot go to one output, since \"" +
                               job->map_name() + "\" has no place among them; use --out-dir");
    }
    if (render.crop || !actors.empty()) {
        if (!one_picture) return;
        throw Error(place, "--crop and --actor name the cells of one map; pick it as FILE#NAME");
    }
    if (!one_picture && pyramid.empty()) return;
    if (jobs.size() < map_count_)
        throw Error(place, "it is not drawn as a whole, since some of its maps have errors");

    spread_worlds(jobs);
    const RenderOptions options = common_options(run.settings.threads);
    const bool own_backgrounds = background && background->from_map;
    if (one_picture) {
        const Path file = jobs.front()->output_path("");
        WorldRenderer world(scenes, {options, own_backgrounds}, place.file);
        const std::string facts = world_sidecar(world, jobs, utf8(file.filename()));
        save_picture(run, world, file, facts);
        if (run.settings.json) {
            run.json()["picture"] = utf8(file);
            run.json()["world"] = Json::parse(facts);
        }
    }
    if (pyramid.empty()) return;
    WorldRenderer world(scenes, {for_site(options), own_backgrounds}, place.file);
    std::vector<MapInPicture> maps;
    maps.reserve(jobs.size());
    for (std::size_t i = 0; i < jobs.size(); ++i)
        maps.push_back(in_picture(*jobs[i], world.view_of(i)));
    save_pyramid(run, world, pyramid, utf8(world_.stem()), maps, world.legend());
}

void Baker::bake_atlas(std::span<Job* const> jobs, Result& run) const {
    std::vector<const Scene*> scenes;
    for (const Job* job : jobs) scenes.push_back(&job->scene);
    const World world(std::move(scenes), {.threads = run.settings.threads});
    const auto describe = [&](const Job& job) {
        RenderOptions options = for_site(options_for(job));
        if (!size_typed) options.scale = 1;  // The config file's size is that of minimaps.
        return AtlasMap{options};
    };
    const auto art_errors =
        save_atlas(open_site(run, atlas, tile_encoding()), world, jobs, run, describe);
    if (!art_errors.empty()) throw Error(art_errors.front());
}

}  // namespace cli
