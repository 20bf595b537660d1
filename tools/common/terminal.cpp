#include "tools/common/terminal.hpp"

#include <fmt/core.h>

#include <array>
#include <cstdlib>

#include "libmap/core/file.hpp"
#include "libmap/core/system.hpp"
#include "libmap/core/text.hpp"

namespace cli {

bool wants_colour(int stream) {
    const char* no_colour = std::getenv("NO_COLOR");
    const char* term = std::getenv("TERM");
    return libmap::os::is_terminal(stream) && (no_colour == nullptr || *no_colour == '\0') &&
           (term == nullptr || std::string_view(term) != "dumb");
}

void print_output(std::string_view text) { libmap::write_file("-", text); }

Terminal::Terminal(std::string tool)
    : tool_(std::move(tool)),
      colour_(wants_colour(libmap::os::standard_error)),
      interactive_(libmap::os::is_terminal(libmap::os::standard_error)) {}

void Terminal::print(std::string_view text) {
    // If standard error is gone there is nobody left to tell, and the exit code still speaks.
    if (progress_width_ > 0) {
        libmap::os::write_all(libmap::os::standard_error,
                              '\r' + std::string(progress_width_, ' ') + '\r');
        progress_width_ = 0;
    }
    libmap::os::write_all(libmap::os::standard_error, text);
}

std::string Terminal::line(const libmap::Place& place, libmap::Severity severity,
                           std::string_view message) const {
    std::string where = place.file.empty() ? tool_ : libmap::printable(place.file);
    if (place.line > 0) where += fmt::format(":{}", place.line);
    if (!colour_)
        return fmt::format("{}: {}: {}", where, name_of(severity), libmap::printable(message));
    constexpr std::array colours{36, 33, 31};
    return fmt::format("\x1b[1m{}: \x1b[{}m{}:\x1b[0m {}", where,
                       colours.at(static_cast<std::size_t>(severity)), name_of(severity),
                       libmap::printable(message));
}

void Terminal::print(const libmap::Error& error) {
    print(line(error.place(), libmap::Severity::error, error.cause()) + '\n');
}

void Terminal::print(const libmap::Findings& findings, libmap::Severity least) {
    std::string text;
    for (const libmap::Finding& finding : findings) {
        if (finding.severity < least) continue;
        text += line(finding.place, finding.severity, finding.message + " [" + finding.rule + ']') +
                '\n';
        if (!finding.help.empty()) text += "  help: " + libmap::printable(finding.help) + '\n';
    }
    print(text);
}

void Terminal::progress(std::size_t done, std::size_t total) {
    if (!interactive_ || done >= total) return;
    const std::string text = fmt::format("{}: {} of {} maps", tool_, done, total);
    print(text);
    progress_width_ = text.size();
}

}  // namespace cli
