#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "libmap/core/path.hpp"

namespace libmap {

/// The map that a name was taken to mean.
struct NameMatch {
    int map = 0;
    bool other_case = false;   ///< The name differs from the file's in letter case.
    std::optional<int> rival;  ///< A later map that fits just as well.
};

/// Finds maps by name. A name is a file's stem, and may have the extension and any number of the
/// file's folders: "inn", "inn.tmx", "port/inn".
class MapNames {
public:
    MapNames() = default;
    /// A map's number is its place in `files`.
    explicit MapNames(std::span<const Path> files);

    /// The shortest name that fits only this map: its stem, unless another has that too.
    const std::string& of(int map) const { return names_[map]; }
    std::span<const std::string> all() const { return names_; }

    /// The map that `name` means in the map `from`. Of several, the exact spelling wins, then the
    /// nearest in the tree of folders, then the one of the same format, then the first.
    std::optional<NameMatch> find(std::string_view name, std::optional<int> from = {}) const;

private:
    struct File {
        std::string path;  ///< Normalised, with forward slashes and without the extension.
        std::string extension;
    };

    std::string shortest_name(int map) const;

    std::vector<File> files_;
    std::vector<std::string> names_;
    /// By every ending of their paths, with and without the extension, in lower case.
    std::unordered_map<std::string, std::vector<int>> maps_;
};

}  // namespace libmap
