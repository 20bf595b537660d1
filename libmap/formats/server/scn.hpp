#pragma once

#include <optional>

#include "libmap/formats/format.hpp"

// The files of existing online-RPG servers. See docs/formats/scn.md.
namespace libmap {

/// An INI file that names a `.nav` and the INI files of monsters, patrol routes and event areas.
extern const Format scn_format;

/// Adds the monsters and flaws of a monster file that the scene does not name, so that they are
/// checked against it. Writing a `.scn` leaves them out. A file that is there already is skipped.
void add_entity_file(Scene& scene, const Path& file, const LoadOptions& options, Journal& journal);

/// Lowers the counts in a `.scn` scene's files that are too high, as far as that switches nothing
/// off, and updates the flaws. Never raises one. Returns how many counts changed.
int lower_counts(Scene& scene);

/// A scene from a `.scn` whose regions or entities were changed, with those changes put into its
/// sources. Its flaws, numbers and lines are then those that it would have if it were saved and
/// loaded. Nothing if there is no change to put in, or if its files cannot hold one.
std::optional<Scene> with_lists_updated(const Scene& scene);

namespace server {

/// Notes the files that a `.scn` only names, and that the format `format` therefore drops.
void note_other_files(const Scene& scene, std::string_view format, const Output& output);

}  // namespace server
}  // namespace libmap
