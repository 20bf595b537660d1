#include "libmap/formats/ragnarok/contents.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "libmap/core/limits.hpp"
#include "libmap/formats/rules.hpp"

namespace libmap::ragnarok {
namespace {

/// How far from an NPC one can talk to it, whatever is in between: the servers' range of sight.
constexpr int talking_distance = 14;

CellRect around(CellPos centre, CellPos radius) {
    radius = {std::max(radius.x, 0), std::max(radius.y, 0)};
    return {centre.x - radius.x, centre.y - radius.y, 2 * radius.x + 1, 2 * radius.y + 1};
}

/// The cells on which a player can set an NPC's code off.
CellRect reach_of(const Definition& npc) {
    const CellRect touch = npc.span ? around(npc.cell, *npc.span) : CellRect{};
    if (npc.can_be_clicked)
        return unite(touch, around(npc.cell, {talking_distance, talking_distance}));
    return npc.span ? touch : any_cell;  // Only events run the code of one that nobody can meet.
}

/// A name is `Shown#hidden::unique`, or else is the unique one as a whole.
std::string_view unique_name_of(const Definition& definition) {
    const std::size_t mark = definition.name.find("::");
    return std::string_view(definition.name).substr(mark == std::string::npos ? 0 : mark + 2);
}

class Distributor {
public:
    Distributor(const std::set<std::string>& indexed, ContentsByMap& maps, Findings& findings)
        : indexed_(indexed), maps_(maps), findings_(findings) {}

    void run(std::span<const Definition> definitions) {
        for (const Definition& definition : definitions) {
            if (definition.what == Defines::function) functions_[definition.name] = &definition;
            switched_.insert(definition.code.switches.begin(), definition.code.switches.end());
            const auto& prefixes = definition.code.switch_prefixes;
            switched_prefixes_.insert(prefixes.begin(), prefixes.end());
        }
        for (const Definition& definition : definitions) place(definition);
        for (const Definition& definition : definitions) {
            for (const WarpCommand& warp : definition.code.warps) place_alone(definition, warp);
        }
    }

private:
    void place(const Definition& written) {
        if (written.what == Defines::function) return;
        const Definition* original = &written;
        if (written.what == Defines::duplicate) original = original_of(written);
        if (original == nullptr) return;
        if (written.what != Defines::spawn) originals_.emplace(unique_name_of(written), original);
        const auto map = maps_.find(written.map);
        if (map == maps_.end()) {
            if (!written.map.empty() && !indexed_.contains(written.map))
                report_unloaded(written.place, written.name, "stands on", written.map);
            return;
        }
        const bool copies_warp = original != &written && original->what == Defines::warp;
        map->second.definitions.push_back(
            {.what = original->what,
             .place = written.place,
             .cell = written.cell,
             .span = copies_warp ? written.warp_span : written.span,
             .name = written.name,
             .target = original->target,
             .switched = original->what == Defines::warp &&
                         (original->switched || is_switched(unique_name_of(written)))});
        link(*original, reach_of(written), map->second);
    }

    bool is_switched(std::string_view name) const {
        if (switched_.contains(name)) return true;
        for (; !name.empty(); name.remove_suffix(1)) {
            if (switched_prefixes_.contains(name)) return true;
        }
        return false;
    }

    const Definition* original_of(const Definition& duplicate) {
        const auto found = originals_.find(duplicate.original);
        std::string fault;
        if (found == originals_.end()) {
            fault = fmt::format(R"("{}" copies "{}", which no earlier line defines)",
                                duplicate.name, duplicate.original);
        } else if (found->second->what == Defines::warp && !duplicate.warp_span) {
            fault = "the duplicate of a warp ends with SPAN_X,SPAN_Y";
        } else {
            return found->second;
        }
        findings_.push_back(make_finding(rules::unreadable_line, duplicate.place, fault));
        return nullptr;
    }

    /// Adds the warps in an NPC's code, and in the functions that it calls, to the NPC's map.
    void link(const Definition& npc, CellRect reach, MapContents& map) {
        std::vector<const Definition*> waiting{&npc};
        std::set<const Definition*> seen;
        while (!waiting.empty()) {
            const Definition& script = *waiting.back();
            waiting.pop_back();
            steps_ += std::ssize(script.code.calls) + std::ssize(script.code.warps);
            Limit{limits::objects.most, "warps and calls in scripts"}.check(steps_, npc.place);
            for (const std::string& name : script.code.calls) {
                const auto called = functions_.find(name);
                if (called != functions_.end() && seen.insert(called->second).second)
                    waiting.push_back(called->second);
            }
            for (const WarpCommand& warp : script.code.warps) {
                if (!warp.from_map.empty() || !maps_.contains(warp.target.map)) continue;
                map.links.push_back({script.name, reach, warp.target, place_of(script, warp)});
                linked_.insert(&warp);
            }
        }
    }

