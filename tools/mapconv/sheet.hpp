#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "libmap/layouts/import.hpp"
#include "tools/common/tool.hpp"

namespace mapconv {

/// The options for a bare sheet, as they were typed.
struct SheetRequest {
    libmap::SheetOptions options;
    std::optional<libmap::Size> tile;
    std::vector<std::string> terrains;
    std::vector<libmap::CellPos> blocks;
};

void add_sheet_options(cli::Tool& tool, SheetRequest& request);

/// Whether an option is for sheets, or an input is named like a picture.
bool is_about_a_sheet(const SheetRequest& request, std::span<const libmap::Path> inputs);

/// Writes the tileset that `-o` names from the one input.
void convert_sheet(cli::Result& run, const SheetRequest& request,
                   std::span<const libmap::Path> inputs);

}  // namespace mapconv
