#include "libmap/world/world.hpp"

#include <fmt/core.h>

#include <mutex>

#include "libmap/core/parallel.hpp"
#include "libmap/core/sequences.hpp"
#include "libmap/core/text.hpp"
#include "libmap/world/edges.hpp"

namespace libmap {
namespace {

MapNames name_maps(std::span<const Scene* const> scenes, const WorldOptions& options) {
    std::vector<MapLabel> labels;
    for (const Scene* scene : scenes) labels.push_back(label_of(*scene));
    for (std::size_t i = 0; i < options.unread.size(); ++i) {
        const auto& names = options.unread_names;
        labels.push_back({options.unread[i], i < names.size() ? names[i] : ""});
    }
    return MapNames(labels, scenes.empty() ? SharedConventions() : scenes.front()->conventions);
}

Scene open_field_like(const Scene& scene) {
    Scene field{.projection = scene.projection, .bounds = scene.bounds};
    if (field.bounds.empty()) field.bounds = {0, 0, 1, 1};
    field.cells = Cells(cell_bounds(field));
    return field;
}

}  // namespace

bool has_known_size(const Scene& scene) {
    return !scene.bounds.empty() && !(scene.cells.empty() && scene.layers.empty());
}

struct World::Details {
    /// A value that the first thread to need it makes.
    template <class T>
    class OnDemand {
    public:
        template <class Make>
        const T& get(const Make& make) {
            const std::scoped_lock lock(mutex_);
            if (!value_) value_.emplace(make());
            return *value_;
        }

    private:
        std::mutex mutex_;
        std::optional<T> value_;
    };

