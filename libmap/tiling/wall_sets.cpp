#include "libmap/tiling/wall_sets.hpp"

#include <algorithm>
#include <initializer_list>

#include "libmap/core/text.hpp"

namespace libmap::tiling {
namespace {

/// The words of "Stone_wall2" or "stoneWall", in lower case.
std::vector<std::string> words_of(std::string_view name) {
    std::vector<std::string> words;
    bool in_word = false;
    bool after_lower = false;
    for (const char c : name) {
        const bool lower = c >= 'a' && c <= 'z';
        const bool upper = c >= 'A' && c <= 'Z';
        if ((lower || upper) && (!in_word || (upper && after_lower))) words.emplace_back();
        if (lower || upper) words.back() += to_lower({&c, 1});
        in_word = lower || upper;
        after_lower = lower;
    }
    return words;
}

/// Whether a word of the name ends in one of these nouns or its plural, as "stonewalls" does.
bool has_noun(std::string_view name, std::initializer_list<std::string_view> nouns) {
    for (std::string word : words_of(name)) {
        if (word.ends_with('s')) word.pop_back();
        if (std::any_of(nouns.begin(), nouns.end(),
                        [&](auto noun) { return word.ends_with(noun); }))
            return true;
    }
    return false;
}

bool set_speaks_of(const TerrainSet& set, bool (*names)(std::string_view)) {
    return names(set.name) ||
           std::any_of(set.terrains.begin(), set.terrains.end(),
                       [&](const Terrain& terrain) { return names(terrain.name); });
}

}  // namespace

bool names_a_wall(std::string_view name) {
    constexpr std::string_view chinese_wall = "\xE5\xA2\x99";
    return name.find(chinese_wall) != std::string_view::npos ||
           (!names_nothing(name) && has_noun(name, {"wall", "fence", "hedge", "palisade", "rampart",
                                                    "railing", "barrier"}));
}

bool names_a_way(std::string_view name) {
    return has_noun(name, {"road", "path", "street", "trail", "track", "rail", "way", "river",
                           "stream", "canal"});
}

bool names_a_floor(std::string_view name) { return has_noun(name, {"floor", "ground"}); }

bool names_nothing(std::string_view name) {
    const auto words = words_of(name);
    return std::any_of(words.begin(), words.end(), [](const std::string& word) {
        return word == "no" || word == "not" || word == "non" || word == "none" ||
               word == "nothing" || word == "empty" || word == "nowall";
    });
}

bool is_named_as_way(const TerrainSet& set) {
    return set_speaks_of(set, names_a_way) && !set_speaks_of(set, names_a_wall);
}

bool is_named_as_wall(const Tileset& tileset, const TerrainSet& set) {
    return set.kind == TerrainKind::edge && !is_named_as_way(set) &&
           (set_speaks_of(set, names_a_wall) || names_a_wall(tileset.name));
}

bool is_marked_lone(TileRef tile) {
    const TileInfo* info = tile.info();
    return info != nullptr && has_flag(info->properties, lone_property);
}

std::vector<int> tiles_of_set(const Tileset& tileset, const TerrainSet& set) {
    std::vector<int> indices;
    indices.reserve(set.tiles.size());
    for (const auto& [index, id] : set.tiles) indices.push_back(index);
    for (const auto& [index, info] : tileset.tiles) {
        if (is_stray_lone_piece({&tileset, index})) indices.push_back(index);
    }
    return indices;
}

bool is_stray_lone_piece(TileRef tile) {
    if (!is_marked_lone(tile)) return false;
    const auto& sets = tile.tileset->terrain_sets;
    return std::none_of(sets.begin(), sets.end(),
                        [&](const TerrainSet& set) { return set.tiles.contains(tile.index); });
}

}  // namespace libmap::tiling
