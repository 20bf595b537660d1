// The part of text.hpp that knows about Unicode.

#include <utf8proc.h>

#include <algorithm>
#include <array>

#include "libmap/core/error.hpp"
#include "libmap/core/system.hpp"
#include "libmap/core/text.hpp"

namespace libmap {
namespace {

constexpr std::string_view utf8_mark = "\xEF\xBB\xBF";
constexpr char32_t replacement_character = 0xFFFD;

struct CodePoint {
    char32_t value = replacement_character;
    std::size_t length = 1;
    bool valid = false;
};

/// The first character of `text`, which is not empty.
CodePoint first_code_point(std::string_view text) {
    if (static_cast<unsigned char>(text[0]) < 0x80)
        return {static_cast<char32_t>(text[0]), 1, true};
    utf8proc_int32_t value = 0;
    const auto length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                         std::ssize(text), &value);
    if (length < 0) return {};
    return {static_cast<char32_t>(value), static_cast<std::size_t>(length), true};
}

bool is_utf16(TextEncoding encoding) {
    return encoding != TextEncoding::plain && encoding != TextEncoding::utf8_bom;
}

std::string utf16_name(TextEncoding encoding) {
    const bool big = encoding == TextEncoding::utf16be || encoding == TextEncoding::utf16be_bom;
    return big ? "UTF-16BE" : "UTF-16LE";
}

os::Converter unicode_converter(const std::string& to, const std::string& from) {
    if (auto converter = os::open_converter(to, from)) return converter;
    throw Error("this system's iconv cannot convert " + from + " to " + to);
}

std::size_t mark_length(TextEncoding encoding) {
    if (encoding == TextEncoding::utf8_bom) return utf8_mark.size();
    return encoding == TextEncoding::utf16le_bom || encoding == TextEncoding::utf16be_bom ? 2 : 0;
}

/// Calls `visit(code_point, its_bytes)` for each character.
template <class Visit>
void for_each_code_point(std::string_view text, const Visit& visit) {
    while (!text.empty()) {
        const CodePoint point = first_code_point(text);
        visit(point, text.substr(0, point.length));
        text.remove_prefix(point.length);
    }
}

}  // namespace

void append_utf8(std::string& out, char32_t value) {
    std::array<utf8proc_uint8_t, 4> bytes{};
    const auto length = utf8proc_encode_char(static_cast<utf8proc_int32_t>(value), bytes.data());
    out.append(bytes.begin(), bytes.begin() + length);
}

TextEncoding detect_encoding(std::string_view bytes) {
    if (bytes.starts_with(utf8_mark)) return TextEncoding::utf8_bom;
    if (bytes.starts_with("\xFF\xFE")) return TextEncoding::utf16le_bom;
    if (bytes.starts_with("\xFE\xFF")) return TextEncoding::utf16be_bom;
    // With no mark, UTF-16 shows in the zeros between its first characters, which are ASCII.
    if (bytes.size() >= 4) {
        if (bytes[0] != 0 && bytes[1] == 0 && bytes[2] != 0 && bytes[3] == 0)
            return TextEncoding::utf16le;
        if (bytes[0] == 0 && bytes[1] != 0 && bytes[2] == 0 && bytes[3] != 0)
            return TextEncoding::utf16be;
    }
    return TextEncoding::plain;
}

DecodedText decode_text(const Bytes& bytes, const std::string& file) {
    const TextEncoding encoding = detect_encoding(bytes.view());
    std::string_view body = bytes.view().substr(mark_length(encoding));
    if (!is_utf16(encoding)) return {bytes.slice(body), encoding};
    std::string text;
    text.reserve(body.size() / 2);
    unicode_converter("UTF-8", utf16_name(encoding))(body, text);
    if (!body.empty()) {
        const auto line = 1 + std::count(text.begin(), text.end(), '\n');
        throw Error({file, static_cast<int>(line)}, "the UTF-16 text is damaged or cut off");
    }
    return {Bytes(std::move(text)), encoding};
}

std::string encode_text(std::string text, TextEncoding encoding) {
    if (encoding == TextEncoding::utf8_bom) text.insert(0, utf8_mark);
    if (!is_utf16(encoding)) return text;
    std::string out;
    out.reserve(2 * text.size() + 2);
    const os::Converter converter = unicode_converter(utf16_name(encoding), "UTF-8");
    const auto put = [&](std::string_view piece) {
        converter(piece, out);
        return piece;
    };
    if (mark_length(encoding) > 0) put(utf8_mark);
    for (auto rest = put(text); !rest.empty(); rest = put(rest.substr(1))) put("\uFFFD");
    return out;
}

Bytes text_head(std::string_view bytes) {
    const TextEncoding encoding = detect_encoding(bytes);
    bytes.remove_prefix(mark_length(encoding));
    if (!is_utf16(encoding)) return {nullptr, bytes};
    std::string text;
    if (const auto converter = os::open_converter("UTF-8", utf16_name(encoding)))
        converter(bytes, text);
    return Bytes(std::move(text));
}

bool is_valid_utf8(std::string_view text) {
    bool valid = true;
    for_each_code_point(text,
                        [&](CodePoint point, std::string_view /*bytes*/) { valid &= point.valid; });
    return valid;
}

std::string printable(std::string_view text) {
    std::string out;
    for_each_code_point(text, [&](CodePoint point, std::string_view bytes) {
        const char32_t value = point.value;
        const bool control = value < 0x20 || (value >= 0x7F && value < 0xA0);
        const bool reorders =
            (value >= 0x2028 && value <= 0x202E) || (value >= 0x2066 && value <= 0x2069);
        if (point.valid && !control && !reorders) {
            out += bytes;
            return;
        }
        constexpr std::string_view digits = "0123456789abcdef";
        for (const char byte : bytes)
            out += {'\\', 'x', digits[(byte >> 4) & 15], digits[byte & 15]};
    });
    return out;
}

std::string escape_markup(std::string_view text) {
    std::string out;
    for_each_code_point(text, [&](CodePoint point, std::string_view bytes) {
        switch (point.value) {
            case '&':
                out += "&amp;";
                break;
            case '<':
                out += "&lt;";
                break;
            case '>':
                out += "&gt;";
                break;
            case '"':
                out += "&quot;";
                break;
            case '\'':
            case '\t':
            case '\n':
            case '\r':
                out += "&#" + std::to_string(point.value) + ';';
                break;
            default:
                if (!point.valid || point.value < 0x20 || point.value == 0xFFFE ||
                    point.value == 0xFFFF) {
                    append_utf8(out, replacement_character);
                } else {
                    out += bytes;
                }
        }
    });
    return out;
}

}  // namespace libmap
