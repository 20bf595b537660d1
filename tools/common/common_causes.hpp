#pragma once

#include <map>

#include "tools/common/census.hpp"

namespace cli {

/// Gathers what many maps suffer from one cause, so that it is said once.
class CommonCauses {
public:
    /// Takes the map's `cells-unknown` and `collision-layer-drawn` out of its findings.
    void take_findings(Job& job);
    /// Whether the failure is kept for later, and is not to be told now.
    bool take_failure(const Job& job, const libmap::Error& failure);
    void forget_missing_cells() { unchecked_ = failed_ = {}; }

    /// One finding for each cause, which names the maps that have it.
    libmap::Findings findings() const;
    std::vector<libmap::Error> failures() const;

private:
    /// Maps that do not say what blocks.
    struct WithoutCells {
        std::vector<std::string> maps;
        LayerCounts layers;

        void add(const Job& job);
        std::string message() const;
        std::string help() const;
    };

    WithoutCells unchecked_;
    WithoutCells failed_;
    libmap::Finding first_unchecked_;
    /// By message, the first note that a collision layer is drawn, and the further maps with it.
    std::map<std::string, std::pair<libmap::Finding, std::vector<std::string>>> drawn_;
    /// The further maps that failed on one fault of a file that they share.
    std::map<std::string, std::pair<libmap::Error, std::vector<std::string>>> sharing_;
};

}  // namespace cli
