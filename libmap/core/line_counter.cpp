#include "libmap/core/line_counter.hpp"

#include <algorithm>

namespace libmap {

LineCounter::LineCounter(std::string_view text, int first_line)
    : text_(text),
      line_end_(text.find('\n') == std::string_view::npos ? '\r' : '\n'),
      line_(first_line) {}

int LineCounter::line_at(std::size_t offset) {
    const std::string_view passed = text_.substr(0, offset);
    for (auto at = passed.find(line_end_, offset_); at != std::string_view::npos;
         at = passed.find(line_end_, at + 1)) {
        ++line_;
    }
    offset_ = std::max(offset_, offset);
    return line_;
}

}  // namespace libmap
