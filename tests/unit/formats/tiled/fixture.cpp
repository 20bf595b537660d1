#include "tests/unit/formats/tiled/fixture.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "libmap/image/codec.hpp"

namespace test {
namespace {

using namespace libmap;

void forget_origin(Properties& properties) {
    std::sort(properties.begin(), properties.end(),
              [](const Property& a, const Property& b) { return a.name < b.name; });
}

Picture pixels_only(const Picture& picture) {
    return picture ? Picture::embed(picture.pixels()) : picture;
}

Scene content_of(Scene scene) {
    const auto forget = [](auto& things) {
        for (auto& thing : things) {
            thing.place = {};
            forget_origin(thing.properties);
        }
    };
    for (Layer* layer : all_layers(scene.layers)) {
        layer->place = {};
        layer->picture = pixels_only(layer->picture);
        forget(layer->objects);
    }
    forget(scene.regions);
    forget(scene.entities);
    std::sort(scene.regions.begin(), scene.regions.end(),
              [](const Region& a, const Region& b) { return a.object < b.object; });
    forget_origin(scene.properties);
    for (TilesetUse& use : scene.tilesets) {
        Tileset tileset = *use.tileset;
        tileset.place = {};
        tileset.sheet = pixels_only(tileset.sheet);
        for (auto& [index, info] : tileset.tiles) info.picture = pixels_only(info.picture);
        use.tileset = std::make_shared<const Tileset>(std::move(tileset));
    }
    for (Building& building : scene.buildings) {
        BuildingArt art = *building.art;
        art.body = pixels_only(art.body);
        art.roof = pixels_only(art.roof);
        building = {building.id, std::make_shared<const BuildingArt>(std::move(art)),
                    building.cell};
    }
    return scene;
}

}  // namespace

TiledFolder::TiledFolder() {
    Image sheet({0, 0, 64, 32}, {90, 160, 60, 255});
    for (const PixelPos at : PixelRect{0, 0, 16, 16}) sheet[at] = {};
    write("sheet.png", encode_png(sheet));
}

Scene TiledFolder::load(std::string_view text, std::string_view name) {
    journal = {};
    return load_scene(write(name, text), options, &journal);
}

std::string TiledFolder::refusal(std::string_view text, std::string_view name) {
    std::string message = error_of([&] { load(text, name); });
    const std::string folder = utf8(path()) + '/';
    while (message.find(folder) != std::string::npos) message = replaced(message, folder, "");
    return message;
}

std::string TiledFolder::save(const Scene& scene, std::string_view name) {
    journal = {};
    save_scene(scene, *this / name, {.reading = options}, &journal);
    return std::string(read_file(*this / name).view());
}

Scene TiledFolder::reload(const Scene& scene, std::string_view name) {
    return load(save(scene, name), name);
}

std::string sheet_tileset(std::string_view content, int first_id) {
    return fmt::format(R"( <tileset firstgid="{}" name="sheet" tilewidth="16" tileheight="16">
  <image source="sheet.png"/>{}
 </tileset>
)",
                       first_id, content);
}

std::string small_map(std::string_view content, std::string_view attributes) {
    return fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<map width="3" height="2" tilewidth="16" tileheight="16"{}>
{}</map>
)",
                       attributes, content);
}

std::string csv_layer(std::string_view name, std::string_view tiles) {
    return fmt::format(" <layer name=\"{}\">\n  <data encoding=\"csv\">\n{}\n</data>\n </layer>\n",
                       name, tiles);
}

std::string properties_xml(std::initializer_list<std::string_view> pairs) {
    std::string text = "<properties>";
    for (const std::string_view pair : pairs) {
        const auto parts = split(pair, '=');
        text += fmt::format(R"(<property name="{}" value="{}"/>)", parts[0], parts[1]);
    }
    return text + "</properties>";
}

std::vector<std::uint32_t> tile_bits(const Layer& layer) {
    std::vector<std::uint32_t> bits;
    for (const Tile tile : layer.tiles.values()) bits.push_back(tile.bits);
    return bits;
}

std::string drawing_of(const Cells& cells) {
    std::string text;
    for (const CellPos at : cells.bounds()) {
        if (at.x == cells.bounds().x && !text.empty()) text += '/';
        const Cell cell = cells[at];
        const char open = cell.height == 0 ? '.' : static_cast<char>('0' + cell.height);
        text +=
            cell.walk_blocked ? (cell.fly_blocked ? '#' : '~') : (cell.fly_blocked ? '^' : open);
    }
    return text;
}

std::string changed_lines(std::string_view before, std::string_view after) {
    std::string changes;
    const auto list = [&](char mark, std::string_view text, std::string_view other) {
        std::vector<std::string_view> others = split_lines(other);
        for (const std::string_view line : split_lines(text)) {
            const auto found = std::find(others.begin(), others.end(), line);
            if (found == others.end()) changes += fmt::format("{}{}\n", mark, line);
            if (found != others.end()) others.erase(found);
        }
    };
    list('-', before, after);
    list('+', after, before);
    return changes;
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    const std::size_t at = text.find(from);
    REQUIRE(at != std::string::npos);
    return text.replace(at, from.size(), to);
}

void check_same_content(const Scene& first, const Scene& second) {
    const Scene a = content_of(first);
    const Scene b = content_of(second);
    CHECK(a.projection == b.projection);
    CHECK(a.bounds == b.bounds);
    CHECK(a.infinite == b.infinite);
    CHECK(a.closed_border == b.closed_border);
    CHECK(a.background == b.background);
    CHECK(a.properties == b.properties);
    CHECK(a.tilesets == b.tilesets);
    CHECK(a.layers == b.layers);
    CHECK(a.buildings == b.buildings);
    CHECK(drawing_of(a.cells) == drawing_of(b.cells));
    CHECK(a.cells == b.cells);
    CHECK(a.regions == b.regions);
    CHECK(a.entities == b.entities);
}

}  // namespace test
