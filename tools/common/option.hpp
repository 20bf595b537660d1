#pragma once

#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

#include "libmap/core/geometry.hpp"
#include "libmap/core/path.hpp"

namespace cli {

struct Settings;

/// One option of a tool. Parsing, help, the config file, man pages and completions all come from
/// this description.
struct Option {
    std::string names;  ///< "--layer", or "-e,--execute".
    std::string help;
    std::string value_name;           ///< Empty for a flag.
    std::string heading = "Options";  ///< Under which the help lists it.
    std::vector<std::string> choices;
    bool repeats = false;
    bool splits = false;   ///< A value is a list with commas.
    bool is_path = false;  ///< In a config file, it is relative to that file.
    bool configurable = true;
    std::optional<std::pair<double, double>> limits;
    const Option* excluded = nullptr;
    std::function<void(const std::string&)> set;  ///< Throws an `Error` at a bad value.
    std::function<void()> reset;                  ///< Restores the default.
    bool* implies = nullptr;  ///< A flag that typing this option sets too; a config file does not.
    /// If set, the value may be left out, and is then "true". The word after the option is its
    /// value only if this says so.
    std::function<bool(const std::string& word)> is_value;
    std::function<bool(const Settings&)> has_effect;  ///< Empty if it always has.
    std::string needed;                               ///< What it lacks when it has none.

    /// Typing the option gets a warning that it needs `what`, unless `is_met`.
    Option& needs(std::string what, std::function<bool(const Settings&)> is_met) {
        needed = std::move(what);
        has_effect = std::move(is_met);
        return *this;
    }

    /// What the help calls the value.
    Option& value(std::string name) {
        value_name = std::move(name);
        return *this;
    }
    /// Refuses a number outside [low, high].
    Option& range(double low, double high = std::numeric_limits<int>::max()) {
        limits = {low, high};
        return *this;
    }
    /// Lets one value list several, as in `--overlay walk,grid`.
    Option& comma_separated() {
        splits = true;
        return *this;
    }
    Option& one_of(std::vector<std::string> names_allowed) {
        choices = std::move(names_allowed);
        return *this;
    }
    /// The two are refused together, and a flag for one undoes the config file's value for the
    /// other.
    void excludes(Option& other) {
        excluded = &other;
        other.excluded = this;
    }

    std::string long_name() const { return names.substr(names.rfind(',') + 1); }
    /// Checks a value as the user typed it, and sets it.
    void apply(const std::string& text) const;
};

// Each reads one value, or throws an `Error` that says what was expected.
void parse_value(const std::string& text, bool& value);
void parse_value(const std::string& text, int& value);
void parse_value(const std::string& text, std::uint64_t& value);
void parse_value(const std::string& text, double& value);
void parse_value(const std::string& text, std::string& value);
void parse_value(const std::string& text, libmap::Path& value);
void parse_value(const std::string& text, libmap::Size& value);      ///< WxH
void parse_value(const std::string& text, libmap::CellPos& value);   ///< X,Y
void parse_value(const std::string& text, libmap::CellRect& value);  ///< X,Y,W,H

template <class T>
void parse_value(const std::string& text, std::optional<T>& value) {
    parse_value(text, value.emplace());
}

template <class T>
void parse_value(const std::string& text, std::vector<T>& values) {
    parse_value(text, values.emplace_back());
}

namespace detail {

template <class T>
struct Element {
    using Type = T;
};
template <class T>
struct Element<std::optional<T>> : Element<T> {};
template <class T>
struct Element<std::vector<T>> : Element<T> {};

template <class T>
constexpr const char* value_name() {
    if (std::is_same_v<T, bool>) return "";
    if (std::is_same_v<T, libmap::Path>) return "FILE";
    if (std::is_same_v<T, libmap::Size>) return "WxH";
    if (std::is_same_v<T, libmap::CellPos>) return "X,Y";
    if (std::is_same_v<T, libmap::CellRect>) return "X,Y,W,H";
    if (std::is_floating_point_v<T>) return "F";
    return std::is_integral_v<T> ? "N" : "NAME";
}

}  // namespace detail

/// An option that stores into `target`, whose present value is the default. A `bool` makes a flag,
/// and a `vector` an option that may be repeated.
template <class T>
Option make_option(std::string names, T& target, std::string help) {
    using Value = typename detail::Element<T>::Type;
    Option option;
    option.names = std::move(names);
    option.help = std::move(help);
    option.value_name = detail::value_name<Value>();
    option.repeats = std::is_same_v<T, std::vector<Value>>;
    option.is_path = std::is_same_v<Value, libmap::Path>;
    option.set = [&target](const std::string& text) { parse_value(text, target); };
    option.reset = [&target, initial = target] { target = initial; };
    return option;
}

/// An option whose value is one of several names.
template <class T>
Option make_choice(std::string names, T& target, std::vector<std::pair<std::string, T>> choices,
                   std::string help) {
    Option option;
    option.names = std::move(names);
    option.help = std::move(help);
    option.value_name = "NAME";
    for (const auto& choice : choices) option.choices.push_back(choice.first);
    option.set = [&target, choices = std::move(choices)](const std::string& text) {
        for (const auto& [name, value] : choices) {
            if (name == text) target = value;
        }
    };
    option.reset = [&target, initial = target] { target = initial; };
    return option;
}

}  // namespace cli
