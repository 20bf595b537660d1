#include "libmap/report/film.hpp"

#include <cmath>

#include "libmap/scene/occlusion.hpp"

namespace libmap {
namespace {

constexpr int frames_per_step = 3;
constexpr int frame_centiseconds = 6;

struct FilmFrame {
    PlanePoint position;
    std::map<int, double> roofs;
    PixelRect window;
};

std::vector<FilmFrame> stage_frames(const Scene& scene, std::span<const CellPos> walk) {
    std::vector<FilmFrame> frames;
    RoofFader fader(0.6);
    fader.advance(roof_over(scene, walk.front()), 1);
    for (std::size_t step = 0; step < walk.size(); ++step) {
        const PlanePoint from = cell_centre(scene.projection, walk[step == 0 ? 0 : step - 1]);
        const PlanePoint way = cell_centre(scene.projection, walk[step]) - from;
        for (int part = 1; part <= frames_per_step; ++part) {
            const double share = static_cast<double>(part) / frames_per_step;
            const PlanePoint position = from + PlanePoint{way.x * share, way.y * share};
            fader.advance(roof_over(scene, cell_at(scene.projection, position)),
                          frame_centiseconds / 100.0);
            frames.push_back({position, fader.faded()});
        }
    }
    return frames;
}

/// Where a window starts that is centred on `middle` but, if the map is large enough, within it.
int window_start(int middle, int length, int map_start, int map_length) {
    if (map_length <= length) return map_start - (length - map_length) / 2;
    return std::clamp(middle - length / 2, map_start, map_start + map_length - length);
}

/// Each shot lasts for as long as the figure keeps to the middle three quarters of one window.
void aim_camera(const Scene& scene, std::span<FilmFrame> frames, Size screen) {
    const PixelRect map = pixel_bounds(scene.projection, scene.bounds);
    while (!frames.empty()) {
        PixelRect trodden;
        std::size_t length = 0;
        for (; length < frames.size(); ++length) {
            const PixelPoint foot = to_pixels(scene.projection, frames[length].position);
            const PixelRect more =
                unite(trodden, {static_cast<int>(foot.x), static_cast<int>(foot.y), 1, 1});
            const bool fits =
                more.width <= screen.width * 3 / 4 && more.height <= screen.height * 3 / 4;
            if (!fits && length > 0) break;
            trodden = more;
        }
        // A little above the feet, where figures and buildings are.
        const PixelPos middle{trodden.x + trodden.width / 2,
                              trodden.y + trodden.height / 2 - screen.height / 16};
        const PixelRect window{window_start(middle.x, screen.width, map.x, map.width),
                               window_start(middle.y, screen.height, map.y, map.height),
                               screen.width, screen.height};
        for (FilmFrame& frame : frames.first(length)) frame.window = window;
        frames = frames.subspan(length);
    }
}

}  // namespace

Animation film_walk(const Scene& scene, std::span<const CellPos> walk, Size screen,
                    const RenderOptions& options) {
    std::vector<FilmFrame> frames = stage_frames(scene, walk);
    aim_camera(scene, frames, screen);
    Animation film{static_cast<int>(frames.size()), frame_centiseconds};
    film.draw = [&scene, frames = std::move(frames), options](int index) {
        RenderOptions shot = options;
        shot.scale = 1;
        shot.window = frames[index].window;
        shot.background = {24, 26, 32, 255};
        shot.figures = {{frames[index].position}};
        shot.roofs = Roofs::on;
        shot.roof_opacity = frames[index].roofs;
        return render_scene(scene, shot).image;
    };
    return film;
}

}  // namespace libmap
