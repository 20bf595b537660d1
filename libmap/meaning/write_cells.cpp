#include <fmt/core.h>

#include <algorithm>

#include "libmap/core/text.hpp"
#include "libmap/meaning/cell_canvas.hpp"
#include "libmap/meaning/cell_notes.hpp"
#include "libmap/meaning/cells.hpp"
#include "libmap/meaning/collision_brush.hpp"
#include "libmap/meaning/declared_brush.hpp"
#include "libmap/meaning/write_back.hpp"

namespace libmap {
namespace {

/// The sides that are barred toward another cell of the map.
std::uint8_t barred_within(const Cells& cells, CellPos at) {
    std::uint8_t sides = cells.barred().value_or(at);
    for (const SideStep step : side_steps) {
        if (!cells.bounds().contains(at + step.offset)) sides &= ~step.leaves;
    }
    return sides;
}

[[noreturn]] void refuse_cell(const Scene& scene, CellPos at, std::string_view verb,
                              const std::string& reason) {
    throw Error({utf8(scene.file)},
                fmt::format("cell {} cannot be {} in the words of {}: {}", to_string(at), verb,
                            conventions_name(*scene.conventions), reason));
}

std::string why_still_blocked(const Scene& scene, CellPos at) {
    const std::vector<CellCause> causes = causes_of(scene, at);
    const auto last = std::find_if(causes.rbegin(), causes.rend(),
                                   [](const auto& cause) { return cause.effect.blocks_walking; });
    if (last == causes.rend()) return "it would stay blocked";
    return fmt::format("{} on layer \"{}\" blocks it, and cannot be taken away or overruled",
                       last->object != nullptr ? fmt::format("object #{}", last->object->id)
                                               : std::string("a tile"),
                       last->layer->name);
}

void require_same_walls(const Scene& scene, const Cells& described) {
    const Cells& wanted = scene.cells;
    if (!described.empty() && wanted.walk_blocked() == described.walk_blocked()) return;
    for (const CellPos at : wanted.bounds()) {
        const bool is_open = described.empty() || described.walkable(at);
        if (wanted.walkable(at) == is_open) continue;
        if (!is_open) refuse_cell(scene, at, "opened", why_still_blocked(scene, at));
        refuse_cell(scene, at, "blocked",
                    "no entry of [[cells]] has a layer to paint on or an object to add that would "
                    "block just that cell; one with `builtin = true` allows a collision layer");
    }
}

void require_same_sides(const Scene& scene, const Cells& described) {
    if (scene.cells.barred() == described.barred()) return;
    for (const CellPos at : scene.cells.bounds()) {
        if (barred_within(scene.cells, at) != barred_within(described, at))
            refuse_cell(scene, at, "given other sides", "draw its line or ledge in the editor");
    }
}

}  // namespace

void write_cells(Scene& scene) {
    const Cells& wanted = scene.cells;
    const auto described = [&] { return read_cells(scene, cell_bounds(scene)); };
    const auto described_or_open = [&] {
        return describes_cells(scene) ? described() : Cells(wanted.bounds());
    };
    if (wanted.empty()) return;
    const Cells before = described();
    if (wanted == before) return;
    if (!before.empty()) require_same_sides(scene, before);

    remove_cell_notes(scene.properties);
    const bool builtin = scene.conventions->has_builtin_cells();
    if (!scene.conventions->is_builtin()) paint_declared(scene, described_or_open());
    if (builtin && !describes_cells(scene)) add_collision_layer(scene);
    if (builtin) paint_collision(scene, wanted, described());
    const Cells painted = described_or_open();
    if (!builtin) require_same_walls(scene, painted);
    if (before.empty()) require_same_sides(scene, painted);
    note_differences(scene.properties, wanted, painted);
    if (scene.conventions->is_builtin()) return;
    // A later entry may overrule what was painted, and a ledge goes with its tile.
    Cells read = described();
    require_same_walls(scene, read);
    scene.cells = std::move(read);
}

}  // namespace libmap
