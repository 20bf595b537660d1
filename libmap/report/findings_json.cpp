#include "libmap/report/findings_json.hpp"

#include <fmt/core.h>

#include <map>
#include <nlohmann/json.hpp>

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

ordered_json sarif_result(const Finding& finding, std::size_t rule_index) {
    ordered_json result;
    result["ruleId"] = finding.rule;
    result["ruleIndex"] = rule_index;
    result["level"] = name_of(finding.severity);
    result["message"] =
        sarif_message(finding.message + (finding.help.empty() ? "" : "\nhelp: " + finding.help));
    if (!finding.place.file.empty()) {
        ordered_json& location = result["locations"][0]["physicalLocation"];
        location["artifactLocation"]["uri"] = file_uri(finding.place.file);
        if (finding.place.line > 0) location["region"]["startLine"] = finding.place.line;
    }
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
    for (const Finding& finding : findings) {
        const auto [entry, added] = index_of.try_emplace(finding.rule, index_of.size());
        results.push_back(sarif_result(finding, entry->second));
        if (!added) continue;
        ordered_json& description = driver["rules"].emplace_back();
        description["id"] = finding.rule;
        for (const Rule* rule : rules) {
            if (rule->name != finding.rule) continue;
            description["shortDescription"] = sarif_message(rule->summary);
            description["fullDescription"] = sarif_message(rule->why);
            description["defaultConfiguration"]["level"] = name_of(rule->severity);
        }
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
