#pragma once

#include <deque>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "tools/common/job.hpp"
#include "tools/common/option.hpp"

namespace cli {

/// What a tool makes of its maps, which decides the shared options that it has.
enum class Kind : std::uint8_t {
    transform,  ///< Changes each scene and writes it.
    check,      ///< A gate: passes a scene on only if told where to, and only without errors.
    repair,     ///< A gate that can be asked to change the scene.
    inspect,    ///< Writes no scene.
    draw,       ///< Writes a picture, to `Job::output_path`.
    generate,   ///< Has no input: fills in one scene, which is written.
};

constexpr bool is_gate(Kind kind) { return kind == Kind::check || kind == Kind::repair; }

struct Example {
    std::string command;
    std::string purpose;
};

/// Everything that a tool says about itself.
struct Description {
    std::string name;
    std::string summary;
    Kind kind = Kind::transform;
    std::deque<Option> options;
    std::vector<Example> examples;
};

/// The steps of a run that are the tool's own. Any may be empty.
struct Steps {
    /// Runs first and once, with all the maps that the inputs stand for. They last for the run.
    std::function<void(std::span<const libmap::MapEntry> maps)> listed;
    /// Runs when the options are read, before any map, and again if later maps have another config
    /// file. Returning false ends the run there.
    std::function<bool(Result& run, std::span<const libmap::Path> inputs)> start;
    /// Runs for each loaded map, on several threads at once.
    std::function<void(Job& job)> each;
    /// Whether `across` is to run on these maps, which then all stay in memory. If not, and they
    /// have several config files, it is asked again for those of each.
    std::function<bool(std::span<const libmap::MapEntry> maps)> wants_all;
    /// Runs once on all the maps that could be read, after `each` and before anything is written.
    std::function<void(std::span<Job* const> jobs, Result& run)> across;
    /// Runs for each map after `across`, when severities and the baseline have been applied to its
    /// findings: the place to draw them.
    std::function<void(Job& job)> finish;
    /// Runs last, after every `finish`, if `across` was wanted.
    std::function<void(std::span<Job* const> jobs, Result& run)> end;
    /// Whether the tool's own options name an output, so that standard output is not the default.
    std::function<bool()> has_other_output;
    /// Whether the tool makes a single output of these maps, so that `-o` will do for them.
    std::function<bool(std::span<const libmap::MapEntry> maps)> joins;
    /// The tool takes new art from `--assets`, which therefore need not match a map's own.
    bool adds_art = false;
    /// Runs when every map has been written, for findings that are true only of them all.
    std::function<void(Result& run)> last;
};

/// A command-line tool. Inputs, batches, config, output, reports and exit codes are handled here,
/// for all of them. An `Error` thrown by a step is reported, and costs only that map.
class Tool {
public:
    Tool(std::string name, std::string summary);

    /// Adds an option; see `make_option`. It can also be set in the tool's table of the config
    /// file.
    template <class T>
    Option& option(std::string names, T& target, std::string help) {
        return add(make_option(std::move(names), target, std::move(help)));
    }
    template <class T>
    Option& choice(std::string names, T& target, std::vector<std::pair<std::string, T>> choices,
                   std::string help) {
        return add(make_choice(std::move(names), target, std::move(choices), std::move(help)));
    }
    Option& add(Option option);
    void example(std::string command, std::string purpose);

    /// Runs the tool, and returns its exit code.
    int run(int argc, char** argv, Kind kind, const Steps& steps);
    int run(int argc, char** argv, Kind kind, std::function<void(Job&)> each) {
        return run(argc, argv, kind, Steps{.each = std::move(each)});
    }

private:
    Description description_;
};

}  // namespace cli
