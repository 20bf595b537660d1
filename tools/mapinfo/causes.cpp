#include "tools/mapinfo/causes.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "libmap/meaning/cells.hpp"

namespace mapinfo {
namespace {

using namespace libmap;

std::string_view effect_word(const TileEffect& effect) {
    if (effect.blocks_walking) return effect.blocks_flying ? "block" : "water";
    if (effect.is_edge) return "edge";
    if ((effect.no_entry | effect.no_exit) != 0) return "sides";
    if (effect.clears) return "open";
    return effect.blocks_flying ? "no-fly" : "height";
}

std::string_view what_it_does(std::string_view word) {
    if (word == "block") return "blocks it";
    if (word == "water") return "blocks it for walkers";
    if (word == "open") return "opens it";
    if (word == "no-fly") return "blocks it for fliers";
    return word == "height" ? "gives its height" : "bars some of its sides";
}

std::string entry_text(const CellEntry& entry) {
    if (!entry.is_builtin())
        return fmt::format("[[cells]] at {}:{}", entry.place.file, entry.place.line);
    return entry.effect == Effect::properties ? "the built-in words for tiles"
                                              : "the built-in collision layer";
}

}  // namespace

std::vector<std::string> explain_cell(const Scene& scene, CellPos at, cli::Json& json) {
    cli::Json& list = json["causes"] = cli::Json::array();
    if (scene.layers.empty()) return {"the map's own grid of cells says so"};
    std::vector<std::string> lines;
    bool is_blocked = false;
    for (const CellCause& cause : causes_of(scene, at)) {
        const TileRef tile = find_tile(scene.tilesets, cause.tile);
        const std::string_view word = effect_word(cause.effect);
        const std::string thing =
            cause.object != nullptr ? fmt::format("object #{}", cause.object->id)
            : tile ? fmt::format("tile {} of \"{}\"", tile.index, tile.tileset->name)
                   : fmt::format("the unknown tile {}", cause.tile.id());
        lines.push_back(fmt::format(
            "{}{} on layer \"{}\" {}, by {}", cause.effect.has_shapes ? "a shape of " : "", thing,
            cause.layer->name, what_it_does(word), entry_text(*cause.entry)));
        const bool builtin = cause.entry->is_builtin();
        list.push_back(
            {{"effect", word},
             {"layer", cause.layer->name},
             {"object", cause.object != nullptr ? cli::Json(cause.object->id) : cli::Json()},
             {"tileset", tile ? cli::Json(tile.tileset->name) : cli::Json()},
             {"index", tile ? cli::Json(tile.index) : cli::Json()},
             {"config", builtin ? cli::Json() : cli::Json(cause.entry->place.file)},
             {"line", builtin ? cli::Json() : cli::Json(cause.entry->place.line)}});
        is_blocked = cause.effect.blocks_walking || (is_blocked && !cause.effect.clears);
    }
    if (is_blocked == scene.cells.walkable(at)) {
        lines.push_back(fmt::format(
            "the Collision layer or a tilewright: property, which the tools wrote, {} it",
            is_blocked ? "opens" : "blocks"));
    }
    if (lines.empty()) lines.emplace_back("nothing blocks it");
    return lines;
}

}  // namespace mapinfo
