#pragma once

#include <functional>
#include <optional>

#include "libmap/scene/scene.hpp"

// Properties of the map that add to its collision layer what that cannot say. Each lists cells, a
// row to a line: "12: 3..9 14", or with values "12: 3..9=2 14=-1".

namespace libmap {

namespace notes {
inline constexpr std::string_view open = "tilewright:open";  ///< Yields to the collision layer.
inline constexpr std::string_view blocked = "tilewright:blocked";
inline constexpr std::string_view flyable = "tilewright:flyable";
inline constexpr std::string_view no_fly = "tilewright:no-fly";
inline constexpr std::string_view heights = "tilewright:heights";
inline constexpr std::string_view roofs = "tilewright:roofs";
}  // namespace notes

bool has_cell_notes(const Properties& properties);
void remove_cell_notes(Properties& properties);

/// Calls `visit(cell, value)` for the cells within `bounds` that the property lists. Throws, at
/// `place`, if it is malformed.
void read_cell_note(const Properties& properties, std::string_view name, CellRect bounds,
                    const Place& place, const std::function<void(CellPos, int)>& visit);

/// Adds the properties that turn the cells which the rest of a map describes into those wanted.
void note_differences(Properties& properties, const Cells& wanted, const Cells& described);

}  // namespace libmap
