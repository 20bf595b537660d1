#include "libmap/scene/properties.hpp"

#include "libmap/core/text.hpp"

namespace libmap {

const Property* find_property(const Properties& properties, std::string_view name) {
    for (const Property& property : properties) {
        if (equal_ignoring_case(property.name, name)) return &property;
    }
    return nullptr;
}

bool has_flag(const Properties& properties, std::string_view name) {
    const Property* property = find_property(properties, name);
    return property != nullptr && parse_bool(property->value).value_or(false);
}

void set_property(Properties& properties, Property property) {
    if (const Property* present = find_property(properties, property.name)) {
        properties[present - properties.data()] = std::move(property);
    } else {
        properties.push_back(std::move(property));
    }
}

}  // namespace libmap
