#include "libmap/report/baseline.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "libmap/core/text.hpp"
#include "libmap/report/findings_json.hpp"

namespace libmap {
namespace {

constexpr const char* baseline_marker = "tilewright-baseline";
constexpr int baseline_version = 2;
constexpr std::string_view unreachable_rule = "map-unreachable";

/// JSON cannot hold text that is no UTF-8.
std::string storable(const std::string& text) {
    return is_valid_utf8(text) ? text : printable(text);
}

/// Names files as a baseline in `folder` does, whatever the working directory.
class BaselineNames {
public:
    explicit BaselineNames(Path folder) : folder_(std::move(folder)) {}

    const std::string& operator()(const std::string& file) {
        const auto [entry, added] = names_.try_emplace(file, file);
        if (added && !file.empty() && file != "<stdin>") {
            entry->second =
                relative_reference(identity_of(path_from_utf8(file)), identity_of(folder_));
            entry->second = storable(entry->second);
        }
        return entry->second;
    }

private:
    Path folder_;
    std::map<std::string, std::string> names_;
};

/// The numbers and quoted names in a message, sorted.
std::string facts_of(std::string_view message) {
    constexpr std::string_view digits = "0123456789";
    std::vector<std::string> facts;
    for (std::size_t at = 0; (at = message.find_first_of("\"0123456789", at)) < message.size();) {
        const bool quoted = message[at] == '"';
        const auto end =
            std::min(quoted ? message.find('"', at + 1) : message.find_first_not_of(digits, at),
                     message.size());
        facts.emplace_back(message.substr(at, end - at));
        at = quoted ? end + 1 : end;
    }
    std::sort(facts.begin(), facts.end());
    return join(facts, " ");
}

}  // namespace

Baseline::Baseline(const Bytes& bytes, const Path& file) : folder_(file.parent_path()) {
    using nlohmann::ordered_json;
    const Bytes text = decode_text(bytes, utf8(file)).text;
    try {
        const auto json = ordered_json::parse(text.view());
        if (!json.contains(baseline_marker))
            throw Error({utf8(file)}, "not a baseline; make one with --write-baseline");
        const auto& version = json.at(baseline_marker);
        if (version != 1 && version != baseline_version)
            throw Error({utf8(file)}, "the baseline's version is unknown");
        for (const auto& entry : json.at("findings")) read_entry(entry, version.get<int>());
    } catch (const ordered_json::parse_error& error) {
        const auto line =
            std::max<std::size_t>(split_lines(text.view().substr(0, error.byte)).size(), 1);
        throw Error({utf8(file), static_cast<int>(line)}, "the baseline is no valid JSON");
    } catch (const ordered_json::exception& error) {
        const std::string_view cause = error.what();
        throw Error({utf8(file)},
                    "the baseline is damaged:" + std::string(cause.substr(cause.find(']') + 1)));
    }
}

void Baseline::Faults::add(CellRect run) {
    std::map<int, int>& row = runs[run.y];
    int left = run.x;
    int right = run.right();
    for (auto next = row.upper_bound(right);
         next != row.begin() && std::prev(next)->second >= left;) {
        left = std::min(left, std::prev(next)->first);
        right = std::max(right, std::prev(next)->second);
        row.erase(std::prev(next));
    }
    row[left] = right;
}

bool Baseline::Faults::has(CellRect run) const {
    const auto row = runs.find(run.y);
    if (row == runs.end()) return false;
    const auto next = row->second.upper_bound(run.x);
    return next != row->second.begin() && std::prev(next)->second >= run.right();
}

void Baseline::read_entry(const nlohmann::ordered_json& entry, int version) {
    const std::string message = entry.value("message", "");
    Key key{entry.at("rule").get<std::string>(),
            entry.at("file").get<std::string>(),
            {},
            {},
            facts_of(message)};
    auto& [rule, file, object, cell, facts] = key;
    std::replace(file.begin(), file.end(), '\\', '/');
    const auto has = [&](const char* name) {
        return entry.contains(name) && !entry.at(name).is_null();
    };
    if (has("object")) object = entry.at("object").get<int>();
    if (has("cell")) cell = CellPos{entry["cell"].at(0).get<int>(), entry["cell"].at(1).get<int>()};
    if (version == 1 && rule == unreachable_rule) {
        const std::string_view names = std::string_view(message).substr(message.find(':') + 1);
        for (const std::string_view name : split(names, ',')) unreachable_.emplace(name);
    }
    if (!has("extent") && !has("members")) {
        ++counts_[key];
        return;
    }
    Faults& faults = faults_[{rule, file}];
    for (const auto& member : entry.value("members", nlohmann::ordered_json::array()))
        faults.members.insert(member.get<std::string>());
    for (const auto& run : entry.value("extent", nlohmann::ordered_json::array())) {
        constexpr int farthest = 1 << 29;
        const auto part = [&](int i) {
            return std::clamp(run.at(i).get<int>(), -farthest, farthest);
        };
        faults.add({part(0), part(1), std::max(part(2), 0), 1});
    }
}

bool Baseline::has_all_faults(const Finding& finding, const std::string& file) const {
    if (finding.rule == unreachable_rule && !unreachable_.empty()) {
        const std::string name = finding.message.substr(0, finding.message.rfind(" cannot be"));
        if (unreachable_.contains(name) || unreachable_.contains(finding.members.at(0)))
            return true;
    }
    const auto found = faults_.find({finding.rule, file});
    if (found == faults_.end() || (finding.extent.empty() && finding.members.empty())) return false;
    const Faults& faults = found->second;
    return std::ranges::all_of(finding.members,
                               [&](const std::string& member) {
                                   return faults.members.contains(storable(member));
                               }) &&
           std::ranges::all_of(finding.extent, [&](CellRect run) { return faults.has(run); });
}

void Baseline::hide(Findings& findings) const {
    if (counts_.empty() && faults_.empty()) return;
    BaselineNames name(folder_);
    std::map<Key, int> seen;
    std::erase_if(findings, [&](const Finding& finding) {
        Key key{finding.rule, name(finding.place.file), finding.object, finding.cell,
                facts_of(storable(finding.message))};
        std::replace(std::get<1>(key).begin(), std::get<1>(key).end(), '\\', '/');
        if (has_all_faults(finding, std::get<1>(key))) return true;
        const auto known = counts_.find(key);
        return known != counts_.end() && ++seen[key] <= known->second;
    });
}

std::string Baseline::encode(const Findings& findings, const Path& file) {
    BaselineNames name(file.parent_path());
    Findings recorded = findings;
    for (Finding& finding : recorded) {
        finding.place.file = name(finding.place.file);
        finding.message = storable(finding.message);
        finding.help.clear();
    }
    std::stable_sort(recorded.begin(), recorded.end(), [](const Finding& a, const Finding& b) {
        return std::tie(a.place.file, a.rule, a.object, a.cell) <
               std::tie(b.place.file, b.rule, b.object, b.cell);
    });
    auto list = findings_json(recorded);
    for (std::size_t i = 0; i < recorded.size(); ++i) {
        auto& entry = list[i];
        entry.erase("line");
        entry.erase("severity");
        for (const std::string& member : recorded[i].members)
            entry["members"].push_back(storable(member));
        for (const CellRect run : recorded[i].extent)
            entry["extent"].push_back({run.x, run.y, run.width});
    }
    nlohmann::ordered_json json;
    json[baseline_marker] = baseline_version;
    json["findings"] = std::move(list);
    return json_text(json);
}

}  // namespace libmap
