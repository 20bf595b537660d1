#include "libmap/report/findings_json.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "libmap/core/hash.hpp"
#include "libmap/core/path.hpp"

namespace libmap {
namespace {

using nlohmann::ordered_json;

void append_json(std::string& out, const ordered_json& json, int depth, int spread_levels) {
    if (depth >= spread_levels || !json.is_structured() || json.empty()) {
        out += json.dump(-1, ' ', false, ordered_json::error_handler_t::replace);
        return;
    }
    out += json.is_object() ? '{' : '[';
    for (auto item = json.begin(); item != json.end(); ++item) {
        out.append(item == json.begin() ? "\n" : ",\n").append(2 * depth + 2, ' ');
        if (json.is_object()) {
            append_json(out, item.key(), 0, 0);
            out += ": ";
        }
        append_json(out, *item, depth + 1, spread_levels);
    }
    out.append("\n").append(2 * depth, ' ') += json.is_object() ? '}' : ']';
}

std::string file_uri(const std::string& file) {
    const bool absolute = path_from_utf8(file).is_absolute();
    std::string uri = !absolute ? "" : file.starts_with('/') ? "file://" : "file:///";
    for (const char c : file) {
        const bool plain =
            (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') ||
            std::string_view("-._~/").find(c) != std::string_view::npos || (absolute && c == ':');
        uri += plain ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
    }
    return uri;
}

/// In a SARIF message, braces mark arguments and square brackets mark links.
ordered_json sarif_message(std::string_view text) {
    std::string escaped;
    for (const char c : text) {
        if (c == '[' || c == ']') escaped += '\\';
        escaped.append(c == '{' || c == '}' ? 2 : 1, c);
    }
    return {{"text", escaped}};
}

/// GitHub wants a file and a whole region for each result. A finding with no line is at the start
/// of its file, and one with no file is at the working directory.
ordered_json sarif_location(const Place& place) {
    const std::string file = utf8(path_from_utf8(place.file).lexically_normal());
    const int line = std::max(place.line, 1);
    ordered_json location;
    location["artifactLocation"]["uri"] = file.empty() ? "." : file_uri(file);
    location["region"] = {
        {"startLine", line}, {"startColumn", 1}, {"endLine", line}, {"endColumn", 1}};
    return location;
}

/// What tells an alert from the others in its file, and stays when lines move. `seen` counts
/// equals.
std::string sarif_fingerprint(const Finding& finding, std::map<std::string, int>& seen) {
    const std::string hash =
        fmt::format("{:016x}", hash_bytes(finding.rule + '\n' + finding.message));
    return fmt::format("{}:{}", hash, ++seen[hash + finding.place.file]);
}

/// GitHub wants all three texts, so a rule that is not among `rules` has its name for them.
ordered_json sarif_rule(const std::string& name, std::span<const Rule* const> rules) {
    const auto found = std::find_if(rules.begin(), rules.end(),
                                    [&](const Rule* rule) { return rule->name == name; });
    const Rule rule = found != rules.end() ? **found : Rule{name, Severity::warning, name, name};
    ordered_json description;
    description["id"] = name;
    description["shortDescription"] = sarif_message(rule.summary);
    description["fullDescription"] = sarif_message(rule.why.empty() ? rule.summary : rule.why);
    description["help"] = sarif_message(fmt::format("{}\n\n{}", rule.summary, rule.why));
    description["defaultConfiguration"]["level"] = name_of(rule.severity);
    return description;
}

ordered_json sarif_result(const Finding& finding, std::size_t rule_index, std::string fingerprint) {
    ordered_json result;
    result["ruleId"] = finding.rule;
    result["ruleIndex"] = rule_index;
    result["level"] = name_of(finding.severity);
    result["message"] =
        sarif_message(finding.message + (finding.help.empty() ? "" : "\nhelp: " + finding.help));
    result["locations"][0]["physicalLocation"] = sarif_location(finding.place);
    result["partialFingerprints"]["primaryLocationLineHash"] = std::move(fingerprint);
    if (finding.cell) result["properties"]["cell"] = {finding.cell->x, finding.cell->y};
    if (finding.object) result["properties"]["object"] = *finding.object;
    return result;
}

}  // namespace

ordered_json findings_json(const Findings& findings) {
    ordered_json list = ordered_json::array();
    for (const Finding& finding : findings) {
        ordered_json& entry = list.emplace_back();
        entry["rule"] = finding.rule;
        entry["severity"] = name_of(finding.severity);
        entry["file"] = finding.place.file;
        entry["line"] = finding.place.line > 0 ? ordered_json(finding.place.line) : ordered_json();
        entry["cell"] =
            finding.cell ? ordered_json{finding.cell->x, finding.cell->y} : ordered_json();
        entry["object"] = finding.object ? ordered_json(*finding.object) : ordered_json();
        entry["message"] = finding.message;
        if (!finding.help.empty()) entry["help"] = finding.help;
    }
    return list;
}

std::string sarif_report(const Findings& findings, std::span<const Rule* const> rules,
                         std::string_view tool, bool completed) {
    ordered_json run;
    ordered_json driver{
        {"name", tool}, {"version", TILEWRIGHT_VERSION}, {"rules", ordered_json::array()}};
    ordered_json results = ordered_json::array();
    std::map<std::string, std::size_t> index_of;
    std::map<std::string, int> seen;
    for (const Finding& finding : findings) {
        const auto [entry, added] = index_of.try_emplace(finding.rule, index_of.size());
        results.push_back(sarif_result(finding, entry->second, sarif_fingerprint(finding, seen)));
        if (added) driver["rules"].push_back(sarif_rule(finding.rule, rules));
    }
    run["tool"]["driver"] = std::move(driver);
    run["invocations"][0]["executionSuccessful"] = completed;
    run["results"] = std::move(results);
    ordered_json report{{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"},
                        {"version", "2.1.0"}};
    report["runs"].push_back(std::move(run));
    return json_text(report, 4);
}

std::string json_text(const ordered_json& json, int spread_levels) {
    std::string out;
    append_json(out, json, 0, spread_levels);
    out += '\n';
    return out;
}

}  // namespace libmap
