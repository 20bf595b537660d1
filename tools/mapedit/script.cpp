#include "tools/mapedit/script.hpp"

#include <algorithm>
#include <utility>

#include "libmap/core/system.hpp"
#include "libmap/core/text.hpp"
#include "tools/mapedit/prompt.hpp"
#include "tools/mapedit/session.hpp"

namespace mapedit {
namespace {

using namespace libmap;

Outcome run_line(Session& session, std::string_view text, const Place& place) {
    try {
        Outcome outcome = session.run(text);
        for (Finding& finding : outcome.reply.findings) finding.place = place;
        return outcome;
    } catch (const Error& error) {
        throw Error(place, error.what());
    }
}

/// Of two contents for one file, the later counts.
void add_files(std::vector<FileContent>& all, std::vector<FileContent> more) {
    for (FileContent& file : more) {
        std::erase_if(all, [&](const FileContent& earlier) { return earlier.path == file.path; });
        all.push_back(std::move(file));
    }
}

}  // namespace

void ScriptRunner::load(cli::Result& run, std::span<const Path> inputs) {
    if (std::exchange(loaded_, true)) return;
    for (const std::string& command : options_.commands) {
        for (const auto line : split_lines(command)) {
            lines_.push_back({{"-e", static_cast<int>(lines_.size()) + 1}, std::string(line)});
        }
    }
    Path script = options_.script;
    const bool at_terminal = os::is_terminal(os::standard_input);
    if (script.empty()) {
        if (!options_.commands.empty()) return;
        interactive_ = at_terminal;
        if (interactive_) return;
        script = "-";
    }
    if (script == "-" &&
        (inputs.empty() || std::find(inputs.begin(), inputs.end(), "-") != inputs.end())) {
        throw Error(
            "the map comes through standard input, so give the commands with -e or --script FILE");
    }
    Place place{script == "-" ? "<stdin>" : utf8(script)};
    const DecodedText decoded = decode_text(run.read(script), place.file);
    for (const auto line : split_lines(decoded.text.view())) {
        ++place.line;
        lines_.push_back({place, std::string(line)});
    }
}

void ScriptRunner::edit(cli::Job& job) {
    if (interactive_) return edit_at_prompt(job, options_.seed);
    Session session(job, options_.seed, job.settings.colour);
    std::vector<FileContent> files;
    std::size_t saved_revision = 0;
    for (const Line& line : lines_) {
        Outcome outcome = run_line(session, line.text, line.place);
        job.text += outcome.reply.text;
        append(job.findings, std::move(outcome.reply.findings));
        add_files(files, std::move(outcome.files));
        if (outcome.saves) saved_revision = session.editor().revision();
        job.discard = outcome.abandon;
        if (outcome.quit) break;
    }
    if (!job.discard) {
        const std::scoped_lock lock(mutex_);
        unwritten_[&job] = std::move(files);
    }
    // A terminal takes no scene; that is a loss only if there is unsaved work in it.
    job.discard |= !has_output_file(job.settings) && os::is_terminal(os::standard_output) &&
                   saved_revision == session.editor().revision();
}

void ScriptRunner::commit(cli::Job& job) {
    const std::scoped_lock lock(mutex_);
    const auto files = unwritten_.extract(&job);
    if (has_errors(job.findings)) {
        job.discard = true;
    } else if (files && !job.settings.check) {
        job.write(files.mapped());
    }
}

}  // namespace mapedit
