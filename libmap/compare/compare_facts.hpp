#pragma once

#include <utility>

#include "libmap/compare/compare.hpp"

// Things are compared by what can be said of them, which also words the differences.
namespace libmap::comparing {

struct Described {
    std::string title;  ///< For messages.
    std::string key;    ///< Two unequal things with one key are one thing, changed.
    std::optional<CellPos> cell;
    std::vector<std::pair<std::string, std::string>> facts;  ///< Empty values are left out.
    /// Tells the thing again where keys fail, as formats number things differently. May be empty.
    std::string alias;

    void say(std::string name, std::string value) {
        if (!value.empty()) facts.emplace_back(std::move(name), std::move(value));
    }
};

/// Collects the differences between two scenes.
class Comparison {
public:
    explicit Comparison(const CompareOptions& options) : options_(options) {}

    const CompareOptions& options() const { return options_; }
    bool wants(Aspect aspect) const;

    void add(Aspect aspect, std::string message, std::optional<CellPos> cell = std::nullopt);
    /// Notes how two sets of things differ, in whatever order they are.
    void add(Aspect aspect, const std::vector<Described>& here,
             const std::vector<Described>& there);

    /// Adds the properties to the thing's facts, if they are wanted.
    void say_properties(Described& thing, const Properties& properties) const;

    std::vector<Difference> take() { return std::move(differences_); }

private:
    const CompareOptions& options_;
    std::vector<Difference> differences_;
};

/// To a thousandth of a pixel, which every format keeps.
std::string exact_text(PlanePoint point);
std::string exact_text(const Shape& shape);

/// Whether the scene has layers or buildings to look at.
bool has_art(const Scene& scene, const CompareOptions& options);

void compare_art(const Scene& here, const Scene& there, Comparison& comparison);

}  // namespace libmap::comparing
