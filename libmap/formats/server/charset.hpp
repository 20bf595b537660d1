#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "libmap/core/system.hpp"

namespace libmap::server {

/// "GBK" or "UTF-8", whichever the text is more likely in. Plain ASCII counts as GBK.
std::string guess_charset(std::string_view text);

/// Converts between UTF-8 and a character set that extends ASCII. Not for use by two threads.
class Charset {
public:
    /// `name` is one that iconv knows; converting text that is not ASCII throws otherwise.
    explicit Charset(std::string name) : name_(std::move(name)) {}

    const std::string& name() const { return name_; }
    /// What is no character in the set becomes U+FFFD.
    std::string to_utf8(std::string_view text) const;
    /// Nothing if the set lacks one of the characters.
    std::optional<std::string> from_utf8(std::string_view text) const;
    /// Throws an `Error` if there is no such character set.
    void check() const;

private:
    std::string name_;
    // Opened when first needed, since most text is ASCII.
    mutable os::Converter decoder_;
    mutable os::Converter encoder_;
};

}  // namespace libmap::server
