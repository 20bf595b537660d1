// Finds the commands of a script's code that concern places, without parsing the rest.

#include <algorithm>
#include <array>
#include <span>

#include "libmap/core/text.hpp"
#include "libmap/formats/ragnarok/script.hpp"
#include "libmap/formats/rules.hpp"

namespace libmap::ragnarok {
namespace {

enum class Effect : std::uint8_t { warp, warp_map, warp_area, call, switch_npc };

struct Command {
    std::string_view name;
    Effect effect;
    std::size_t argument = 0;  ///< Which one is the name of the target, the function or the NPC.
};

constexpr std::array<Command, 15> commands{{
    {"warp", Effect::warp},
    {"warpchar", Effect::warp},
    {"warpparty", Effect::warp},
    {"warpguild", Effect::warp},
    {"warppartner", Effect::warp},
    {"warpwaitingpc", Effect::warp},
    {"instance_warpall", Effect::warp},
    {"bg_warp", Effect::warp, 1},
    {"mapwarp", Effect::warp_map, 1},
    {"areawarp", Effect::warp_area, 5},
    {"callfunc", Effect::call},
    {"enablenpc", Effect::switch_npc},
    {"disablenpc", Effect::switch_npc},
    {"hideonnpc", Effect::switch_npc},
    {"cloakonnpc", Effect::switch_npc},
}};

/// No command or definition that matters is longer, and a bound keeps the cost linear.
constexpr std::size_t look_ahead = 512;

/// The arguments that follow a command's name, with brackets around them or not.
std::vector<std::string_view> arguments_in(std::string_view text) {
    Cursor cursor(text);
    cursor.skip_space();
    if (cursor.peek() == '(') cursor.skip(1);
    std::vector<std::string_view> arguments;
    cursor.skip_space();
    const char* start = cursor.rest().data();
    for (int depth = 0; !cursor.done(); cursor.skip_space()) {
        const char c = cursor.peek();
        if (c == '"') {
            cursor.take_string();
            continue;
        }
        depth += c == '(' || c == '[' ? 1 : c == ')' || c == ']' ? -1 : 0;
        const bool is_last = c == ';' || depth < 0;
        if (is_last || (c == ',' && depth == 0)) {
            arguments.push_back(before_comment({start, std::to_address(cursor.rest().begin())}));
            if (is_last) return arguments;
            start = cursor.rest().data() + 1;
        }
        cursor.skip(1);
    }
    return {};
}

/// An instance is a copy of the map or NPC that it names.
std::string_view without_instance(std::string_view argument) {
    for (const std::string_view copy : {"instance_mapname(", "instance_npcname("}) {
        if (argument.starts_with(copy) && argument.ends_with(')'))
            return trim(argument.substr(copy.size(), argument.size() - copy.size() - 1));
    }
    return argument;
}

/// The name that an argument gives outright.
std::optional<std::string_view> literal_name(std::string_view argument) {
    if (!argument.starts_with('"') || argument.find('"', 1) != argument.size() - 1)
        return std::nullopt;
    return argument.substr(1, argument.size() - 2);
}

std::optional<CellPos> literal_cell(std::span<const std::string_view> arguments, std::size_t at) {
    const auto x = parse_coordinate(arguments[at]);
    const auto y = parse_coordinate(arguments[at + 1]);
    return x && y ? std::optional(CellPos{*x, *y}) : std::nullopt;
}

void add_warp(const Command& command, std::span<const std::string_view> arguments,
              std::string_view map, int line, Code& code) {
    constexpr std::array<std::string_view, 8> no_maps{
        "", "Random", "RandomAll", "Save", "SavePoint", "SavePointAll", "Leader", "this"};
    const auto is_meant = [&](std::string_view word) { return equal_ignoring_case(word, map); };
    if (arguments.size() < command.argument + 3 || std::ranges::any_of(no_maps, is_meant)) return;
    const bool lands_in_area =
        command.effect == Effect::warp_area && arguments.size() > command.argument + 3;
    const auto cell = lands_in_area ? std::nullopt : literal_cell(arguments, command.argument + 1);
    WarpCommand& warp =
        code.warps.emplace_back(WarpCommand{target_at(map, cell.value_or(CellPos{})), line});
    if (command.effect == Effect::warp) return;
    warp.from_map = map_name_of(literal_name(without_instance(arguments[0])).value_or(""));
    warp.from = any_cell;
    if (command.effect != Effect::warp_area) return;
    const auto a = literal_cell(arguments, 1);
    const auto b = literal_cell(arguments, 3);
    if (a && b) warp.from = unite(CellRect{a->x, a->y, 1, 1}, CellRect{b->x, b->y, 1, 1});
}

/// `cursor` is just past the word.
void read_word(std::string_view word, Cursor& cursor, Code& code) {
    // A function may be called by its bare name, which by custom starts so.
    if (word.starts_with("F_")) code.calls.emplace_back(word);
    const auto command = std::ranges::find_if(commands, [&](const Command& known) {
        return known.name.size() == word.size() && equal_ignoring_case(known.name, word);
    });
    if (command == commands.end()) return;
    const auto arguments = arguments_in(cursor.rest().substr(0, look_ahead));
    if (arguments.size() <= command->argument) return;
    const std::string_view argument = without_instance(arguments[command->argument]);
    const auto name = literal_name(argument);
    if (command->effect == Effect::switch_npc) {
        const auto start = literal_name(argument.substr(0, argument.find('"', 1) + 1));
        if (start && !trim(*start).empty())
            (name ? code.switches : code.switch_prefixes).push_back(npc_name_of(*start));
    } else if (name && command->effect == Effect::call) {
        code.calls.push_back(npc_name_of(*name));
    } else if (name) {
        add_warp(*command, arguments, *name, cursor.line(), code);
    }
}

}  // namespace

Code parse_code(Cursor& cursor, const std::string& file, Findings& findings) {
    const auto report = [&](int line, const char* fault) {
        findings.push_back(make_finding(rules::unreadable_line, {file, line}, fault));
    };
    const int first_line = cursor.line();
    Code code;
    for (std::size_t depth = 0; !cursor.done(); cursor.skip_space()) {
        const char c = cursor.peek();
        if (depth > 0 && cursor.at_line_start() &&
            starts_definition(cursor.rest_of_line(look_ahead))) {
            break;
        }
        if (c == '"') {
            if (!cursor.take_string()) report(cursor.line(), "this string is never closed");
        } else if (const std::string_view word = cursor.take_word(); !word.empty()) {
            read_word(word, cursor, code);
        } else {
            cursor.skip(1);
            if (c == '{') ++depth;
            if (c == '}' && --depth == 0) return code;
        }
    }
    report(first_line, "the brace that opens this script is never closed");
    return code;
}

}  // namespace libmap::ragnarok
