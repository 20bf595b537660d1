#include "tools/common/reporter.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "libmap/core/text.hpp"
#include "libmap/report/findings_json.hpp"
#include "tools/common/all_rules.hpp"

namespace cli {

namespace {

/// A baseline keeps the faults of a file together, so those of a shared one must say whose they
/// are.
void tie_faults_to_map(libmap::Finding& finding, const std::string& map) {
    for (const libmap::CellRect run : std::exchange(finding.extent, {})) {
        for (const libmap::CellPos cell : run) finding.members.push_back(to_string(cell));
    }
    for (std::string& member : finding.members) member = map + ": " + member;
}

}  // namespace

libmap::Error current_error() {
    try {
        throw;
    } catch (const libmap::Error& error) {
        return error;
    } catch (const std::bad_alloc&) {
        return libmap::Error("out of memory");
    } catch (const std::filesystem::filesystem_error& error) {
        return {{libmap::utf8(error.path1())}, error.code().message()};
    } catch (const std::exception& error) {
        return libmap::Error(std::string("internal error: ") + error.what());
    }
}

Reporter::Reporter(const Description& tool, const SharedOptions& options)
    : tool_(tool),
      options_(options),
      terminal_(tool.name),
      maps_(std::make_shared<Json>(Json::array())) {}

void Reporter::load_baseline(Result& run) {
    // A new baseline records everything, including what the old one hides.
    const bool used = !options_.baseline.empty() && options_.write_baseline.empty();
    baseline_ = used ? libmap::Baseline(run.read(options_.baseline), options_.baseline)
                     : libmap::Baseline();
}

void Reporter::review(libmap::Findings& findings, const Job& job) const {
    const std::string file = job.file_name();
    for (libmap::Finding& finding : findings) {
        if (finding.place.file.empty()) finding.place.file = file;
        // A shared file does not tell its maps apart, so the message must: for people, and for
        // baselines. What concerns a mere line or another file is the same for all the maps.
        const bool of_map = finding.cell || finding.object || finding.place == libmap::Place{file};
        if (of_map && !job.name_in_file().empty())
            finding.message = fmt::format("in \"{}\": {}", job.name_in_file(), finding.message);
        if (of_map && !job.name_in_file().empty()) tie_faults_to_map(finding, job.name_in_file());
    }
    review(findings);
}

void Reporter::review(libmap::Findings& findings) const {
    const auto& levels = options_.severities;
    std::erase_if(findings, [&](const libmap::Finding& finding) {
        const auto level = levels.find(finding.rule);
        return level != levels.end() && !level->second;
    });
    for (libmap::Finding& finding : findings) {
        if (const auto level = levels.find(finding.rule); level != levels.end())
            finding.severity = *level->second;
        if (finding.ignored) finding.severity = libmap::Severity::note;
    }
    baseline_.hide(findings);
}

bool Reporter::fails(const Result& result) const {
    return result.failed ||
           (options_.write_baseline.empty() && libmap::has_errors(result.findings));
}

void Reporter::tell(Result& result, const std::string& file) {
    const Settings& settings = options_.settings;
    if (fails(result)) exit_ = std::max(exit_, exit_map_has_errors);

    std::vector<std::string> in_shared_files;
    std::erase_if(result.findings, [&](const libmap::Finding& finding) {
        if (finding.place.file == file) return false;
        auto key = fmt::format("{}\n{}\n{}\n{}\n{}", finding.place.file, finding.place.line,
                               finding.rule, finding.object.value_or(-1), finding.message);
        return told_.contains(in_shared_files.emplace_back(std::move(key)));
    });
    told_.insert(in_shared_files.begin(), in_shared_files.end());

    if (options_.write_baseline.empty()) {
        terminal_.print(result.findings,
                        settings.quiet ? libmap::Severity::error : libmap::Severity::note);
    }
    if (settings.json || !options_.sarif.empty() || !options_.write_baseline.empty()) {
        libmap::append(findings_, std::move(result.findings));
    }

    if (settings.json || settings.quiet || result.text.empty() || output_closed_) return;
    const bool taken = result.used_standard_output ||
                       (!file.empty() && writes_to_standard_output(settings, tool_.kind)) ||
                       settings.output == "-" || options_.sarif == "-" ||
                       options_.write_baseline == "-" || options_.depfile == "-";
    try {
        taken ? terminal_.print(result.text) : print_output(result.text);
    } catch (const libmap::Error& error) {
        output_closed_ = true;
        report(error);
    }
}

void Reporter::report(Job& job, const std::optional<libmap::Error>& failure) {
    const std::string name = job.name();
    if (fails(job)) exit_ = std::max(exit_, exit_map_has_errors);
    if (options_.write_baseline.empty()) causes_.take_findings(job);
    tell(job, name);
    if (options_.settings.json) {
        Json& entry =
            maps_->emplace_back(Json{{"file", job.file_name()}, {"name", job.map_name()}});
        for (const auto& field : job.json().items()) entry[field.key()] = std::move(field.value());
        if (failure) entry["error"] = failure->what();
    }
    if (!failure) {
        ++maps_read_;
        checked_.maps += 1;
        checked_.portals += job.checked.portals;
        checked_.starts += job.checked.starts;
        checked_.spawns += job.checked.spawns;
        if (writes_depfile())
            dependencies_.push_back({job.first_output, std::move(job.journal.files)});
    } else if (causes_.take_failure(job, *failure)) {
        fail();
    } else if (failure->place().file.empty() && !job.entry.file.empty()) {
        report({{name}, failure->cause()});
    } else if (job.alone || failure->place().file == name) {
        report(*failure);
    } else {
        report({failure->place(), fmt::format("{} (for {})", failure->cause(), name)});
    }
}

void Reporter::report(const libmap::Error& failure) {
    terminal_.print(failure);
    exit_ = exit_failed;
}

void Reporter::report_instead(const libmap::Error& failure) {
    causes_.forget_missing_cells();
    report(failure);
}

void Reporter::tell_checked() {
    using libmap::counted;
    if (options_.settings.quiet || checked_.maps == 0) return;
    terminal_.print(fmt::format(
        "{}: checked {}, {}, {}, {} and {}{}\n", tool_.name, counted(checked_.maps, "map"),
        counted(checked_.portals, "portal"), counted(checked_.landings, "landing"),
        counted(checked_.starts, "start"), counted(checked_.spawns, "spawn"),
        checked_.portals > 0 && !checked_.as_world ? "; landings need --world" : ""));
}

void Reporter::progress(std::size_t done, std::size_t total) {
    if (!options_.settings.quiet) terminal_.progress(done, total);
}

void Reporter::write_reports(Result& run) {
    if (!options_.sarif.empty())
        run.write(options_.sarif,
                  libmap::sarif_report(findings_, all_rules(), tool_.name, exit_ != exit_failed));
    // A baseline made without some of the maps would lack their findings.
    if (!options_.write_baseline.empty() && exit_ != exit_failed) {
        run.write(options_.write_baseline,
                  libmap::Baseline::encode(findings_, options_.write_baseline));
        if (!options_.settings.quiet) {
            terminal_.print(fmt::format("{}: recorded {}\n",
                                        libmap::printable(libmap::utf8(options_.write_baseline)),
                                        libmap::counted(findings_.size(), "finding")));
        }
    }
    if (writes_depfile()) write_depfile(options_.depfile, std::move(dependencies_), run);
}

int Reporter::close(Result& run) {
    libmap::append(run.findings, std::move(run.journal.findings));
    review(run.findings);
    libmap::append(run.findings, causes_.findings());
    tell(run, "");
    for (const libmap::Error& failure : causes_.failures()) report(failure);
    checked_.landings = run.checked.landings;
    checked_.as_world = run.checked.as_world;
    try {
        if (maps_read_ > 0 || exit_ != exit_failed) write_reports(run);
    } catch (const std::exception&) {
        report(current_error());
    }
    if (is_gate(tool_.kind)) tell_checked();
    if (options_.settings.json) {
        Json all;
        all["findings"] = libmap::findings_json(findings_);
        all["maps"] = std::move(*maps_);
        if (is_gate(tool_.kind)) {
            all["checked"] = {{"maps", checked_.maps},
                              {"portals", checked_.portals},
                              {"landings", checked_.landings},
                              {"starts", checked_.starts},
                              {"spawns", checked_.spawns}};
        }
        for (const auto& field : run.json().items()) all[field.key()] = std::move(field.value());
        print_output(libmap::json_text(all));
    }
    return exit_;
}

}  // namespace cli
