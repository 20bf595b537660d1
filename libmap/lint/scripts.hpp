#pragma once

#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "libmap/core/bytes.hpp"
#include "libmap/core/path.hpp"

namespace libmap {

/// The scripts that a game has. Letter case and the kind of slash do not count, and neither do
/// zeros before a number.
class ScriptList {
public:
    /// Adds a script's file, given from the folder of scripts. "npc/0042_ferry.lua" answers to
    /// that, to "0042_ferry.lua", to both without the extension, and to 42.
    void add_file(const Path& relative);
    /// Adds each file in a folder and below it, except hidden ones. Returns the folders that were
    /// listed. Throws an `Error` if one cannot be.
    std::vector<Path> add_folder(const Path& folder);
    /// Adds a list with one id or file on a line. What follows `=`, `,`, a tab, `#` or `;` is left
    /// out, and so is what follows a number and a blank. Throws an `Error` if it is not text.
    void add_list(const Bytes& text, const std::string& file);

    bool contains(std::string_view script) const;
    /// `; did you mean "x"?`, or nothing.
    std::string suggest(std::string_view script) const;

private:
    void add(std::string_view id);

    std::unordered_set<std::string> keys_;
    std::vector<std::string> names_;  ///< Those that are no numbers, as first spelt.
};

}  // namespace libmap
