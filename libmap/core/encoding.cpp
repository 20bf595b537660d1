// The part of text.hpp that knows about Unicode.

#include <algorithm>

#include "libmap/core/error.hpp"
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
    const auto lead = static_cast<unsigned char>(text[0]);
    if (lead < 0x80) return {lead, 1, true};
    const std::size_t length = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
    if (lead < 0xC2 || lead > 0xF4 || text.size() < length) return {};
    char32_t value = lead & (0xFFU >> (length + 1));
    for (const char byte : text.substr(1, length - 1)) {
        if ((byte & 0xC0) != 0x80) return {};
        value = value << 6 | (byte & 0x3F);
    }
    const char32_t lowest = length == 4 ? 0x10000 : length == 3 ? 0x800 : 0x80;
    const bool surrogate = value >= 0xD800 && value < 0xE000;
    if (value < lowest || value > 0x10FFFF || surrogate) return {};
    return {value, length, true};
}

bool is_utf16(TextEncoding encoding) {
    return encoding != TextEncoding::plain && encoding != TextEncoding::utf8_bom;
}

bool is_big_endian(TextEncoding encoding) {
    return encoding == TextEncoding::utf16be || encoding == TextEncoding::utf16be_bom;
}

std::size_t mark_length(TextEncoding encoding) {
    if (encoding == TextEncoding::utf8_bom) return utf8_mark.size();
    return encoding == TextEncoding::utf16le_bom || encoding == TextEncoding::utf16be_bom ? 2 : 0;
}

/// Converts as far as the text is well formed, and returns how many bytes that was.
std::size_t utf16_to_utf8(std::string_view bytes, bool big_endian, std::string& out) {
    const auto unit = [&](std::size_t at) -> char32_t {
        const auto first = static_cast<unsigned char>(bytes[at]);
        const auto second = static_cast<unsigned char>(bytes[at + 1]);
        return big_endian ? first << 8 | second : second << 8 | first;
    };
    std::size_t at = 0;
    for (; at + 2 <= bytes.size(); at += 2) {
        char32_t value = unit(at);
        if (value >= 0xD800 && value < 0xE000) {
            if (value >= 0xDC00 || at + 4 > bytes.size() || unit(at + 2) >> 10 != 0x37) break;
            at += 2;
            value = 0x10000 + ((value - 0xD800) << 10) + (unit(at) - 0xDC00);
        }
        append_utf8(out, value);
    }
    return at;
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
    if (value < 0x80) {
        out += static_cast<char>(value);
        return;
    }
    const int tail = value >= 0x10000 ? 3 : value >= 0x800 ? 2 : 1;
    out += static_cast<char>((0xFF80U >> tail) | (value >> (6 * tail)));
    for (int i = tail - 1; i >= 0; --i)
        out += static_cast<char>(0x80 | ((value >> (6 * i)) & 0x3F));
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
    const std::string_view body = bytes.view().substr(mark_length(encoding));
    if (!is_utf16(encoding)) return {bytes.slice(body), encoding};
    std::string text;
    text.reserve(body.size() / 2);
    if (utf16_to_utf8(body, is_big_endian(encoding), text) != body.size()) {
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
    const auto put = [&, big_endian = is_big_endian(encoding)](char32_t unit) {
        out += static_cast<char>(big_endian ? unit >> 8 : unit);
        out += static_cast<char>(big_endian ? unit : unit >> 8);
    };
    if (mark_length(encoding) > 0) put(0xFEFF);
    for_each_code_point(text, [&](CodePoint point, std::string_view /*bytes*/) {
        if (point.value >= 0x10000) put(0xD800 + ((point.value - 0x10000) >> 10));
        put(point.value >= 0x10000 ? 0xDC00 + (point.value & 0x3FF) : point.value);
    });
    return out;
}

std::string text_head(std::string_view bytes, std::size_t length) {
    const TextEncoding encoding = detect_encoding(bytes);
    bytes.remove_prefix(mark_length(encoding));
    if (!is_utf16(encoding)) return std::string(bytes.substr(0, length));
    std::string text;
    utf16_to_utf8(bytes.substr(0, 2 * length), is_big_endian(encoding), text);
    return text;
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
