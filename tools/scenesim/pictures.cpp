#include "tools/scenesim/pictures.hpp"

#include <fmt/core.h>

#include "libmap/image/codec.hpp"
#include "libmap/report/film.hpp"
#include "libmap/report/heat_map.hpp"
#include "libmap/sim/tour.hpp"
#include "tools/scenesim/results.hpp"

namespace scenesim {

using namespace libmap;

void write_heat_map(const Request& request, const sim::Simulation& simulation, int map,
                    cli::Job& job) {
    const sim::Traffic& traffic = main_network(simulation).traffic(map);
    Heat heat{traffic.load.block, Grid<double, CellSpace>(traffic.load.blocks.bounds())};
    for (const CellPos block : heat.amounts.bounds()) {
        heat.amounts[block] =
            static_cast<double>(traffic.load.blocks[block]) / simulation.seconds();
    }
    heat.caption = {fmt::format("{}: messages received", name_of(traffic.scheme)),
                    "per second and cell"};
    if (traffic.worst_second > 0) {
        heat.marks.emplace_back(traffic.worst_cell,
                                fmt::format("worst client: {}/s", traffic.worst_second));
    }
    RenderOptions options = drawing_options(request, job);
    options.size = 1024;
    job.write(job.side_path(request.heat_map, ".png"),
              encode_png(draw_heat_map(job.scene, heat, options).image));
}

void write_film(const Request& request, cli::Job& job) {
    const WalkGrid grid(job.scene, request.movement);
    const auto walk = request.film_stops.empty() ? sim::plan_tour(job.scene, grid)
                                                 : sim::walk_through(grid, request.film_stops);
    const Animation film =
        film_walk(job.scene, walk, request.conditions.screen, drawing_options(request, job));
    const Path file = job.side_path(request.film, ".gif");
    const std::string extension = extension_of(file);
    if (extension == ".png" || extension == ".apng") {
        job.write(file, encode_apng(film));
    } else if (extension == ".gif" || extension.empty()) {
        job.write(file, encode_gif(film));
    } else {
        throw Error({utf8(file)}, "a film is written as .gif or .png");
    }
}

}  // namespace scenesim
