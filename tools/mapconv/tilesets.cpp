#include "tools/mapconv/tilesets.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "libmap/core/text.hpp"
#include "libmap/formats/rules.hpp"
#include "libmap/formats/tiled/meaning/cells_per_tile.hpp"
#include "libmap/formats/tiled/tiled.hpp"

namespace mapconv {
namespace {

using namespace libmap;

/// `ground-fence.tsx` for the style "fence" beside `ground.tsx`. A style may be named by a path.
Path wall_file(const Path& output, std::string style) {
    const auto reserved = [](char c) {
        return std::string_view("/\\:*?\"<>|").find(c) != std::string_view::npos;
    };
    std::replace_if(style.begin(), style.end(), reserved, '-');
    return output.parent_path() /
           path_from_utf8(utf8(output.stem()) + '-' + style + utf8(output.extension()));
}

/// The terrain goes to the output and each wall style beside it, since their tiles differ in size.
std::vector<FileContent> encode_asset_tilesets(const Assets& assets, cli::Result& run) {
    const Path& output = run.settings.output;
    std::vector<FileContent> files;
    const auto add = [&](Tileset tileset) {
        if (const int count = assets.projection.cells_per_tile; count != 1) {
            set_property(tileset.properties, tiled::cells_per_tile_property(count));
        }
        const Path file = files.empty() ? output : wall_file(output, tileset.name);
        for (FileContent& content : encode_tileset(tileset, file, run.journal))
            files.push_back(std::move(content));
        run.text += printable(fmt::format("{}: {}, {}", utf8(file), tileset.name,
                                          counted(tileset.tile_count, "tile"))) +
                    '\n';
    };
    if (assets.terrain) add(*assets.terrain);
    for (const auto& style : assets.walls) add(*style);
    if (files.empty()) throw Error("the folder of --assets has neither terrain sheets nor walls");
    if (!assets.buildings.empty()) {
        run.findings.push_back(
            make_finding(rules::content_dropped, Place{utf8(output)},
                         fmt::format("{} left out; a map brings along those that are placed on it",
                                     counted(assets.buildings.size(), "building"))));
    }
    return files;
}

}  // namespace

bool is_tileset_name(const Path& file) {
    return extension_of(file) == ".tsx" || extension_of(file) == ".tsj";
}

bool is_about_tilesets(const cli::Settings& settings, std::span<const Path> inputs) {
    const bool only_art = inputs.empty() && settings.assets && !settings.out_dir.empty();
    return only_art || is_tileset_name(settings.output) ||
           std::any_of(inputs.begin(), inputs.end(), is_tileset_name);
}

void convert_tilesets(cli::Result& run, std::span<const Path> inputs) {
    const cli::Settings& settings = run.settings;
    if (inputs.empty() && settings.assets && !is_tileset_name(settings.output)) {
        throw Error(
            "no map is named; to make tilesets of --assets, give -o NAME.tsx, not --out-dir");
    }
    if (!is_tileset_name(settings.output) || !settings.format.empty()) {
        throw Error("a tileset is converted with -o NAME.tsx or -o NAME.tsj, and no --format");
    }
    if (inputs.size() > 1 || (inputs.empty() && !settings.assets)) {
        throw Error("a tileset is made from one .tsx or .tsj, or from --assets DIR");
    }
    const auto files =
        inputs.empty() ? encode_asset_tilesets(*settings.assets, run)
                       : encode_tileset(*read_tileset(inputs.front(), settings.load, run.journal),
                                        settings.output, run.journal);
    if (!settings.check) run.write(files);
}

}  // namespace mapconv
