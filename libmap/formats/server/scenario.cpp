#include <fmt/core.h>

#include <limits>

#include "libmap/core/text.hpp"
#include "libmap/formats/server/movingai.hpp"

namespace libmap {
namespace {

/// A scenario's line, taken apart from both ends, since the map's name in between may have blanks.
class ScenarioLine {
public:
    ScenarioLine(std::string_view text, const std::string& file, int line)
        : rest_(text), file_(file), line_(line) {}

    Scenario read() {
        Scenario scenario;
        scenario.line = line_;
        whole_number(take_first(), "bucket");
        const auto length_text = take_last();
        scenario.to.y = whole_number(take_last(), "goal y");
        scenario.to.x = whole_number(take_last(), "goal x");
        scenario.from.y = whole_number(take_last(), "start y");
        scenario.from.x = whole_number(take_last(), "start x");
        scenario.map_size.height = whole_number(take_last(), "height");
        scenario.map_size.width = whole_number(take_last(), "width");
        scenario.map = rest_;
        const auto length = parse_number(length_text);
        if (!length) fail(fmt::format("the length \"{}\" is no number", printable(length_text)));
        scenario.length = *length;
        return scenario;
    }

private:
    static bool is_blank(char c) { return c == ' ' || c == '\t'; }

    std::string_view take_first() {
        std::size_t end = 0;
        while (end < rest_.size() && !is_blank(rest_[end])) ++end;
        const auto field = rest_.substr(0, end);
        rest_ = trim(rest_.substr(end));
        return field;
    }

    std::string_view take_last() {
        std::size_t start = rest_.size();
        while (start > 0 && !is_blank(rest_[start - 1])) --start;
        if (start == 0) fail("the line has too few fields");
        const auto field = rest_.substr(start);
        rest_ = trim(rest_.substr(0, start));
        return field;
    }

    int whole_number(std::string_view field, std::string_view what) const {
        const auto value = parse_integer(field);
        if (!value || *value < 0 || *value > std::numeric_limits<int>::max()) {
            fail(fmt::format("the {} \"{}\" is no whole number from 0 up", what,
                             printable(field.substr(0, 40))));
        }
        return static_cast<int>(*value);
    }

    [[noreturn]] void fail(const std::string& cause) const {
        throw Error({file_, line_}, cause + "; a route is: bucket map width height x y x y length");
    }

    std::string_view rest_;
    const std::string& file_;
    int line_;
};

void check_scenario_version(std::string_view line, const Place& place) {
    constexpr std::string_view word = "version";
    if (!equal_ignoring_case(line.substr(0, word.size()), word)) {
        throw Error(place, "not a scenario file: it does not start with \"version 1\"");
    }
    if (parse_number(line.substr(word.size())) != 1.0) {
        throw Error(place, fmt::format("only version 1 of scenario files can be read, not \"{}\"",
                                       printable(line.substr(0, 40))));
    }
}

}  // namespace

std::vector<Scenario> parse_scenarios(const Bytes& bytes, const std::string& file) {
    const DecodedText decoded = decode_text(bytes, file);
    const auto lines = split_lines(decoded.text.view());
    std::vector<Scenario> scenarios;
    bool has_version = false;
    int number = 0;
    for (const auto raw : lines) {
        ++number;
        const auto line = trim(raw);
        if (line.empty()) continue;
        if (has_version) {
            scenarios.push_back(ScenarioLine(line, file, number).read());
        } else {
            check_scenario_version(line, {file, number});
            has_version = true;
        }
    }
    if (!has_version) throw Error({file}, "the file is empty");
    return scenarios;
}

}  // namespace libmap
