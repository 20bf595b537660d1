#pragma once

#include <map>
#include <set>
#include <span>
#include <string>

#include "libmap/formats/ragnarok/script.hpp"

namespace libmap::ragnarok {

/// What the scripts put on one map.
struct MapContents {
    /// Warps, spawns and NPCs, in the order of loading. Duplicates have become what they copy.
    std::vector<Definition> definitions;
    std::vector<ScriptLink> links;  ///< Their `from` may reach past the map.
};

using ContentsByMap = std::map<std::string, MapContents, std::less<>>;

/// Puts the definitions of all scripts on their maps. `maps` has an entry for each one that is
/// loaded; `indexed` names those that the server knows of, and may leave to another.
void distribute(std::span<const Definition> definitions, const std::set<std::string>& indexed,
                ContentsByMap& maps, Findings& findings);

/// How a server takes a spawn's numbers.
enum class Server : std::uint8_t { hercules, rathena };

/// Gives a map of bare cells its regions, entities and links.
void furnish(Scene& scene, const MapContents& contents, Server server);

}  // namespace libmap::ragnarok
