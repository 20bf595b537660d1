#include "libmap/formats/ragnarok/script.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "libmap/core/text.hpp"
#include "libmap/formats/rules.hpp"

namespace libmap::ragnarok {
namespace {

enum class Keyword : std::uint8_t { unknown, warp, spawn, script, shop, duplicate, map_flag };

/// Of a definition's second field, which may go on in brackets.
Keyword keyword_of(std::string_view field) {
    using enum Keyword;
    static constexpr std::array<std::pair<std::string_view, Keyword>, 14> keywords{{
        {"monster", spawn},
        {"duplicate", duplicate},
        {"script", script},
        {"warp", warp},
        {"mapflag", map_flag},
        {"warp2", warp},
        {"boss_monster", spawn},
        {"miniboss_monster", spawn},
        {"trader", script},
        {"shop", shop},
        {"cashshop", shop},
        {"itemshop", shop},
        {"pointshop", shop},
        {"marketshop", shop},
    }};
    const std::string_view word = trim(field.substr(0, field.find('(')));
    for (const auto& [name, keyword] : keywords) {
        if (equal_ignoring_case(word, name)) return keyword;
    }
    return unknown;
}

/// Three fields, which one tab or more parts, and the rest of the line.
using Fields = std::array<std::string_view, 4>;

Fields fields_of(std::string_view line) {
    Fields fields;
    for (std::string_view& field : std::span(fields).first(3)) {
        field = line.substr(0, line.find('\t'));
        // Two tabs in a row may also stand around an empty name.
        const bool is_last =
            field.size() == line.size() && field.find(',') != std::string_view::npos;
        if (&field == &fields[2] && (is_last || field.find(",{") != std::string_view::npos)) {
            field = {};
            break;
        }
        line.remove_prefix(std::min(line.find_first_not_of('\t', field.size()), line.size()));
    }
    fields[3] = line;
    return fields;
}

/// The two numbers from `first` on. The servers ignore what follows the last number of a field.
std::optional<CellPos> pair_at(std::span<const std::string_view> values, std::size_t first) {
    if (values.size() < first + 2) return std::nullopt;
    const std::string_view last = values[first + 1];
    const auto x = parse_coordinate(values[first]);
    const auto y = parse_coordinate(last.substr(0, last.find_first_not_of("+-0123456789")));
    return x && y ? std::optional(CellPos{*x, *y}) : std::nullopt;
}

/// Whether an NPC's sprite is one that players can see or click.
bool is_clickable(std::string_view sprite) {
    constexpr std::array<std::string_view, 6> others{"-1",      "FAKE_NPC", "45",
                                                     "WARPNPC", "139",      "HIDDEN_WARP_NPC"};
    return std::ranges::find(others, sprite) == others.end();
}

/// Reads the first field. Returns what is wrong with it; nothing if all is well.
std::string_view read_position(std::string_view field, Keyword keyword, Definition& definition) {
    const auto values = split(field, ',');
    if (keyword == Keyword::spawn) {
        const auto cell = values.size() < 3 ? CellPos{} : pair_at(values, 1);
        definition.span = values.size() < 5 ? CellPos{} : pair_at(values, 3);
        if (!cell || !definition.span) return "a spawn starts with MAP,X,Y,SPAN_X,SPAN_Y";
        definition.cell = *cell;
    } else if (keyword == Keyword::script && equal_ignoring_case(trim(field), "function")) {
        definition.what = Defines::function;
        return {};
    } else if (keyword != Keyword::warp && trim(field) == "-") {
        return {};
    } else if (const auto cell = pair_at(values, 1)) {
        definition.cell = *cell;
    } else {
        return "a warp or an NPC starts with MAP,X,Y";
    }
    definition.map = map_name_of(values.empty() ? "" : values[0]);
    return definition.map.empty() ? "the line names no map" : "";
}

/// Reads the other fields, likewise.
std::string_view read_details(const Fields& fields, Keyword keyword, Definition& definition) {
    definition.name = npc_name_of(fields[2]);
    if (fields[3].empty()) return "four fields are needed, with tabs between them";
    const auto values = split(before_comment(fields[3].substr(0, fields[3].find('{'))), ',');
    const std::size_t open = fields[1].find('(');
    if (keyword == Keyword::spawn) {
        definition.what = Defines::spawn;
        return values.size() < 2 ? "a spawn ends with MONSTER,AMOUNT" : "";
    }
    if (keyword == Keyword::warp) {
        definition.what = Defines::warp;
        definition.switched = open != std::string_view::npos;
        definition.span = pair_at(values, 0);
        const auto landing = pair_at(values, 3);
        if (!definition.span || !landing || values[2].empty())
            return "a warp ends with SPAN_X,SPAN_Y,MAP,X,Y";
        definition.target = target_at(values[2], *landing);
        return {};
    }
    definition.can_be_clicked = !values.empty() && is_clickable(values[0]);
    if (keyword != Keyword::shop) definition.span = pair_at(values, 1);
    if (keyword != Keyword::duplicate) return {};
    const std::size_t close = fields[1].rfind(')');
    if (open == std::string_view::npos || close == std::string_view::npos || close < open)
        return "a duplicate names its original in brackets";
    definition.what = Defines::duplicate;
    definition.original = npc_name_of(fields[1].substr(open + 1, close - open - 1));
    definition.warp_span = pair_at(values, 0);
    return {};
}

/// Moves the cursor, which is at the start of `line`, past it and any code that begins on it.
std::string_view read_definition(Cursor& cursor, std::string_view line, const Fields& fields,
                                 Definition& definition, Findings& findings) {
    const Keyword keyword = keyword_of(fields[1]);
    std::string_view fault = read_position(fields[0], keyword, definition);
    if (fault.empty()) fault = read_details(fields, keyword, definition);
    if (keyword != Keyword::script) {
        cursor.skip(line.size());
        return fault;
    }
    const std::size_t brace =
        line.find('{', fields[3].empty() ? 0 : fields[3].data() - line.data());
    cursor.skip(std::min(brace, line.size()));
    cursor.skip_space();
    if (cursor.peek() != '{') return "a script needs its code in braces";
    definition.code = parse_code(cursor, definition.place.file, findings);
    if (cursor.peek() == ';') cursor.skip(1);
    return fault;
}

}  // namespace

std::optional<int> parse_coordinate(std::string_view text) {
    const auto value = parse_integer(text);
    if (!value || *value < INT16_MIN || *value > INT16_MAX) return std::nullopt;
    return static_cast<int>(*value);
}

Target target_at(std::string_view map, CellPos cell) {
    if (cell == CellPos{}) return {.map = map_name_of(map), .random = true};
    return {.map = map_name_of(map), .cell = cell};
}

bool starts_definition(std::string_view line) {
    const Fields fields = fields_of(line);
    const bool has_position = fields[0] == "-" || fields[0] == "function" ||
                              (fields[0].find(',') != std::string_view::npos &&
                               fields[0].find_first_of("\"(;") == std::string_view::npos);
    return has_position && !fields[3].empty() && keyword_of(fields[1]) != Keyword::unknown;
}

std::vector<Definition> parse_script(std::string_view text, const std::string& file,
                                     Findings& findings) {
    std::vector<Definition> definitions;
    Cursor cursor(text);
    bool in_stray_code = false;  // One lost brace or tab is one finding, however much follows it.
    for (cursor.skip_space(); !cursor.done(); cursor.skip_space()) {
        const Place place{file, cursor.line()};
        constexpr std::size_t longest_head = 4096;  // The servers read half as much.
        const std::string_view line = cursor.rest_of_line(longest_head);
        const Fields fields = fields_of(line);
        const Keyword keyword = keyword_of(fields[1]);
        std::string_view fault;
        if (keyword == Keyword::unknown || keyword == Keyword::map_flag) {
            if (keyword == Keyword::unknown && !in_stray_code)
                fault = "this is no warp, spawn, NPC or map flag, with tabs between its fields";
            const std::string_view end = before_comment(line);
            in_stray_code = keyword == Keyword::unknown &&
                            (in_stray_code || end.find_first_of("{};:") != std::string_view::npos);
            cursor.skip(line.size());
        } else {
            Definition definition{.place = place};
            fault = read_definition(cursor, line, fields, definition, findings);
            in_stray_code = !fault.empty() && keyword == Keyword::script;
            if (fault.empty()) definitions.push_back(std::move(definition));
        }
        if (keyword != Keyword::script) cursor.skip(cursor.rest_of_line().size());
        if (!fault.empty())
            findings.push_back(make_finding(rules::unreadable_line, place, std::string(fault)));
    }
    if (const auto line = cursor.unclosed_comment()) {
        findings.push_back(
            make_finding(rules::unreadable_line, {file, *line}, "this comment is never closed"));
        findings.back().severity = Severity::warning;  // It is a way to turn the rest off.
    }
    return definitions;
}

}  // namespace libmap::ragnarok
