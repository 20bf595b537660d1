#include "libmap/core/toml.hpp"

#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>
#include <array>
#include <limits>

#include "libmap/core/limits.hpp"
#include "libmap/core/text.hpp"

namespace libmap {
namespace {

TomlValue from_toml(const toml::node& node, std::string_view key, const std::string& file,
                    int depth) {
    using Kind = TomlValue::Kind;
    TomlValue value{.key = std::string(key),
                    .place = {file, static_cast<int>(node.source().begin.line)}};
    limits::nesting.check(depth, value.place);
    const auto single = [&](Kind kind, std::string text) {
        value.kind = kind;
        value.text = std::move(text);
    };
    if (const auto* table = node.as_table()) {
        for (const auto& [name, item] : *table) {
            value.items.push_back(from_toml(item, name.str(), file, depth + 1));
        }
        std::stable_sort(value.items.begin(), value.items.end(),
                         [](const auto& a, const auto& b) { return a.place.line < b.place.line; });
    } else if (const auto* array = node.as_array()) {
        value.kind = Kind::array;
        for (const auto& item : *array)
            value.items.push_back(from_toml(item, key, file, depth + 1));
    } else if (const auto* text = node.as_string()) {
        single(Kind::text, text->get());
    } else if (const auto* integer = node.as_integer()) {
        single(Kind::integer, std::to_string(integer->get()));
    } else if (const auto* number = node.as_floating_point()) {
        single(Kind::number, fmt::format("{}", number->get()));
    } else if (const auto* boolean = node.as_boolean()) {
        single(Kind::boolean, boolean->get() ? "true" : "false");
    } else {
        throw Error(value.place, fmt::format("\"{}\" is a date or a time; put it in quotes", key));
    }
    return value;
}

}  // namespace

const TomlValue* TomlValue::find(std::string_view name) const {
    const auto found = std::find_if(items.begin(), items.end(),
                                    [&](const TomlValue& item) { return item.key == name; });
    return kind != Kind::table || found == items.end() ? nullptr : &*found;
}

void TomlValue::allow_keys(std::span<const std::string> names) const {
    for (const TomlValue& item : expect(Kind::table).items) {
        if (std::find(names.begin(), names.end(), item.key) != names.end()) continue;
        const std::string hint = did_you_mean(item.key, names);
        throw Error(
            item.place,
            fmt::format("unknown key \"{}\"{}{}", item.key, key.empty() ? "" : " in [" + key + ']',
                        hint.empty() ? "; the keys are " + join(names, ", ") : hint));
    }
}

const TomlValue& TomlValue::expect(Kind wanted) const {
    if (kind == wanted || (wanted == Kind::number && kind == Kind::integer)) return *this;
    constexpr std::array names{"text in quotes", "a whole number", "a number",
                               "true or false",  "a list",         "a table"};
    throw Error(place,
                fmt::format("\"{}\" must be {}", key, names.at(static_cast<std::size_t>(wanted))));
}

int TomlValue::to_int() const {
    const std::int64_t value = parse_integer(expect(Kind::integer).text).value_or(0);
    if (value < std::numeric_limits<int>::min() || value > std::numeric_limits<int>::max()) {
        throw Error(place, fmt::format("\"{}\" is too large", key));
    }
    return static_cast<int>(value);
}

TomlValue parse_toml(const Bytes& bytes, const std::string& file) {
    // TOML knows no bare CR, which old editors end lines with.
    const Bytes decoded = decode_text(bytes, file).text;
    std::string text;
    for (const std::string_view line : split_lines(decoded.view())) text.append(line) += '\n';
    try {
        return from_toml(toml::parse(text), "", file, 0);
    } catch (const toml::parse_error& error) {
        throw Error({file, static_cast<int>(error.source().begin.line)},
                    std::string(error.description()));
    }
}

}  // namespace libmap
