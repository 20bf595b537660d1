#include "libmap/layouts/import.hpp"

#include <fmt/core.h>

#include "libmap/layouts/detect.hpp"
#include "libmap/layouts/tag_blocks.hpp"

namespace libmap {

std::vector<std::string> layout_names() {
    std::vector<std::string> names;
    for (const layouts::Layout& layout : layouts::all_layouts()) names.emplace_back(layout.name);
    names.emplace_back("detect");
    return names;
}

ImportedSheet import_sheet(const Picture& sheet, const SheetOptions& options) {
    const layouts::CutSheet cut(sheet, options);
    for (const auto& [name, tile] : options.terrains) {
        if (!tile) continue;
        if (*tile < 0 || *tile >= cut.count()) {
            cut.refuse(fmt::format("there is no tile {} for \"{}\"; the tiles are 0 to {}", *tile,
                                   name, cut.count() - 1));
        }
        if (cut.is_blank(*tile)) {
            cut.refuse(fmt::format("tile {} is empty, so it cannot be \"{}\"; tiles count from 0",
                                   *tile, name));
        }
    }
    return options.layout == "detect"
               ? layouts::detect_terrains(cut, options)
               : layouts::tag_blocks(cut, layouts::layout_named(options.layout), options);
}

}  // namespace libmap
