#include "libmap/formats/ragnarok/cursor.hpp"

#include <algorithm>

#include "libmap/core/text.hpp"
#include "libmap/formats/ragnarok/map_cache.hpp"

namespace libmap::ragnarok {
namespace {

bool is_word_letter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= '@' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' ||
           c == '.' || c == '$' || c == '#' || c == '\'';
}

}  // namespace

std::string_view Cursor::rest_of_line(std::size_t longest) const {
    const std::string_view text = text_.substr(at_, longest);
    return {text.begin(), std::find_if(text.begin(), text.end(), is_line_end)};
}

void Cursor::skip_space() {
    while (!done()) {
        if (static_cast<unsigned char>(text_[at_]) <= ' ') {
            ++at_;
        } else if (text_[at_] == '/' && rest().starts_with("//")) {
            at_ += rest_of_line().size();
        } else if (text_[at_] == '/' && rest().starts_with("/*")) {
            const std::size_t end = text_.find("*/", at_ + 2);
            if (end == std::string_view::npos) unclosed_comment_ = line();
            at_ = end == std::string_view::npos ? text_.size() : end + 2;
        } else {
            return;
        }
    }
}

std::string_view Cursor::take_word() {
    const std::size_t start = at_;
    while (!done() && is_word_letter(text_[at_])) ++at_;
    return text_.substr(start, at_ - start);
}

std::optional<std::string_view> Cursor::take_string() {
    const std::size_t start = ++at_;
    for (; !done() && !is_line_end(text_[at_]); ++at_) {
        if (text_[at_] == '"') return text_.substr(start, at_++ - start);
        // After a high byte, a backslash is the second half of a character in Shift JIS or Big5.
        const bool escapes = text_[at_] == '\\' && static_cast<unsigned char>(text_[at_ - 1]) < 128;
        if (escapes && at_ + 1 < text_.size()) ++at_;
    }
    return std::nullopt;
}

std::string_view before_comment(std::string_view line) {
    return trim(line.substr(0, std::min(line.find("//"), line.find("/*"))));
}

std::string map_name_of(std::string_view written) {
    written = trim(written);
    if (written.ends_with(".gat")) written.remove_suffix(4);
    return printable(written.substr(0, longest_map_name));
}

std::string npc_name_of(std::string_view written) {
    written = trim(written);
    return is_valid_utf8(written) ? std::string(written) : printable(written);
}

}  // namespace libmap::ragnarok
