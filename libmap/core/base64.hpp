#pragma once

#include <string>
#include <string_view>

namespace libmap {

inline constexpr std::string_view base64_digits =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// Padded, on one line.
std::string encode_base64(std::string_view bytes);

}  // namespace libmap
