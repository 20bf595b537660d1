#include "libmap/meaning/cell_properties.hpp"

#include "libmap/core/text.hpp"

namespace libmap {

CellProperties cell_properties(const Properties& properties, const Conventions& conventions) {
    CellProperties found;
    for (const Property& property : properties) {
        std::string_view name = property.name;
        for (const auto& [own, standard] : conventions.declaration.property_names) {
            if (equal_ignoring_case(own, property.name)) name = standard;
        }
        const auto is = [&](std::string_view standard) {
            return equal_ignoring_case(name, standard);
        };
        if (is("walkable")) found.walkable = parse_bool(property.value);
        if (is("flyable")) found.flyable = parse_bool(property.value);
        if ((is("solid") || is("collides")) && found.solid != true)
            found.solid = parse_bool(property.value);
        if (is("height")) found.height = &property;
    }
    return found;
}

}  // namespace libmap
