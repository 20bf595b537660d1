#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "libmap/core/bytes.hpp"
#include "libmap/core/error.hpp"

namespace libmap {

/// A TOML value as a plain tree, which keeps the parser's large header in one file.
struct TomlValue {
    enum class Kind : std::uint8_t { text, integer, number, boolean, array, table };

    Kind kind = Kind::table;
    std::string key;               ///< In its table; an array's items have the array's.
    std::string text;              ///< A single value of any kind, as it would be typed in a shell.
    std::vector<TomlValue> items;  ///< Of an array or a table, in the file's order.
    Place place;

    /// A table's entry; null if there is none.
    const TomlValue* find(std::string_view name) const;
    /// Throws, with a suggestion, unless this is a table with only these keys.
    void allow_keys(std::span<const std::string> names) const;
    /// Throws an `Error` at this value's line unless it is of that kind.
    const TomlValue& expect(Kind wanted) const;
    int to_int() const;
};

/// The file's top table. Throws an `Error` with the line if the text is no TOML.
TomlValue parse_toml(const Bytes& bytes, const std::string& file);

}  // namespace libmap
