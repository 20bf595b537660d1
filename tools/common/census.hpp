#pragma once

#include <map>
#include <mutex>
#include <set>

#include "libmap/scene/conventions.hpp"
#include "tools/common/job.hpp"

namespace cli {

/// How many maps have each name of a layer.
class LayerCounts {
public:
    void add(std::span<const std::string> names_in_one_map);
    bool empty() const { return maps_.empty(); }
    std::vector<std::string> names() const;
    /// "Ground, Walls", the commonest first and not all of very many.
    std::string listed() const;

private:
    std::map<std::string, int> maps_;
};

/// The names of the layers that could say what blocks.
std::vector<std::string> layer_names(const libmap::Scene& scene);

/// Finds what the options and the config ask for, and no map of a run has.
class Census {
public:
    /// With `entries`, it looks at those of the conventions too. Any thread may call it.
    void add(const Job& job, bool entries);

    /// Throws an `Error` if no map had a layer that `--collision-layer` names. With `gate`, also if
    /// no map had cells because of a layer that the config names.
    void require_layers(bool gate) const;

    /// Takes out a `convention-unused` for each entry or named layer that nothing matched. One
    /// map may well lack what its game has, so for one they are notes.
    libmap::Findings take_unused(bool alone);

private:
    struct Layer {
        bool typed = false;
        bool found = false;
        libmap::Path config;
    };

    std::mutex mutex_;
    LayerCounts layers_;
    bool any_cells_ = false;
    std::map<std::string, Layer> asked_layers_;  ///< By their globs.
    /// For each entry, by its file, line and number: what it is, until something matches it.
    std::map<std::tuple<std::string, int, std::size_t>, std::string> entries_;
};

}  // namespace cli
