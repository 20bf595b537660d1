#include "libmap/formats/server/charset.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "libmap/core/error.hpp"
#include "libmap/core/text.hpp"

namespace libmap::server {
namespace {

bool is_high_byte(char c) { return static_cast<unsigned char>(c) >= 0x80; }
bool is_ascii(std::string_view text) {
    return std::none_of(text.begin(), text.end(), is_high_byte);
}
bool is_ascii_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

/// Whether all that is not ASCII is accented Latin letters within words, as in "Café".
bool has_only_accents(std::string_view text) {
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (!is_high_byte(text[i])) continue;
        const std::size_t start = i;
        while (i < text.size() && text[i] == '\xC3') i += 2;
        const bool in_word = (start > 0 && is_ascii_letter(text[start - 1])) ||
                             (i < text.size() && is_ascii_letter(text[i]));
        if (!in_word || (i < text.size() && is_high_byte(text[i]))) return false;
    }
    return true;
}

os::Converter converter_between(const std::string& to, const std::string& from) {
    if (auto converter = os::open_converter(to, from)) return converter;
    throw Error(fmt::format("unknown text encoding \"{}\"; try gbk, gb18030, big5 or utf-8",
                            to == "UTF-8" ? from : to));
}

}  // namespace

std::string guess_charset(std::string_view text) {
    if (is_ascii(text) || !is_valid_utf8(text)) return "GBK";
    // GBK can pass for UTF-8 of two-byte sequences; real Chinese in UTF-8 takes three.
    const bool has_long_sequence = std::any_of(
        text.begin(), text.end(), [](char c) { return static_cast<unsigned char>(c) >= 0xE0; });
    return has_long_sequence || has_only_accents(text) ? "UTF-8" : "GBK";
}

void Charset::check() const {
    if (!decoder_) decoder_ = converter_between("UTF-8", name_);
}

std::string Charset::to_utf8(std::string_view text) const {
    if (is_ascii(text)) return std::string(text);
    check();
    std::string out;
    for (decoder_(text, out); !text.empty(); decoder_(text, out)) {
        out += "\xEF\xBF\xBD";
        text.remove_prefix(1);
    }
    return out;
}

std::optional<std::string> Charset::from_utf8(std::string_view text) const {
    if (is_ascii(text)) return std::string(text);
    if (!encoder_) encoder_ = converter_between(name_, "UTF-8");
    std::string out;
    encoder_(text, out);
    if (!text.empty()) return std::nullopt;
    return out;
}

}  // namespace libmap::server
