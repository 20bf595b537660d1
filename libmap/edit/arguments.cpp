#include "libmap/edit/arguments.hpp"

#include <fmt/core.h>

#include <utility>

#include "libmap/core/error.hpp"
#include "libmap/core/text.hpp"

namespace libmap {
namespace {

constexpr int largest_coordinate = 100'000'000;

bool is_digit(char c) { return c >= '0' && c <= '9'; }

bool starts_comment(std::string_view rest) {
    return rest[0] == '#' && (rest.size() < 2 || !is_digit(rest[1]));
}

struct TypedWord {
    std::string text;
    std::size_t equals = std::string::npos;  ///< Where the first `=` outside quotes is.
};

/// Removes one word from the front of `rest`.
TypedWord take_typed_word(std::string_view& rest) {
    TypedWord word;
    while (!rest.empty()) {
        const char c = rest.front();
        rest.remove_prefix(1);
        // An apostrophe within a name is only that.
        if (c == '"' || (c == '\'' && (word.text.empty() || word.equals == word.text.size() - 1))) {
            const auto close = rest.find(c);
            if (close == std::string_view::npos)
                throw Error(fmt::format("a closing {} is missing", c));
            word.text += rest.substr(0, close);
            rest.remove_prefix(close + 1);
        } else if (c != ' ' && c != '\t') {
            if (c == '=' && word.equals == std::string::npos) word.equals = word.text.size();
            word.text += c;
        } else if (!word.text.ends_with(',')) {  // "3, 4" is one word.
            break;
        }
    }
    return word;
}

/// Nothing unless all the pieces are numbers.
std::vector<int> numbers_in(std::string_view text, char separator) {
    // Findings show a cell in brackets, and people paste it.
    if (text.starts_with('(') && text.ends_with(')')) text = text.substr(1, text.size() - 2);
    std::vector<int> numbers;
    for (const auto piece : split(text, separator)) {
        const auto number = parse_integer(piece);
        if (!number || *number < -largest_coordinate || *number > largest_coordinate) return {};
        numbers.push_back(static_cast<int>(*number));
    }
    return numbers;
}

[[noreturn]] void fail_expecting(std::string_view what, std::string_view found) {
    throw Error(fmt::format("expected {}, not \"{}\"", what, found));
}

}  // namespace

Arguments::Arguments(std::string_view line) {
    if (trim(line).starts_with('#')) return;
    for (line = trim(line); !line.empty() && !starts_comment(line); line = trim(line)) {
        TypedWord word = take_typed_word(line);
        if (!is_valid_utf8(word.text)) throw Error("the command is not UTF-8 text");
        if (word.equals == std::string::npos || word.equals == 0 || words_.empty()) {
            words_.push_back(std::move(word.text));
        } else {
            set_property(settings_,
                         {word.text.substr(0, word.equals), word.text.substr(word.equals + 1)});
        }
    }
}

bool Arguments::take(std::string_view keyword) {
    const bool there = !done() && equal_ignoring_case(words_[next_], keyword);
    if (there) ++next_;
    return there;
}

std::string Arguments::word(std::string_view what) {
    if (done()) throw Error(fmt::format("expected {}", what));
    return words_[next_++];
}

int Arguments::number(std::string_view what, int low, int high) {
    const std::string wanted = fmt::format("{} from {} to {}", what, low, high);
    const std::string text = word(wanted);
    const auto value = parse_integer(text);
    if (!value || *value < low || *value > high) fail_expecting(wanted, text);
    return static_cast<int>(*value);
}

CellPos Arguments::cell() { return parse_typed_cell(word("a cell X,Y")); }

CellRect Arguments::cell_or_rectangle() {
    constexpr std::string_view wanted = "a cell X,Y or a rectangle X,Y,W,H";
    const std::string text = word(wanted);
    const auto n = numbers_in(text, ',');
    if (n.size() == 2) return {n[0], n[1], 0, 0};
    if (n.size() != 4) fail_expecting(wanted, text);
    if (n[2] <= 0 || n[3] <= 0) fail_expecting("a positive width and height", text);
    return {n[0], n[1], n[2], n[3]};
}

CellRect Arguments::rectangle() {
    const CellRect cells = cell_or_rectangle();
    return cells.empty() ? CellRect{cells.x, cells.y, 1, 1} : cells;
}

Size Arguments::size() {
    const std::string text = word("a size WxH");
    const auto n = numbers_in(to_lower(text), 'x');
    if (n.size() != 2 || n[0] <= 0 || n[1] <= 0) fail_expecting("a size WxH", text);
    return {n[0], n[1]};
}

std::optional<std::string> Arguments::setting(std::string_view key) {
    const Property* found = find_property(settings_, key);
    if (!found) return std::nullopt;
    std::string value = found->value;
    settings_.erase(settings_.begin() + (found - settings_.data()));
    return value;
}

Properties Arguments::settings() { return std::exchange(settings_, {}); }

void Arguments::finish() const {
    if (!done()) throw Error(fmt::format("\"{}\" is one word too many", words_[next_]));
    if (!settings_.empty())
        throw Error(fmt::format("the command has no setting \"{}\"", settings_.front().name));
}

CellPos parse_typed_cell(std::string_view text) {
    const auto n = numbers_in(text, ',');
    if (n.size() != 2) fail_expecting("a cell X,Y", text);
    return {n[0], n[1]};
}

}  // namespace libmap
