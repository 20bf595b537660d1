#pragma once

#include <map>
#include <string>
#include <tuple>

#include "libmap/core/bytes.hpp"
#include "libmap/core/finding.hpp"
#include "libmap/core/path.hpp"

namespace libmap {

/// Findings that a project has accepted for now. One is known by its rule, file, object and cell,
/// and by the numbers and quoted names in its message. So it stays known when lines move or the
/// message is reworded, and is new when its facts change.
class Baseline {
public:
    /// Hides nothing.
    Baseline() = default;
    /// Reads the content of `file`. Throws if it is no baseline.
    Baseline(const Bytes& bytes, const Path& file);

    /// Removes the known findings, each at most as often as it was recorded.
    void hide(Findings& findings) const;

    /// The content of a baseline `file` that records these findings. It names maps relative to
    /// itself.
    static std::string encode(const Findings& findings, const Path& file);

private:
    using Key = std::tuple<std::string, std::string, std::optional<int>, std::optional<CellPos>,
                           std::string>;

    Path folder_;
    std::map<Key, int> counts_;
};

}  // namespace libmap
