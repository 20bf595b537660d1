#include "libmap/core/finding.hpp"

#include <algorithm>
#include <iterator>

namespace libmap {

std::string_view name_of(Severity severity) {
    if (severity == Severity::note) return "note";
    return severity == Severity::warning ? "warning" : "error";
}

Finding make_finding(const Rule& rule, Place place, std::string message,
                     std::optional<CellPos> cell) {
    return {.rule = std::string(rule.name),
            .severity = rule.severity,
            .place = std::move(place),
            .cell = cell,
            .message = std::move(message)};
}

void extend(Finding& finding, CellPos cell) {
    std::vector<CellRect>& runs = finding.extent;
    if (!runs.empty() && runs.back().y == cell.y && runs.back().right() == cell.x) {
        ++runs.back().width;
    } else {
        runs.push_back({cell.x, cell.y, 1, 1});
    }
}

void append(Findings& findings, Findings more) {
    findings.insert(findings.end(), std::make_move_iterator(more.begin()),
                    std::make_move_iterator(more.end()));
}

bool has_errors(const Findings& findings) {
    return std::any_of(findings.begin(), findings.end(),
                       [](const Finding& finding) { return finding.severity == Severity::error; });
}

}  // namespace libmap