    /// A warp that no NPC of a map leads to is still checked, so it is kept with its target.
    void place_alone(const Definition& script, const WarpCommand& warp) {
        const auto target = maps_.find(warp.target.map);
        if (target == maps_.end()) {
            report_unloaded(place_of(script, warp), script.name, "may send players to",
                            warp.target.map);
        } else if (const auto from = maps_.find(warp.from_map); from != maps_.end()) {
            from->second.links.push_back(
                {script.name, warp.from, warp.target, place_of(script, warp)});
        } else if (!linked_.contains(&warp)) {
            target->second.links.push_back({script.name, {}, warp.target, place_of(script, warp)});
        }
    }

    static Place place_of(const Definition& script, const WarpCommand& warp) {
        return {script.place.file, warp.line};
    }

    void report_unloaded(const Place& place, std::string_view name, std::string_view does,
                         std::string_view map) {
        findings_.push_back(make_finding(
            rules::map_not_loaded, place,
            fmt::format(R"("{}" {} the map "{}", which is not loaded)", name, does, map)));
    }

    const std::set<std::string>& indexed_;
    ContentsByMap& maps_;
    Findings& findings_;
    std::map<std::string_view, const Definition*> functions_;
    std::map<std::string_view, const Definition*> originals_;  ///< By unique name.
    std::set<std::string_view> switched_;
    std::set<std::string_view> switched_prefixes_;
    std::set<const WarpCommand*> linked_;
    std::int64_t steps_ = 0;
};

/// A span that reaches past the map's edge is no fault, but the servers refuse a centre out there.
Shape shape_around(const Scene& scene, CellPos centre, CellPos radius) {
    const CellRect map = cell_bounds(scene);
    return shape_of(scene.projection, map.contains(centre) ? intersect(around(centre, radius), map)
                                                           : around(centre, {}));
}

Region portal_of(const Scene& scene, const Definition& warp) {
    const CellPos span = warp.span.value_or(CellPos{});
    const bool is_always_on = !warp.switched && span.x >= 0 && span.y >= 0;
    return {.kind = RegionKind::portal,
            .name = warp.name,
            .shape = shape_around(scene, warp.cell, span),
            .target = warp.target,
            .place = warp.place,
            .fires_on_arrival = is_always_on,
            .conditional = !is_always_on};
}

Region spawn_of(const Scene& scene, const Definition& spawn, Server server) {
    CellPos radius = spawn.span.value_or(CellPos{});
    // A negative span stands for the map's whole width or height.
    if (radius.x < 0) radius.x = any_cell.width;
    if (radius.y < 0) radius.y = any_cell.height;
    if (server == Server::rathena) radius = {std::max(radius.x - 1, 0), std::max(radius.y - 1, 0)};
    return {.kind = RegionKind::spawn,
            .name = spawn.name,
            .shape = radius == CellPos{}
                         ? Shape{.position = cell_centre(scene.projection, spawn.cell)}
                         : shape_around(scene, spawn.cell, radius),
            .whole_map = spawn.cell == CellPos{},
            .place = spawn.place,
            // rAthena uses the whole map instead whenever it finds no room here.
            .conditional = server == Server::rathena};
}

}  // namespace

void distribute(std::span<const Definition> definitions, const std::set<std::string>& indexed,
                ContentsByMap& maps, Findings& findings) {
    Distributor(indexed, maps, findings).run(definitions);
}

void furnish(Scene& scene, const MapContents& contents, Server server) {
    for (const Definition& definition : contents.definitions) {
        if (definition.what == Defines::warp) {
            scene.regions.push_back(portal_of(scene, definition));
        } else if (definition.what == Defines::spawn) {
            scene.regions.push_back(spawn_of(scene, definition, server));
        } else {
            scene.entities.push_back({.kind = EntityKind::npc,
                                      .name = definition.name,
                                      .points = {cell_centre(scene.projection, definition.cell)},
                                      .place = definition.place,
                                      .needs_open_cell = false});
        }
    }
    scene.script_links = contents.links;
    for (ScriptLink& link : scene.script_links)
        link.from = intersect(link.from, cell_bounds(scene));
}

}  // namespace libmap::ragnarok
