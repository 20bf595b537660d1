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

/// Whether each of the two-byte sequences starts with one of these bytes.
bool all_lead_with(std::string_view sequences, std::string_view leads) {
    for (std::size_t i = 0; i < sequences.size(); i += 2) {
        if (leads.find(sequences[i]) == std::string_view::npos) return false;
    }
    return true;
}

/// Whether UTF-8 of two-byte sequences makes sense as it is: as accented letters within Latin
/// words, or as Cyrillic words. All but the commonest accents must also be unlikely as GBK, in
/// which both bytes of an everyday character are above 0xA0.
bool reads_as_european(std::string_view text) {
    const bool odd_as_gbk = std::any_of(text.begin(), text.end(), [](char c) {
        return is_high_byte(c) && static_cast<unsigned char>(c) <= 0xA0;
    });
    for (auto end = text.begin();;) {
        const auto start = std::find_if(end, text.end(), is_high_byte);
        if (start == text.end()) return true;
        end = std::find_if_not(start, text.end(), is_high_byte);
        const std::string_view run(start, end);
        const bool in_word = (start != text.begin() && is_ascii_letter(start[-1])) ||
                             (end != text.end() && is_ascii_letter(*end));
        const bool accents =
            in_word && all_lead_with(run, odd_as_gbk ? "\xC3\xC4\xC5\xCC" : "\xC3");
        if (!accents && !(odd_as_gbk && all_lead_with(run, "\xD0\xD1"))) return false;
    }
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
    return has_long_sequence || reads_as_european(text) ? "UTF-8" : "GBK";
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
