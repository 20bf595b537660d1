#pragma once

#include <string>
#include <string_view>

#include "libmap/core/bytes.hpp"

// XML whose declaration names another encoding than UTF-8.

namespace libmap::tiled {

/// iconv's name for the declared encoding. Empty for UTF-8, and for one that is unknown or in which
/// the declaration itself cannot have been written.
std::string declared_charset(std::string_view xml);

/// The text as UTF-8. If it is plainly not in `charset`, it is left as it is.
Bytes from_charset(const Bytes& xml, const std::string& charset);

/// Characters that `charset` lacks become references, such as `&#38376;`.
std::string to_charset(std::string_view xml, const std::string& charset);

}  // namespace libmap::tiled
