#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "libmap/meaning/map_label.hpp"

namespace libmap {

/// The map that a name was taken to mean.
struct NameMatch {
    int map = 0;
    bool other_case = false;         ///< The name differs from the map's in letter case.
    std::optional<int> other_match;  ///< A later map that fits just as well.
    bool stem_only = false;  ///< It is the file's stem, but the game knows the map by a title.
};

/// Finds maps by name. A name is a file's stem, and may have the extension and any number of the
/// file's folders: "inn", "inn.tmx", "port/inn". See `spellings_of` for the others.
class MapNames {
public:
    MapNames() = default;
    /// A map's number is its place in the list. The conventions give the aliases.
    explicit MapNames(std::span<const MapLabel> labels, SharedConventions conventions = {});

    /// The plainest name that fits only this map: its title, name or stem, unless another has that.
    const std::string& of(int map) const { return names_[map]; }
    std::span<const std::string> all() const { return names_; }

    /// The map that `name` means in the map `from`. Of several, the exact spelling wins, then the
    /// one that the name leads to as a path, then the nearest in the tree of folders, then the one
    /// of the same format, then the first.
    std::optional<NameMatch> find(std::string_view name, std::optional<int> from = {}) const;

private:
    struct File {
        std::string path;  ///< Absolute, with forward slashes and without the extension.
        std::string extension;
    };
    struct Spelling {
        int map = 0;
        std::string text;
        bool stem_only = false;
    };

    std::string plainest_name(int map, MapLabel label) const;
    std::optional<NameMatch> choose(std::string_view plain, std::string_view path,
                                    std::optional<int> from) const;

    SharedConventions conventions_;
    std::vector<File> files_;
    std::vector<std::string> names_;
    std::unordered_map<std::string, std::vector<Spelling>> spellings_;  ///< By their lower case.
};

}  // namespace libmap
