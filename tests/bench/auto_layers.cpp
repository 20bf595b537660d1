// Times the rule engine beside the plain matcher: bench-auto-layers PROJECT#LEVEL SIDE [alone]
//
// The level's IntGrid is repeated until it has SIDE x SIDE cells, and all its auto-layers are run.
// It prints the tiles laid, and the seconds of: the plain matcher, the engine on one core, and the
// engine on all. With `alone`, the plain matcher is not run.

#include <fmt/core.h>

#include <functional>

#include "libmap/core/parallel.hpp"
#include "libmap/formats/format.hpp"
#include "libmap/tiling/auto_layers/run_rules.hpp"
#include "tests/bench/best_seconds.hpp"
#include "tests/unit/tiling/auto_layers/plain_matcher.hpp"

namespace {

using namespace libmap;
using Tiles = std::vector<PlacedTile>;

AutoLayer enlarged(AutoLayer layer, int side) {
    const Size own = layer.values.bounds().size();
    IntGrid values({0, 0, side, side});
    for (const CellPos at : values.bounds())
        values[at] = layer.values[{at.x % own.width, at.y % own.height}];
    layer.values = std::move(values);
    layer.size = {side, side};
    return layer;
}

double seconds_of(const std::function<Tiles()>& run, const Tiles& expected) {
    return best_seconds(run, [&](const Tiles& tiles) { return tiles == expected; });
}

}  // namespace

int main(int argc, char** argv) try {
    if (argc < 3) throw Error("usage: bench-auto-layers PROJECT#LEVEL SIDE [alone]");
    Scene scene = load_scene(argv[1]);
    std::size_t tiles = 0;
    double plainly = 0;
    double alone = 0;
    double together = 0;
    retile(scene, {}, [&](const AutoLayer& own) {
        if (own.values.empty()) return false;
        const AutoLayer layer = enlarged(own, std::stoi(argv[2]));
        const Tiles expected = run_rules(layer);
        tiles += expected.size();
        if (argc == 3) plainly += seconds_of([&] { return plain::run_rules(layer); }, expected);
        alone += seconds_of([&] { return run_rules(layer, 1); }, expected);
        together += seconds_of([&] { return run_rules(layer, core_count()); }, expected);
        return false;
    });
    fmt::print("{} {} {} {}\n", tiles, plainly, alone, together);
    return 0;
} catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 2;
}
