#pragma once

#include <optional>
#include <span>

#include "libmap/automap/rule_map.hpp"

// A rule map numbers its tiles in its own way. They are the map's by tileset, number and flips.

namespace libmap::automap {

/// Adds the tilesets that the rules could put on the map and that it lacks.
void add_output_tilesets(Scene& scene, const RuleMap& rules);

/// Removes the unused ones from the tileset number `first` on, and closes the gaps in the ids.
void remove_unused_tilesets(Scene& scene, std::size_t first);

/// Turns the tiles of a rule map into those of a map.
class TileTranslator {
public:
    TileTranslator(const RuleMap& rules, const Scene& scene);

    /// Nothing if the map lacks the tile. An empty tile stays so.
    std::optional<Tile> operator()(Tile tile) const;

private:
    std::span<const TilesetUse> own_;
    std::vector<const TilesetUse*> in_map_;  ///< For each of `own_`; null if the map lacks it.
};

/// Reports the rule map's tilesets that would be the map's if they were not in another file.
void report_foreign_tilesets(const RuleMap& rules, std::span<const TilesetUse> of_map,
                             Findings& findings);

}  // namespace libmap::automap
