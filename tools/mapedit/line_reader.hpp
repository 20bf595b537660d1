#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace mapedit {

/// Reads lines from the terminal, prompting on standard error. With libedit they can be edited,
/// recalled and completed.
class LineReader {
public:
    /// Gives the words that could follow those typed so far.
    using Completer = std::function<std::vector<std::string>(std::span<const std::string>)>;

    LineReader(std::string prompt, Completer completer);
    LineReader(const LineReader&) = delete;
    LineReader& operator=(const LineReader&) = delete;
    ~LineReader();

    /// Nothing at the end of input.
    std::optional<std::string> read();

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace mapedit
