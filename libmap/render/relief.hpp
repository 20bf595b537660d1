#pragma once

#include "libmap/image/image.hpp"
#include "libmap/scene/cells.hpp"

namespace libmap {

/// Colours for a map's cells, as in an atlas: from green lowland to white peaks, lit from the top
/// left. The cells must outlive it.
class Relief {
public:
    explicit Relief(const Cells& cells);

    int lowest() const { return lowest_; }
    int highest() const { return highest_; }
    /// Of level ground at that height.
    Rgba colour_of_height(int height) const;
    /// By height and slope.
    Rgba ground(CellPos cell) const;
    /// What stands in for art: the ground, darkened or made blue where the cell is blocked.
    Rgba stand_in(CellPos cell) const;

private:
    const Cells* cells_;
    int lowest_ = 0;
    int highest_ = 0;
};

}  // namespace libmap
