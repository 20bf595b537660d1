#include "tools/common/option.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "libmap/core/error.hpp"
#include "libmap/core/text.hpp"

namespace cli {
namespace {

[[noreturn]] void refuse_value(const std::string& text, std::string_view expected) {
    throw libmap::Error(fmt::format("\"{}\" is not {}", text, expected));
}

/// `count` whole numbers with `separator` between them.
std::vector<int> parse_numbers(const std::string& text, char separator, std::size_t count,
                               std::string_view expected) {
    // Small enough that coordinates can be added without overflow.
    constexpr std::int64_t largest = 1'000'000'000;
    std::vector<int> numbers;
    const std::string lower = libmap::to_lower(text);
    for (const std::string_view piece : libmap::split(lower, separator)) {
        const auto number = libmap::parse_integer(piece);
        if (!number) refuse_value(text, expected);
        if (*number < -largest || *number > largest)
            throw libmap::Error(fmt::format("{} is too large", piece));
        numbers.push_back(static_cast<int>(*number));
    }
    if (numbers.size() != count) refuse_value(text, expected);
    return numbers;
}

/// The value as the option spells it. Throws if it is none of its choices, or out of its range.
std::string checked_value(const Option& option, std::string_view text) {
    const auto number = libmap::parse_number(text);
    if (option.limits && number) {
        const auto [low, high] = *option.limits;
        if (*number < low)
            throw libmap::Error(fmt::format("{} is too small; the least is {}", text, low));
        if (*number > high)
            throw libmap::Error(fmt::format("{} is too large; the most is {}", text, high));
    }
    if (option.choices.empty()) return std::string(text);
    for (const std::string& choice : option.choices) {
        if (libmap::equal_ignoring_case(choice, text)) return choice;
    }
    throw libmap::Error(fmt::format("\"{}\" is not one of {}{}", text,
                                    libmap::join(option.choices, ", "),
                                    libmap::did_you_mean(text, option.choices)));
}

}  // namespace

void Option::apply(const std::string& text) const {
    if (excluded != nullptr) excluded->reset();
    for (const auto piece :
         splits ? libmap::split(text, ',') : std::vector<std::string_view>{text}) {
        set(checked_value(*this, piece));
    }
}

void parse_value(const std::string& text, bool& value) {
    const auto parsed = libmap::parse_bool(text);
    if (!parsed) refuse_value(text, "true or false");
    value = *parsed;
}

void parse_value(const std::string& text, int& value) {
    value = parse_numbers(text, ',', 1, "a whole number")[0];
}

void parse_value(const std::string& text, std::uint64_t& value) {
    const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (failure != std::errc{} || end != text.data() + text.size())
        refuse_value(text, "a whole number from 0 to 2^64 - 1");
}

void parse_value(const std::string& text, double& value) {
    const auto parsed = libmap::parse_number(text);
    if (!parsed) refuse_value(text, "a number");
    value = *parsed;
}

void parse_value(const std::string& text, std::string& value) { value = text; }

void parse_value(const std::string& text, libmap::Path& value) {
    if (text.empty()) refuse_value(text, "a file's name");
    value = libmap::path_from_utf8(text == "/dev/stdout" || text == "/dev/fd/1" ? "-" : text);
}

void parse_value(const std::string& text, libmap::Size& value) {
    const auto numbers = parse_numbers(text, 'x', 2, "a size such as 128x96");
    if (numbers[0] <= 0 || numbers[1] <= 0) refuse_value(text, "a size of at least 1x1");
    value = {numbers[0], numbers[1]};
}

void parse_value(const std::string& text, libmap::CellPos& value) {
    const auto numbers = parse_numbers(text, ',', 2, "a cell such as 12,7");
    value = {numbers[0], numbers[1]};
}

void parse_value(const std::string& text, libmap::CellRect& value) {
    const auto numbers = parse_numbers(text, ',', 4, "a rectangle such as 10,20,64,48");
    value = {numbers[0], numbers[1], numbers[2], numbers[3]};
    if (value.empty()) refuse_value(text, "a rectangle of at least 1x1");
}

}  // namespace cli
