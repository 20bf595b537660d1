#pragma once

#include <map>

#include "libmap/automap/automap.hpp"
#include "libmap/automap/object_changes.hpp"
#include "libmap/meaning/follow.hpp"

namespace libmap::automap {

/// A layer that rules write to.
struct OutputLayer {
    Layer* layer = nullptr;
    bool locked = false;    ///< Itself, or by a group.
    bool in_scope = true;   ///< The options let it change.
    bool added = false;     ///< The map did not have it.
    bool hit_lock = false;  ///< A rule would have changed it, but for the lock.
    TileGrid tiles_before;  ///< Empty if it was added.
    Properties properties_before;
    Place named_at;
};

/// A map while rules run on it. It has every layer and tileset that they might fill, until
/// `finish` takes away those that they did not.
class WorkMap {
public:
    WorkMap(Scene& scene, std::span<const std::shared_ptr<const RuleMap>> rule_maps,
            const Options& options);

    const Scene& scene() const { return scene_; }
    /// The lowest tile layer of that name; null if there is none.
    const TileGrid* input(const TargetLayer& target) const;
    OutputLayer& output(const TargetLayer& target) {
        return outputs_.at({target.name, target.kind});
    }
    ObjectChanges& objects() { return objects_; }

    /// Where rules are to be tried. An infinite map gets room for what these may lay around that.
    TileRect area_for(const RuleMap& rules);
    /// Does nothing beyond the map's edge.
    void put(OutputLayer& output, TilePos at, Tile tile);

    /// Adds what has changed, and what is to be said of it, to the outcome.
    void finish(Outcome& outcome);

private:
    void add_outputs(std::span<const std::shared_ptr<const RuleMap>> rule_maps);
    std::size_t keep_to_scope(OutputLayer& output) const;
    void report_output(const OutputLayer& output, Findings& findings) const;
    void remove_unused_layers();
    void follow_tiles();

    Scene& scene_;
    const Options& options_;
    ContentBefore content_before_;
    TileRect bounds_before_;
    TileRect area_;
    std::size_t layer_count_;
    std::size_t tileset_count_;
    std::map<std::pair<std::string, LayerKind>, OutputLayer> outputs_;
    ObjectChanges objects_;
};

}  // namespace libmap::automap
