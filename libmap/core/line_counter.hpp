#pragma once

#include <cstddef>
#include <string_view>

namespace libmap {

/// Turns offsets in a text, given in rising order, into line numbers.
class LineCounter {
public:
    explicit LineCounter(std::string_view text, int first_line = 1);
    int line_at(std::size_t offset);

private:
    std::string_view text_;
    char line_end_;
    std::size_t offset_ = 0;
    int line_;
};

/// What XML and JSON allow between their words.
constexpr bool is_blank(char c) { return c == ' ' || c == '\n' || c == '\r' || c == '\t'; }

}  // namespace libmap
