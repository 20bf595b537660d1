#pragma once

#include <array>

#include "libmap/formats/json/json.hpp"

namespace libmap::tiled {

using json_syntax::is_json_number;
using json_syntax::Json;
using json_syntax::json_string;
using json_syntax::json_top_keys;
using json_syntax::json_unescape;
using json_syntax::MemberIndex;

/// Parses one of Tiled's files. Tile data stays text, and objects are left folded.
inline Json parse_json(const Bytes& text, const std::string& file) {
    static constexpr std::array<std::string_view, 1> tiles{"data"};
    static constexpr std::array<std::string_view, 1> objects{"objects"};
    return json_syntax::parse_json(text, file, {.of_numbers = tiles, .of_objects = objects});
}

}  // namespace libmap::tiled
