#include "libmap/meaning/regions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "libmap/core/text.hpp"
#include "libmap/meaning/builtin_objects.hpp"
#include "libmap/meaning/int_grid.hpp"
#include "libmap/meaning/rectangles.hpp"
#include "libmap/meaning/rules.hpp"
#include "libmap/meaning/tile_table.hpp"

namespace libmap {
namespace {

/// A region, before it is known whether a later entry understands its object better.
struct Candidate {
    Region region;
    const Property* matched = nullptr;
    Findings flaws;

    bool is_complete() const {
        const Target& to = region.target;
        return region.kind != RegionKind::portal || to.cell || to.tile || to.pixel || to.object ||
               !to.place.empty();
    }
};

/// The property that a template of one word stands for, if it refers to an object.
const Property* reference_in(const Template& text, const Subject& subject) {
    if (text.pieces.size() != 1 || !text.pieces[0].is_word) return nullptr;
    const Property* property = find_property(subject.properties(), text.pieces[0].text);
    return property != nullptr &&
                   (property->type == "object" || property->custom_type == reference_type)
               ? property
               : nullptr;
}

void read_landing(const RegionEntry& entry, const Subject& subject, const Captures& captures,
                  Candidate& portal) {
    Target& target = portal.region.target;
    const std::string filled = fill(entry.landing, subject, captures).value_or("");
    const std::string_view text = trim(filled);
    if (entry.form == LandingForm::place) {
        const Property* reference = reference_in(entry.landing, subject);
        if (reference == nullptr) {
            target.place = text;
        } else if (const std::size_t mark = text.find('#'); mark != std::string_view::npos) {
            // Of a list of references, the first counts.
            target.map = text.substr(0, mark);
            target.place = split(text.substr(mark + 1), ',').front();
        } else if (const auto id = parse_integer(text); id > 0 && id < 1 << 30) {
            target.object = static_cast<int>(*id);
        }
        return;
    }
    if (text.empty() || text.front() == ',' || text.back() == ',') return;
    const auto point = parse_pair(text);
    if (!point) {
        portal.flaws.push_back(make_finding(
            rules::bad_number, portal.region,
            fmt::format("the landing of {} is \"{}\", which is no usable pair of numbers",
                        describe(portal.region), text)));
        return;
    }
    const int x = static_cast<int>(std::floor(point->x));
    const int y = static_cast<int>(std::floor(point->y));
    if (entry.form == LandingForm::cell) target.cell = {x, y};
    if (entry.form == LandingForm::tile) target.tile = {x, y};
    if (entry.form == LandingForm::pixel) target.pixel = point;
}

/// Nothing if the subject lacks the words that make it a portal.
std::optional<Candidate> declared_region(const RegionEntry& entry, const Subject& subject,
                                         const Captures& captures) {
    Candidate found{{.script = fill(entry.script, subject, captures).value_or(""),
                     .kind = entry.kind,
                     .whole_map = entry.whole_map && holds(*entry.whole_map, subject),
                     .properties = subject.properties(),
                     .place = subject.view->layer->place},
                    captures.property};
    Region& region = found.region;
    if (const Object* object = subject.object) {
        region.object = object->id;
        region.id = object->id;
        region.name = object->name;
        region.shape =
            without_empty_area(ground_shape(*object, subject.scene, subject.view->offset));
        if (entry.ignore_rotation) region.shape.rotation = 0;
        region.place = object->place;
    }
    if (entry.kind != RegionKind::portal) return found;
    region.target.map = trim(fill(entry.map, subject, captures).value_or(""));
    read_landing(entry, subject, captures, found);
    const bool names_no_map = entry.map.empty() || reference_in(entry.landing, subject) != nullptr;
    const bool stays_on_map = names_no_map && found.is_complete();
    if (region.target.map.empty() && !stays_on_map) return std::nullopt;
    return found;
}

std::vector<Candidate> candidates_of(const RegionEntry& entry, const Subject& subject) {
    std::vector<Candidate> found;
    if (entry.builtin) {
        Candidate& one = found.emplace_back();
        one.region = builtin_region(*subject.object, entry.kind, subject.scene,
                                    subject.view->offset, one.flaws);
        return found;
    }
    for (const Captures& captures : captures_in(entry.match, subject)) {
        if (auto one = declared_region(entry, subject, captures)) found.push_back(std::move(*one));
        if (entry.kind != RegionKind::portal) break;
    }
    return found;
}

bool chooses(const RegionEntry& entry, const Subject& subject) {
    const auto& selector = subject.object != nullptr ? entry.objects : entry.tiles;
    return selector && holds(*selector, subject);
}

/// Of the entries that read the same words, the first that finds a landing counts.
void add_candidate(std::vector<Candidate>& chosen, Candidate next) {
    const auto same_words = std::find_if(chosen.begin(), chosen.end(), [&](const Candidate& other) {
        return other.matched == next.matched || other.matched == nullptr || next.matched == nullptr;
    });
    if (same_words == chosen.end()) {
        chosen.push_back(std::move(next));
    } else if (!same_words->is_complete() && next.is_complete()) {
        *same_words = std::move(next);
    }
}

/// Equal tiles that lie side by side share a region, as far as rectangles can hold them.
void add_tile_regions(const Scene& scene, const LayerView& view, std::vector<Region>& regions,
                      Findings& flaws) {
    const std::vector<RegionEntry>& entries = scene.conventions->regions;
    if (std::none_of(entries.begin(), entries.end(), [&](const RegionEntry& entry) {
            return entry.tiles && admits(*entry.tiles, scene, view);
        }))
        return;
    std::vector<std::vector<Region>> kinds(1);
    TileTable<int> kind_of([&](Tile tile) {
        auto found = tile.empty() ? kinds[0] : regions_of(Subject::of(scene, view, tile), flaws);
        if (found.empty()) return 0;
        const auto known = std::find(kinds.begin(), kinds.end(), found) - kinds.begin();
        if (known == std::ssize(kinds)) kinds.push_back(std::move(found));
        return static_cast<int>(known);
    });
    const TileGrid& tiles = view.layer->tiles;
    for (const auto& [area, kind] :
         rectangles_of(tiles.bounds(), [&](TilePos at) { return kind_of[tiles[at]]; })) {
        for (const Region& region : kinds[kind]) {
            regions.push_back(region);
            regions.back().shape = shape_of(scene.projection, cells_of(scene.projection, area));
        }
    }
}

}  // namespace

std::optional<PlanePoint> parse_pair(std::string_view text) {
    if (text.size() > 2 && std::string_view("([{").find(text.front()) != std::string_view::npos)
        text = text.substr(1, text.size() - 2);
    const std::vector<std::string_view> parts = split(text, ',');
    if (parts.size() != 2) return std::nullopt;
    constexpr double farthest = 1 << 24;
    const auto x = parse_number(parts[0]);
    const auto y = parse_number(parts[1]);
    if (!x || !y || std::abs(*x) >= farthest || std::abs(*y) >= farthest) return std::nullopt;
    return PlanePoint{*x, *y};
}

std::vector<Region> regions_of(const Subject& subject, Findings& flaws) {
    const Conventions& conventions = *subject.scene.conventions;
    std::vector<Candidate> chosen;
    for (int index = 0; index < std::ssize(conventions.regions); ++index) {
        const RegionEntry& entry = conventions.regions[index];
        if (!chosen.empty() && chosen.front().region.kind != entry.kind) break;
        if (!chooses(entry, subject)) continue;
        for (Candidate& next : candidates_of(entry, subject)) {
            if (!conventions.is_builtin()) {
                next.region.origin = subject.object != nullptr ? Origin::object : Origin::tiles;
                next.region.entry = index;
            }
            next.region.fires_on_arrival = entry.on_arrival;
            next.region.conditional = entry.always_conditional ||
                                      (entry.conditional && holds(*entry.conditional, subject));
            add_candidate(chosen, std::move(next));
        }
    }
    std::vector<Region> regions;
    for (Candidate& one : chosen) {
        if (!regions.empty()) one.region.id.reset();
        regions.push_back(std::move(one.region));
        append(flaws, std::move(one.flaws));
    }
    return regions;
}

bool is_region(const Subject& subject) {
    const std::vector<RegionEntry>& entries = subject.scene.conventions->regions;
    return std::any_of(entries.begin(), entries.end(), [&](const RegionEntry& entry) {
        return chooses(entry, subject) && (entry.builtin || !candidates_of(entry, subject).empty());
    });
}

std::vector<Region> read_regions(const Scene& scene, Findings& flaws) {
    std::vector<Region> regions;
    for (const LayerView& view : layer_views(scene)) {
        if (view.layer->kind == LayerKind::tiles) add_tile_regions(scene, view, regions, flaws);
        for (const Object& object : view.layer->objects) {
            for (Region& region : regions_of(Subject::of(scene, view, object), flaws))
                regions.push_back(std::move(region));
        }
    }
    return regions;
}

void renew_regions(Scene& scene) {
    if (scene.conventions->is_builtin()) return;
    Findings told;
    std::vector<Region> regions = read_regions(scene, told);
    for (Region& region : scene.regions) {
        if (region.origin == Origin::own || region.origin == Origin::table)
            regions.push_back(std::move(region));
    }
    scene.regions = std::move(regions);
}

}  // namespace libmap
