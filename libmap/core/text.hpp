#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "libmap/core/bytes.hpp"
#include "libmap/core/geometry.hpp"

namespace libmap {

/// How a text file was saved. `plain` is UTF-8 or any other encoding of single bytes.
enum class TextEncoding : std::uint8_t {
    plain,
    utf8_bom,
    utf16le,
    utf16be,
    utf16le_bom,
    utf16be_bom
};

struct DecodedText {
    Bytes text;  ///< With no byte order mark, and UTF-16 turned into UTF-8. Line ends are kept.
    TextEncoding encoding = TextEncoding::plain;
};

TextEncoding detect_encoding(std::string_view bytes);
/// Copies nothing unless the file is UTF-16. Throws, naming `file`, if that is malformed.
DecodedText decode_text(const Bytes& bytes, const std::string& file);
/// The inverse of `decode_text`.
std::string encode_text(std::string text, TextEncoding encoding);
/// The start of a file as UTF-8, for telling formats apart. It lasts no longer than `bytes`.
/// Never throws.
Bytes text_head(std::string_view bytes);

bool is_valid_utf8(std::string_view text);
void append_utf8(std::string& out, char32_t value);

/// The lines without their ends, which may be LF, CRLF or CR. Line n is element n - 1.
std::vector<std::string_view> split_lines(std::string_view text);
/// The pieces between separators, trimmed.
std::vector<std::string_view> split(std::string_view text, char separator);
std::string_view trim(std::string_view text);
std::string join(std::span<const std::string> pieces, std::string_view separator);

// Letter case is Unicode's, whatever the locale: "Straße" equals "STRASSE", and an accent may be a
// character of its own. Texts that are equal in this way have the same `to_lower`.
std::string to_lower(std::string_view text);
bool equal_ignoring_case(std::string_view a, std::string_view b);

// Decimal, with an optional sign and blanks around. Nothing if anything else is there, or if the
// number is not finite or does not fit.
std::optional<std::int64_t> parse_integer(std::string_view text);
std::optional<double> parse_number(std::string_view text);
/// true, yes, on, 1 and their opposites, in any letter case.
std::optional<bool> parse_bool(std::string_view text);

/// "(3,4)"
template <class Space>
std::string to_string(Point<Space> p) {
    return '(' + std::to_string(p.x) + ',' + std::to_string(p.y) + ')';
}

/// "(0,0) to (39,29)": a rectangle's first and last cell.
inline std::string extent_of(CellRect cells) {
    return to_string(cells.corner()) + " to " +
           to_string(CellPos{cells.right() - 1, cells.bottom() - 1});
}

/// "1 cell", "2 cells"
std::string counted(std::size_t count, std::string_view noun);

/// `; did you mean "x"?` with the name nearest to `typed`, or nothing if none is near.
std::string did_you_mean(std::string_view typed, std::span<const std::string> names);

/// Safe for one line of a terminal: control characters and broken UTF-8 become `\xNN`.
std::string printable(std::string_view text);
/// Safe in the text and the attributes of XML and HTML. What XML cannot hold becomes U+FFFD.
std::string escape_markup(std::string_view text);

}  // namespace libmap
