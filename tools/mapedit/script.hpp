#pragma once

#include <map>
#include <mutex>
#include <span>

#include "tools/common/job.hpp"

namespace mapedit {

struct ScriptOptions {
    std::vector<std::string> commands;
    libmap::Path script;
    std::uint64_t seed = 0;
};

/// Runs the commands of a run on each of its maps, all or nothing; or, with none, the prompt.
class ScriptRunner {
public:
    /// `options` must outlive the runner.
    explicit ScriptRunner(const ScriptOptions& options) : options_(options) {}

    /// Gathers the commands: from the options, or else from standard input unless that is a
    /// terminal.
    void load(cli::Result& run, std::span<const libmap::Path> inputs);
    /// Edits the job's scene. An `Error` names the line. Several threads may call it.
    void edit(cli::Job& job);
    /// Writes what `save` and `picture` made, unless a command had an error among its findings.
    void commit(cli::Job& job);

private:
    struct Line {
        libmap::Place place;
        std::string text;
    };

    const ScriptOptions& options_;
    bool loaded_ = false;
    bool interactive_ = false;
    std::vector<Line> lines_;
    std::mutex mutex_;
    std::map<const cli::Job*, std::vector<libmap::FileContent>> unwritten_;
};

}  // namespace mapedit
