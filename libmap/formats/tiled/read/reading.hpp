#pragma once

#include <memory>
#include <optional>
#include <span>

#include "libmap/formats/io.hpp"
#include "libmap/formats/tiled/read/project.hpp"
#include "libmap/formats/tiled/syntax/node.hpp"

namespace libmap::tiled {

/// The whole numbers that an attribute may hold.
struct Range {
    int low = -(1 << 24);
    int high = 1 << 24;
};

inline constexpr Range any_size{0, 1 << 24};
inline constexpr Range any_id{0, 0x7FFFFFFF};
inline constexpr Range any_tile_index{0, ~Tile::flip_mask - 1};

/// A file whose elements are being read. An attribute that is absent or empty has the `fallback`;
/// one that makes no sense is an `Error` at the element's line.
struct Reading {
    std::string file;  ///< For messages.
    Path folder;       ///< Where references start.
    const LoadOptions& options;
    Journal& journal;
    Findings& flaws;
    Path project = nearest_project(folder, options);       ///< Empty if there is none.
    mutable std::shared_ptr<const CustomClasses> classes;  ///< Null until `classes_of` is asked.

    /// The same, for a file that this one refers to.
    Reading of_file(const Path& other) const;

    Place place(const Node& node) const { return {file, node.line}; }
    [[noreturn]] void fail(const Node& node, const std::string& cause) const;

    /// With no fallback, the attribute must be there.
    int integer(const Node& node, std::string_view name, std::optional<int> fallback,
                Range range = {}) const;
    double number(const Node& node, std::string_view name, double fallback) const;
    bool flag(const Node& node, std::string_view name, bool fallback) const;
    std::optional<Rgba> colour(const Node& node, std::string_view name) const;
    /// The index of the value among `names`.
    std::size_t choice(const Node& node, std::string_view name,
                       std::span<const std::string_view> names, std::size_t fallback = 0) const;

    /// The file that an attribute names, which must exist.
    Path required_file(const Node& node, std::string_view name, std::string_view what) const;
    /// The picture of the element's <image>; none if it has none. A missing file is a flaw, and an
    /// `Error` only once its pixels are needed.
    Picture picture(const Node& owner) const;
    /// Those that the element itself has.
    Properties properties(const Node& owner) const;
    /// With the defaults of its `class`, where `use` is the project's word for such an element.
    Properties effective_properties(const Node& owner, std::string_view use) const;
};

/// An element's `type` or `class`, which are the same thing.
std::string_view class_of(const Node& node);

/// Whether a reference is an address such as `qrc:/tiles.png`, which no folder affects.
bool is_url(std::string_view reference);

/// A number that can be a position or size in pixels; nothing if `text` is none.
std::optional<double> parse_coordinate(std::string_view text);

}  // namespace libmap::tiled
