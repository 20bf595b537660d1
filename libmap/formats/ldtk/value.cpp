#include "libmap/formats/ldtk/value.hpp"

#include <fmt/core.h>

#include <array>
#include <climits>
#include <cmath>

#include "libmap/core/text.hpp"
#include "libmap/image/hex_colour.hpp"

namespace libmap::ldtk {

Json parse_ldtk_json(const Bytes& text, const std::string& file) {
    static constexpr std::array<std::string_view, 4> lists{"intGridCsv", "intGrid",
                                                           "autoLayerTiles", "gridTiles"};
    return json_syntax::parse_json(text, file, {.as_text = lists});
}

Place Value::place() const { return {*file_, (json_ != nullptr ? json_ : parent_)->line}; }

void Value::fail(const std::string& cause) const {
    throw Error(place(), key_.empty() ? "this " + cause : fmt::format("\"{}\" {}", key_, cause));
}

const Json& Value::json() const {
    if (json_ == nullptr) fail("is missing");
    return *json_;
}

const Json& Value::expect(Json::Kind kind, std::string_view noun) const {
    if (json().kind != kind) fail(fmt::format("must be {}", noun));
    return *json_;
}

Value Value::operator[](std::string_view key) const {
    Value member(expect(Json::Kind::object, "an object"), *file_);
    member.json_ = json_->find(key);
    member.key_ = key;
    return member;
}

std::vector<Value> Value::items() const {
    std::vector<Value> all;
    if (!*this) return all;
    for (const Json& item : expect(Json::Kind::array, "a list").items)
        all.emplace_back(item, *file_).key_ = key_;
    return all;
}

std::vector<Value> Value::items(std::size_t count) const {
    std::vector<Value> all = items();
    if (all.size() != count) fail("must be a list of " + counted(count, "item"));
    return all;
}

double Value::number(double least, double most) const {
    const auto value = parse_number(expect(Json::Kind::number, "a number").text.view());
    if (!value || *value < least || *value > most)
        fail(fmt::format("must be from {} to {}", least, most));
    return *value;
}

int Value::integer(int least, int most) const {
    const double value = number(least, most);
    if (value != std::floor(value)) fail("must be a whole number");
    return static_cast<int>(value);
}

std::string Value::text() const { return expect(Json::Kind::string, "text").value(); }

Rgba Value::colour() const {
    const auto parsed = parse_hex_rgb(text());
    if (!parsed) fail("must be a colour such as #40465B");
    return *parsed;
}

std::string_view Value::list_text() const { return expect(Json::Kind::numbers, "a list").source; }

bool Value::flag_or(bool otherwise) const {
    return *this ? expect(Json::Kind::boolean, "true or false").text.view() == "true" : otherwise;
}

std::optional<int> Value::uid() const {
    return *this ? std::optional(integer(INT_MIN, INT_MAX)) : std::nullopt;
}

std::vector<int> Value::integers() const {
    std::vector<int> all;
    for (const Value& item : items()) all.push_back(item.integer());
    return all;
}

}  // namespace libmap::ldtk
