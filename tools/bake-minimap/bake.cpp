#include "tools/bake-minimap/bake.hpp"

#include <algorithm>
#include <mutex>
#include <nlohmann/json.hpp>

#include "libmap/core/text.hpp"
#include "libmap/image/hex_colour.hpp"
#include "libmap/render/overlay_names.hpp"
#include "libmap/render/pyramid.hpp"
#include "libmap/render/shown_layers.hpp"
#include "libmap/render/sidecar.hpp"

namespace cli {
namespace {

using namespace libmap;

RenderOptions render_options(const Job& job, const BakeOptions& options) {
    const Scene& scene = job.scene;
    RenderOptions render = options.render;
    render.threads = job.threads;
    render.size = options.size.value_or(render.size);
    render.legend = !options.no_legend;
    for (const auto& [name, field] : named_overlays) {
        render.overlays.*field =
            std::count(options.overlays.begin(), options.overlays.end(), name) > 0;
    }
    if (const auto background = options.background) {
        render.background = background->from_map ? scene.background : background->colour;
    }
    for (const CellPos cell : options.actors) {
        if (!cell_bounds(scene).contains(cell)) {
            throw Error({job.name()}, "the actor at " + to_string(cell) + " is outside the map");
        }
        render.figures.push_back({cell_centre(scene.projection, cell)});
    }
    return render;
}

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

bool is_jpeg(const Path& file, PictureFormat format) {
    if (format != PictureFormat::by_extension) return format == PictureFormat::jpeg;
    const std::string extension = extension_of(file);
    for (const char* other : {".bmp", ".gif", ".svg", ".tga", ".tif", ".tiff", ".webp"}) {
        if (extension == other) throw Error({utf8(file)}, "only PNG and JPEG can be written");
    }
    return extension == ".jpg" || extension == ".jpeg";
}

void bake_picture(Job& job, const BakeOptions& options, const RenderOptions& render) {
    const Path file = job.output_path(options.format == PictureFormat::jpeg ? ".jpg" : ".png");
    const bool jpeg = is_jpeg(file, options.format);
    if (options.sidecar && file == "-") {
        throw Error("--sidecar writes a file beside the picture; name that with -o or --out-dir");
    }
    Renderer renderer(job.scene, render);

    OutputFile output = job.open(file);
    const auto sink = [&](std::string_view bytes) { output.write(bytes); };
    jpeg ? write_jpeg(renderer.bands(), options.quality, sink) : write_png(renderer.bands(), sink);

    const std::string sidecar = sidecar_json(
        renderer.view(), job.scene.file.empty() ? "" : job.map_name(), utf8(file.filename()));
    // With the picture's extension kept, it cannot take the place of a map or tileset in JSON.
    if (options.sidecar) job.write(Path(file) += ".json", sidecar);
    output.commit();
    if (job.settings.json) {
        job.json()["picture"] = utf8(file);
        job.json().update(Json::parse(sidecar));
    }
}

void bake_pyramid(Job& job, const BakeOptions& options, RenderOptions render) {
    const Path folder = job.side_path(options.pyramid, "");
    if (!options.size && render.scale == 0) render.scale = 1;
    render.legend = false;
    Renderer renderer(job.scene, render);

    // Opened first, the page is the depfile's target; committed last, it says that all is there.
    OutputFile page = job.open(folder / "index.html");
    const std::string title = job.map_name();
    page.write(pyramid_page(renderer.view(), title, overlay_legend(job.scene, render.overlays)));
    std::mutex one_at_a_time;
    write_pyramid(renderer, [&](const std::string& name, std::string_view bytes) {
        OutputFile tile = [&] {
            const std::scoped_lock lock(one_at_a_time);
            return job.open(folder / name);
        }();
        tile.write(bytes);
        tile.commit();
    });
    page.commit();
    if (job.settings.json) job.json()["pyramid"] = utf8(folder / "index.html");
}

}  // namespace

void parse_value(const std::string& text, Background& value) {
    value = {.from_map = equal_ignoring_case(text, "map")};
    if (value.from_map || equal_ignoring_case(text, "none")) return;
    const std::optional<Rgba> colour = parse_hex_colour(text);
    if (!colour) throw Error('"' + text + "\" is not map, none, or a colour such as #204060");
    value.colour = *colour;
}

void bake(Job& job, const BakeOptions& options) {
    const RenderOptions render = render_options(job, options);
    tell_unknown_layers(job, render);
    const bool picture_named = !job.settings.output.empty() || !job.settings.out_dir.empty();
    if (picture_named || options.pyramid.empty()) bake_picture(job, options, render);
    if (!options.pyramid.empty()) bake_pyramid(job, options, render);
}

}  // namespace cli
