#include "libmap/suggest/value_shape.hpp"

#include <cctype>

#include "libmap/core/text.hpp"

namespace libmap::suggest {
namespace {

constexpr std::string_view hard_marks = ",;#:|@()=[]{}<>\"\n";
constexpr std::string_view all_marks = ",;#:|@()=[]{}<>\"\n \t'";

std::string as_pattern(std::string_view text) {
    std::string pattern;
    for (const char c : text) {
        if (std::isdigit(static_cast<unsigned char>(c)) != 0) {
            if (!pattern.ends_with("\\d+")) pattern += "\\d+";
        } else if (c == '\n') {
            pattern += "\\s";
        } else {
            if (std::string_view("\\^$.|?*+()[]{}").find(c) != std::string_view::npos)
                pattern += '\\';
            pattern += c;
        }
    }
    return pattern;
}

/// The first piece between such marks that may name a map.
std::optional<std::string_view> naming_piece(std::string_view value, std::string_view marks,
                                             const MapLookup& lookup) {
    for (std::size_t at = 0, end = 0; at < value.size(); at = end + 1) {
        end = std::min(value.find_first_of(marks, at), value.size());
        const std::string_view piece = trim(value.substr(at, end - at));
        // A number among others is a coordinate, and a word before a path is a command.
        const std::size_t slash = piece.find_first_of("/\\");
        const bool has_command = slash != std::string_view::npos && piece.find(' ') < slash;
        if (!piece.starts_with('\'') && !has_command && !parse_number(piece) && lookup.knows(piece))
            return piece;
    }
    return std::nullopt;
}

/// Any text up to the next separator.
std::string part_before(std::string_view separator) {
    const std::string_view marks = trim(separator);
    return marks.empty() ? "\\S" : "[^" + as_pattern(marks.substr(0, 1)) + ']';
}

}  // namespace

std::string ValueShape::pattern(std::span<const std::string> names, bool parts_optional,
                                bool strip) const {
    const auto part = [&](std::size_t i) {
        return separators.empty() ? std::string(".")
                                  : part_before(separators[std::min(i, separators.size() - 1)]);
    };
    std::string text = prefix;
    text += strip ? "(?:" + part(0) + "*[/\\\\])?(?<map>[^/\\\\.]" + "(?:(?!\\.)" + part(0) +
                        ")*)" + part(0) + '*'
                  : "(?<map>" + part(0) + "+)";
    for (std::size_t i = 0; i < names.size(); ++i) {
        const std::string_view marks = trim(separators[i]);
        if (parts_optional) text += "(?:";
        text += marks.empty() ? "\\s+" : as_pattern(marks);
        text += names[i].empty() ? part(i + 1) + '*' : "(?<" + names[i] + '>' + part(i + 1) + "*)";
    }
    for (std::size_t i = 0; parts_optional && i < names.size(); ++i) text += ")?";
    return separators.empty() ? text : text + ".*";
}

std::optional<ValueShape> shape_of_value(std::string_view value, const MapLookup& lookup) {
    value = trim(value);
    const bool one_piece = value.find_first_of(all_marks) == std::string_view::npos;
    if (one_piece || value.find("://") != std::string_view::npos) {
        if (lookup.knows(value)) return ValueShape{};
        if (one_piece) return std::nullopt;
    }
    auto piece = naming_piece(value, hard_marks, lookup);
    if (!piece) piece = naming_piece(value, all_marks, lookup);
    if (!piece) return std::nullopt;

    const std::size_t start = piece->data() - value.data();
    ValueShape shape{as_pattern(value.substr(0, start))};
    constexpr std::size_t most_parts = 4;
    for (std::size_t at = start + piece->size();
         at < value.size() && shape.separators.size() < most_parts;) {
        const std::size_t end = std::min(value.find_first_not_of(all_marks, at), value.size());
        const std::string_view separator = value.substr(at, end - at);
        shape.separators.emplace_back(separator);
        // Where marks part the values, one may have blanks in it.
        at = value.find_first_of(trim(separator).empty() ? all_marks : hard_marks, end);
    }
    return shape;
}

}  // namespace libmap::suggest
