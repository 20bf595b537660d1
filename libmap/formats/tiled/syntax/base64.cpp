#include "libmap/formats/tiled/syntax/base64.hpp"

#include <array>
#include <cstdint>

#include "libmap/core/base64.hpp"
#include "libmap/formats/tiled/syntax/node.hpp"

namespace libmap::tiled {
namespace {

/// Has bits above the 24 of a group however it is shifted into one.
constexpr std::uint32_t no_digit = 0xFFFFFFFF;

constexpr auto base64_values = [] {
    std::array<std::uint32_t, 256> values{};
    values.fill(no_digit);
    for (std::uint32_t i = 0; i < 64; ++i) values[static_cast<unsigned char>(base64_digits[i])] = i;
    return values;
}();

}  // namespace

std::optional<std::string> decode_base64(std::string_view text) {
    const auto digit = [&](std::size_t at) {
        return base64_values[static_cast<unsigned char>(text[at])];
    };
    std::string bytes(text.size() / 4 * 3 + 3, '\0');
    char* out = bytes.data();
    std::uint32_t pending = 0;
    int pending_bits = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        for (; pending_bits == 0 && at + 4 < text.size(); at += 4) {
            const auto group =
                digit(at) << 18 | digit(at + 1) << 12 | digit(at + 2) << 6 | digit(at + 3);
            if (group >> 24 != 0) break;
            for (const int shift : {16, 8, 0}) *out++ = static_cast<char>(group >> shift);
        }
        if (digit(at) != no_digit) {
            pending = pending << 6 | digit(at);
            pending_bits += 6;
            if (pending_bits >= 8) *out++ = static_cast<char>(pending >> (pending_bits -= 8));
        } else if (!is_blank(text[at]) && text[at] != '=') {
            const std::size_t skipped = markup_length(text.substr(at));
            if (skipped == 0) return std::nullopt;
            at += skipped - 1;
        }
    }
    bytes.resize(out - bytes.data());
    return bytes;
}

std::size_t markup_length(std::string_view text) {
    if (text.empty() || (text.front() != '<' && text.front() != ']' && text.front() != '&'))
        return 0;
    if (text.starts_with("<!--")) {
        const std::size_t end = text.find("-->", 4);
        return end == std::string_view::npos ? 0 : end + 3;
    }
    for (const std::string_view mark :
         {"<![CDATA[", "]]>", "&#10;", "&#13;", "&#xA;", "&#xD;", "&#xa;", "&#xd;"}) {
        if (text.starts_with(mark)) return mark.size();
    }
    return 0;
}

}  // namespace libmap::tiled
