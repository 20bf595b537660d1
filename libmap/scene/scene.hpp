#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "libmap/core/bytes.hpp"
#include "libmap/core/finding.hpp"
#include "libmap/scene/building.hpp"
#include "libmap/scene/cells.hpp"
#include "libmap/scene/layer.hpp"
#include "libmap/scene/region.hpp"

namespace libmap {

/// A file as it was read. Only the writer of its format looks inside, to splice changes into the
/// original; so content that a scene has no field for survives, and diffs stay small.
struct Source {
    std::string format;  ///< A format's name, or a name of its own for a companion file.
    Path path;
    Bytes bytes;
    /// The file with the changes that have been put into it since, but not saved.
    std::optional<Bytes> edited;

    const Bytes& latest() const { return edited ? *edited : bytes; }

    friend bool operator==(const Source&, const Source&) = default;
};

/// A tagged part of a `.scene` file.
struct SceneChunk {
    std::string tag;  ///< Four letters.
    Bytes content;

    friend bool operator==(const SceneChunk&, const SceneChunk&) = default;
};

struct Conventions;

/// A game's words for walls and doors. Maps share one value, which never changes.
class SharedConventions {
public:
    /// The built-in words.
    SharedConventions();
    explicit SharedConventions(Conventions conventions);

    const Conventions& operator*() const { return *value_; }
    const Conventions* operator->() const { return value_.get(); }

    friend bool operator==(const SharedConventions& a, const SharedConventions& b);

private:
    std::shared_ptr<const Conventions> value_;
};

enum class RenderOrder : std::uint8_t { right_down, right_up, left_down, left_up };

/// One map, whatever format it came from. Paths in it are relative to the working directory, or
/// absolute.
struct Scene {
    /// The map's file, which findings name and whose stem portals use. It travels through pipes;
    /// a generated scene has none.
    Path file;

    Projection projection;
    TileRect bounds;  ///< Starts at (0,0), unless the map is infinite: then it fits the content.
    bool infinite = false;
    RenderOrder render_order = RenderOrder::right_down;
    Rgba background;
    Properties properties;

    std::vector<TilesetUse> tilesets;  ///< In rising order of `first_id`.
    std::vector<Layer> layers;         ///< Lowest first. A server's map has none.
    std::vector<Building> buildings;

    /// The truth about walking once the scene is loaded. Empty, or of the size `cell_bounds`.
    Cells cells;
    bool closed_border = false;  ///< The game stops actors at the map's edge: nothing leaks there.
    std::vector<Region> regions;
    std::vector<Entity> entities;

    /// Faults of the file that left no trace in the fields above, such as a wrong count.
    Findings flaws;
    std::vector<Source> sources;

    /// What a file of several maps calls this one. Empty if the map has its file to itself.
    std::string name;
    std::optional<PixelPos> position;  ///< Of its top left, in a world that lays its maps out.
    SharedConventions conventions;     ///< By which its content became cells and regions.

    /// Of the sources' text, as the user gave it, so that writing decodes as reading did. Empty if
    /// it is guessed.
    std::string encoding;
    /// Monster files that were added to be checked against the map, and are no part of it.
    std::vector<Path> extra_entity_files;
    std::vector<SceneChunk> unknown_chunks;  ///< What a later release stored. It is passed on.
    /// Objects that a pass laid and that became regions or entities, by the name of their layer.
    /// No source has them yet, and a writer starts from them as it does from those in a source.
    std::map<std::string, std::vector<Object>> unsaved_objects;
    /// The map's size in pixels, if that cuts its last column or row of tiles short.
    std::optional<Size> pixel_size;
    /// If not empty, one can walk into the maps of the same layout that touch this one.
    std::string layout;

    std::vector<ScriptLink> script_links;
    /// The game also moves players in ways that no file lists, such as spells and items. So a place
    /// that seems to have no way in or out is no fault.
    bool unlisted_ways = false;

    friend bool operator==(const Scene&, const Scene&) = default;
};

/// The map's own rectangle in pixel space.
PixelRect pixel_bounds(const Scene& scene);

CellRect cell_bounds(const Scene& scene);

/// The scene's cells. Throws an `Error` that says how to give it some if it has none.
const Cells& require_cells(const Scene& scene);

/// The cells of the map that a region holds, in reading order.
std::vector<CellRun> cell_runs(const Scene& scene, const Region& region);

/// `portal "ferry"`, or `portal #12` if it has no name.
std::string describe(const Region& region);
std::string describe(const Entity& entity);

/// A finding about a region or entity: at its place, with its number, and a note if it is ignored.
Finding make_finding(const Rule& rule, const Region& region, std::string message,
                     std::optional<CellPos> cell = std::nullopt);
Finding make_finding(const Rule& rule, const Entity& entity, std::string message,
                     std::optional<CellPos> cell = std::nullopt);

/// The first source of that format; null if there is none.
const Source* find_source(const Scene& scene, std::string_view format);

/// Adds a tileset after those that the scene has.
TilesetUse add_tileset(Scene& scene, std::shared_ptr<const Tileset> tileset);

/// Adds an empty tile layer on top. The reference lasts until the layers change again.
Layer& add_tile_layer(Scene& scene, std::string name);

/// A number above that of every object, region, entity and building.
int next_object_id(const Scene& scene);

/// Adds a building, blocks its footprint and notes its roof in the cells. Returns its id.
/// Finding a free one looks at every object, so a caller that adds many should pass `id`.
int add_building(Scene& scene, std::shared_ptr<const BuildingArt> art, CellPos cell, int id = 0);

/// Where the top left of a building's picture lies.
PixelPos picture_corner(const Projection& projection, const Building& building);

}  // namespace libmap
