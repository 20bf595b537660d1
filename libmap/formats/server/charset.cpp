#include "libmap/formats/server/charset.hpp"

#include <fmt/core.h>
#include <iconv.h>

#include <algorithm>
#include <array>
#include <cerrno>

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

std::shared_ptr<void> open_converter(const std::string& to, const std::string& from) {
    iconv_t converter = iconv_open(to.c_str(), from.c_str());
    if (reinterpret_cast<std::intptr_t>(converter) == -1) {
        throw Error(fmt::format("unknown text encoding \"{}\"; try gbk, gb18030, big5 or utf-8",
                                printable(to == "UTF-8" ? from : to)));
    }
    return {converter, [](void* open) { iconv_close(static_cast<iconv_t>(open)); }};
}

/// Converts the start of `text` into `out`, up to the first thing that cannot be converted.
void convert_some(void* converter, std::string_view& text, std::string& out) {
    std::array<char, 256> buffer{};
    do {
        char* in = const_cast<char*>(text.data());  // iconv only reads through it.
        std::size_t in_left = text.size();
        char* to = buffer.data();
        std::size_t room = buffer.size();
        errno = 0;
        iconv(static_cast<iconv_t>(converter), &in, &in_left, &to, &room);
        const bool full = errno == E2BIG;
        out.append(buffer.data(), to);
        text.remove_prefix(text.size() - in_left);
        if (!full) return;
    } while (!text.empty());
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
    if (!decoder_) decoder_ = open_converter("UTF-8", name_);
}

std::string Charset::to_utf8(std::string_view text) const {
    if (is_ascii(text)) return std::string(text);
    check();
    std::string out;
    for (convert_some(decoder_.get(), text, out); !text.empty();
         convert_some(decoder_.get(), text, out)) {
        out += "\xEF\xBF\xBD";
        text.remove_prefix(1);
    }
    return out;
}

std::optional<std::string> Charset::from_utf8(std::string_view text) const {
    if (is_ascii(text)) return std::string(text);
    if (!encoder_) encoder_ = open_converter(name_, "UTF-8");
    std::string out;
    convert_some(encoder_.get(), text, out);
    if (!text.empty()) return std::nullopt;
    return out;
}

}  // namespace libmap::server
