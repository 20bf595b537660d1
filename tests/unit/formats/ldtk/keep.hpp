#pragma once

#include <nlohmann/json.hpp>

#include "libmap/formats/map_list.hpp"
#include "tests/support/support.hpp"

/// A copy of the project of the command-line test, which a test may change before it loads a level.
class Keep {
public:
    Keep() {
        for (const std::string name : {"keep.ldtk", "tiles.png"})
            std::filesystem::copy(test::source_path("tests/cli/every-tool/ldtk/" + name),
                                  dir / name);
        json = nlohmann::ordered_json::parse(text());
    }

    std::string text() const { return std::string(libmap::read_file(file).view()); }
    void store_json() const { libmap::write_file(file, json.dump(1)); }
    nlohmann::ordered_json& layer(int level, int layer) {
        return json["levels"][level]["layerInstances"][layer];
    }

    libmap::Scene load(const std::string& level, std::string_view config = "") const {
        libmap::LoadOptions options;
        if (!config.empty())
            options.conventions = libmap::read_conventions(dir.write("words.toml", config));
        return libmap::load_scene(dir / ("keep.ldtk#" + level), options);
    }

    test::TempDir dir;
    libmap::Path file = dir / "keep.ldtk";
    nlohmann::ordered_json json;
};

/// The rows of a scene's cells, as `test::sketch` has them, each ended by a slash.
inline std::string walls_of(const libmap::Scene& scene) {
    std::string text;
    for (const libmap::CellPos at : scene.cells.bounds()) {
        text += scene.cells.walkable(at) ? '.' : scene.cells.fly_blocked()[at] ? '#' : '~';
        if (at.x + 1 == scene.cells.bounds().right()) text += '/';
    }
    return text;
}

inline std::string blocking(const std::string& selector) {
    return "[[cells]]\ntiles = " + selector + "\neffect = 'block'\n";
}
