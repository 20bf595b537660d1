#include "libmap/suggest/hints.hpp"

#include <array>
#include <cctype>

#include "libmap/core/pattern.hpp"
#include "libmap/scene/conventions.hpp"

namespace libmap::suggest {

std::string_view hinting_word(std::string_view name, Hint hint) {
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
    const auto is = [&](std::size_t at, int (*test)(int)) {
        return at < name.size() && test(static_cast<unsigned char>(name[at])) != 0;
    };
    for (std::size_t start = 0, end = 1; start < name.size(); start = end++) {
        if (!is(start, isalpha)) continue;
        while (is(end, isalpha) && !(is(end - 1, islower) && is(end, isupper))) ++end;
        if (matches_any(words[static_cast<std::size_t>(hint)], name.substr(start, end - start)))
            return name.substr(start, end - start);
    }
    return {};
}

}  // namespace libmap::suggest
