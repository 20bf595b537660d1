#pragma once

#include <functional>
#include <map>
#include <set>
#include <span>

#include "libmap/automap/tilesets.hpp"

namespace libmap::automap {

/// The objects that rules lay and erase. They reach the layers only at the end, so that an object
/// that is there already keeps its id and is not laid twice: a second run then changes nothing.
class ObjectChanges {
public:
    explicit ObjectChanges(const Projection& projection) : projection_(projection) {}

    /// Starts a group of objects whose references to each other are to be kept.
    void begin_match() { ++match_; }
    void lay(Layer& layer, const Object& object, TilePos shift, Tile tile);
    /// Erases the objects that overlap a tile for which `erased` holds.
    void erase(Layer& layer, TileRect bounds, const std::function<bool(TilePos)>& erased);

    /// Makes the changes for which `allowed` holds, and returns how many objects came or went.
    std::size_t commit(const Scene& scene,
                       const std::function<bool(const Layer&, TileRect)>& allowed);

private:
    struct Laid {
        Object object;  ///< With its id in the rule map.
        std::size_t match = 0;
    };
    struct Changes {
        Layer* layer = nullptr;
        std::vector<Laid> laid;
        std::set<std::size_t> erased;  ///< Among the layer's objects.
    };
    /// The id on the map, by match and id in the rule map.
    using Ids = std::map<std::pair<std::size_t, int>, int>;

    Changes& changes_of(Layer& layer);
    static void keep_existing(Changes& changes, Ids& ids);

    Projection projection_;
    std::vector<Changes> layers_;
    std::size_t match_ = 0;
    std::int64_t count_ = 0;
};

}  // namespace libmap::automap
