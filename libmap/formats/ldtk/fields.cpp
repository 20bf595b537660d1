#include <fmt/core.h>

#include "libmap/formats/ldtk/level.hpp"
#include "libmap/meaning/int_grid.hpp"

namespace libmap::ldtk {
namespace {

/// Writes the values of fields as the text of properties.
struct FieldText {
    const Project& project;
    const std::string& level;
    int grid;

    std::string of(const Value& value, std::string_view type) const {
        if (!value) return "";
        if (type == "Point")
            return fmt::format("{},{}", tile_of(value["cx"]), tile_of(value["cy"]));
        if (type == "EntityRef") return reference(value);
        if (type == "Tile") {
            return fmt::format("{},{},{},{}", value["x"].integer(), value["y"].integer(),
                               value["w"].integer(), value["h"].integer());
        }
        if (type == "FilePath" && !value.text().empty())
            return utf8(resolve_path(project.path.parent_path(), value.text()));
        const Json& json = value.json();
        return json.is_container() ? std::string(json.source) : json.value();
    }

    /// The scene's tile at the middle of one of the layer's cells.
    int tile_of(const Value& cell) const {
        constexpr int farthest = 1 << 16;
        return floor_div(cell.integer(-farthest, farthest) * grid + (grid - 1) / 2, project.grid);
    }

    /// A level that is gone keeps its iid for a name, so that the reference is seen to be broken.
    std::string reference(const Value& value) const {
        std::string name = value["levelIid"].text();
        if (const auto found = project.level_by_iid.find(name); found != project.level_by_iid.end())
            name = project.levels[found->second].name;
        return (name == level ? "" : name) + '#' + value["entityIid"].text();
    }
};

std::string plain_type_of(std::string_view type) {
    if (type == "FilePath") return "file";
    const bool has_own = type == "Int" || type == "Float" || type == "Bool" || type == "Color";
    return has_own ? to_lower(type) : "";
}

}  // namespace

Properties read_fields(const Value& fields, const Project& project, const std::string& level,
                       int grid) {
    const FieldText text{project, level, grid};
    Properties properties;
    for (const Value& field : fields.items()) {
        Property& property = properties.emplace_back(Property{field["__identifier"].text()});
        std::string type = field["__type"].text();
        const Value value = field["__value"];
        if (type.starts_with("Array<") && type.ends_with('>')) {
            type = type.substr(6, type.size() - 7);
            std::vector<std::string> items;
            for (const Value& item : value.items()) {
                if (item) items.push_back(text.of(item, type));
            }
            property.value = join(items, type == "Point" || type == "Tile" ? " " : ",");
        } else {
            property.value = text.of(value, type);
            if (value) property.type = plain_type_of(type);
        }
        // An enum's type is "LocalEnum.NAME" or "ExternEnum.NAME".
        if (const auto dot = type.find('.'); dot != std::string::npos)
            property.custom_type = type.substr(dot + 1);
        if (type == "EntityRef") property.custom_type = reference_type;
    }
    return properties;
}

}  // namespace libmap::ldtk
