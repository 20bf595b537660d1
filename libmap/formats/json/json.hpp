#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "libmap/core/bytes.hpp"
#include "libmap/core/error.hpp"

// JSON for any format that must come back byte for byte, and change only where a map did.

namespace libmap::json_syntax {

/// A JSON value that knows where in its file it stands, which JSON libraries do not tell.
struct Json {
    /// `numbers` is a flat array that stays text, unchecked, since it may have millions of items.
    enum class Kind : std::uint8_t { null, boolean, number, string, numbers, array, object };

    Kind kind = Kind::null;
    int line = 0;
    std::string_view key;  ///< In its object, with its escapes.
    Bytes text;            ///< As written, without the quotes of a string or brackets of numbers.
    std::vector<Json> items;      ///< Of an array or an object.
    std::string_view source;      ///< All of the value in the file; empty if it is new.
    const char* start = nullptr;  ///< Of its key in the file, or else of `source`.
    /// A map may have a million objects, so each is kept folded: it has no `items`, and this makes
    /// it whole for as long as it is needed. Its `text` is the JSON that it is known to equal.
    std::function<Json()> unfold;

    bool is_container() const { return kind == Kind::array || kind == Kind::object; }
    /// An object's member; null if there is none.
    const Json* find(std::string_view name) const;
    /// A single value as text, with no escapes.
    std::string value() const;
    /// Appends an item. The reference lasts until the items change again.
    Json& add(std::string_view name, Json item);
};

/// Finds the members of an object as `Json::find` does, but quickly however many there are.
class MemberIndex {
public:
    /// `object` must outlive the index, and stay as it is.
    explicit MemberIndex(const Json& object);

    const Json* find(std::string_view name) const;

private:
    const Json& object_;
    std::unordered_map<std::string_view, const Json*> by_key_;  ///< Empty for a small object.
};

Json json_string(std::string_view text);

/// The text of a key or string whose escapes the parser has checked.
std::string json_unescape(std::string_view text);

/// Whether JSON takes this for a number.
bool is_json_number(std::string_view text);

/// The keys of a format's arrays that may be huge, and so are not taken apart.
struct LargeArrays {
    std::span<const std::string_view> of_numbers;  ///< If flat, these become `Kind::numbers`.
    /// The objects in these are checked, count against the limit on objects, and are left folded.
    std::span<const std::string_view> of_objects;
    /// These become `Kind::numbers` whatever they hold, for a format to scan and check by itself.
    std::span<const std::string_view> as_text;
};

/// Throws an `Error` with the line if `text` is no JSON or is past a limit. The keys of `large`
/// must outlive the value.
Json parse_json(const Bytes& text, const std::string& file, const LargeArrays& large);

/// The keys of the outermost object, as far as the start of a file shows them.
std::vector<std::string_view> json_top_keys(std::string_view head);

/// Appends a value. `line_start` is the line end and indentation that stand before it; if that is
/// empty, all goes on one line.
void print_json(const Json& value, const std::string& line_start, std::string& out);

/// Appends the text of `source`, changed wherever `after` differs from `before`. Those two need to
/// have only the members that matter; the items of their arrays are matched by their sources.
void splice_json(const Json& source, const Json& before, const Json& after, std::string& out);

}  // namespace libmap::json_syntax
