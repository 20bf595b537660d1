// The `.toml` beside a building's picture.

#include <fmt/core.h>

#include <algorithm>

#include "libmap/core/limits.hpp"
#include "libmap/core/sequences.hpp"
#include "libmap/core/text.hpp"
#include "libmap/formats/format.hpp"
#include "libmap/formats/sheets/folder.hpp"

namespace libmap::sheets {
namespace {

constexpr Limit building_cells{65'536, "cells under a building"};

PixelPos read_pixel(const TomlValue& description, std::string_view key, PixelPos otherwise) {
    const TomlValue* value = description.find(key);
    if (value == nullptr) return otherwise;
    const std::vector<int> numbers = toml_numbers(*value, 2);
    return {numbers[0], numbers[1]};
}

/// A list of cells `[x, y]` and rectangles `[x, y, width, height]`. The result is in reading order.
std::vector<CellPos> read_cell_list(const TomlValue& list) {
    std::vector<CellPos> cells;
    for (const TomlValue& item : list.expect(TomlValue::Kind::array).items) {
        std::vector<int> numbers = toml_numbers(item, item.items.size() == 2 ? 2 : 4);
        numbers.resize(4, 1);
        const CellRect rect{numbers[0], numbers[1], numbers[2], numbers[3]};
        if (rect.empty()) throw Error(item.place, "a rectangle needs a width and a height");
        building_cells.check(static_cast<std::int64_t>(cells.size() + rect.area()), item.place);
        for (const CellPos cell : rect) cells.push_back(cell);
    }
    sort_unique(cells);
    return cells;
}

/// The cells whose centres lie in the diamond that the reference points span; at least (0,0).
std::vector<CellPos> cells_in_diamond(const BuildingArt& art, const Projection& projection) {
    const PixelPoint origin = to_pixels(projection, cell_centre(projection, {}));
    Shape diamond{.kind = ShapeKind::polygon};
    for (const PixelPos corner : {art.main, art.left, art.left + art.right - art.main, art.right}) {
        const PixelPos offset = corner - art.anchor;
        diamond.points.push_back(to_plane(projection, {origin.x + offset.x, origin.y + offset.y}));
    }
    const CellRect bounds = cell_bounds(projection, diamond);
    building_cells.check(static_cast<std::int64_t>(bounds.area()), {utf8(art.body.path())});
    std::vector<CellPos> cells;
    for (const CellRun run : cell_runs(projection, diamond, bounds)) {
        for (int x = run.left; x < run.right; ++x) cells.push_back({x, run.y});
    }
    return cells;
}

Picture read_roof(const Folder& folder, const Picture& body, const TomlValue& name) {
    const std::optional<Path> file =
        find_asset(body.path().parent_path(), name.expect(TomlValue::Kind::text).text, name.place,
                   folder.journal);
    if (!file) throw Error(name.place, fmt::format("the roof \"{}\" does not exist", name.text));
    Picture roof = folder.picture(*file);
    if (roof.size() != body.size()) {
        throw Error(name.place, "the roof's picture must have the size of the building's");
    }
    return roof;
}

/// As rectangles, each a run of cells together with the equal runs below it.
std::string cell_list_text(std::vector<CellPos> cells) {
    std::sort(cells.begin(), cells.end());
    std::vector<CellRect> runs;
    for (const CellPos cell : cells) {
        if (!runs.empty() && cell == CellPos{runs.back().right(), runs.back().y}) {
            ++runs.back().width;
        } else {
            runs.push_back({cell.x, cell.y, 1, 1});
        }
    }
    std::vector<std::string> rectangles;
    for (CellRect rect : runs) {
        if (rect.empty()) continue;
        for (CellRect& below : runs) {
            if (below != CellRect{rect.x, rect.bottom(), rect.width, 1}) continue;
            ++rect.height;
            below = {};
        }
        rectangles.push_back(
            fmt::format("[{}, {}, {}, {}]", rect.x, rect.y, rect.width, rect.height));
    }
    return '[' + join(rectangles, ", ") + ']';
}

}  // namespace

BuildingArt read_building(const Folder& folder, const Path& picture, const TomlValue& description,
                          const Projection& projection) {
    description.allow_keys(std::vector<std::string>{"anchor", "main", "left", "right", "sort",
                                                    "footprint", "covered", "roof"});
    BuildingArt art{.name = utf8(picture.stem()), .body = folder.picture(picture)};
    const Size size = art.body.size();
    const Size diamond =
        projection.orientation == Orientation::isometric ? projection.tile : Size{2, 1};
    const auto rise =
        static_cast<int>(std::int64_t{size.width} * diamond.height / diamond.width / 2);
    const int half_cell = projection.tile.height / projection.cells_per_tile / 2;
    art.main = read_pixel(description, "main", {size.width / 2, size.height});
    art.left = read_pixel(description, "left", {0, art.main.y - rise});
    art.right = read_pixel(description, "right", {size.width, art.main.y - rise});
    art.sort = read_pixel(description, "sort", art.main);
    art.anchor = read_pixel(description, "anchor", {art.main.x, art.main.y - half_cell});

    const auto cells = [&](const TomlValue* list) {
        return list != nullptr ? read_cell_list(*list) : cells_in_diamond(art, projection);
    };
    art.footprint = cells(description.find("footprint"));
    if (const TomlValue* roof = description.find("roof"))
        art.roof = read_roof(folder, art.body, *roof);
    if (const TomlValue* covered = description.find("covered"); covered != nullptr || art.roof) {
        art.covered = cells(covered);
    }
    return art;
}

void write_building(const BuildingArt& art, FolderContent& content) {
    const std::size_t slash = art.name.rfind('/');
    const std::string file =
        (slash == std::string::npos ? "build/buildings/" : "build/") + art.name;
    std::string text;
    for (const auto& [key, pixel] : {std::pair{"anchor", art.anchor},
                                     {"main", art.main},
                                     {"left", art.left},
                                     {"right", art.right},
                                     {"sort", art.sort}}) {
        text += fmt::format("{} = [{}, {}]\n", key, pixel.x, pixel.y);
    }
    text += "footprint = " + cell_list_text(art.footprint) + '\n';
    if (art.roof || !art.covered.empty()) text += "covered = " + cell_list_text(art.covered) + '\n';
    if (art.roof) {
        text += "roof = " +
                toml_string(art.name.substr(slash + 1) + "_roof" +
                            std::string(extension_for(content.format))) +
                '\n';
        content.add_picture(file + "_roof", art.roof.pixels());
    }
    content.add_picture(file, art.body.pixels());
    content.add_text(file + ".toml", std::move(text));
}

}  // namespace libmap::sheets
