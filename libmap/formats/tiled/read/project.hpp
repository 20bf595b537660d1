#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "libmap/formats/io.hpp"

// The classes of a `.tiled-project`, whose default values no map repeats.
namespace libmap::tiled {

struct CustomClass {
    /// What may have the class, such as "tile" or "object". Without a list, anything may.
    std::optional<std::vector<std::string>> uses;
    Properties members;

    friend bool operator==(const CustomClass&, const CustomClass&) = default;
};

using CustomClasses = std::map<std::string, CustomClass, std::less<>>;

/// The project in `folder` or the nearest folder above it; of several there, the first by name.
/// Empty if there is none.
Path nearest_project(const Path& folder, const LoadOptions& options);

/// Throws an `Error` with the line if the project is damaged.
CustomClasses parse_project(const Bytes& bytes, const Path& file);

/// The members of a property whose type is a class, named `outer.member`, at every depth. Those
/// that it does not set have their defaults.
Properties members_of(const Property& outer, const CustomClasses& classes);

}  // namespace libmap::tiled
