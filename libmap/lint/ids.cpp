#include <fmt/core.h>

#include <limits>
#include <map>

#include "libmap/core/text.hpp"
#include "libmap/lint/checks.hpp"
#include "libmap/lint/rules.hpp"

namespace libmap::lint {
namespace {

/// An id, and the index of what has it.
using IdUse = std::pair<std::int64_t, int>;

struct Repeat {
    std::int64_t id;
    int first;
    int again;
};

/// Each use of an id after its first, by id. Sorts `uses`.
std::vector<Repeat> repeats_among(std::vector<IdUse>& uses) {
    std::sort(uses.begin(), uses.end());
    std::vector<Repeat> repeats;
    for (std::size_t first = 0, i = 1; i < uses.size(); ++i) {
        if (uses[i].first != uses[first].first) {
            first = i;
        } else {
            repeats.push_back({uses[i].first, uses[first].second, uses[i].second});
        }
    }
    return repeats;
}

/// `uses` is sorted and not empty.
std::string free_id_help(const std::vector<IdUse>& uses) {
    const std::int64_t highest = uses.back().first;
    if (highest == std::numeric_limits<std::int64_t>::max()) return {};
    return fmt::format("ids from {} up are free", highest + 1);
}

void report_regions(const Scene& scene, std::vector<IdUse> uses, bool of_objects,
                    Findings& findings) {
    const auto repeats = repeats_among(uses);
    if (repeats.empty()) return;
    const std::string help =
        of_objects ? fmt::format("object ids from {} up are free", next_object_id(scene))
                   : free_id_help(uses);
    for (const auto [id, first, again] : repeats) {
        const Region& region = scene.regions[again];
        if (share_object(region, scene.regions[first])) continue;
        if (of_objects && region.id && region.id == scene.regions[first].id) continue;
        Finding& finding = findings.emplace_back(make_finding(
            rules::duplicate_id, region,
            fmt::format("{} has the same {} as {}: {}", describe(region),
                        of_objects ? "object id" : "id", describe(scene.regions[first]), id),
            cell_of(scene, region)));
        finding.marks = {cell_of(scene, scene.regions[first])};
        finding.help = help;
    }
}

void report_monsters(const Scene& scene, std::vector<IdUse> uses, Findings& findings) {
    const auto repeats = repeats_among(uses);
    if (repeats.empty()) return;
    const Repeat earliest = *std::min_element(repeats.begin(), repeats.end(),
                                              [](Repeat a, Repeat b) { return a.again < b.again; });
    const Entity& monster = scene.entities[earliest.again];
    Finding& finding = findings.emplace_back(make_finding(
        rules::duplicate_id, monster,
        fmt::format("{} has the same id as {}: {}{}", describe(monster),
                    describe(scene.entities[earliest.first]), earliest.id,
                    repeats.size() > 1
                        ? fmt::format("; {} monsters of this file repeat an id", repeats.size())
                        : "")));
    finding.cell = cell_of(scene, monster);
    finding.severity = Severity::note;
    for (const Repeat repeat : repeats)
        finding.members.push_back(
            fmt::format("#{}: {}", scene.entities[repeat.again].object, repeat.id));
    finding.help = free_id_help(uses);
}

}  // namespace

Findings check_ids(const Scene& scene) {
    std::vector<IdUse> ids;
    std::vector<IdUse> objects;
    for (int i = 0; const Region& region : scene.regions) {
        if (region.id) ids.emplace_back(*region.id, i);
        if (region.object > 0) objects.emplace_back(region.object, i);
        ++i;
    }
    Findings findings;
    report_regions(scene, std::move(ids), false, findings);
    report_regions(scene, std::move(objects), true, findings);

    std::map<std::string_view, std::vector<IdUse>> by_file;
    for (int i = 0; const Entity& entity : scene.entities) {
        if (entity.id && entity.kind != EntityKind::patrol) {
            by_file[entity.place.file].emplace_back(*entity.id, i);
        }
        ++i;
    }
    for (auto& [file, uses] : by_file) report_monsters(scene, std::move(uses), findings);
    return findings;
}

}  // namespace libmap::lint
