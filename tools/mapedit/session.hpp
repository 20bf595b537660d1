#pragma once

#include "libmap/edit/arguments.hpp"
#include "libmap/edit/editor.hpp"
#include "tools/common/job.hpp"

namespace mapedit {

/// What one line came to. Nothing has been written yet.
struct Outcome {
    libmap::EditReply reply;
    std::vector<libmap::FileContent> files;
    bool saves = false;      ///< `files` hold the map as it is now.
    bool to_output = false;  ///< The map is to be saved where the output options say.
    bool quit = false;
    bool abandon = false;  ///< On quitting, write nothing more.
};

/// Whether the options name a file for the edited map.
bool has_output_file(const cli::Settings& settings);

/// One map in the editor, with the commands that look at it or make files of it.
class Session {
public:
    Session(cli::Job& job, std::uint64_t seed, bool colour);

    const libmap::Editor& editor() const { return editor_; }

    /// If it throws an `Error`, nothing has changed.
    Outcome run(std::string_view line);

private:
    std::string show(libmap::Arguments& arguments) const;
    libmap::FileContent picture(libmap::Arguments& arguments) const;
    Outcome save(libmap::Arguments& arguments) const;

    cli::Job& job_;
    bool colour_;
    libmap::Editor editor_;
};

}  // namespace mapedit
