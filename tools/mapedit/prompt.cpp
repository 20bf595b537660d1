#include "tools/mapedit/prompt.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "libmap/core/system.hpp"
#include "libmap/core/text.hpp"
#include "libmap/formats/format.hpp"
#include "tools/common/scene_output.hpp"
#include "tools/common/terminal.hpp"
#include "tools/mapedit/line_reader.hpp"
#include "tools/mapedit/session.hpp"

namespace mapedit {
namespace {

using namespace libmap;

class Prompt {
public:
    Prompt(cli::Job& job, std::uint64_t seed)
        : job_(job),
          session_(job, seed, cli::wants_colour(os::standard_error)),
          inputs_(job.journal.files),
          piped_on_(!has_output_file(job.settings) && !os::is_terminal(os::standard_output)) {}

    void run() {
        const CellRect map = cell_bounds(job_.scene);
        terminal_.print(fmt::format("{}: {}x{} cells. `help` lists the commands.\n",
                                    printable(job_.name()), map.width, map.height));
        LineReader reader("mapedit> ", [&](std::span<const std::string> words) {
            return session_.editor().completions(words);
        });
        for (bool done = false; !done;) {
            const auto line = reader.read();
            if (!line) terminal_.print("\n");
            // The end of input twice running: the user insists, or the terminal is gone.
            if (std::exchange(at_end_, !line) && !line) throw Error("left with unsaved changes");
            try {
                done = take(line.value_or("quit"));
            } catch (const Error& error) {
                terminal_.print(error);
            }
        }
    }

private:
    /// Returns whether the user has left.
    bool take(std::string_view line) {
        Outcome outcome = session_.run(line);
        terminal_.print(outcome.reply.text);
        tell(std::move(outcome.reply.findings));
        if (outcome.to_output) save_to_output();
        write(outcome.files);
        if (outcome.saves && !has_output_file(job_.settings)) saved_ = revision();
        if (outcome.quit && !outcome.abandon) leave();
        job_.discard = outcome.abandon || !piped_on_;
        return outcome.quit;
    }

    void leave() {
        if (piped_on_) return;
        if (has_output_file(job_.settings)) {
            if (!wrote_output_ || saved_ != revision()) save_to_output();
        } else if (saved_ != revision()) {
            throw Error(
                "there are unsaved changes; `save FILE` keeps them, and `abort` leaves without");
        }
    }

    void save_to_output() {
        write(cli::encode_output(job_));
        tell(std::exchange(job_.journal.findings, {}));
        saved_ = revision();
        wrote_output_ = true;
    }

    void write(std::vector<FileContent> files) {
        for (FileContent& file : files) {
            const auto earlier = written_.find(identity_of(file.path));
            if (earlier != written_.end() && stamp_of(file.path) != FileStamp{})
                file.replaces = earlier->second;
        }
        std::erase_if(files, [](const FileContent& file) {
            return (file.replaces == file.bytes && stamp_of(file.path) != FileStamp{}) ||
                   file_holds(file.path, file.bytes.view());
        });
        if (job_.settings.check) return;
        for (const FileContent& file : files) {
            const auto same = [&](const Path& input) {
                return identity_of(input) == identity_of(file.path);
            };
            if (!job_.settings.in_place && std::any_of(inputs_.begin(), inputs_.end(), same)) {
                throw Error({utf8(file.path)},
                            "it is an input, and inputs are replaced only with --in-place");
            }
        }
        write_files(files, true);
        for (const FileContent& file : files) {
            written_[identity_of(file.path)] = file.bytes;
            terminal_.print("wrote " + printable(utf8(file.path)) + '\n');
        }
    }

    void tell(Findings findings) {
        for (Finding& finding : findings) {
            if (finding.place.file.empty()) finding.place.file = job_.name();
        }
        terminal_.print(findings, Severity::note);
    }

    std::size_t revision() const { return session_.editor().revision(); }

    cli::Job& job_;
    Session session_;
    cli::Terminal terminal_{"mapedit"};
    std::vector<Path> inputs_;
    std::map<Path, Bytes> written_;  ///< What each file was last saved with, by its identity.
    bool piped_on_;                  ///< The scene goes to standard output in the end.
    std::size_t saved_ = 0;
    bool wrote_output_ = false;
    bool at_end_ = false;
};

}  // namespace

void edit_at_prompt(cli::Job& job, std::uint64_t seed) {
    if (!job.alone) throw Error("the prompt edits one map; for several, use -e or --script");
    job.input_stamp = {};  // The work of a sitting is not thrown away because the input changed.
    Prompt(job, seed).run();
}

}  // namespace mapedit
