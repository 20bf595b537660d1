#include "libmap/formats/portal_table.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include "libmap/core/cache.hpp"
#include "libmap/core/file.hpp"
#include "libmap/core/sequences.hpp"
#include "libmap/core/text.hpp"
#include "libmap/meaning/map_label.hpp"

namespace libmap {
namespace {

bool is_from_table(const Region& region) { return region.origin == Origin::table; }

/// A config that is passed with --config may lie far from its game, and so from the game's tables.
std::vector<std::pair<Path, Place>> table_files_of(const Scene& scene) {
    auto files = scene.conventions->portal_tables;
    for (auto& [file, named_at] : files) {
        std::error_code unknown;
        if (std::filesystem::exists(file, unknown) || scene.file.empty()) continue;
        const Path written =
            file.lexically_relative(scene.conventions->declaration.config.parent_path());
        Path folder = std::filesystem::absolute(scene.file, unknown).lexically_normal();
        while (folder.has_relative_path()) {
            folder = folder.parent_path();
            if (!std::filesystem::is_regular_file(folder / written, unknown)) continue;
            file = path_from_utf8(relative_reference(folder / written, ""));
            break;
        }
    }
    return files;
}

Bytes read_table_file(const Path& file, const Place& named_at) {
    try {
        return read_file(file);
    } catch (const Error& error) {
        throw Error(named_at, std::string("portal-table: ") + error.what());
    }
}

std::vector<int> rows_about(const Scene& scene, const PortalTable& table) {
    MapLabel label = label_of(scene);
    std::error_code unknown;
    if (!label.file.empty())
        label.file = std::filesystem::absolute(label.file, unknown).lexically_normal();
    std::vector<int> rows;
    for (const std::string& spelling : spellings_of(label)) {
        if (const auto found = table.by_map.find(to_lower(spelling)); found != table.by_map.end())
            rows.insert(rows.end(), found->second.begin(), found->second.end());
    }
    sort_unique(rows);
    return rows;
}

/// Whether the game's portals all wait for a step, so that those of its tables will too.
bool no_portal_fires_on_arrival(const Conventions& conventions) {
    return std::none_of(conventions.regions.begin(), conventions.regions.end(),
                        [](const RegionEntry& entry) {
                            return entry.kind == RegionKind::portal && entry.on_arrival;
                        });
}

/// What an export keeps of a portal, whatever its format.
auto exported_form(const Scene& scene, const Region& portal) {
    const CellRect box = cell_bounds(scene.projection, portal.shape);
    return std::tuple(box.x, box.y, box.width, box.height, portal.target.map,
                      portal.target.landing(scene.projection.cells_per_tile));
}

}  // namespace

std::shared_ptr<const PortalTable> read_portal_tables(const Scene& scene, Cache* cache) {
    const Conventions& conventions = *scene.conventions;
    const auto files = table_files_of(scene);
    const auto read = [&] {
        PortalTable table;
        for (const auto& [file, named_at] : files) {
            for (PortalRow& row : parse_portal_table(read_table_file(file, named_at), file)) {
                const std::string name = plain_map_name(unalias(row.map, conventions));
                table.by_map[to_lower(without_tiled_extension(name))].push_back(
                    static_cast<int>(table.rows.size()));
                table.rows.push_back(std::move(row));
            }
        }
        return table;
    };
    if (cache == nullptr) return std::make_shared<const PortalTable>(read());
    std::string key = conventions.declaration.text;
    for (const auto& named : files) key += '\n' + utf8(named.first);
    return cache->get<PortalTable>(key, read);
}

void attach_table_portals(Scene& scene, const LoadOptions& options, Journal& journal) {
    const Conventions& conventions = *scene.conventions;
    // A .scene that has been taken away from its game keeps the rows that it was saved with.
    const auto is_gone = [](const auto& named) {
        std::error_code unknown;
        return !std::filesystem::exists(named.first, unknown);
    };
    const auto files = table_files_of(scene);
    if (!options.conventions && std::any_of(files.begin(), files.end(), is_gone)) return;

    std::erase_if(scene.regions, is_from_table);
    if (files.empty()) return;
    for (const auto& named : files) journal.files.push_back(named.first);
    const auto table = read_portal_tables(scene, options.cache.get());
    std::set<decltype(exported_form(scene, {}))> own;
    for (const Region& region : scene.regions) {
        if (region.kind == RegionKind::portal && region.origin == Origin::own)
            own.insert(exported_form(scene, region));
    }
    const bool fires = !no_portal_fires_on_arrival(conventions);
    for (const int index : rows_about(scene, *table)) {
        const PortalRow& row = table->rows[index];
        Region portal{.kind = RegionKind::portal,
                      .name = row.name,
                      .shape = shape_of(scene.projection, cells_of(scene.projection, row.tiles)),
                      .target = row.target,
                      .place = row.place,
                      .origin = Origin::table,
                      .fires_on_arrival = row.on_arrival.value_or(fires),
                      .conditional = row.conditional.value_or(false)};
        if (!own.contains(exported_form(scene, portal))) scene.regions.push_back(std::move(portal));
    }
}

std::optional<Scene> without_table_portals(const Scene& scene, std::string_view format) {
    if (find_source(scene, format) == nullptr ||
        std::none_of(scene.regions.begin(), scene.regions.end(), is_from_table)) {
        return std::nullopt;
    }
    Scene own = scene;
    std::erase_if(own.regions, is_from_table);
    return own;
}

}  // namespace libmap
