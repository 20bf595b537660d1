#include "libmap/formats/server/scn_list.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "libmap/core/limits.hpp"
#include "libmap/formats/rules.hpp"

namespace libmap::server {
namespace {

/// A whole number, which may be written with a fraction.
std::optional<std::int64_t> whole_part(std::string_view text) {
    if (const auto exact = parse_integer(text)) return exact;
    const auto number = parse_number(text);
    if (!number || std::abs(*number) > 9e18) return std::nullopt;
    return static_cast<std::int64_t>(*number);
}

int to_int(std::int64_t value) {
    return static_cast<int>(std::clamp<std::int64_t>(value, -1'000'000'000, 1'000'000'000));
}

/// Reads the keys of one section, and notes which were used and what is wrong with them.
class SectionReader {
public:
    SectionReader(const IniFile& file, const IniSection& section, std::optional<int> number,
                  ListContent& content)
        : file_(file),
          section_(section),
          number_(number),
          content_(content),
          used_(section.keys.size()) {}

    const IniSection& section() const { return section_; }
    Place place() const { return {file_.name, section_.line}; }

    const IniKey* use(const IniKey* key) {
        if (key) used_[key - section_.keys.data()] = true;
        return key;
    }
    const IniKey* use(std::string_view key) { return use(section_.find(key)); }

    std::string text(std::string_view name) {
        const IniKey* key = use(name);
        return key ? file_.charset.to_utf8(key->value) : std::string();
    }

    /// Nothing if the key is missing or empty; or holds no number, which is a flaw.
    template <class Parse>
    auto number(const IniKey* key, const Parse& parse) -> decltype(parse(key->value)) {
        if (!key || key->value.empty()) return std::nullopt;
        const auto value = parse(key->value);
        if (!value) {
            flaw(rules::bad_number, key->line,
                 fmt::format("{} in {} is \"{}\", which is no number", key->name, title(),
                             file_.charset.to_utf8(key->value)));
        }
        return value;
    }
    std::optional<std::int64_t> whole(std::string_view key) { return number(use(key), whole_part); }

    /// A coordinate in plane space. One that is far outside any map is drawn in, and stays outside.
    std::optional<double> coordinate(const IniKey* key) {
        const auto units = number(key, parse_number);
        if (!units) return std::nullopt;
        return std::clamp(*units, -1e8, 1e8) * plane_per_unit;
    }
    std::optional<PlanePoint> point(const IniKey* x_key, const IniKey* y_key) {
        const auto x = coordinate(x_key);
        const auto y = coordinate(y_key);
        return x && y ? std::optional(PlanePoint{*x, *y}) : std::nullopt;
    }

    /// The keys that were not used.
    Properties rest() const {
        Properties properties;
        for (std::size_t i = 0; i < used_.size(); ++i) {
            const IniKey& key = section_.keys[i];
            if (used_[i] || key.repeated || key.name.empty()) continue;
            properties.push_back(
                {file_.charset.to_utf8(key.name), file_.charset.to_utf8(key.value)});
        }
        return properties;
    }

    Finding& flaw(const Rule& rule, int line, std::string message) {
        Finding finding = make_finding(rule, Place{file_.name, line}, std::move(message));
        finding.object = number_;
        finding.ignored = section_.find("ignore") != nullptr;
        if (finding.ignored) finding.severity = Severity::note;
        return content_.flaws.emplace_back(std::move(finding));
    }

    std::string title() const { return '[' + file_.charset.to_utf8(section_.name) + ']'; }

