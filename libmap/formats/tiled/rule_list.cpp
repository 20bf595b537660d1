#include "libmap/formats/tiled/rule_list.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "libmap/core/limits.hpp"
#include "libmap/core/pattern.hpp"
#include "libmap/core/text.hpp"
#include "libmap/formats/format.hpp"
#include "libmap/formats/rules.hpp"
#include "libmap/formats/tiled/read/project.hpp"
#include "libmap/formats/tiled/syntax/translate.hpp"

namespace libmap {
namespace {

/// Lists that name each other twice over would multiply without end.
constexpr Limit rule_list_entries{10'000, "entries in a list of rules and the lists in it"};

bool is_rule_list(const Path& file) { return extension_of(file) == ".txt"; }

Path named_rules(const Path& folder, std::string_view reference, const Place& place,
                 Journal& journal) {
    const std::optional<Path> found = find_asset(folder, reference, place, journal);
    std::error_code unknown;
    if (found && std::filesystem::is_regular_file(*found, unknown)) return *found;
    throw Error(place, fmt::format("there is no file of rules \"{}\"", reference));
}

class RuleListReader {
public:
    RuleListReader(const Path& map_name, Journal& journal)
        : map_name_(map_name), journal_(journal) {}

    /// `applies` is what the filter in force says of the map. A list's own filters end with it.
    void read(const Path& list, bool applies) {
        open_.push_back(identity_of(list));
        const Bytes text = decode_text(read_file(list), utf8(list)).text;
        Place place{utf8(list)};
        for (const std::string_view whole : split_lines(text.view())) {
            ++place.line;
            const std::string_view line = trim(whole);
            if (line.empty() || line.starts_with('#') || line.starts_with("//")) continue;
            rule_list_entries.check(++entries_, place);
            if (line.starts_with('[') && line.ends_with(']')) {
                applies = fits(trim(line.substr(1, line.size() - 2)));
            } else if (is_rule_list(path_from_utf8(line))) {
                include(named_rules(list.parent_path(), line, place, journal_), applies, place);
            } else if (applies) {
                rule_maps.push_back(named_rules(list.parent_path(), line, place, journal_));
            }
        }
        open_.pop_back();
    }

    std::vector<Path> rule_maps;

private:
    bool fits(std::string_view glob) const {
        return matches_glob(glob, utf8(map_name_.filename())) ||
               matches_glob(glob, utf8(map_name_.stem()));
    }

    void include(const Path& list, bool applies, const Place& place) {
        limits::nesting.check(std::ssize(open_), place);
        if (std::ranges::count(open_, identity_of(list)) == 0) return read(list, applies);
        journal_.findings.push_back(
            make_finding(rules::automap_list_cycle, place,
                         fmt::format("the list {} includes itself", utf8(list.filename()))));
    }

    const Path& map_name_;
    Journal& journal_;
    std::vector<Path> open_;
    std::int64_t entries_ = 0;
};

}  // namespace

Path find_automap_rules(const Path& folder, const LoadOptions& options, Journal& journal) {
    std::error_code unknown;
    if (Path beside = folder / "rules.txt"; std::filesystem::exists(beside, unknown)) return beside;
    const Path project = tiled::nearest_project(folder, options);
    if (project.empty()) return {};
    journal.files.push_back(project);
    const Bytes text = decode_text(read_file(project), utf8(project)).text;
    const tiled::Json root = tiled::parse_json(text, utf8(project));
    const tiled::Json* setting = root.find("automappingRulesFile");
    if (setting == nullptr || setting->kind != tiled::Json::Kind::string ||
        setting->value().empty())
        return {};
    return named_rules(project.parent_path(), setting->value(), {utf8(project), setting->line},
                       journal);
}

std::vector<Path> list_rule_maps(const Path& rules, const Path& map_name, Journal& journal) {
    journal.files.push_back(rules);
    if (!is_rule_list(rules)) return {rules};
    RuleListReader reader(map_name, journal);
    reader.read(rules, true);
    return std::move(reader.rule_maps);
}

}  // namespace libmap
