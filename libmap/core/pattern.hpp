#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "libmap/core/error.hpp"

namespace libmap {

/// Whether all of `text` fits `glob`, in any letter case. `*` stands for any text and `?` for one
/// character; a backslash makes the next character plain.
bool matches_glob(std::string_view glob, std::string_view text);

/// Whether `text` fits any of the globs.
bool matches_any(std::span<const std::string> globs, std::string_view text);

/// Whether the glob stands for one text only.
bool is_plain_glob(std::string_view glob);

/// The glob that only this text fits.
std::string escape_glob(std::string_view text);

/// A PCRE2 regular expression. Copies share it, and any number of threads may match at once.
class Pattern {
public:
    enum class Extent : bool { anywhere, whole_text };

    /// Element N is what group N captured, as a view into the text; 0 is the whole match. A group
    /// that took no part is a view with no data.
    using Groups = std::vector<std::string_view>;

    /// Throws an `Error` at `place` that says what is wrong with the pattern, and where in it.
    Pattern(std::string text, Extent extent, Place place);

    const std::string& text() const;
    /// How many groups capture.
    int group_count() const;
    /// The named groups, each with its number. Several may have one name.
    std::span<const std::pair<std::string, int>> names() const;

    /// Throws an `Error` if the pattern needs unreasonably many steps on this text.
    std::optional<Groups> match(std::string_view text) const;

private:
    struct Compiled;

    std::shared_ptr<const Compiled> compiled_;
};

}  // namespace libmap
