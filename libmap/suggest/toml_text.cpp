#include "libmap/suggest/toml_text.hpp"

#include <algorithm>
#include <cctype>
#include <nlohmann/json.hpp>

#include "libmap/core/pattern.hpp"
#include "libmap/core/text.hpp"

namespace libmap::suggest {

std::string toml_string(std::string_view text) {
    if (text.find('\\') != std::string_view::npos && text.find('\'') == std::string_view::npos &&
        printable(text) == text)
        return '\'' + std::string(text) + '\'';
    // JSON's strings are TOML's too, once the delete character is escaped with all beyond ASCII.
    const bool only_ascii = text.find('\x7F') != std::string_view::npos;
    return nlohmann::json(text).dump(-1, ' ', only_ascii, nlohmann::json::error_handler_t::replace);
}

std::string toml_key(std::string_view key) {
    const bool bare = !key.empty() && std::ranges::all_of(key, [](unsigned char c) {
        return c < 128 && (std::isalnum(c) != 0 || c == '_' || c == '-');
    });
    return bare ? std::string(key) : toml_string(key);
}

std::string toml_names(std::span<const std::string> names) {
    std::vector<std::string> strings;
    for (const std::string& name : names) strings.push_back(toml_string(escape_glob(name)));
    return strings.size() == 1 ? strings[0] : '[' + join(strings, ", ") + ']';
}

std::string toml_comment(std::string_view text) {
    constexpr std::size_t width = 100;
    const std::string safe = printable(text);
    std::string lines;
    std::string line = "#";
    for (const std::string_view word : split(safe, ' ')) {
        if (word.empty()) continue;
        if (line.size() > 1 && line.size() + word.size() >= width)
            lines += std::exchange(line, "#") + '\n';
        (line += ' ') += word;
    }
    return lines + line + '\n';
}

std::string grouped(std::size_t count) {
    std::string digits = std::to_string(count);
    for (std::size_t at = digits.size(); at > 3;) digits.insert(at -= 3, ",");
    return digits;
}

std::string share(std::size_t part, std::size_t whole) {
    return grouped(part) + " of " + grouped(whole);
}

}  // namespace libmap::suggest
