#pragma once

#include <optional>
#include <string>

#include "libmap/formats/format.hpp"

namespace libmap {

/// Notes in the journal what of the scene and its sources the format leaves out, and whether the
/// origin moves. If the scene was read from that format, what is left out is an edit, and gets a
/// warning.
void note_losses(const Scene& scene, const Format& format, const Output& output);

/// If the format numbers rows the other way up than the scene does: a copy that follows it, and a
/// note. Cells keep their numbers, so that portals still land where they did.
std::optional<Scene> with_rows_of(const Format& format, const Scene& scene, const Output& output);

/// Adds one `content-dropped` finding about the file that is being written.
void note_loss(const Output& output, std::string message);

}  // namespace libmap
