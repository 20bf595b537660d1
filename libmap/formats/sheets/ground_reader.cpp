#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "libmap/core/text.hpp"
#include "libmap/formats/sheets/folder.hpp"
#include "libmap/image/blit.hpp"
#include "libmap/scene/pack_assets.hpp"

namespace libmap::sheets {
namespace {

using Kind = TomlValue::Kind;

/// A terrain and its sheet of plain variants.
struct BaseSheet {
    Path file;
    Terrain terrain;
    std::vector<double> weights;

    std::string stem() const { return utf8(file.stem()); }
};

struct TransitionSheet {
    Path file;
    int inner = 0;  ///< Indices of base sheets.
    int outer = 0;
};

std::optional<int> find_base(const std::vector<BaseSheet>& bases, std::string_view stem) {
    for (int i = 0; i < std::ssize(bases); ++i) {
        if (equal_ignoring_case(bases[i].stem(), stem)) return i;
    }
    return std::nullopt;
}

void describe_terrain(BaseSheet& base, const TomlValue& entry) {
    if (const TomlValue* name = entry.find("name")) {
        base.terrain.name = name->expect(Kind::text).text;
    }
    for (const char* flag : {"walkable", "flyable"}) {
        const TomlValue* value = entry.find(flag);
        if (value != nullptr && value->expect(Kind::boolean).text == "false") {
            base.terrain.properties.push_back({flag, "false", "bool"});
        }
    }
    const TomlValue* weights = entry.find("weights");
    if (weights == nullptr) return;
    for (const TomlValue& item : weights->expect(Kind::array).items) {
        base.weights.push_back(parse_number(item.expect(Kind::number).text).value_or(-1));
        if (base.weights.back() < 0) throw Error(item.place, "a weight must be 0 or more");
    }
}

/// Applies the `[[terrain]]` entries. The terrains that they list trade places to be in that order.
void describe_terrains(std::vector<BaseSheet>& bases, const TomlValue& entries) {
    std::vector<BaseSheet> listed;
    std::set<int> places;
    for (const TomlValue& entry : entries.expect(Kind::array).items) {
        entry.allow_keys(
            std::vector<std::string>{"sheet", "name", "walkable", "flyable", "weights"});
        const TomlValue* sheet = entry.find("sheet");
        if (sheet == nullptr) throw Error(entry.place, "a terrain needs its \"sheet\"");
        const std::optional<int> place = find_base(bases, sheet->expect(Kind::text).text);
        if (!place || !places.insert(*place).second) {
            throw Error(sheet->place, fmt::format("the sheet \"{}\" is {}", sheet->text,
                                                  place ? "listed twice" : "not in element/base"));
        }
        describe_terrain(listed.emplace_back(bases[*place]), entry);
    }
    auto next = listed.begin();
    for (const int place : places) bases[place] = std::move(*next++);
}

/// Lowest priority first.
std::vector<BaseSheet> list_bases(const Folder& folder) {
    constexpr std::size_t most_terrains = 254;
    std::vector<BaseSheet> bases;
    for (const Path& file : folder.pictures_in("element/base")) {
        bases.push_back({file, {.name = utf8(file.stem())}});
    }
    if (bases.size() > most_terrains) {
        throw Error({utf8(folder.root)}, fmt::format("there are {} terrains; a set can have {}",
                                                     bases.size(), most_terrains));
    }
    if (const TomlValue* entries = folder.settings.find("terrain")) {
        describe_terrains(bases, *entries);
    }
    std::set<std::string> names;
    for (const BaseSheet& base : bases) {
        if (names.insert(to_lower(base.terrain.name)).second) continue;
        throw Error({utf8(base.file)},
                    fmt::format("another terrain is called \"{}\" too", base.terrain.name));
    }
    return bases;
}

/// A terrain's own name may have hyphens, so each hyphen is tried as the separator.
TransitionSheet name_transition(const Path& file, const std::vector<BaseSheet>& bases) {
    const std::string stem = utf8(file.stem());
    for (auto at = stem.find('-'); at != std::string::npos; at = stem.find('-', at + 1)) {
        const auto inner = find_base(bases, stem.substr(0, at));
        const auto outer = find_base(bases, stem.substr(at + 1));
        if (inner && outer && inner != outer) return {file, *inner, *outer};
    }
    throw Error({utf8(file)}, "the name must be INNER-OUTER, after two sheets of element/base");
}

[[noreturn]] void refuse_size(const Path& file, Size size, const std::string& wanted) {
    throw Error({utf8(file)}, fmt::format("the sheet is {}x{} pixels, but must be {}", size.width,
                                          size.height, wanted));
}

Size find_tile_size(const Folder& folder, const std::vector<BaseSheet>& bases,
                    const std::vector<TransitionSheet>& transitions) {
    if (const TomlValue* stated = folder.settings.find("tile_size")) {
        const std::vector<int> sides = toml_numbers(*stated, 2);
        if (sides[0] < 1 || sides[1] < 1) throw Error(stated->place, "a tile needs a size");
        return {sides[0], sides[1]};
    }
    if (bases.empty()) return {80, 40};
    const Path& file = transitions.empty() ? bases.front().file : transitions.front().file;
    const Size tiles = transitions.empty() ? Size{1, 4} : Size{3, 3};
    const Size size = folder.picture(file).size();
    if (size.width % tiles.width != 0 || size.height % tiles.height != 0) {
        refuse_size(file, size, fmt::format("{}x{} equal tiles", tiles.width, tiles.height));
    }
    return {size.width / tiles.width, size.height / tiles.height};
}

Image cut_tile(const Image& sheet, Size tile, TilePos at) {
    return crop_image(sheet, {at.x * tile.width, at.y * tile.height, tile.width, tile.height});
}

std::size_t drawn_pixels(const Image& image) {
    return std::count_if(image.values().begin(), image.values().end(),
                         [](Rgba pixel) { return pixel.a != 0; });
}

void add_variants(const Folder& folder, const BaseSheet& base, int index, Size tile,
                  std::vector<GroundTileArt>& tiles) {
    const Picture picture = folder.picture(base.file);
    const Size size = picture.size();
    if (size.width != tile.width || size.height % tile.height != 0) {
        refuse_size(base.file, size,
                    fmt::format("a stack of tiles of {}x{}", tile.width, tile.height));
    }
    const int count = size.height / tile.height;
    if (!base.weights.empty() && std::ssize(base.weights) != count) {
        throw Error({utf8(base.file)},
                    fmt::format("the sheet has {}, but {} gives it {}", counted(count, "variant"),
                                settings_file, counted(base.weights.size(), "weight")));
    }
    const std::size_t before = tiles.size();
    double usual_weight = 1;
    for (int row = 0; row < count; ++row) {
        GroundTileArt variant{cut_tile(picture.pixels(), tile, {0, row})};
        variant.corners.fill(index + 1);
        variant.probability = base.weights.empty() ? usual_weight : base.weights[row];
        usual_weight /= 2;
        if (drawn_pixels(variant.pixels) > 0) tiles.push_back(std::move(variant));
    }
    if (tiles.size() == before) throw Error({utf8(base.file)}, "the sheet is wholly transparent");
}

/// Both sheets of a pair have the four straight edges. Those of the higher terrain's patch count.
void add_transitions(const Folder& folder, const TransitionSheet& sheet, bool with_edges, Size tile,
                     std::vector<GroundTileArt>& tiles) {
    const Picture picture = folder.picture(sheet.file);
    if (picture.size() != Size{3 * tile.width, 3 * tile.height}) {
        refuse_size(sheet.file, picture.size(),
                    fmt::format("3x3 tiles of {}x{}", tile.width, tile.height));
    }
    for (const TilePos at : TileRect{0, 0, 3, 3}) {
        if (at == TilePos{1, 1} || ((at.x == 1 || at.y == 1) && !with_edges)) continue;
        GroundTileArt art{cut_tile(picture.pixels(), tile, at)};
        for (int i = 0; i < 4; ++i) {
            art.corners[i] = 1 + (inner_corners(at)[i] ? sheet.inner : sheet.outer);
        }
        if (drawn_pixels(art.pixels) > 0) tiles.push_back(std::move(art));
    }
}

Orientation find_orientation(const Folder& folder, const std::vector<GroundTileArt>& tiles) {
    if (const TomlValue* stated = folder.settings.find("orientation")) {
        const std::string name = to_lower(stated->expect(Kind::text).text);
        if (name == "isometric") return Orientation::isometric;
        if (name == "orthogonal") return Orientation::orthogonal;
        throw Error(stated->place, R"("orientation" must be "isometric" or "orthogonal")");
    }
    // A diamond fills half of its box.
    const bool fills_box = !tiles.empty() && 4 * drawn_pixels(tiles.front().pixels) >
                                                 3 * tiles.front().pixels.bounds().area();
    return fills_box ? Orientation::orthogonal : Orientation::isometric;
}

int find_cells_per_tile(const Folder& folder, Size tile) {
    constexpr int cell_width = 40;
    constexpr int most = 16;
    const TomlValue* stated = folder.settings.find("cells_per_tile");
    if (stated == nullptr) {
        return tile.width % cell_width == 0 ? std::min(tile.width / cell_width, most) : 1;
    }
    if (stated->to_int() < 1 || stated->to_int() > most) {
        throw Error(stated->place, fmt::format("\"cells_per_tile\" must be from 1 to {}", most));
    }
    return stated->to_int();
}

}  // namespace

Assets read_ground(const Folder& folder) {
    const std::vector<BaseSheet> bases = list_bases(folder);
    std::vector<TransitionSheet> transitions;
    std::set<std::pair<int, int>> drawn;
    for (const Path& file : folder.pictures_in("element/transition")) {
        const TransitionSheet& sheet = transitions.emplace_back(name_transition(file, bases));
        drawn.emplace(sheet.inner, sheet.outer);
    }
    const Size tile = find_tile_size(folder, bases, transitions);

    std::vector<Terrain> terrains;
    std::vector<GroundTileArt> tiles;
    for (int i = 0; i < std::ssize(bases); ++i) {
        terrains.push_back(bases[i].terrain);
        add_variants(folder, bases[i], i, tile, tiles);
    }
    for (const TransitionSheet& sheet : transitions) {
        const bool edges = sheet.inner > sheet.outer || !drawn.contains({sheet.outer, sheet.inner});
        add_transitions(folder, sheet, edges, tile, tiles);
    }
    Assets assets{{find_orientation(folder, tiles), tile, find_cells_per_tile(folder, tile)}};
    if (!tiles.empty()) {
        assets.terrain =
            pack_ground_tiles(assets.projection, std::move(terrains), std::move(tiles));
    }
    return assets;
}

}  // namespace libmap::sheets