    /// Compares a count with the rising numbers of the things that it counts, and returns it.
    std::optional<int> check_count(std::string_view name, const std::vector<int>& numbers,
                                   std::string_view noun);

private:
    const IniFile& file_;
    const IniSection& section_;
    std::optional<int> number_;
    ListContent& content_;
    std::vector<bool> used_;
};

std::optional<int> SectionReader::check_count(std::string_view name,
                                              const std::vector<int>& numbers,
                                              std::string_view noun) {
    const int found = static_cast<int>(numbers.size());
    const std::string there = fmt::format("{} {}", found == 1 ? "is" : "are", counted(found, noun));
    const IniKey* key = use(name);
    if ((!key || key->value.empty()) && found > 0) {
        flaw(rules::count_mismatch, section_.line,
             fmt::format("{} has no {}, and there {}", title(), name, there))
            .help = fmt::format("add {}={}", name, found);
    }
    const auto value = number(key, whole_part);
    if (!value) return std::nullopt;
    const int count = to_int(*value);
    if (count == found) return count;

    const auto in_use = std::lower_bound(numbers.begin(), numbers.end(), count);
    const int lowest = std::max(found, in_use == numbers.begin() ? 0 : in_use[-1] + 1);
    if (lowest < count) {
        content_.lower_counts.push_back({&section_, {std::string(name), std::to_string(lowest)}});
    }
    Finding& finding =
        flaw(rules::count_mismatch, key->line,
             fmt::format("{} in {} is {}, and there {}", key->name, title(), count, there));
    if (count < found) {
        finding.help =
            fmt::format("set it to {}, unless the rest are switched off on purpose", found);
    } else if (lowest == found) {
        finding.help =
            fmt::format("set it to {}; region-lint --fix does that in a scene's own files", found);
    } else {
        finding.help = fmt::format("number them from 0 without gaps, and set it to {}", found);
    }
    return count;
}

/// Reads what regions and entities have in common.
template <class Item>
Item read_item(SectionReader& in, int number) {
    Item item;
    item.object = number;
    item.place = in.place();
    if (const auto id = in.whole("guid"); id && *id != 0) item.id = id;
    item.name = in.text("name");
    item.script = in.text("script_name");
    if (const auto id = in.whole("script_id"); id && *id != -1) item.script = std::to_string(*id);
    return item;
}

/// Takes the key `kind` if it names one of these.
template <class Kind>
void read_kind(SectionReader& in, Kind& kind, std::initializer_list<Kind> kinds) {
    const IniKey* key = in.section().find("kind");
    for (const Kind candidate : kinds) {
        if (!key || !equal_ignoring_case(key->value, name_of(candidate))) continue;
        kind = candidate;
        in.use(key);
    }
}

/// Nothing if the area lacks a side; that is a flaw, unless all four are left empty.
std::optional<Shape> read_sides(SectionReader& in) {
    std::vector<double> sides;
    std::vector<std::string> lacking;
    for (const char* name : {"left", "top", "right", "bottom"}) {
        const IniKey* key = in.use(name);
        if (!key || key->value.empty()) lacking.emplace_back(name);
        if (const auto side = in.coordinate(key)) sides.push_back(*side);
    }
    if (!lacking.empty() && lacking.size() < 4) {
        in.flaw(rules::bad_number, in.section().line,
                fmt::format("{} has no number for {}", in.title(), join(lacking, ", ")));
    }
    if (sides.size() < 4) return std::nullopt;
    return Shape{
        ShapeKind::rectangle, {sides[0], sides[1]}, sides[2] - sides[0], sides[3] - sides[1]};
}

void read_area(SectionReader& in, int number, ListContent& content) {
    auto region = read_item<Region>(in, number);
    const auto shape = read_sides(in);
    if (!shape) return;
    region.shape = *shape;
    read_kind(in, region.kind, {RegionKind::portal, RegionKind::spawn, RegionKind::start});
    if (region.kind == RegionKind::portal) {
        region.target.map = in.text("dest_map");
        if (const auto landing = in.point(in.use("dest_x"), in.use("dest_z"))) {
            region.target.cell = cell_at({}, *landing);
        }
    }
    region.properties = in.rest();
    content.regions.push_back(std::move(region));
}

void read_monster(SectionReader& in, int number, ListContent& content) {
    auto monster = read_item<Entity>(in, number);
    read_kind(in, monster.kind, {EntityKind::npc});
    if (const auto at = in.point(in.use("pos_x"), in.use("pos_z"))) monster.points = {*at};
    if (const auto route = in.whole("patrol_id"); route && *route >= 0) {
        monster.patrol = to_int(*route);
    }
    for (const char* numeric : {"type", "dir", "respawn_time"}) {
        in.number(in.section().find(numeric), parse_number);
    }
    monster.properties = in.rest();
    content.entities.push_back(std::move(monster));
}

void read_patrol(SectionReader& in, int number, ListContent& content) {
    auto route = read_item<Entity>(in, number);
    route.kind = EntityKind::patrol;
    std::map<int, std::array<const IniKey*, 2>> points;
    for (const IniKey& key : in.section().keys) {
        if (key.repeated) continue;
        if (const auto index = number_after("POSX", key.name)) points[*index][0] = in.use(&key);
        if (const auto index = number_after("POSZ", key.name)) points[*index][1] = in.use(&key);
    }
    std::vector<int> indices;
    indices.reserve(points.size());
    for (const auto& point : points) indices.push_back(point.first);
    const auto count = in.check_count(point_count_key, indices, "point");
    for (const auto& [index, keys] : points) {
        if (count && index >= *count) break;  // No monster walks there.
        if (const auto at = in.point(keys[0], keys[1])) route.points.push_back(*at);
    }
    route.properties = in.rest();
    content.entities.push_back(std::move(route));
}

void check_list_count(const IniFile& file, const ListKind& kind, const std::vector<int>& numbers,
                      ListContent& content) {
    const IniSection absent{.name = kind.count_section, .line = 1};
    const IniSection* section = file.find(kind.count_section);
    SectionReader(file, section ? *section : absent, std::nullopt, content)
        .check_count(kind.count_key, numbers, fmt::format("[{}N] section", kind.prefix));
}

}  // namespace

std::multimap<int, const IniSection*> numbered_sections(const IniFile& file, const ListKind& kind) {
    std::multimap<int, const IniSection*> sections;
    for (const IniSection& section : file.sections) {
        if (const auto number = number_after(kind.prefix, section.name)) {
            sections.emplace_hint(sections.end(), *number, &section);
        }
    }
    return sections;
}

const IniKey* find_count(const IniFile& file, const ListKind& kind) {
    const IniSection* section = file.find(kind.count_section);
    return section ? section->find(kind.count_key) : nullptr;
}

std::optional<int> count_in(const IniKey* key) {
    const auto value = key ? whole_part(key->value) : std::nullopt;
    return value ? std::optional(to_int(*value)) : std::nullopt;
}

Findings repeated_sections(const IniFile& file, std::string_view prefix) {
    Findings flaws;
    for (const IniSection& section : file.sections) {
        if (!section.repeated) continue;
        Finding& flaw = flaws.emplace_back(
            make_finding(rules::duplicate_section, Place{file.name, section.line},
                         fmt::format("[{}] appears again, and only the first counts",
                                     file.charset.to_utf8(section.name))));
        flaw.object = number_after(prefix, section.name);
        flaw.help = flaw.object ? "give it a free number, or remove it" : "merge the two";
    }
    return flaws;
}

ListContent read_list(const IniFile& file, const ListKind& kind) {
    limits::objects.check(std::ssize(file.sections) - 1, {file.name});
    const auto read = &kind == &event_list     ? read_area
                      : &kind == &monster_list ? read_monster
                                               : read_patrol;
    ListContent content;
    content.flaws = repeated_sections(file, kind.prefix);
    std::vector<int> numbers;
    for (const auto& [number, section] : numbered_sections(file, kind)) {
        if (!numbers.empty() && numbers.back() == number) continue;
        numbers.push_back(number);
        SectionReader in(file, *section, number, content);
        read(in, number, content);
    }
    check_list_count(file, kind, numbers, content);

    const bool scripted =
        &kind == &monster_list &&
        std::any_of(file.sections.begin(), file.sections.end(),
                    [](const auto& s) { return number_after("operate", s.name).has_value(); });
    for (Entity& entity : content.entities) entity.placeholder = scripted;
    std::stable_sort(
        content.flaws.begin(), content.flaws.end(),
        [](const Finding& a, const Finding& b) { return a.place.line < b.place.line; });
    return content;
}

std::string empty_list(const ListKind& kind) {
    return fmt::format("[{}]\n{}=0\n", kind.count_section, kind.count_key);
}

}  // namespace libmap::server
