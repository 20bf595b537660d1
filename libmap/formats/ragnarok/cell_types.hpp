#pragma once

#include <string>
#include <string_view>

#include "libmap/formats/format.hpp"

// All three formats of cells give each cell a type, in rows from the south.
namespace libmap::ragnarok {

struct CellTypes {
    Size size;
    std::string values;  ///< A byte for each cell.

    friend bool operator==(const CellTypes&, const CellTypes&) = default;
};

inline constexpr Carries carried_by_types{.water = true, .closed_border = true, .y_up = true};

/// A map with these cells, as a server sees them: its last row and column block.
Scene scene_of_types(const CellTypes& types, const Place& place);

/// The types of the file that the scene was read from; none if that has another format.
CellTypes stored_types(const Scene& scene);

/// The scene's cells as types. A cell keeps the type that it had `before` if that still fits it.
CellTypes types_of(const Scene& scene, const CellTypes& before, const Output& output);

/// If the scene was read as `origin`, notes the types that `other` cannot tell from plain ground.
void note_lost_types(const Scene& scene, const Format& origin, std::string_view other,
                     const Output& output);

/// Inflates zlib data. An `Error` starts with `what`, which says where in the file that data lies.
CellTypes inflate_types(Size size, std::string_view packed, const Place& place,
                        const std::string& what);
std::string deflate_types(const CellTypes& types);

// Each throws an `Error` if the file is damaged.
CellTypes gat_types(std::string_view bytes, const std::string& file);
CellTypes mcache_types(std::string_view bytes, const std::string& file);

}  // namespace libmap::ragnarok
