#include "libmap/formats/ldtk/lists.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <climits>
#include <functional>

#include "libmap/core/text.hpp"
#include "libmap/formats/ldtk/level.hpp"
#include "libmap/formats/ldtk/list_scanner.hpp"

namespace libmap::ldtk {
namespace {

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

/// The text of a record, with a gap for each of its numbers.
struct RecordForm {
    /// The `index`-th number under `key`.
    struct Slot {
        std::string before;
        std::string key;
        int index = 0;
    };

    /// That of the record with which `text` starts.
    explicit RecordForm(std::string_view text) {
        ListScanner scanner(text, {});
        const char* done = text.data();
        scanner.record([&](std::string_view key, int index, std::string_view number) {
            slots.push_back({{done, std::to_address(number.begin())}, std::string(key), index});
            done = scanner.here();
        });
        ending.assign(done, scanner.here());
        length = scanner.here() - text.data();
    }

    bool has_slots_of(const RecordForm& other) const {
        return std::ranges::is_permutation(slots, other.slots, [](const Slot& a, const Slot& b) {
            return a.key == b.key && a.index == b.index;
        });
    }

    std::vector<Slot> slots;
    std::string ending;
    std::size_t length = 0;
};

/// How the records of a list are written.
class ListStyle {
public:
    /// That of `list`, as far as it shows one. Records have the numbers that `model` has.
    ListStyle(std::string_view text, std::string_view list, std::string model) : form_(model) {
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
            form_ = RecordForm(model);
        }
        separator_ = ',' + opening_;
        if (const std::size_t first = list.find('{'); first != std::string_view::npos)
            learn_from(list, first);
    }

    /// `append(record, slot, out)` writes one number.
    template <class Append>
    std::string print(std::size_t count, const Append& append) const {
        std::string out = "[";
        for (std::size_t record = 0; record < count; ++record) {
            // The editor leaves a lone record on the line of its key.
            if (count > 1) out += record == 0 ? opening_ : separator_;
            for (const RecordForm::Slot& slot : form_.slots)
                append(record, slot, out += slot.before);
            out += form_.ending;
        }
        if (count > 1) out += closing_;
        out += ']';
        return out;
    }

private:
    void learn_from(std::string_view list, std::size_t first) {
        const RecordForm own(list.substr(first));
        if (own.has_slots_of(form_)) form_ = own;
        const std::size_t end = first + own.length;
        const std::size_t second = list.find('{', end);
        if (second == std::string_view::npos) return;
        const std::size_t last = list.rfind('}') + 1;
        opening_ = list.substr(1, first - 1);
        separator_ = list.substr(end, second - end);
        closing_ = list.substr(last, list.size() - 1 - last);
    }

    RecordForm form_;
    std::string opening_;
    std::string separator_;
    std::string closing_;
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
        out.append(done, std::to_address(old_text.begin())) += new_text;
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
    has_alpha = has_alpha || list.find(R"("a")") != std::string_view::npos ||
                std::ranges::any_of(tiles, [](const PlacedTile& tile) { return tile.alpha != 1; });
    const ListStyle style(
        text, list,
        fmt::format(R"({{ "px": [0,0], "src": [0,0], "f": 0, "t": 0, "d": [0,0]{} }})",
                    has_alpha ? R"(, "a": 1)" : ""));
    const std::int64_t pitch = tileset.tile_size.width + tileset.spacing;
    return style.print(
        tiles.size(), [&](std::size_t i, const RecordForm::Slot& slot, std::string& out) {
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
            } else {
                out += tile.alpha == 1 ? "1" : fmt::format("{}", tile.alpha);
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
                       [&](std::size_t i, const RecordForm::Slot& slot, std::string& out) {
                           append_integer(slot.key == "v" ? all[cells[i]] - 1 : cells[i], out);
                       });
}

}  // namespace libmap::ldtk
