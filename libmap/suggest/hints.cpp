#include "libmap/suggest/hints.hpp"

#include <array>

#include "libmap/core/pattern.hpp"
#include "libmap/core/words.hpp"
#include "libmap/scene/conventions.hpp"

namespace libmap::suggest {

std::string hinting_word(std::string_view name, Hint hint) {
    static const std::array<Globs, 12> words{{
        {"*door*", "*portal*", "*warp*", "*teleport*", "exit*", "*transition*", "*transfer*",
         "gate*", "stair*", "ladder*", "*mapchange*", "change*", "inter*map", "passage*", "tp",
         "link*", "connect*", "travel*"},
        {"dest*", "target*", "to", "goto", "go", "goes", "next*", "*map", "level", "room", "scene",
         "new", "zone", "area"},
        {"spawn*", "start*", "entrance*", "entry", "arriv*", "from", "prev*", "origin", "player",
         "source"},
        {"place", "pos", "position", "point", "spot", "marker", "location", "anchor", "waypoint"},
        {"*music*", "song", "bgm", "sound*", "sfx", "ambien*", "sprite*", "image", "texture",
         "background", "theme", "environment", "biome", "text", "message", "dialog*"},
        {"*collis*", "*collid*", "*colis*", "*kollis*", "block", "blocked", "blocking", "blocker*",
         "solid*", "impass*", "obstacle*", "obstruct*", "barrier*", "unwalk*", "nowalk*",
         "nonwalk*", "hitbox*"},
        {"walk", "walkable", "passable", "walking"},
        {"wall", "walls", "bound", "bounds", "boundar*", "meta"},
        {"water*", "surf*", "swim*", "lava"},
        {"floor*", "ground", "path", "open", "free", "grass", "ladder*"},
        {"enter*", "entry", "in"},
        {"exit*", "leave*", "out"},
    }};
    for (const std::string& word : words_of(name)) {
        if (matches_any(words[static_cast<std::size_t>(hint)], word)) return word;
    }
    return {};
}

}  // namespace libmap::suggest
