#include "libmap/formats/ldtk/lists.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <climits>
#include <functional>

#include "libmap/core/line_counter.hpp"
#include "libmap/core/text.hpp"
#include "libmap/formats/ldtk/level.hpp"

namespace libmap::ldtk {
namespace {

/// Reads a list of numbers, or of records that hold only numbers and lists of numbers.
class ListScanner {
public:
    ListScanner(std::string_view text, Place place) : text_(text), place_(std::move(place)) {}

    [[noreturn]] void fail(const std::string& cause) const {
        throw Error({place_.file, LineCounter(text_, place_.line).line_at(at_)}, cause);
    }

    /// Where the next thing starts.
    const char* next() {
        while (at_ < text_.size() && is_blank(text_[at_])) ++at_;
        return here();
    }
    const char* here() const { return text_.data() + at_; }

    /// Calls `read` for each item between the two marks.
    template <class Read>
    void items(char opener, char closer, const Read& read) {
        expect(opener);
        if (take(closer)) return;
        do read();
        while (take(','));
        expect(closer);
    }

    /// Calls `visit(key, index, number)` for each number of a record.
    template <class Visit>
    void record(const Visit& visit) {
        items('{', '}', [&] {
            expect('"');
            const std::string_view key = text_.substr(at_, text_.find('"', at_) - at_);
            at_ += key.size();
            expect('"');
            expect(':');
            if (!is_next('[')) return visit(key, 0, number());
            int index = 0;
            items('[', ']', [&] { visit(key, index++, number()); });
        });
    }

    std::string_view number() {
        const char* start = next();
        const auto is_part = [](char c) {
            return (c >= '0' && c <= '9') || c == '-' || c == '.' || c == 'e' || c == 'E' ||
                   c == '+';
        };
        while (at_ < text_.size() && is_part(text_[at_])) ++at_;
        if (here() == start) fail("malformed JSON: expected a number");
        return {start, here()};
    }

    int integer(std::string_view text, int least, int most) const {
        int value = 0;
        const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), value);
        if (failure != std::errc() || end != text.data() + text.size() || value < least ||
            value > most)
            fail(fmt::format("{} is not a whole number from {} to {}", text, least, most));
        return value;
    }

private:
    bool is_next(char mark) { return next() < text_.data() + text_.size() && *here() == mark; }

    bool take(char mark) {
        const bool found = is_next(mark);
        if (found) ++at_;
        return found;
    }

    void expect(char mark) {
        if (!take(mark)) fail(fmt::format("malformed JSON: expected {}", mark));
    }

    std::string_view text_;
    Place place_;
    std::size_t at_ = 0;
};

PlacedTile scan_tile(ListScanner& scanner) {
    constexpr int farthest = 1 << 28;
    PlacedTile tile{.id = -1};
    int coordinates = 0;
    scanner.record([&](std::string_view key, int index, std::string_view number) {
        if (key == "px") {
            (index == 0 ? tile.at.x : tile.at.y) = scanner.integer(number, -farthest, farthest);
            ++coordinates;
        } else if (key == "t") {
            tile.id = scanner.integer(number, 0, 1 << 20);
        } else if (key == "f") {
            tile.flips = scanner.integer(number, 0, 3);
        } else if (key == "d") {
            // It is [rule, cell], or [cell] for a tile that was laid by hand.
            tile.rule = tile.cell;
            tile.cell = scanner.integer(number, INT_MIN, INT_MAX);
        } else if (key == "a" && number != "1") {
            tile.alpha = parse_number(number).value_or(-1);
            if (tile.alpha < 0 || tile.alpha > 1)
                scanner.fail("a tile's alpha must be from 0 to 1");
        }
    });
    if (coordinates != 2 || tile.id < 0) scanner.fail(R"(a tile needs its "px" and its "t")");
    return tile;
}

/// How the records of a list are written.
class ListStyle {
public:
    /// A number of a record: the `index`-th under `key`.
    struct Slot {
        std::string before;
        std::string key;
        int index = 0;
        std::string number;
    };

    /// That of the records that `list` has. If it has none, they are written as `model` is.
    ListStyle(std::string_view text, std::string_view list, std::string model) {
        // Only so much is searched, since a file with no layout is one line.
        constexpr std::size_t longest_line = 400;
        const std::size_t at = list.data() - text.data();
        const std::size_t from = at - std::min(at, longest_line);
        const std::string_view before = text.substr(from, at - from);
        if (const std::size_t end = before.rfind('\n'); end != std::string_view::npos) {
            const std::size_t start = end > 0 && before[end - 1] == '\r' ? end - 1 : end;
            closing_ = before.substr(start, before.find_first_not_of(" \t", end + 1) - start);
            opening_ = closing_ + (closing_.ends_with(' ') ? "  " : "\t");
        } else {
            std::erase(model, ' ');
        }
        separator_ = ',' + opening_;
        const std::size_t first = list.find('{');
        if (first == std::string_view::npos) {
            learn_record(model);
            return;
        }
        const std::size_t end = first + learn_record(list.substr(first));
        if (const std::size_t second = list.find('{', end); second != std::string_view::npos) {
            const std::size_t last = list.rfind('}') + 1;
            opening_ = list.substr(1, first - 1);
            separator_ = list.substr(end, second - end);
            closing_ = list.substr(last, list.size() - 1 - last);
        }
    }

