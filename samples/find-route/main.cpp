// Loads a map of any format, and finds the way from its player start to each of its portals.

#include <algorithm>
#include <cstdio>
#include <libmap/formats/io.hpp>
#include <libmap/nav/route_finder.hpp>

int main(int argc, char** argv) try {
    if (argc != 2) throw libmap::Error("usage: find-route MAP");
    const libmap::Scene scene = libmap::load_scene(argv[1]);
    const auto start =
        std::find_if(scene.regions.begin(), scene.regions.end(),
                     [](const auto& region) { return region.kind == libmap::RegionKind::start; });
    if (start == scene.regions.end()) throw libmap::Error({argv[1]}, "the map has no player start");

    // A server keeps one finder for each map, and one scratch for each thread.
    const libmap::RouteFinder finder{libmap::WalkGrid(scene)};
    libmap::RouteScratch scratch;
    libmap::Route route;
    for (const libmap::Region& region : scene.regions) {
        if (region.kind != libmap::RegionKind::portal) continue;
        if (finder.find_between(cell_runs(scene, *start), cell_runs(scene, region), scratch,
                                route)) {
            std::printf("%s: %zu steps\n", describe(region).c_str(), route.cells.size() - 1);
        } else {
            std::printf("%s: no route\n", describe(region).c_str());
        }
    }
    return 0;
} catch (const libmap::Error& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
}
