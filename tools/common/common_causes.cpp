#include "tools/common/common_causes.hpp"

#include <fmt/core.h>

#include "libmap/core/text.hpp"
#include "libmap/lint/rules.hpp"
#include "libmap/render/rules.hpp"

namespace cli {
namespace {

std::string first_few(std::span<const std::string> names) {
    constexpr std::size_t most = 5;
    return libmap::join(names.first(std::min(names.size(), most)), ", ") +
           (names.size() > most ? fmt::format(" and {} more", names.size() - most) : "");
}

bool is_lack_of_cells(const libmap::Error& failure) {
    return failure.cause().starts_with("the map does not say what blocks");
}

}  // namespace

void CommonCauses::WithoutCells::add(const Job& job) {
    maps.push_back(job.name());
    layers.add(job.layers_without_cells);
}

std::string CommonCauses::WithoutCells::message() const {
    if (maps.size() == 1) return "the map does not say what blocks walking";
    return fmt::format("{} maps do not say what blocks walking ({})", maps.size(), first_few(maps));
}

std::string CommonCauses::WithoutCells::help() const {
    return fmt::format(
        "{} layers are {}; name one with --collision-layer, or let mapinfo MAPS --suggest-config "
        "find the game's words",
        maps.size() == 1 ? "its" : "their", layers.listed());
}

void CommonCauses::take_findings(Job& job) {
    std::erase_if(job.findings, [&](const libmap::Finding& finding) {
        if (finding.rule != libmap::rules::collision_layer_drawn.name) return false;
        const auto [known, is_new] =
            drawn_.try_emplace(finding.message, finding, std::vector<std::string>());
        if (!is_new) known->second.second.push_back(job.name());
        return true;
    });
    if (job.layers_without_cells.empty()) return;
    std::erase_if(job.findings, [&](const libmap::Finding& finding) {
        if (finding.rule != libmap::rules::cells_unknown.name) return false;
        if (unchecked_.maps.empty()) first_unchecked_ = finding;
        unchecked_.add(job);
        return true;
    });
}

bool CommonCauses::take_failure(const Job& job, const libmap::Error& failure) {
    if (!job.layers_without_cells.empty() && is_lack_of_cells(failure)) {
        failed_.add(job);
        return true;
    }
    const std::string& file = failure.place().file;
    const bool is_elsewhere = !file.empty() && file != job.file_name();
    if (job.alone || !(is_elsewhere || failure.cause().ends_with("\" does not exist")))
        return false;
    const auto [known, is_new] = sharing_.try_emplace(
        is_elsewhere ? failure.what() : failure.cause(), failure, std::vector<std::string>());
    if (!is_new) known->second.second.push_back(job.name());
    return !is_new;
}

libmap::Findings CommonCauses::findings() const {
    libmap::Findings findings;
    for (const auto& [message, shared] : drawn_) {
        const auto& [first, maps] = shared;
        findings.push_back(first);
        if (maps.empty()) continue;
        findings.back().message += fmt::format(
            ", as in {}: {}", libmap::counted(maps.size(), "more map"), first_few(maps));
    }
    if (unchecked_.maps.empty()) return findings;
    libmap::Finding& finding = findings.emplace_back(first_unchecked_);
    finding.message = unchecked_.message() + ", so nothing was checked against cells";
    finding.help = unchecked_.help();
    return findings;
}

std::vector<libmap::Error> CommonCauses::failures() const {
    std::vector<libmap::Error> failures;
    if (!failed_.maps.empty()) {
        failures.emplace_back(libmap::Place{failed_.maps.size() == 1 ? failed_.maps[0] : ""},
                              failed_.message() + ": " + failed_.help());
    }
    for (const auto& [what, shared] : sharing_) {
        const auto& [failure, maps] = shared;
        if (maps.empty()) continue;
        failures.emplace_back(
            failure.place(),
            fmt::format("for the same reason, {} could not be done: {}",
                        libmap::counted(maps.size(), "more map"), first_few(maps)));
    }
    return failures;
}

}  // namespace cli