    /// `append(record, slot, out)` writes one number.
    template <class Append>
    std::string print(std::size_t count, const Append& append) const {
        std::string out = "[";
        for (std::size_t record = 0; record < count; ++record) {
            // The editor leaves a lone record on the line of its key.
            if (count > 1) out += record == 0 ? opening_ : separator_;
            for (const Slot& slot : slots_) append(record, slot, out += slot.before);
            out += ending_;
        }
        if (count > 1) out += closing_;
        return out += ']';
    }

private:
    /// Returns the length of the record with which `text` starts.
    std::size_t learn_record(std::string_view text) {
        ListScanner scanner(text, {});
        const char* done = text.data();
        scanner.record([&](std::string_view key, int index, std::string_view number) {
            slots_.push_back({{done, number.data()}, std::string(key), index, std::string(number)});
            done = scanner.here();
        });
        ending_.assign(done, scanner.here());
        return scanner.here() - text.data();
    }

    std::string opening_;
    std::string separator_;
    std::string closing_;
    std::vector<Slot> slots_;
    std::string ending_;
};

void append_integer(std::int64_t value, std::string& out) {
    std::array<char, 24> digits{};
    out.append(digits.data(),
               std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr);
}

}  // namespace

IntGrid read_values(const Value& list, Size size) {
    ListScanner scanner(list.list_text(), list.place());
    std::vector<int> numbers;
    scanner.items('[', ']',
                  [&] { numbers.push_back(scanner.integer(scanner.number(), 0, highest_value)); });
    if (numbers.size() != CellRect::of(size).area()) {
        list.fail(fmt::format("has {}, but the layer has {}x{} cells",
                              counted(numbers.size(), "value"), size.width, size.height));
    }
    IntGrid values(CellRect::of(size));
    std::copy(numbers.begin(), numbers.end(), values.values().begin());
    return values;
}

std::vector<PlacedTile> read_tile_list(const Value& list) {
    ListScanner scanner(list.list_text(), list.place());
    std::vector<PlacedTile> tiles;
    scanner.items('[', ']', [&] { tiles.push_back(scan_tile(scanner)); });
    return tiles;
}

std::string with_replacements(std::string_view text, std::vector<Replacement> replacements) {
    std::ranges::sort(replacements, std::less(),
                      [](const Replacement& one) { return one.old_text.data(); });
    std::string out;
    const char* done = text.data();
    for (const auto& [old_text, new_text] : replacements) {
        out.append(done, old_text.data()) += new_text;
        done = old_text.data() + old_text.size();
    }
    return out.append(done, text.data() + text.size());
}

std::string print_values(std::string_view list, const IntGrid& before, const IntGrid& after) {
    ListScanner scanner(list, {});
    std::vector<Replacement> changed;
    std::size_t index = 0;
    scanner.items('[', ']', [&] {
        const std::string_view number = scanner.number();
        if (const int value = after.values()[index]; value != before.values()[index])
            changed.push_back({number, std::to_string(value)});
        ++index;
    });
    return with_replacements(list, std::move(changed));
}

std::string print_auto_tiles(std::string_view text, std::string_view list,
                             std::span<const PlacedTile> tiles, const Tileset& tileset,
                             bool has_alpha) {
    const ListStyle style(
        text, list,
        fmt::format(R"({{ "px": [0,0], "src": [0,0], "f": 0, "t": 0, "d": [0,0]{} }})",
                    has_alpha ? R"(, "a": 1)" : ""));
    const std::int64_t pitch = tileset.tile_size.width + tileset.spacing;
    return style.print(
        tiles.size(), [&](std::size_t i, const ListStyle::Slot& slot, std::string& out) {
            const PlacedTile& tile = tiles[i];
            const std::string_view key = slot.key;
            const bool first = slot.index == 0;
            if (key == "px") {
                append_integer(first ? tile.at.x : tile.at.y, out);
            } else if (key == "src") {
                const int place = first ? tile.id % tileset.columns : tile.id / tileset.columns;
                append_integer(tileset.margin + place * pitch, out);
            } else if (key == "f" || key == "t") {
                append_integer(key == "f" ? tile.flips : tile.id, out);
            } else if (key == "d") {
                append_integer(first ? tile.rule : tile.cell, out);
            } else if (key == "a") {
                out += tile.alpha == 1 ? "1" : fmt::format("{}", tile.alpha);
            } else {
                out += slot.number;
            }
        });
}

std::string print_sparse_values(std::string_view text, std::string_view list,
                                const IntGrid& values) {
    const std::span<const int> all = values.values();
    std::vector<int> cells;
    for (int cell = 0; cell < std::ssize(all); ++cell) {
        if (all[cell] != 0) cells.push_back(cell);
    }
    const ListStyle style(text, list, R"({ "coordId": 0, "v": 0 })");
    return style.print(cells.size(),
                       [&](std::size_t i, const ListStyle::Slot& slot, std::string& out) {
                           append_integer(slot.key == "v" ? all[cells[i]] - 1 : cells[i], out);
                       });
}

}  // namespace libmap::ldtk
