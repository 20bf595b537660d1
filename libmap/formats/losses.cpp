#include "libmap/formats/losses.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "libmap/core/text.hpp"
#include "libmap/formats/rules.hpp"

namespace libmap {
namespace {

/// Whether `a` has a bit that `b` lacks.
bool has_more(const BitGrid& a, const BitGrid& b) {
    for (int y = a.bounds().y; y < a.bounds().bottom(); ++y) {
        const auto within = [](std::uint64_t mine, std::uint64_t other) {
            return (mine & ~other) == 0;
        };
        if (!std::equal(a.row(y).begin(), a.row(y).end(), b.row(y).begin(), within)) return true;
    }
    return false;
}

template <class T>
bool any_set(const Grid<T, CellSpace>& plane) {
    return std::any_of(plane.values().begin(), plane.values().end(), [](T v) { return v != 0; });
}

bool is_open_at_edge(const BitGrid& blocked) {
    const CellRect all = blocked.bounds();
    for (int x = all.x; x < all.right(); ++x) {
        if (!blocked[{x, all.y}] || !blocked[{x, all.bottom() - 1}]) return true;
    }
    for (int y = all.y; y < all.bottom(); ++y) {
        if (!blocked[{all.x, y}] || !blocked[{all.right() - 1, y}]) return true;
    }
    return false;
}

void list_lost_cells(const Scene& scene, const Carries& carries, std::vector<std::string>& lost) {
    const Cells& cells = scene.cells;
    if (cells.empty()) return;
    if (!carries.cells) {
        lost.emplace_back("the cells");
        return;
    }
    if ((!carries.water && has_more(cells.walk_blocked(), cells.fly_blocked())) ||
        (!carries.low_roof && has_more(cells.fly_blocked(), cells.walk_blocked()))) {
        lost.emplace_back("where flying differs from walking");
    }
    if (!carries.heights && any_set(cells.heights())) lost.emplace_back("heights");
    if (any_set(cells.roofs())) lost.emplace_back("roofs");
    if (any_set(cells.barred())) lost.emplace_back("walls between cells and one-way sides");
    if (scene.closed_border && !carries.closed_border && is_open_at_edge(cells.walk_blocked())) {
        lost.emplace_back("the barrier at the map's edge");
    }
}

bool has_own_properties(const Region& region) {
    return region.properties.size() > (region.ignored() ? 1U : 0U);
}

void list_lost_of_portals(const Scene& scene, std::vector<std::string>& lost) {
    std::size_t landings = 0;
    std::size_t conditions = 0;
    for (const Region& region : scene.regions) {
        const Target& target = region.target;
        if (!target.landing(1) && (target.pixel || target.object || !target.place.empty()))
            ++landings;
        if (region.conditional || !region.fires_on_arrival) ++conditions;
    }
    if (landings > 0)
        lost.push_back(counted(landings, "landing") + " given in pixels or as an object");
    if (conditions > 0) lost.push_back("the conditions of " + counted(conditions, "region"));
}

/// Whether the scene was read from a map of this format, and not just with such a companion.
bool was_read_as(const Scene& scene, const Format& format) {
    const auto is_owner = [&](const Format* other) {
        return (other->companions != nullptr || !other->can_write()) &&
               find_source(scene, other->name) != nullptr;
    };
    const auto formats = all_formats();
    return find_source(scene, format.name) != nullptr &&
           (is_owner(&format) || std::none_of(formats.begin(), formats.end(), is_owner));
}

void note_dropped(const Scene& scene, const Format& format, const Carries& carries,
                  const Output& output) {
    std::vector<std::string> lost;
    const auto lose = [&](std::size_t count, std::string_view noun) {
        if (count > 0) lost.push_back(counted(count, noun));
    };
    lose(all_layers(scene.layers).size(), "layer");
    lose(scene.buildings.size(), "building");
    if (!scene.properties.empty()) lost.emplace_back("the map's properties");
    list_lost_cells(scene, carries, lost);
    if (!carries.regions) {
        lose(scene.regions.size(), "region");
    } else if (!carries.region_properties &&
               std::any_of(scene.regions.begin(), scene.regions.end(), has_own_properties)) {
        lost.emplace_back("the regions' properties");
    }
    if (carries.regions) list_lost_of_portals(scene, lost);
    if (const auto count = scene.entities.size(); count > 0 && !carries.entities) {
        lost.push_back(fmt::format("{} {}", count, count == 1 ? "entity" : "entities"));
    }
    if (!lost.empty()) {
        note_loss(output, fmt::format("the {} format drops {}", format.name, join(lost, ", ")));
        if (was_read_as(scene, format)) {
            Finding& finding = output.journal.findings.back();
            finding.severity = Severity::warning;
            finding.help = carries.cells
                               ? "this was added since the map was read; a .scene or .tmx keeps it"
                               : "a .rgn holds only regions; to change cells, edit its .map";
        }
    }
    if (const CellPos origin = cell_bounds(scene).corner(); origin != CellPos{}) {
        note_loss(output, fmt::format("the {} format starts at (0,0): cell {} moves there, and "
                                      "portals that lead to this map do not follow",
                                      format.name, to_string(origin)));
    }
}

/// No format but that of scenes has words for these.
void note_lost_ways(const Scene& scene, const Format& format, const Output& output) {
    std::vector<std::string> lost;
    if (!scene.script_links.empty())
        lost.push_back(counted(scene.script_links.size(), "link") + " in scripts");
    const auto random = std::ranges::count_if(
        scene.regions, [](const Region& region) { return region.target.random; });
    if (random > 0 && (!format.carries || format.carries->regions))
        lost.push_back(counted(random, "random landing"));
    if (!lost.empty())
        note_loss(output, fmt::format("the {} format drops {}", format.name, join(lost, ", ")));
}

}  // namespace

void note_loss(const Output& output, std::string message) {
    output.journal.findings.push_back(
        make_finding(rules::content_dropped, Place{}, std::move(message)));
}

std::optional<Scene> with_rows_of(const Format& format, const Scene& scene, const Output& output) {
    const bool y_up = format.carries && format.carries->y_up;
    if (format.keeps_sources || !format.can_write() || scene.projection.y_up == y_up)
        return std::nullopt;
    note_loss(output, fmt::format("the {} format has row 0 at the {}: cells keep their numbers, so "
                                  "its pictures are upside down",
                                  format.name, y_up ? "bottom" : "top"));
    Scene copy = scene;
    copy.projection.y_up = y_up;
    return copy;
}

void note_losses(const Scene& scene, const Format& format, const Output& output) {
    if (format.carries) note_dropped(scene, format, *format.carries, output);
    if (format.keeps_sources) return;
    note_lost_ways(scene, format, output);
    for (const Format* origin : all_formats()) {
        if (origin != &format && origin->note_source_losses != nullptr)
            origin->note_source_losses(scene, format.name, output);
    }
}

}  // namespace libmap
