#include "libmap/meaning/cell_notes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "libmap/core/text.hpp"
#include "libmap/meaning/layers.hpp"

namespace libmap {
namespace {

constexpr std::array all_notes{notes::open,   notes::blocked, notes::flyable,
                               notes::no_fly, notes::heights, notes::roofs};

bool note_has_values(std::string_view name) {
    return name == notes::heights || name == notes::roofs;
}

/// Cuts what follows `mark` off the text and returns it; `otherwise` if there is no such mark.
std::string_view cut_after(std::string_view& text, std::string_view mark,
                           std::string_view otherwise) {
    const std::size_t at = text.find(mark);
    if (at == std::string_view::npos) return otherwise;
    const std::string_view rest = text.substr(at + mark.size());
    text = text.substr(0, at);
    return rest;
}

/// Adds a property that lists the cells for which `value_at` gives something, if there are any.
void write_cell_note(Properties& properties, std::string_view name, CellRect bounds,
                     const std::function<bool(int)>& row_differs,
                     const std::function<std::optional<int>(CellPos)>& value_at) {
    std::string text;
    for (int y = bounds.y; y < bounds.bottom(); ++y) {
        if (!row_differs(y)) continue;
        std::string runs;
        for (int x = bounds.x; x < bounds.right(); ++x) {
            const std::optional<int> value = value_at({x, y});
            if (!value) continue;
            const int first = x;
            while (x + 1 < bounds.right() && value_at({x + 1, y}) == value) ++x;
            (runs += ' ') += std::to_string(first);
            if (x > first) (runs += "..") += std::to_string(x);
            if (note_has_values(name)) (runs += '=') += std::to_string(*value);
        }
        if (!runs.empty()) text += fmt::format("{}{}:{}", text.empty() ? "" : "\n", y, runs);
    }
    if (!text.empty()) set_property(properties, {std::string(name), std::move(text)});
}

}  // namespace

bool has_cell_notes(const Properties& properties) {
    return std::any_of(all_notes.begin(), all_notes.end(), [&](std::string_view name) {
        return find_property(properties, name) != nullptr;
    });
}

void remove_cell_notes(Properties& properties) {
    for (const std::string_view name : all_notes) remove_property(properties, name);
}

void read_cell_note(const Properties& properties, std::string_view name, CellRect bounds,
                    const Place& place, const std::function<void(CellPos, int)>& visit) {
    const Property* note = find_property(properties, name);
    if (note == nullptr) return;
    std::optional<int> y;
    const std::string_view text = note->value;
    for (std::size_t at = 0, end = 0; at < text.size(); at = end + 1) {
        end = std::min(text.find_first_of(" \t\r\n", at), text.size());
        const std::string_view word = text.substr(at, end - at);
        if (word.empty()) continue;
        const auto number = [&](std::string_view digits, std::int64_t most) {
            const auto value = parse_integer(digits);
            if (!value || *value > most || *value < -most - 1 || (!y && !word.ends_with(':'))) {
                throw Error(
                    place,
                    fmt::format("the property {} lists cells like \"12: 3..9{}\", not \"{}\"", name,
                                note_has_values(name) ? "=2" : "", word.substr(0, 40)));
            }
            return static_cast<int>(*value);
        };
        constexpr std::int64_t any_int = 0x7FFFFFFF;
        if (word.ends_with(':')) {
            y = number(word.substr(0, word.size() - 1), any_int);
            continue;
        }
        std::string_view run = word;
        const int value = number(cut_after(run, "=", note_has_values(name) ? "" : "1"),
                                 name == notes::heights ? 127 : any_int);
        const int last = std::min(number(cut_after(run, "..", run), any_int), bounds.right() - 1);
        const int first = std::max(number(run, any_int), bounds.x);
        for (int x = first; x <= last && bounds.contains({x, *y}); ++x) visit({x, *y}, value);
    }
}

void note_differences(Properties& properties, const Cells& wanted, const Cells& described) {
    const auto note_plane = [&](std::string_view name, const BitGrid& is, const BitGrid& is_not) {
        if (is == is_not) return;
        const auto differs = [&](int y) { return !std::ranges::equal(is.row(y), is_not.row(y)); };
        write_cell_note(properties, name, wanted.bounds(), differs, [&](CellPos cell) {
            return is[cell] && !is_not[cell] ? std::optional(1) : std::nullopt;
        });
    };
    const auto note_values = [&](std::string_view name, const auto& values, const auto& others) {
        if (values == others) return;
        write_cell_note(
            properties, name, wanted.bounds(), [](int) { return true; },
            [&](CellPos cell) {
                const auto value = values.value_or(cell);
                return value != others.value_or(cell) ? std::optional<int>(value) : std::nullopt;
            });
    };
    note_plane(notes::open, described.walk_blocked(), wanted.walk_blocked());
    note_plane(notes::blocked, wanted.walk_blocked(), described.walk_blocked());
    note_plane(notes::flyable, described.fly_blocked(), wanted.fly_blocked());
    note_plane(notes::no_fly, wanted.fly_blocked(), described.fly_blocked());
    note_values(notes::heights, wanted.heights(), described.heights());
    note_values(notes::roofs, wanted.roofs(), described.roofs());
}

}  // namespace libmap
