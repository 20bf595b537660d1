#pragma once

#include <fmt/core.h>

#include <charconv>
#include <cmath>
#include <string>
#include <string_view>
#include <utility>

#include "libmap/core/error.hpp"
#include "libmap/core/line_counter.hpp"
#include "libmap/core/text.hpp"

namespace libmap::ldtk {

/// Reads a list of numbers, or of records that hold only numbers and lists of numbers.
class ListScanner {
public:
    ListScanner(std::string_view text, Place place) : text_(text), place_(std::move(place)) {}

    [[noreturn]] void fail(const std::string& cause) const {
        throw Error({place_.file, LineCounter(text_, place_.line).line_at(at_)}, cause);
    }

    /// Where the next thing starts.
    const char* next() {
        while (at_ < text_.size() && is_blank(text_[at_])) ++at_;
        return here();
    }
    const char* here() const { return text_.data() + at_; }

    /// Calls `read` for each item between the two marks.
    template <class Read>
    void items(char opener, char closer, const Read& read) {
        expect(opener);
        if (take(closer)) return;
        do read();
        while (take(','));
        expect(closer);
    }

    /// Calls `visit(key, index, number)` for each number of a record.
    template <class Visit>
    void record(const Visit& visit) {
        items('{', '}', [&] {
            expect('"');
            const std::string_view key = text_.substr(at_, text_.find('"', at_) - at_);
            at_ += key.size();
            expect('"');
            expect(':');
            if (!is_next('[')) return visit(key, 0, number());
            int index = 0;
            items('[', ']', [&] { visit(key, index++, number()); });
        });
    }

    std::string_view number() {
        const char* start = next();
        const auto is_part = [](char c) {
            return (c >= '0' && c <= '9') || c == '-' || c == '.' || c == 'e' || c == 'E' ||
                   c == '+';
        };
        while (at_ < text_.size() && is_part(text_[at_])) ++at_;
        if (here() == start) fail("malformed JSON: expected a number");
        return {start, here()};
    }

    int integer(std::string_view text, int least, int most) const {
        int value = 0;
        const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), value);
        if (failure == std::errc() && end == text.data() + text.size() && value >= least &&
            value <= most)
            return value;
        // A script may have written it as 3.0.
        const auto number = parse_number(text);
        if (!number || *number != std::floor(*number) || *number < least || *number > most)
            fail(fmt::format("{} is not a whole number from {} to {}", text, least, most));
        return static_cast<int>(*number);
    }

private:
    bool is_next(char mark) { return next() < text_.data() + text_.size() && *here() == mark; }

    bool take(char mark) {
        const bool found = is_next(mark);
        if (found) ++at_;
        return found;
    }

    void expect(char mark) {
        if (!take(mark)) fail(fmt::format("malformed JSON: expected {}", mark));
    }

    std::string_view text_;
    Place place_;
    std::size_t at_ = 0;
};

}  // namespace libmap::ldtk
