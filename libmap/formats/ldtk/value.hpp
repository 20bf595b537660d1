#pragma once

#include <optional>
#include <string>
#include <vector>

#include "libmap/formats/json/json.hpp"
#include "libmap/image/image.hpp"

namespace libmap::ldtk {

using json_syntax::Json;

/// Parses a project or a level. Its lists of tiles and of IntGrid values stay text.
Json parse_ldtk_json(const Bytes& text, const std::string& file);

/// A JSON value, or the lack of one. Asking it for what it is not throws an `Error` with its place.
/// The JSON and the file's name must outlive it.
class Value {
public:
    /// No measure in pixels is larger, so sums of a few cannot overflow.
    static constexpr int farthest = 1 << 24;

    Value(const Json& json, const std::string& file) : json_(&json), parent_(&json), file_(&file) {}

    /// False if it is missing or null.
    explicit operator bool() const { return json_ != nullptr && json_->kind != Json::Kind::null; }
    Place place() const;
    const Json& json() const;
    [[noreturn]] void fail(const std::string& cause) const;

    /// A member of an object. `key` must outlive the result.
    Value operator[](std::string_view key) const;
    /// Of an array; none if it is missing.
    std::vector<Value> items() const;
    /// The same, where there must be just so many.
    std::vector<Value> items(std::size_t count) const;

    int integer(int least = -farthest, int most = farthest) const;
    double number(double least = -farthest, double most = farthest) const;
    std::string text() const;
    Rgba colour() const;
    /// An array that was left as text, with its brackets.
    std::string_view list_text() const;

    int integer_or(int otherwise) const { return *this ? integer() : otherwise; }
    double number_or(double otherwise) const { return *this ? number() : otherwise; }
    std::string text_or_empty() const { return *this ? text() : ""; }
    bool flag_or(bool otherwise) const;
    /// A uid or a seed, which may be any 32-bit number.
    std::optional<int> uid() const;
    std::vector<int> integers() const;

private:
    const Json& expect(Json::Kind kind, std::string_view noun) const;

    const Json* json_;
    const Json* parent_;
    const std::string* file_;
    std::string_view key_;
};

}  // namespace libmap::ldtk
