#pragma once

#include <span>
#include <string>
#include <string_view>

// The pieces of a config file. Whatever a map calls its things stays text in them.

namespace libmap::suggest {

/// A TOML string; in single quotes where that spares escapes.
std::string toml_string(std::string_view text);
std::string toml_key(std::string_view key);

/// One string or a list, each a glob that fits only that name.
std::string toml_names(std::span<const std::string> names);

/// Lines that start with "# ", no wider than a page.
std::string toml_comment(std::string_view text);

/// "3,651"
std::string grouped(std::size_t count);
/// "3,651 of 3,752"
std::string share(std::size_t part, std::size_t whole);

}  // namespace libmap::suggest
