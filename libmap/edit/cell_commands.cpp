#include <fmt/core.h>

#include "libmap/core/text.hpp"
#include "libmap/edit/commands.hpp"
#include "libmap/edit/selection.hpp"

namespace libmap::editing {
namespace {

/// Reads an AREA, and applies `alter` to each of its cells.
template <class Alter>
void alter_cells(Context& context, const Alter& alter) {
    const Cells& cells = context.scene().cells;
    const auto alike = [&](CellPos a, CellPos b) { return cells.empty() || cells[a] == cells[b]; };
    const Selection selection = read_selection(context.arguments, context.scene());
    const auto runs = selected_runs(selection, cell_bounds(context.scene()), 1, alike);
    const auto alter_runs = [&](const std::vector<CellRun>& some) {
        context.change.within(box_around(some), [&](Scene& scene) {
            if (scene.cells.empty()) scene.cells = Cells(cell_bounds(scene));
            for (const CellRun run : some) {
                for (CellPos at{run.left, run.y}; at.x < run.right; ++at.x) {
                    Cell cell = scene.cells[at];
                    alter(cell);
                    scene.cells.set(at, cell);
                }
            }
        });
    };
    // A long line or an outline fills little of its box, all of which would be compared.
    constexpr std::size_t cells_worth_a_run = 64;
    std::size_t cost = 0;
    for (const CellRun run : runs) cost += run.right - run.left + cells_worth_a_run;
    if (box_around(runs).area() <= cost) return alter_runs(runs);
    for (const CellRun run : runs) alter_runs({run});
}

bool read_switch(Arguments& arguments) {
    const std::string word = arguments.word("on or off");
    const auto on = parse_bool(word);
    if (!on) throw Error(fmt::format("expected on or off, not \"{}\"", word));
    return *on;
}

}  // namespace

void block(Context& context) {
    alter_cells(context, [](Cell& cell) { cell.walk_blocked = cell.fly_blocked = true; });
}

void open(Context& context) {
    alter_cells(context, [](Cell& cell) { cell.walk_blocked = cell.fly_blocked = false; });
}

void walk(Context& context) {
    const bool on = read_switch(context.arguments);
    alter_cells(context, [&](Cell& cell) { cell.walk_blocked = !on; });
}

void fly(Context& context) {
    const bool on = read_switch(context.arguments);
    alter_cells(context, [&](Cell& cell) { cell.fly_blocked = !on; });
}

void height(Context& context) {
    const auto value = static_cast<std::int8_t>(context.arguments.number("a height", -128, 127));
    alter_cells(context, [&](Cell& cell) { cell.height = value; });
}

}  // namespace libmap::editing
