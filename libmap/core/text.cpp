#include "libmap/core/text.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <locale>
#include <memory>
#include <numeric>
#include <sstream>

namespace libmap {
namespace {

char lower_ascii(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

bool is_ascii_byte(char c) { return static_cast<unsigned char>(c) < 0x80; }

/// Nothing if the text is not UTF-8.
std::optional<std::string> fold_unicode(std::string_view text) {
    utf8proc_uint8_t* folded = nullptr;
    const auto length = utf8proc_map(
        reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &folded,
        static_cast<utf8proc_option_t>(UTF8PROC_CASEFOLD | UTF8PROC_COMPOSE | UTF8PROC_STABLE));
    const std::unique_ptr<void, void (*)(void*)> owner(folded, std::free);
    if (length < 0) return std::nullopt;
    return std::string(reinterpret_cast<const char*>(folded), length);
}

template <class T>
std::optional<T> parse_whole(std::string_view text) {
    text = trim(text);
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    T value{};
    if constexpr (requires(const char* at) { std::from_chars(at, at, value); }) {
        const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), value);
        if (failure != std::errc{} || end != text.data() + text.size()) return std::nullopt;
    } else {
        // Before version 20, libc++ has from_chars only for integers. A stream accepts more forms.
        if (text.starts_with('+') || text.find_first_not_of("0123456789+-.eE") != text.npos)
            return std::nullopt;
        std::istringstream stream{std::string(text)};
        stream.imbue(std::locale::classic());
        if (!(stream >> value) || !stream.eof()) return std::nullopt;
    }
    return value;
}

std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char from : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t i = 1; i <= b.size(); ++i) {
            const auto swapped = diagonal + (lower_ascii(from) == lower_ascii(b[i - 1]) ? 0 : 1);
            diagonal = row[i];
            row[i] = std::min({swapped, row[i] + 1, row[i - 1] + 1});
        }
    }
    return row.back();
}

}  // namespace

std::vector<std::string_view> split_lines(std::string_view text) {
    std::vector<std::string_view> lines;
    std::size_t start = 0;
    // A search for one character is many times as fast as one for either of two.
    std::size_t feed = text.find('\n');
    std::size_t carriage = text.find('\r');
    for (std::size_t end = 0; (end = std::min(feed, carriage)) != std::string_view::npos;) {
        lines.push_back(text.substr(start, end - start));
        start = end + (text.substr(end, 2) == "\r\n" ? 2 : 1);
        if (feed < start) feed = text.find('\n', start);
        if (carriage < start) carriage = text.find('\r', start);
    }
    if (start < text.size()) lines.push_back(text.substr(start));
    return lines;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> pieces;
    for (;;) {
        const auto end = text.find(separator);
        pieces.push_back(trim(text.substr(0, end)));
        if (end == std::string_view::npos) return pieces;
        text.remove_prefix(end + 1);
    }
}

std::string_view trim(std::string_view text) {
    const auto blank = [](char c) { return c == ' ' || (c >= '\t' && c <= '\r'); };
    while (!text.empty() && blank(text.front())) text.remove_prefix(1);
    while (!text.empty() && blank(text.back())) text.remove_suffix(1);
    return text;
}

std::string join(std::span<const std::string> pieces, std::string_view separator) {
    std::string out;
    for (const std::string& piece : pieces) {
        if (&piece != pieces.data()) out += separator;
        out += piece;
    }
    return out;
}

std::string to_lower(std::string_view text) {
    if (!std::all_of(text.begin(), text.end(), is_ascii_byte)) {
        if (auto folded = fold_unicode(text)) return std::move(*folded);
    }
    std::string out(text);
    std::transform(out.begin(), out.end(), out.begin(), lower_ascii);
    return out;
}

bool equal_ignoring_case(std::string_view a, std::string_view b) {
    const std::size_t shared = std::min(a.size(), b.size());
    for (std::size_t i = 0; i < shared; ++i) {
        if (lower_ascii(a[i]) == lower_ascii(b[i])) continue;
        return !(is_ascii_byte(a[i]) && is_ascii_byte(b[i])) && to_lower(a) == to_lower(b);
    }
    return a.size() == b.size();
}

std::optional<std::int64_t> parse_integer(std::string_view text) {
    return parse_whole<std::int64_t>(text);
}

std::optional<double> parse_number(std::string_view text) {
    const auto value = parse_whole<double>(text);
    return value && std::isfinite(*value) ? value : std::nullopt;
}

std::optional<bool> parse_bool(std::string_view text) {
    const std::string word = to_lower(trim(text));
    if (word == "true" || word == "yes" || word == "on" || word == "1") return true;
    if (word == "false" || word == "no" || word == "off" || word == "0") return false;
    return std::nullopt;
}

std::string counted(std::size_t count, std::string_view noun) {
    return std::to_string(count) + ' ' + std::string(noun) + (count == 1 ? "" : "s");
}

std::string did_you_mean(std::string_view typed, std::span<const std::string> names) {
    const std::string* nearest = nullptr;
    std::size_t least = std::min(typed.size(), std::max<std::size_t>(2, typed.size() / 3) + 1);
    for (const std::string& name : names) {
        if (name.size() >= typed.size() + least || typed.size() >= name.size() + least) continue;
        if (const auto distance = edit_distance(typed, name); distance < least) {
            least = distance;
            nearest = &name;
        }
    }
    return nearest == nullptr ? "" : "; did you mean \"" + *nearest + "\"?";
}

}  // namespace libmap
