#pragma once

#include "libmap/layouts/cut_sheet.hpp"
#include "libmap/layouts/layout.hpp"

namespace libmap::layouts {

/// Gives the tiles of each block their Wang ids, and makes those that the layout lacks. These
/// follow the sheet's own, except that a layout of quarters gets a new sheet, as `blob-godot`.
ImportedSheet tag_blocks(const CutSheet& sheet, const Layout& layout, const SheetOptions& options);

}  // namespace libmap::layouts
