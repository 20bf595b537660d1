#include "libmap/report/terminal_map.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>
#include <string_view>

#include "libmap/nav/areas.hpp"
#include "libmap/scene/barred_sides.hpp"

namespace libmap {
namespace {

/// What is shown for one cell.
struct Glyph {
    char symbol = ' ';
    std::uint8_t ink = 0;  ///< Of the 256-colour palette; 0 for the terminal's own.
};

using Glyphs = Grid<Glyph, CellSpace>;

Glyph area_glyph(int area) {
    constexpr std::array<std::uint8_t, 7> inks{68, 179, 134, 73, 173, 143, 175};
    return {static_cast<char>('a' + area % 12), inks[area % inks.size()]};
}

Glyph ground_glyph(const Cells& cells, CellPos at, const Areas* areas) {
    if (areas != nullptr) {
        const int area = areas->area_at(at);
        if (area != no_area) return area == areas->largest() ? Glyph{'.', 71} : area_glyph(area);
    }
    const Cell cell = cells[at];
    if (cell.walk_blocked) return cell.fly_blocked ? Glyph{'#', 244} : Glyph{'~', 32};
    if (areas != nullptr) return {'-', 244};
    if (cell.height == 0) return {'.', 71};
    if (cell.height < 0) return {'v', 137};
    return {cell.height > 9 ? '^' : static_cast<char>('0' + cell.height), 179};
}

void put_glyph(Glyphs& glyphs, CellPos cell, Glyph glyph) {
    if (glyphs.contains(cell)) glyphs[cell] = glyph;
}

void put_regions(Glyphs& glyphs, const Scene& scene) {
    constexpr std::array<std::pair<RegionKind, Glyph>, 4> lowest_first{{
        {RegionKind::spawn, {'m', 167}},
        {RegionKind::trigger, {'t', 178}},
        {RegionKind::start, {'S', 40}},
        {RegionKind::portal, {'P', 171}},
    }};
    for (const auto& [kind, glyph] : lowest_first) {
        for (const Region& region : scene.regions) {
            if (region.kind != kind || region.whole_map) continue;
            // Spawns and triggers are wide: they leave the walls within them to be seen.
            const bool wide = kind == RegionKind::spawn || kind == RegionKind::trigger;
            for (const CellRun run : cell_runs(scene, region)) {
                for (CellPos cell{run.left, run.y}; cell.x < run.right; ++cell.x) {
                    if (!wide || scene.cells.walkable(cell)) put_glyph(glyphs, cell, glyph);
                }
            }
        }
    }
    for (const Entity& entity : scene.entities) {
        if (entity.kind == EntityKind::patrol || entity.points.empty()) continue;
        put_glyph(glyphs, cell_at(scene.projection, entity.points.front()),
                  entity.kind == EntityKind::npc ? Glyph{'N', 45} : Glyph{'M', 203});
    }
}

/// Lays glyphs out as lines, with the rulers. Rows and columns are moved apart where a line of the
/// grid or a barred side lies between them.
class GlyphPrinter {
public:
    GlyphPrinter(const Glyphs& glyphs, const Scene& scene, const TerminalMapOptions& options)
        : glyphs_(glyphs),
          cells_(scene.cells),
          options_(options),
          part_(glyphs.bounds()),
          y_up_(scene.projection.y_up) {
        if (!cells_.barred().empty()) find_barred_lines();
        if (!options.coordinates) return;
        margin_ =
            1 + std::max(std::to_string(part_.y).size(), std::to_string(part_.bottom() - 1).size());
    }

    std::string print() && {
        if (options_.coordinates) print_ruler();
        for (int row = 0; row < part_.height; ++row) {
            const int y = y_up_ ? part_.bottom() - 1 - row : part_.y + row;
            const bool parted = line_before(y, part_.y) || barred_rows_.contains(y);
            if (parted && !y_up_) print_between_rows(y);
            print_line(
                std::to_string(y),
                [&](int x) { return between({x - 1, y}, {x, y}, "|><", line_before(x, part_.x)); },
                [&](int x) { return glyphs_[{x, y}]; });
            if (parted && y_up_) print_between_rows(y);
        }
        return std::move(text_);
    }

private:
    static constexpr std::uint8_t grid_ink = 240;

