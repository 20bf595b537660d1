#include "libmap/meaning/declare.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "libmap/core/text.hpp"
#include "libmap/core/toml.hpp"
#include "libmap/meaning/subject.hpp"

namespace libmap {
namespace {

using Keys = std::vector<std::string>;
using Kind = TomlValue::Kind;

/// Keys may be written with underscores, as is usual in TOML. A game's own names are left alone.
TomlValue with_dashes(TomlValue table) {
    for (TomlValue& item : table.items) std::replace(item.key.begin(), item.key.end(), '_', '-');
    return table;
}

/// One value, or each of a list.
std::span<const TomlValue> each_of(const TomlValue& value) {
    return value.kind == Kind::array ? std::span(value.items) : std::span(&value, 1);
}

Globs read_globs(const TomlValue* value) {
    Globs globs;
    if (value == nullptr) return globs;
    for (const TomlValue& item : each_of(*value)) {
        if (item.kind == Kind::table || item.kind == Kind::array)
            throw Error(item.place, fmt::format("\"{}\" takes text, or a list of it", value->key));
        globs.push_back(item.text);
    }
    return globs;
}

bool read_flag(const TomlValue* value, bool otherwise) {
    return value != nullptr ? value->expect(Kind::boolean).text == "true" : otherwise;
}

Selector read_selector(const TomlValue& table) {
    table.allow_keys(Keys{"layer", "class", "name", "where", "tileset", "id", "visible", "map",
                          "unless", "outside"});
    const auto globs = [](const TomlValue* value) {
        if (value != nullptr && value->kind == Kind::array && value->items.empty())
            throw Error(value->place, fmt::format("\"{}\" lists nothing", value->key));
        return read_globs(value);
    };
    Selector selector{.layer = globs(table.find("layer")),
                      .type = globs(table.find("class")),
                      .name = globs(table.find("name")),
                      .tileset = globs(table.find("tileset")),
                      .id = globs(table.find("id")),
                      .map = globs(table.find("map"))};
    if (const TomlValue* visible = table.find("visible"))
        selector.visible = read_flag(visible, true);
    if (const TomlValue* outside = table.find("outside"))
        selector.outside = read_flag(outside, true);
    if (const TomlValue* where = table.find("where")) {
        for (const TomlValue& property : where->expect(Kind::table).items)
            selector.where.push_back({property.key, globs(&property)});
    }
    if (const TomlValue* unless = table.find("unless")) {
        for (const TomlValue& other : each_of(*unless))
            selector.unless.push_back(read_selector(other));
    }
    return selector;
}

std::optional<Selector> read_selector(const TomlValue& entry, std::string_view key) {
    const TomlValue* table = entry.find(key);
    return table != nullptr ? std::optional(read_selector(*table)) : std::nullopt;
}

Template read_template(const TomlValue& entry, std::string_view key) {
    const TomlValue* value = entry.find(key);
    if (value == nullptr) return {};
    Template read = parse_template(value->expect(Kind::text).text, value->place);
    // An empty text is still given: `enter = ""` lists no side.
    if (read.empty()) read.pieces.emplace_back();
    return read;
}

/// The index of the value among `names`.
int read_choice(const TomlValue& value, const Keys& names) {
    const std::string text = to_lower(value.expect(Kind::text).text);
    const auto found = std::find(names.begin(), names.end(), text == "center" ? "centre" : text);
    if (found != names.end()) return static_cast<int>(found - names.begin());
    throw Error(value.place, fmt::format("{} is \"{}\"; it must be one of {}", value.key,
                                         value.text, join(names, ", ")));
}

/// Whether the entry is `builtin = true`, beside which it may have only the keys in `others`.
bool is_builtin_entry(const TomlValue& entry, const Keys& others = {}) {
    if (!read_flag(entry.find("builtin"), false)) return false;
    for (const TomlValue& item : entry.items) {
        if (item.key != "builtin" && std::count(others.begin(), others.end(), item.key) == 0) {
            throw Error(item.place,
                        fmt::format("\"{}\" cannot stand beside builtin = true; give it a [[{}]] "
                                    "of its own",
                                    item.key, entry.key));
        }
    }
    return true;
}

Entry read_entry(const TomlValue& entry) {
    Entry read{read_selector(entry, "tiles"), read_selector(entry, "objects"), entry.place};
    if (!read.tiles && !read.objects) {
        throw Error(entry.place, fmt::format("[[{}]] needs \"tiles\" or \"objects\", such as "
                                             "objects = {{ class = \"door\" }}",
                                             entry.key));
    }
    return read;
}

void refuse_key(const TomlValue& entry, std::string_view key, std::string_view needs) {
    if (const TomlValue* value = entry.find(key))
        throw Error(value->place, fmt::format("\"{}\" has a meaning only with {}", key, needs));
}

void add_cell_entry(const TomlValue& table, std::vector<CellEntry>& entries) {
    table.allow_keys(Keys{"builtin", "tiles", "objects", "effect", "enter", "leave"});
    if (is_builtin_entry(table)) {
        for (const CellEntry& entry : builtin_cell_entries()) entries.push_back(entry);
        return;
    }
    CellEntry entry{read_entry(table)};
    const Keys effects{"block", "open", "water", "shapes", "edge", "sides"};
    const TomlValue* effect = table.find("effect");
    if (effect == nullptr)
        throw Error(table.place, "[[cells]] needs an effect: one of " + join(effects, ", "));
    entry.effect = static_cast<Effect>(read_choice(*effect, effects));
    entry.enter = read_template(table, "enter");
    entry.leave = read_template(table, "leave");
    if (entry.effect != Effect::sides) {
        for (const char* key : {"enter", "leave"}) refuse_key(table, key, "effect = \"sides\"");
    } else if (entry.enter.empty() && entry.leave.empty()) {
        throw Error(effect->place, "the effect \"sides\" needs \"enter\", \"leave\" or both");
    }
    entries.push_back(std::move(entry));
}

void read_landing(const TomlValue& table, RegionEntry& entry) {
    const Keys forms{"cell", "tile", "pixel", "place"};
    for (std::size_t i = 0; i < forms.size(); ++i) {
        const TomlValue* value = table.find(forms[i]);
        if (value == nullptr) continue;
        if (entry.form != LandingForm::none)
            throw Error(value->place, "a landing is given by just one of " + join(forms, ", "));
        entry.form = static_cast<LandingForm>(i + 1);
        entry.landing = read_template(table, forms[i]);
    }
    if (entry.form != LandingForm::place) {
        for (const char* key : {"places", "place-name", "arrive", "beside"})
            refuse_key(table, key, "\"place\"");
        if (entry.map.empty())
            throw Error(table.place, "[[portals]] needs \"map\", such as map = \"{dest_map}\"");
    }
    entry.places = read_selector(table, "places");
    entry.place_name = read_template(table, "place-name");
    entry.beside = read_template(table, "beside");
    if (const TomlValue* arrive = table.find("arrive")) {
        entry.arrive =
            static_cast<Arrive>(read_choice(*arrive, {"centre", "corner", "anywhere", "offset"}));
    }
}

RegionEntry read_region_entry(const TomlValue& table, RegionKind kind) {
    Keys keys{"builtin",     "tiles",     "objects", "match",
              "conditional", "whole-map", "script",  "ignore-rotation"};
    if (kind == RegionKind::portal) {
        keys.insert(keys.end(), {"map", "cell", "tile", "pixel", "place", "places", "place-name",
                                 "arrive", "beside", "on-arrival"});
    }
    table.allow_keys(keys);
    const bool builtin = is_builtin_entry(table, {"on-arrival", "conditional"});
    RegionEntry entry = builtin ? builtin_region_entry(kind) : RegionEntry{read_entry(table), kind};
    entry.on_arrival = read_flag(table.find("on-arrival"), true);
    if (const TomlValue* conditional = table.find("conditional")) {
        if (conditional->kind == Kind::table) {
            entry.conditional = read_selector(*conditional);
        } else {
            entry.always_conditional = read_flag(conditional, false);
        }
    }
    if (builtin) return entry;
    if (const TomlValue* match = table.find("match")) {
        for (const TomlValue& item : match->expect(Kind::table).items) {
            for (const TomlValue& pattern : each_of(item)) {
                entry.match.push_back({item.key, Pattern(pattern.expect(Kind::text).text,
                                                         Pattern::Extent::whole_text, item.place)});
            }
        }
    }
    entry.whole_map = read_selector(table, "whole-map");
    entry.ignore_rotation = read_flag(table.find("ignore-rotation"), false);
    entry.script = read_template(table, "script");
    entry.map = read_template(table, "map");
    if (kind == RegionKind::portal) read_landing(table, entry);
    return entry;
}

/// The entries under `[[key]]`. A single `[key]` is taken for one.
std::vector<TomlValue> entries_of(const TomlValue& top, std::string_view key) {
    std::vector<TomlValue> entries;
    const TomlValue* list = top.find(key);
    if (list == nullptr) return entries;
    for (const TomlValue& entry : each_of(*list)) {
        if (entry.kind != Kind::table)
            throw Error(entry.place, fmt::format("write each entry under a line [[{}]]", key));
        entries.push_back(with_dashes(entry));
    }
    return entries;
}

void read_world_table(const TomlValue& table, const Path& folder, Conventions& conventions) {
    conventions.map_name = read_template(table, "map-name");
    if (const TomlValue* edges = table.find("edges")) conventions.edges = read_flag(edges, false);
    if (const TomlValue* aliases = table.find("aliases")) {
        for (const TomlValue& alias : aliases->expect(Kind::table).items)
            conventions.aliases[alias.key] = alias.expect(Kind::text).text;
    }
    if (const TomlValue* tables = table.find("portal-table")) {
        for (const TomlValue& file : each_of(*tables)) {
            conventions.portal_tables.emplace_back(
                resolve_path(folder, file.expect(Kind::text).text), file.place);
        }
    }
}

PropertyNames read_property_names(const TomlValue* table) {
    PropertyNames names;
    if (table == nullptr) return names;
    table->allow_keys(Keys{"walkable", "solid", "collides", "flyable", "height"});
    for (const TomlValue& meaning : table->items) {
        for (const TomlValue& name : each_of(meaning))
            names[name.expect(Kind::text).text] = meaning.key;
    }
    return names;
}

bool has_any_key(const TomlValue& table, std::span<const std::string> keys) {
    return std::any_of(keys.begin(), keys.end(),
                       [&](const std::string& key) { return table.find(key) != nullptr; });
}

}  // namespace

std::span<const std::string> convention_keys() {
    static const Keys keys{"collision-layer", "properties", "cells",    "portals",
                           "starts",          "spawns",     "triggers", "exclude"};
    return keys;
}

std::span<const std::string> world_convention_keys() {
    static const Keys keys{"map-name", "aliases", "portal-table", "edges"};
    return keys;
}

std::optional<Declaration> declaration_in(const Path& config, const Bytes& bytes) {
    const TomlValue top = with_dashes(parse_toml(bytes, utf8(config)));
    const TomlValue* world = top.find("world");
    if (!has_any_key(top, convention_keys()) &&
        (world == nullptr || !has_any_key(with_dashes(*world), world_convention_keys()))) {
        return std::nullopt;
    }
    Globs layers = read_globs(top.find("collision-layer"));
    std::erase_if(layers, [](const std::string& name) { return trim(name).empty(); });
    return Declaration{config, std::string(bytes.view()), std::move(layers),
                       read_property_names(top.find("properties"))};
}

SharedConventions declare(Declaration declaration) {
    const TomlValue top =
        with_dashes(parse_toml(Bytes(std::string(declaration.text)), utf8(declaration.config)));
    Conventions conventions{.exclude = read_globs(top.find("exclude"))};
    for (const TomlValue& entry : entries_of(top, "cells"))
        add_cell_entry(entry, conventions.cells);
    if (conventions.cells.empty()) conventions.cells = SharedConventions()->cells;
    for (const RegionEntry& builtin : SharedConventions()->regions) {
        const auto entries = entries_of(top, std::string(name_of(builtin.kind)) + 's');
        if (entries.empty()) conventions.regions.push_back(builtin);
        for (const TomlValue& entry : entries)
            conventions.regions.push_back(read_region_entry(entry, builtin.kind));
    }
    if (const TomlValue* world = top.find("world"))
        read_world_table(with_dashes(*world), declaration.config.parent_path(), conventions);
    conventions.declaration = std::move(declaration);
    return SharedConventions(std::move(conventions));
}

SharedConventions with_short_forms(const SharedConventions& conventions,
                                   std::string_view collision_layer, Globs collision_layers,
                                   const PropertyNames& property_names) {
    collision_layers.push_back(escape_glob(collision_layer));
    std::erase_if(collision_layers, [](const std::string& name) { return trim(name).empty(); });
    if (collision_layers.empty() && property_names.empty()) return conventions;
    Conventions changed = *conventions;
    if (!collision_layers.empty())
        changed.declaration.collision_layers = std::move(collision_layers);
    if (!property_names.empty()) changed.declaration.property_names = property_names;
    return SharedConventions(std::move(changed));
}

Template parse_template(std::string_view text, const Place& place) {
    Template parsed{.place = place};
    const auto add_plain = [&](char c) {
        if (parsed.empty() || parsed.pieces.back().is_word) parsed.pieces.emplace_back();
        parsed.pieces.back().text += c;
    };
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        if (c != '{' && c != '}') {
            add_plain(c);
        } else if (at + 1 < text.size() && text[at + 1] == c) {
            add_plain(text[++at]);
        } else {
            const std::size_t end = text.find_first_of("{}", at + 1);
            if (c == '}' || end == std::string_view::npos || text[end] == '{' || end == at + 1) {
                throw Error(place, fmt::format("\"{}\" has a brace with no word or no partner; "
                                               "write {{word}}, or {{{{ for a plain brace",
                                               text));
            }
            const std::string word(trim(text.substr(at + 1, end - at - 1)));
            if (const std::string hint = did_you_mean(word, fixed_words());
                (word.starts_with("object.") || word.starts_with("map.")) && !hint.empty() &&
                std::count(fixed_words().begin(), fixed_words().end(), word) == 0) {
                throw Error(place, fmt::format("nothing supplies {{{}}}{}", word, hint));
            }
            parsed.pieces.push_back({word, true});
            at = end;
        }
    }
    return parsed;
}

}  // namespace libmap