    std::span<const Passage> leaving;
    std::vector<int> arriving;
    std::vector<SharedEdge> edges;
    OnDemand<RegionIndex> portals;
    OnDemand<WalkGrid> grid;
    OnDemand<Areas> areas;
};

World::World(std::vector<const Scene*> scenes, WorldOptions options)
    : scenes_(std::move(scenes)),
      options_(std::move(options)),
      names_(name_maps(scenes_, options_)),
      details_(std::make_unique<Details[]>(scenes_.size())) {
    std::vector<std::vector<Passage>> by_map(scenes_.size());
    parallel_for(scenes_.size(), options_.threads, [&](std::size_t map, int) {
        by_map[map] = portal_passages(static_cast<int>(map));
    });
    for (int i = 0; const Link& link : options_.links) {
        add_link(i, link.from, link.to, by_map);
        if (link.both_ways) add_link(i, link.to, link.from, by_map);
        ++i;
    }
    for (int map = 0; map < size(); ++map) add_script_links(map, by_map[map]);

    add_crossings(by_map);
    std::size_t total = 0;
    for (const auto& leaving : by_map) total += leaving.size();
    passages_.reserve(total);
    for (int map = 0; map < size(); ++map) {
        passages_.insert(passages_.end(), by_map[map].begin(), by_map[map].end());
        details_[map].leaving = std::span(passages_).last(by_map[map].size());
    }
    land_at_places();
    for (int i = 0; const Passage& passage : passages_) {
        if (passage.target && passage.landing && passage.arrival != Arrival::outside) {
            details_[passage.target->map].arriving.push_back(i);
        }
        ++i;
    }
}

void World::add_crossings(std::vector<std::vector<Passage>>& by_map) {
    const std::vector<SharedEdge> all = find_shared_edges(scenes_, options_.worlds);
    if (all.empty()) return;
    for (const SharedEdge& edge : all) details_[edge.map].edges.push_back(edge);
    parallel_for(scenes_.size(), options_.threads, [&](std::size_t index, int) {
        for (const SharedEdge& edge : details_[index].edges) {
            const WalkGrid& beyond = grid(edge.other);
            for (const auto& [cells, shift] :
                 find_crossings(edge, scene(edge.map), grid(edge.map), scene(edge.other), beyond)) {
                Passage& passage =
                    by_map[index].emplace_back(Passage{.map = edge.map,
                                                       .departure = cells.corner(),
                                                       .target = NameMatch{edge.other},
                                                       .offset = DoorOffset{shift, beyond.bounds()},
                                                       .crossing = cells});
                std::vector<CellPos> ends;
                for (const CellPos cell : cells) ends.push_back(cell + shift);
                land(passage, ends);
            }
        }
    });
}

World::World(World&&) noexcept = default;
World& World::operator=(World&&) noexcept = default;
World::~World() = default;

int World::map_named(std::string_view name) const {
    const auto match = names_.find(name);
    if (!match) {
        throw Error(
            fmt::format(R"(the world has no map "{}"{})", name, did_you_mean(name, names_.all())));
    }
    if (match->other_match) {
        throw Error(fmt::format(R"(several maps are called "{}"; say "{}" or "{}")", name,
                                names_.of(match->map), names_.of(*match->other_match)));
    }
    if (match->map >= size()) throw Error(fmt::format(R"(the map "{}" could not be read)", name));
    return match->map;
}

std::vector<WorldCell> World::locate(const Spot& spot) const {
    if (spot.map.empty() && size() != 1) {
        throw Error(fmt::format("in a world, a cell needs its map, as in MAP:{}", to_string(spot)));
    }
    const int map = spot.map.empty() ? 0 : map_named(spot.map);
    if (spot.cell) return {{map, *spot.cell}};
    std::vector<WorldCell> cells;
    for (const CellPos cell : entrances(map)) cells.push_back({map, cell});
    return cells;
}

std::vector<CellPos> World::entrances(int map) const {
    std::vector<CellPos> cells;
    for (const Region& region : scene(map).regions) {
        if (region.kind != RegionKind::start) continue;
        if (const auto cell = first_open_cell(grid(map), {scene(map), region})) {
            cells.push_back(*cell);
        }
    }
    if (cells.empty() && areas(map).count() > 0) {
        cells.push_back(areas(map).first_cell(areas(map).largest()));
    }
    return cells;
}

std::span<const Passage> World::passages_from(int map) const { return details_[map].leaving; }

const Passage& World::passage_of(int map, int region) const {
    const auto leaving = passages_from(map);
    return *std::partition_point(leaving.begin(), leaving.end(), [&](const Passage& passage) {
        return passage.region && *passage.region < region;
    });
}

std::string_view World::target_name(const Passage& passage) const {
    if (passage.region) {
        const std::string& written = portal_of(passage).target.map;
        return written.empty() && passage.target ? name(passage.map) : written;
    }
    if (passage.crosses_edge()) return name(passage.target->map);
    const Link& link = options_.links[*passage.link];
    const auto origin = names_.find(link.from.map);
    return origin && origin->map == passage.map ? link.to.map : link.from.map;
}

std::span<const int> World::passages_to(int map) const { return details_[map].arriving; }

std::vector<CellPos> World::landings(int map) const {
    std::vector<CellPos> cells;
    for (const int passage : passages_to(map)) {
        // Where some are open, the others stand for no way in.
        for (const CellPos cell : passages_[passage].landings()) {
            if (arrival_on(map, cell) == passages_[passage].arrival) cells.push_back(cell);
        }
    }
    sort_unique(cells);
    return cells;
}

WorldContext World::context_of(int map) const {
    WorldContext around{.world_known = true, .landings = landings(map)};
    for (const Passage& passage : passages_from(map)) {
        if (passage.script != nullptr) {
            around.exit_boxes.push_back(passage.departures());
        } else if (passage.departure) {
            around.exits.push_back(*passage.departure);
        }
        if (passage.link && !passage.departure) around.exit_anywhere = true;
        if (passage.region && !passage.target &&
            !scene(map).regions[*passage.region].target.map.empty()) {
            around.portals_to_other_maps.push_back(*passage.region);
        }
    }
    for (const SharedEdge& edge : details_[map].edges)
        around.shared_edges.emplace_back(edge.side, edge.cells);
    return around;
}

const RegionIndex& World::portals(int map) const {
    return details_[map].portals.get([&] { return RegionIndex(scene(map), RegionKind::portal); });
}

const WalkGrid& World::grid(int map) const {
    return details_[map].grid.get([&] {
        if (scene(map).cells.empty())
            return WalkGrid(open_field_like(scene(map)), options_.movement);
        return WalkGrid(scene(map), options_.movement);
    });
}

const Areas& World::areas(int map) const {
    return details_[map].areas.get([&] { return label_areas(grid(map)); });
}

}  // namespace libmap