    void find_barred_lines() {
        for (const CellPos cell : part_) {
            const auto parted = [&](CellPos from) {
                return part_.contains(from) &&
                       crossing_between(cells_, from, cell) != Crossing::free;
            };
            if (parted({cell.x - 1, cell.y})) barred_columns_.insert(cell.x);
            if (parted({cell.x, cell.y - 1})) barred_rows_.insert(cell.y);
        }
    }

    bool line_before(int at, int first) const {
        return options_.grid > 0 && at != first && at % options_.grid == 0;
    }

    bool gap_before(int x) const { return line_before(x, part_.x) || barred_columns_.contains(x); }

    /// `symbols` are those of a line, and of the ways there and back. On a line of the grid, a wall
    /// is `#` to stand out.
    Glyph between(CellPos from, CellPos to, std::string_view symbols, bool on_grid) const {
        switch (crossing_between(cells_, from, to)) {
            case Crossing::wall:
                return {on_grid ? '#' : symbols[0], 203};
            case Crossing::only_there:
                return {symbols[1], 220};
            case Crossing::only_back:
                return {symbols[2], 220};
            case Crossing::free:
                break;
        }
        return on_grid ? Glyph{symbols[0], grid_ink} : Glyph{};
    }

    void print_between_rows(int y) {
        const bool on_grid = line_before(y, part_.y);
        const auto corner = [&](int x) {
            if (line_before(x, part_.x)) return Glyph{on_grid ? '+' : '|', grid_ink};
            return on_grid ? Glyph{'-', grid_ink} : Glyph{};
        };
        print_line("", corner, [&](int x) {
            return between({x, y - 1}, {x, y}, y_up_ ? "-^v" : "-v^", on_grid);
        });
    }

    /// Every tenth column's number, starting above it, and then each column's last digit.
    void print_ruler() {
        std::string numbers;
        std::size_t column = margin_;
        for (int x = part_.x; x < part_.right(); ++x, ++column) {
            if (gap_before(x)) ++column;
            const bool wanted = x % 10 == 0 || x == part_.x;
            if (!wanted || (!numbers.empty() && numbers.size() >= column)) continue;
            numbers.resize(column, ' ');
            numbers += std::to_string(x);
        }
        text_ += numbers + '\n';
        print_line(
            "", [](int) { return Glyph{' ', grid_ink}; },
            [](int x) { return Glyph{static_cast<char>('0' + std::abs(x % 10))}; });
    }

    template <class GlyphBefore, class GlyphAt>
    void print_line(const std::string& label, const GlyphBefore& glyph_before,
                    const GlyphAt& glyph_at) {
        if (margin_ > 0) text_ += fmt::format("{:>{}} ", label, margin_ - 1);
        for (int x = part_.x; x < part_.right(); ++x) {
            if (gap_before(x)) print_glyph(glyph_before(x));
            print_glyph(glyph_at(x));
        }
        print_glyph({'\n'});
    }

    void print_glyph(Glyph glyph) {
        if (options_.colour && glyph.ink != ink_) {
            text_ += glyph.ink == 0 ? "\x1b[0m" : fmt::format("\x1b[38;5;{}m", glyph.ink);
            ink_ = glyph.ink;
        }
        text_ += glyph.symbol;
    }

    const Glyphs& glyphs_;
    const Cells& cells_;
    const TerminalMapOptions& options_;
    CellRect part_;
    bool y_up_;
    std::set<int> barred_columns_;  ///< Those with a barred side on their left…
    std::set<int> barred_rows_;     ///< …or above them.
    std::size_t margin_ = 0;
    std::uint8_t ink_ = 0;
    std::string text_;
};

}  // namespace

std::string terminal_map(const Scene& scene, const TerminalMapOptions& options) {
    const Cells& cells = require_cells(scene);
    Glyphs glyphs(intersect(options.part.value_or(cells.bounds()), cells.bounds()));
    if (glyphs.empty()) return {};
    for (const CellPos cell : glyphs.bounds())
        glyphs[cell] = ground_glyph(cells, cell, options.areas);
    put_regions(glyphs, scene);
    for (const TerminalMark& mark : options.marks) {
        constexpr std::array<std::uint8_t, 3> by_severity{51, 220, 196};
        put_glyph(glyphs, mark.cell, {mark.symbol, by_severity[static_cast<int>(mark.severity)]});
    }
    return GlyphPrinter(glyphs, scene, options).print();
}

}  // namespace libmap
