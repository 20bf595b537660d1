#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace libmap::tiled {

/// Passes over blanks and XML's comments. Nothing if any other character is out of place.
std::optional<std::string> decode_base64(std::string_view text);

/// The length of the comment, CDATA bracket or escaped line end with which `text` starts, or 0.
std::size_t markup_length(std::string_view text);

}  // namespace libmap::tiled
