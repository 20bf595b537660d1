#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "libmap/sim/screens.hpp"

namespace libmap {

/// What a client loads and frees as one: a tile, the picture of a building or of its roof, or that
/// of an image layer. It is held once, however often the map shows it.
struct ArtPiece {
    std::string name;  ///< Of its tileset, building or layer.
    Picture picture;
    PixelRect part;  ///< Of `picture`.

    /// In memory, at four bytes a pixel.
    std::uint64_t bytes() const { return std::uint64_t{4} * part.area(); }
};

/// Which art lies on which screens of a map. Pieces are named by their index in `pieces()`.
/// It keeps no reference to the scene, and may be used from several threads.
class ArtLayout {
public:
    /// Leaves out hidden layers, and those named in `unseen_layers`, in any letter case.
    /// Reads the headers of some pictures, and throws an `Error` if it cannot.
    ArtLayout(const Scene& scene, const ScreenGrid& grid,
              std::span<const std::string> unseen_layers = {});

    const ScreenGrid& grid() const { return grid_; }
    std::span<const ArtPiece> pieces() const { return pieces_; }
    /// The pieces that reach into a screen, in rising order. Any screen may be asked for.
    std::span<const int> pieces_on(ScreenPos screen) const;

private:
    ScreenGrid grid_;
    std::vector<ArtPiece> pieces_;
    Grid<std::vector<int>, ScreenSpace> screens_;
};

/// What a client has to do after its player has moved.
struct ArtChange {
    std::vector<int> free;
    std::vector<int> load;
};

/// Decides which art one client holds. A piece is loaded when it comes within the 3×3 screens
/// around the player, and freed when it is outside the 5×5. Thanks to the ring between the two,
/// pacing across the edge of a screen loads nothing twice.
class ArtCache {
public:
    /// Empty. The layout must outlive the cache.
    explicit ArtCache(const ArtLayout& layout);
    explicit ArtCache(const ArtLayout&&) = delete;

    /// After a step or a leap. Takes constant time while the player stays on one screen.
    ArtChange move_to(PixelPos player);

    bool holds(int piece) const { return held_[piece]; }
    std::uint64_t bytes() const { return bytes_; }

private:
    void free_outside(ScreenRect before, ScreenRect kept, ArtChange& change);
    void load_within(ScreenRect before, ScreenRect wanted, ArtChange& change);

    const ArtLayout* layout_;
    std::optional<ScreenPos> screen_;
    std::vector<bool> held_;
    std::uint64_t bytes_ = 0;
};

}  // namespace libmap
