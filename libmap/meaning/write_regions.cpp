#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "libmap/core/text.hpp"
#include "libmap/meaning/builtin_objects.hpp"
#include "libmap/meaning/map_label.hpp"
#include "libmap/meaning/new_content.hpp"
#include "libmap/meaning/places.hpp"
#include "libmap/meaning/regions.hpp"
#include "libmap/meaning/word_tally.hpp"
#include "libmap/meaning/write_back.hpp"

namespace libmap {
namespace {

using Words = std::vector<std::pair<std::string, std::string>>;

/// Adds the values of its words that make the template give `text`, if there are any.
void solve(const Template& wanted, std::string_view text, Words& words) {
    std::string pattern;
    for (const Template::Piece& piece : wanted.pieces)
        pattern += piece.is_word ? "(.*?)" : "\\Q" + piece.text + "\\E";
    const auto groups = Pattern(pattern, Pattern::Extent::whole_text, wanted.place).match(text);
    int group = 0;
    for (const Template::Piece& piece : wanted.pieces) {
        if (groups && piece.is_word) words.emplace_back(piece.text, (*groups)[++group]);
    }
}

/// The landing in the unit that the entry uses. The target is taken to have this map's grid.
Target in_form(Target target, LandingForm form, const Projection& projection) {
    const auto cell = target.landing(projection.cells_per_tile);
    if (!cell) return target;
    if (form == LandingForm::cell) return {target.map, cell};
    if (form == LandingForm::tile) return {target.map, {}, tile_of(projection, *cell)};
    if (form == LandingForm::pixel) return {target.map, {}, {}, cell_centre(projection, *cell)};
    return target;
}

std::string landing_text(const Target& to) {
    if (to.cell) return fmt::format("{},{}", to.cell->x, to.cell->y);
    if (to.tile) return fmt::format("{},{}", to.tile->x, to.tile->y);
    if (to.pixel) return fmt::format("{},{}", to.pixel->x, to.pixel->y);
    return to.object ? std::to_string(*to.object) : to.place;
}

/// A map's name as the game writes it in `model`, another portal of the entry: with the same
/// extension, and as a path from the map's folder if Tiled holds it as a file.
std::string named_as_in(const Region& model, const RegionEntry& entry, const Scene& scene,
                        std::string name) {
    const std::string& old = model.target.map;
    if (name.empty() || name == old) return name;
    if (without_tiled_extension(name) == name)
        name += old.substr(without_tiled_extension(old).size());
    const bool is_file =
        std::ranges::any_of(words_to_supply(entry.map), [&](const std::string& word) {
            const Property* property = find_property(model.properties, word);
            return property != nullptr && property->type == "file";
        });
    if (!is_file) return name;
    if (path_from_utf8(name) == path_from_utf8(old).filename()) return old;
    return utf8(resolve_path(scene.file.parent_path(), name));
}

/// Puts each word where the entry reads it: into the text that its group captured, or into the
/// property of its name. That is spelt and typed as in `model`, if it is there.
void put_words(const Words& words, const Captures& captures, const Properties& model,
               Object& object) {
    std::vector<std::pair<std::string_view, std::string>> replaced;
    Words others;
    for (const auto& [name, value] : words) {
        const auto group =
            std::find_if(captures.words.begin(), captures.words.end(),
                         [&](const auto& word) { return equal_ignoring_case(word.first, name); });
        if (group == captures.words.end() || captures.property == nullptr) {
            others.emplace_back(name, value);
        } else {
            replaced.emplace_back(group->second, value);
        }
    }
    // From the back, so that the places of the others stay good.
    std::sort(replaced.begin(), replaced.end(),
              [](const auto& a, const auto& b) { return a.first.data() > b.first.data(); });
    std::string text = captures.property != nullptr ? captures.property->value : "";
    for (const auto& [old, value] : replaced) {
        const std::size_t at = old.data() - captures.property->value.data();
        if (at <= text.size()) text.replace(at, old.size(), value);
    }
    if (!replaced.empty()) put_property(object.properties, captures.property->name, text);
    for (const auto& [name, value] : others) {
        if (name == "object.name") object.name = value;
        if (name == "object.class") object.type = value;
        if (std::count(fixed_words().begin(), fixed_words().end(), name) > 0) continue;
        const Property* old = find_property(object.properties, name);
        if (old == nullptr) old = find_property(model, name);
        put_property(
            object.properties, old != nullptr ? old->name : name, value,
            old != nullptr && (old->type != "int" || parse_integer(value)) ? old->type : "");
    }
}

Words words_for(const RegionEntry& entry, const Region& before, const Region& after) {
    Words words;
    if (after.script != before.script) solve(entry.script, after.script, words);
    if (after.target.map != before.target.map) solve(entry.map, after.target.map, words);
    if (landing_text(after.target) != landing_text(before.target))
        solve(entry.landing, landing_text(after.target), words);
    return words;
}

/// Whether reading the object gives a region that leads where this one does, and fires its script.
bool says(const Subject& subject, const Region& wanted) {
    Findings told;
    const std::vector<Region> regions = regions_of(subject, told);
    return std::any_of(regions.begin(), regions.end(), [&](const Region& read) {
        return read.kind == wanted.kind && read.target == wanted.target &&
               read.script == wanted.script;
    });
}

[[noreturn]] void refuse_region(const Scene& scene, const Region& region) {
    throw Error(
        region.place.file.empty() ? Place{utf8(scene.file)} : region.place,
        fmt::format("{} cannot be written in the words of {}: no entry of [[{}s]] would "
                    "read it back the same; set the object's own properties instead",
                    describe(region), conventions_name(*scene.conventions), name_of(region.kind)));
}

/// Where an entry's new objects go, and what they start as. Finding out looks at every object.
struct Home {
    std::size_t layer = 0;
    Object blank;
    Region model;  ///< One that the entry has read from the map, if there is any.
};

/// Adds an object for the region by this entry, if that can say it.
bool add_object(Scene& scene, const RegionEntry& entry, std::optional<Home>& home, Region region) {
    if (!entry.objects || entry.kind != region.kind) return false;
    const std::size_t layer_count = scene.layers.size();
    if (!home) {
        const auto layer = home_layer(scene, *entry.objects, LayerKind::objects, "Regions");
        if (!layer) return false;
        home = {*layer, object_for(*entry.objects, scene, layer_views(scene)[*layer])};
        const auto model = std::ranges::find_if(scene.regions, [&](const Region& other) {
            return declared_entry_of(scene, other) == &entry && !other.target.map.empty();
        });
        if (model != scene.regions.end()) home->model = *model;
    }
    const LayerView view = layer_views(scene)[home->layer];
    Object object = home->blank;
    object.id = region.object;
    if (entry.builtin) {
        write_builtin_region(region, scene, view.offset, object);
    } else {
        if (!region.name.empty()) object.name = region.name;
        object.shape =
            region.whole_map ? shape_of(scene.projection, cell_bounds(scene)) : region.shape;
        object.shape.position = object.shape.position - view.offset;
        for (const Property& property : region.properties)
            set_property(object.properties, property);
        region.target = in_form(region.target, entry.form, scene.projection);
        region.target.map = named_as_in(home->model, entry, scene, region.target.map);
        put_words(words_for(entry, {}, region), {}, home->model.properties, object);
    }
    if (!entry.builtin && !says(Subject::of(scene, view, object), region)) {
        if (scene.layers.size() > layer_count) home.reset();
        scene.layers.resize(layer_count);
        return false;
    }
    all_layers(scene.layers)[home->layer]->objects.push_back(std::move(object));
    return true;
}

}  // namespace

Object rewritten(const Subject& subject, const Region& before, const Region& after) {
    const Scene& scene = subject.scene;
    const RegionEntry& entry = scene.conventions->regions.at(before.entry);
    Object object = *subject.object;
    if (entry.builtin) {
        write_builtin_region(after, scene, subject.view->offset, object);
        return object;
    }
    if (after.id != before.id) refuse_region(scene, before);
    object.name = after.name;
    object.properties = after.properties;
    if (after.shape != before.shape)
        reshape(object, before.shape, after.shape, scene, subject.view->offset);
    if (after.target == before.target && after.script == before.script) return object;

    Region wanted = after;
    wanted.target = in_form(after.target, entry.form, scene.projection);
    wanted.target.map = named_as_in(before, entry, scene, wanted.target.map);
    for (const Captures& captures : captures_in(entry.match, subject)) {
        Object changed = object;
        put_words(words_for(entry, before, wanted), captures, {}, changed);
        const Subject result = Subject::of(scene, *subject.view, changed);
        // Of several portals in one object, it must be this one that changed.
        if (says(result, wanted) && (entry.match.empty() || !says(result, before) ||
                                     captures_in(entry.match, subject).size() == 1))
            return changed;
    }
    refuse_region(scene, before);
}

Region as_read_back(const Scene& scene, const Region& before, const Region& after) {
    if (after.properties == before.properties) return after;
    Object object{.id = after.object, .place = after.place};
    write_builtin_region(before, scene, {}, object);
    write_builtin_region(after, scene, {}, object);
    Findings told;
    const Region read = builtin_region(object, after.kind, scene, {}, told);
    Region region = after;
    region.id = read.id;
    region.script = read.script;
    region.whole_map = read.whole_map;
    region.target = read.target;
    region.properties = read.properties;
    return region;
}

void write_regions(Scene& scene) {
    std::set<int> used{0};
    for (const Layer* layer : all_layers(scene.layers)) {
        for (const Object& object : layer->objects) used.insert(object.id);
    }
    for (const Building& building : scene.buildings) used.insert(building.id);
    int free = next_object_id(scene);
    const std::vector<RegionEntry>& entries = scene.conventions->regions;
    std::map<const RegionEntry*, std::optional<Home>> homes;
    for (Region region : scene.regions) {
        if (region.origin != Origin::own) continue;
        if (region.object < 0 || !used.insert(region.object).second) region.object = free++;
        if (std::none_of(entries.begin(), entries.end(), [&](const RegionEntry& entry) {
                return add_object(scene, entry, homes[&entry], region);
            }))
            refuse_region(scene, region);
    }
    std::erase_if(scene.regions, [](const Region& region) { return region.origin == Origin::own; });
    renew_regions(scene);
}

}  // namespace libmap
