#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "libmap/core/line_counter.hpp"

namespace libmap::ragnarok {

/// Walks through a script or a list, which have C's comments and strings.
class Cursor {
public:
    explicit Cursor(std::string_view text) : text_(text), lines_(text) {}

    bool done() const { return at_ >= text_.size(); }
    /// The next character; 0 at the end.
    char peek() const { return done() ? '\0' : text_[at_]; }
    std::string_view rest() const { return text_.substr(at_); }
    /// Up to the line's end, or `longest` characters if that comes first.
    std::string_view rest_of_line(std::size_t longest = std::string_view::npos) const;
    bool at_line_start() const { return at_ == 0 || is_line_end(text_[at_ - 1]); }
    int line() { return lines_.line_at(at_); }

    void skip(std::size_t count) { at_ += count; }
    /// Passes blanks and comments.
    void skip_space();
    /// The line of a comment that ran to the end of the text, if one did.
    std::optional<int> unclosed_comment() const { return unclosed_comment_; }

    /// A name with its sigils, or a number. Empty if there is neither.
    std::string_view take_word();
    /// At a quote: what stands between it and the next. Nothing if the line ends first.
    std::optional<std::string_view> take_string();

private:
    static bool is_line_end(char c) { return c == '\n' || c == '\r'; }

    std::string_view text_;
    std::size_t at_ = 0;
    LineCounter lines_;
    std::optional<int> unclosed_comment_;
};

/// A line without the comment at its end, trimmed.
std::string_view before_comment(std::string_view line);

/// A map's name as the servers compare it: without ".gat", and no longer than they keep.
std::string map_name_of(std::string_view written);

/// The name of an NPC or a function as UTF-8, whatever its script's encoding is.
std::string npc_name_of(std::string_view written);

}  // namespace libmap::ragnarok
