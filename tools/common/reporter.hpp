#pragma once

#include <set>

#include "libmap/report/baseline.hpp"
#include "tools/common/common_causes.hpp"
#include "tools/common/depfile.hpp"
#include "tools/common/shared_options.hpp"
#include "tools/common/terminal.hpp"

namespace cli {

enum Exit : std::uint8_t { exit_done = 0, exit_map_has_errors = 1, exit_failed = 2 };

/// The exception being handled, as an `Error`.
libmap::Error current_error();

/// Everything that a run tells: findings, text, JSON, SARIF, baseline, depfile and the exit code.
class Reporter {
public:
    Reporter(const Description& tool, const SharedOptions& options);

    /// Reads the baseline that the options name now.
    void load_baseline(Result& run);

    /// Applies severities and the baseline to findings of the job's map, and has them say which map
    /// they are about. Any thread may call it.
    void review(libmap::Findings& findings, const Job& job) const;
    /// The same, for findings of the run as a whole.
    void review(libmap::Findings& findings) const;
    /// Whether a result with reviewed findings means exit 1.
    bool fails(const Result& result) const;
    bool writes_depfile() const { return !options_.depfile.empty(); }

    /// Tells what became of one map. Called in input order.
    void report(Job& job, const std::optional<libmap::Error>& failure);
    void report(const libmap::Error& failure);
    /// Reports what explains why maps had no cells, instead of that.
    void report_instead(const libmap::Error& failure);
    void fail() { exit_ = exit_failed; }
    void progress(std::size_t done, std::size_t total);

    /// Tells of the run as a whole, writes the reports, and returns the exit code.
    int close(Result& run);

private:
    void tell(Result& result, const std::string& file);
    void tell_checked();
    void write_reports(Result& run);

    const Description& tool_;
    const SharedOptions& options_;
    Terminal terminal_;
    libmap::Baseline baseline_;
    libmap::Findings findings_;
    std::set<std::string> told_;  ///< Findings in files that several maps share.
    std::shared_ptr<Json> maps_;
    std::vector<Dependency> dependencies_;
    CommonCauses causes_;
    Checked checked_;
    std::size_t maps_read_ = 0;
    bool output_closed_ = false;
    Exit exit_ = exit_done;
};

}  // namespace cli
