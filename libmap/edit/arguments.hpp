#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "libmap/core/geometry.hpp"
#include "libmap/scene/properties.hpp"

namespace libmap {

/// The words of one command, taken from the front. Each function throws an `Error` that says what
/// it expected. Quotes keep blanks in a word; `#` starts a comment unless a digit follows it;
/// `key=value` is a setting, wherever it stands.
class Arguments {
public:
    explicit Arguments(std::string_view line);

    bool done() const { return next_ == words_.size(); }

    /// Takes the next word if it is this one, in any letter case.
    bool take(std::string_view keyword);

    /// `what` names the word in a message, as "a terrain".
    std::string word(std::string_view what);
    int number(std::string_view what, int low, int high);
    CellPos cell();  ///< X,Y
    /// X,Y,W,H; or X,Y, which has no size.
    CellRect cell_or_rectangle();
    /// X,Y,W,H; or X,Y for one cell.
    CellRect rectangle();
    Size size();  ///< WxH

    /// Takes the setting of that name.
    std::optional<std::string> setting(std::string_view key);
    /// Takes all the settings that are left.
    Properties settings();

    /// Throws if anything has not been taken.
    void finish() const;

private:
    std::vector<std::string> words_;
    Properties settings_;
    std::size_t next_ = 0;
};

/// "X,Y" as a cell. Throws an `Error` if it is none.
CellPos parse_typed_cell(std::string_view text);

}  // namespace libmap
