#include "libmap/scene/conventions.hpp"

#include <algorithm>

namespace libmap {
namespace {

std::shared_ptr<const Conventions> builtin_conventions() {
    static const auto builtin = [] {
        Conventions made;
        for (const CellEntry& entry : builtin_cell_entries()) made.cells.push_back(entry);
        for (const RegionKind kind :
             {RegionKind::portal, RegionKind::start, RegionKind::spawn, RegionKind::trigger}) {
            made.regions.push_back(builtin_region_entry(kind));
        }
        return std::make_shared<const Conventions>(std::move(made));
    }();
    return builtin;
}

}  // namespace

std::array<CellEntry, 3> builtin_cell_entries() {
    const Selector any;
    return {CellEntry{{any, any}, Effect::properties},
            CellEntry{{std::nullopt, any}, Effect::collision_objects},
            CellEntry{{any}, Effect::collision_tiles}};
}

RegionEntry builtin_region_entry(RegionKind kind) {
    RegionEntry entry{{.objects = Selector{.type = {std::string(name_of(kind))}}}, kind, true};
    if (kind != RegionKind::portal) return entry;
    entry.objects->type.emplace_back("warp");
    entry.map = {{{"dest_map", true}}};
    entry.form = LandingForm::tile;
    entry.landing = {{{"dest_x", true}, {","}, {"dest_y", true}}};
    return entry;
}

bool Conventions::has_builtin_cells() const {
    return std::any_of(cells.begin(), cells.end(),
                       [](const CellEntry& entry) { return entry.is_builtin(); });
}

bool Conventions::is_builtin() const {
    return std::all_of(cells.begin(), cells.end(),
                       [](const CellEntry& entry) { return entry.is_builtin(); }) &&
           std::all_of(regions.begin(), regions.end(), [](const RegionEntry& entry) {
               return entry.builtin && entry.on_arrival && !entry.always_conditional &&
                      !entry.conditional;
           });
}

SharedConventions::SharedConventions() : value_(builtin_conventions()) {}

SharedConventions::SharedConventions(Conventions conventions)
    : value_(std::make_shared<const Conventions>(std::move(conventions))) {}

bool operator==(const SharedConventions& a, const SharedConventions& b) {
    return a.value_ == b.value_ || a->declaration == b->declaration;
}

}  // namespace libmap
