#pragma once

#include <string>

#include "libmap/core/finding.hpp"

namespace cli {

/// Whether that standard stream is a terminal that wants colour.
bool wants_colour(int stream);

/// Throws an `Error` if standard output cannot be written.
void print_output(std::string_view text);

/// Standard error: findings, errors, and a line of progress if it is a terminal.
class Terminal {
public:
    explicit Terminal(std::string tool);

    void print(std::string_view text);
    void print(const libmap::Error& error);
    void print(const libmap::Findings& findings, libmap::Severity least);
    /// Shows a line that the next output replaces.
    void progress(std::size_t done, std::size_t total);

private:
    std::string line(const libmap::Place& place, libmap::Severity severity,
                     std::string_view message) const;

    std::string tool_;
    bool colour_;
    bool interactive_;
    std::size_t progress_width_ = 0;
};

}  // namespace cli
