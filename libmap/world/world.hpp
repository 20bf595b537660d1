#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "libmap/meaning/places.hpp"
#include "libmap/nav/audit.hpp"
#include "libmap/scene/region_index.hpp"
#include "libmap/world/link.hpp"
#include "libmap/world/map_names.hpp"

namespace libmap {

/// A cell of one of a world's maps.
struct WorldCell {
    int map = 0;
    CellPos cell;

    friend bool operator==(WorldCell, WorldCell) = default;
};

/// What awaits someone who takes a passage. Of several cells, the best counts: the first here.
enum class Arrival : std::uint8_t {
    open,           ///< A cell that is not blocked. Only these passages can be travelled.
    blocked,        ///< For walkers; for fliers, in a world of fliers.
    outside,        ///< A cell that the target map does not have.
    no_cell,        ///< The portal names a map, but no cell.
    unread_map,     ///< The map's file is there, but could not be read.
    unknown_map,    ///< No map has that name, or the portal names none.
    unknown_place,  ///< The target map has no such object.
    unknown_side,   ///< It has, but what that gives for `beside` is no side.
};

/// A portal, a link or a crossing of a shared edge, with its target looked up.
struct Passage {
    int map = 0;
    std::optional<int> region;         ///< A portal's index in `Scene::regions`. None for a link…
    std::optional<int> link;           ///< …which has one in `WorldOptions::links` instead…
    std::optional<CellPos> departure;  ///< …and is taken on this cell, or else anywhere.

    Arrival arrival = Arrival::unknown_map;
    std::optional<NameMatch> target;  ///< None if the map is unread or unknown.
    std::optional<CellPos> landing;   ///< In the target's cells. Of several, the first of the best.
    std::vector<CellPos> several_landings;  ///< In reading order; empty unless there are several.
    std::optional<DoorOffset> offset;       ///< Which of them each cell of the portal leads to.
    int other_places = 0;  ///< Those that were passed over for the first of their name.
    /// Of a link that a map's script makes. It is taken on any of the cells `from`, in whose middle
    /// `departure` lies.
    const ScriptLink* script = nullptr;

    /// The cells on which a link that has a `departure` is taken.
    CellRect departures() const {
        return script != nullptr ? script->from : CellRect{departure->x, departure->y, 1, 1};
    }
    /// Of a passage over a shared edge, which has neither a region nor a link: the cells from which
    /// one steps across, each to its `offset`. The first is its `departure`.
    CellRect crossing;

    bool crosses_edge() const { return !crossing.empty(); }
    /// All the cells on which it may land, whether open, blocked or outside.
    std::span<const CellPos> landings() const;
};

struct WorldOptions {
    Movement movement;
    std::vector<Link> links;   ///< A world adds those of its maps' scripts after them.
    std::vector<Path> unread;  ///< Maps that belong to the world, but could not be read.
    int threads = 1;
    /// For each of `unread`, its name in a file of several maps; may be left empty.
    std::vector<std::string> unread_names;
    /// For each map, the file or world that gave it its position; may be left empty. See
    /// `find_shared_edges`.
    std::vector<std::string> worlds;
};

/// Maps joined by portals and links. They are numbered in the order given, and named as
/// `MapNames` says. The scenes must outlive the world, with their cells and regions unchanged. All
/// functions may be called from several threads at once.
class World {
public:
    /// Looks every target up. Linear in the number of regions: grids and areas are made on demand,
    /// but for the grids of maps that share an edge.
    explicit World(std::vector<const Scene*> scenes, WorldOptions options = {});
    World(World&&) noexcept;
    World& operator=(World&&) noexcept;
    ~World();

    int size() const { return static_cast<int>(scenes_.size()); }
    const Scene& scene(int map) const { return *scenes_[map]; }
    /// See `MapNames::of`.
    const std::string& name(int map) const { return names_.of(map); }
    /// Past the world's own maps come the unread ones.
    const MapNames& names() const { return names_; }
    const WorldOptions& options() const { return options_; }

    /// The map of that name; see `MapNames`. Throws an `Error` unless there is just one.
    int map_named(std::string_view name) const;
    /// The cells that a spot stands for: its own, or else the map's `entrances`. A spot with no
    /// map will do in a world of one. Throws an `Error` as `map_named` does.
    std::vector<WorldCell> locate(const Spot& spot) const;
    /// Where someone begins who is sent to a map but to no cell: on each player start that has an
    /// open cell, or else in the largest area. Empty if every cell is blocked.
    std::vector<CellPos> entrances(int map) const;

    /// Map by map: its portals in the order of its regions, then the links that leave it, then its
    /// crossings.
    std::span<const Passage> passages() const { return passages_; }
    std::span<const Passage> passages_from(int map) const;
    /// The passage of a portal, given by its index in `Scene::regions`.
    const Passage& passage_of(int map, int region) const;
    /// The region of a passage that is a portal.
    const Region& portal_of(const Passage& passage) const {
        return scene(passage.map).regions[*passage.region];
    }
    /// What awaits one on a cell: `open`, `blocked` or `outside`.
    Arrival arrival_on(int map, CellPos cell) const;
    /// The name that a passage gives its target, which the world need not have.
    std::string_view target_name(const Passage& passage) const;
    /// The open cells of its target on which a passage sets one down: its landings, or a choice of
    /// entrances if it names none. None if it cannot be travelled. With `entered`, only those that
    /// this cell of the portal leads to.
    int other_places = 0;  ///< Those that were passed over for the first of their name.
    std::vector<CellPos> ends_of(const Passage& passage, std::optional<CellPos> entered = {}) const;
    /// Indices into `passages()` of those that land on a cell of the map, open or blocked.
    std::span<const int> passages_to(int map) const;
    /// The cells on which those land, each once, in reading order.
    std::vector<CellPos> landings(int map) const;
    /// The landings and the links, as `audit_map` needs them.
    WorldContext context_of(int map) const;

    // Each of these is made when first asked for. A map without cells counts as open everywhere.
    const RegionIndex& portals(int map) const;
    const WalkGrid& grid(int map) const;
    const Areas& areas(int map) const;

private:
    struct Details;

    void aim(Passage& passage, std::string_view map_name) const;
    void land(Passage& passage, std::span<const CellPos> cells) const;
    void add_crossings(std::vector<std::vector<Passage>>& by_map);
    void land_at_places();
    std::vector<Passage> portal_passages(int map) const;
    void add_script_links(int map, std::vector<Passage>& passages);
    void add_link(int link, const Spot& from, const Spot& to,
                  std::vector<std::vector<Passage>>& by_map) const;

    std::vector<const Scene*> scenes_;
    WorldOptions options_;
    MapNames names_;
    std::vector<Passage> passages_;
    std::unique_ptr<Details[]> details_;
};

/// False for a server's regions or monsters without their grid: the bounds then merely fit them.
bool has_known_size(const Scene& scene);

/// The cells on which an agent touches a region: the region's own, for an agent of one cell.
std::vector<CellRun> touching_cells(const WalkGrid& grid, const RegionCells& region);

/// The region's first cell in reading order that is open; nothing if it has none.
std::optional<CellPos> first_open_cell(const WalkGrid& grid, const RegionCells& region);

/// The cells of a map, open or not, on which an agent touches a portal that always fires.
BitGrid portal_cells(const World& world, int map);

/// The first portal at a cell that always fires, as an index into `Scene::regions`.
std::optional<int> sure_portal_at(const Scene& scene, const RegionIndex& portals, CellPos cell);

}  // namespace libmap
