#pragma once

#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "libmap/formats/io.hpp"

// The doors that a game keeps outside its maps: docs/conventions.md.

namespace libmap {

struct PortalRow {
    std::string map;
    TileRect tiles;
    Target target;
    std::string name;
    std::optional<bool> on_arrival;
    std::optional<bool> conditional;
    Place place;  ///< The row's own, unless it gives a `file`.
};

struct PortalTable {
    std::vector<PortalRow> rows;
    /// Indices into `rows`, by their map's plain name in lower case.
    std::unordered_map<std::string, std::vector<int>> by_map;
};

/// Reads CSV with a header, or a JSON list. Throws an `Error` with the line of a faulty row.
std::vector<PortalRow> parse_portal_table(const Bytes& bytes, const Path& file);

/// The rows of all the tables that the scene's conventions name, read once for each `cache`, which
/// may be null. A table that is not where the config says is sought in the folders above the map.
std::shared_ptr<const PortalTable> read_portal_tables(const Scene& scene, Cache* cache);

/// Replaces the scene's regions from tables by the rows that name its map, and notes the tables in
/// the journal. A row is left out if the map's own file has that portal, as an export does.
void attach_table_portals(Scene& scene, const LoadOptions& options, Journal& journal);

/// A copy without the regions from tables, if the scene has some and was read from that format:
/// they are no part of the map's own file. An export to a server's format keeps them.
std::optional<Scene> without_table_portals(const Scene& scene, std::string_view format);

}  // namespace libmap
