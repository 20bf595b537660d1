#include "tools/common/tool.hpp"

#include <algorithm>

#include "libmap/core/system.hpp"
#include "libmap/formats/sheets/sheets.hpp"
#include "tools/common/batch.hpp"
#include "tools/common/config.hpp"
#include "tools/common/help.hpp"
#include "tools/common/inputs.hpp"

namespace cli {
namespace {

/// One run of a tool, from its arguments to its exit code.
class Run {
public:
    Run(const Description& tool, SharedOptions& options, const Arguments& arguments,
        const Steps& steps)
        : tool_(tool),
          options_(options),
          arguments_(arguments),
          steps_(steps),
          reporter_(tool, options),
          result_(options.settings, outputs_),
          batch_(tool.kind, steps, options.settings, outputs_, reporter_) {}

    int execute() {
        list_inputs();
        try {
            if (start()) run_maps();
            libmap::append(result_.findings,
                           idle_options(arguments_, options_, batch_.option_use()));
            libmap::append(result_.findings,
                           wrong_extensions(arguments_, options_.settings, tool_.kind, outputs_));
        } catch (const std::exception&) {
            reporter_.report(current_error());
            if (!config_) restore_arguments();
            // Nothing may follow an error of usage on standard output.
            if (writes_to_standard_output(options_.settings, tool_.kind)) return exit_failed;
        }
        return reporter_.close(result_);
    }

private:
    bool lacks_input() const {
        if (tool_.kind == Kind::generate) {
            return arguments_.values.empty() &&
                   libmap::os::is_terminal(libmap::os::standard_output);
        }
        return arguments_.inputs.empty() && libmap::os::is_terminal(libmap::os::standard_input);
    }

    libmap::Path config_for(const libmap::Path& input) {
        return options_.config.empty() ? finder_.nearest(input) : options_.config;
    }

    bool has_one_config() const {
        return !configs_.empty() && std::count(configs_.begin(), configs_.end(),
                                               configs_.front()) == std::ssize(configs_);
    }

    /// Sets the options for the run as a whole: by the config file that all the maps have, or else
    /// by that of the first input. False if the tool has done its job.
    bool start() {
        if (steps_.listed) steps_.listed(maps_);
        for (const libmap::MapEntry& map : maps_)
            configs_.push_back(config_for(map.file.empty() ? "-" : map.file));
        if (has_one_config()) return configure(configs_.front());
        try {
            return configure(config_for(arguments_.inputs.front()));
        } catch (const libmap::Error&) {
            if (maps_.empty()) throw;
            restore_arguments();  // The maps that have this config file will meet the error again.
            return true;
        }
    }

    /// Sets the options from this config file and the arguments. False if the tool has done its
    /// job.
    bool configure(const libmap::Path& config) {
        if (config_ == config) return true;
        reset_options();
        if (!config.empty()) {
            result_.journal.files.push_back(config);
            apply_config(config, tool_, arguments_, options_);
        }
        apply_arguments();
        reporter_.load_baseline(result_);
        options_.settings.assets = nullptr;
        if (!options_.assets.empty()) {
            options_.settings.assets = std::make_shared<const libmap::Assets>(
                libmap::read_assets(options_.assets, options_.settings.load, result_.journal));
        }
        const bool goes_on = !steps_.start || steps_.start(result_, arguments_.inputs);
        outputs_.protect(result_.journal.files);
        config_ = config;
        return goes_on;
    }

    /// Finds the maps that the inputs stand for, each once.
    void list_inputs() {
        if (arguments_.inputs.empty()) {
            maps_.push_back({.file = tool_.kind == Kind::generate ? "" : "-"});
            return;
        }
        Inputs found = find_inputs(
            arguments_.inputs, [&](const libmap::Path& file) { return config_for(file); },
            options_.settings.load, result_.journal);
        maps_ = std::move(found.maps);
        bad_inputs_ = std::move(found.failures);
        alone_ = found.alone;
    }

    bool wants_all(std::size_t first, std::size_t last) const {
        return steps_.wants_all && steps_.wants_all(std::span(maps_).subspan(first, last - first));
    }

    /// Whether an input is a folder that is taken for a world, or has the config file in it.
    bool covers_game(bool together) const {
        const auto& inputs = arguments_.inputs;
        return std::any_of(inputs.begin(), inputs.end(), [&](const libmap::Path& input) {
            std::error_code unknown;
            return std::filesystem::is_directory(input, unknown) &&
                   (together || std::filesystem::exists(input / "tilewright.toml", unknown));
        });
    }

    void run_maps() {
        if (lacks_input()) {
            print_output(short_help(tool_));
            reporter_.fail();
            return;
        }
        check_shared_options(options_, tool_.kind);
        for (const libmap::Error& error : bad_inputs_) reporter_.report(error);
        const auto& inputs = arguments_.inputs;
        batch_.plan(maps_, alone_);
        const bool together = wants_all(0, maps_.size());
        batch_.set_whole_game(covers_game(together));
        if (together) {
            if (!config_) configure(config_for(inputs.front()));
            batch_.run_together(0, maps_.size(), result_);
        } else if (has_one_config()) {
            batch_.run_apart(0, maps_.size());
        } else {
            for (std::size_t first = 0; first < maps_.size();) first = run_group(first);
        }
        batch_.finish(result_);
        if (steps_.last) steps_.last(result_);
    }

    /// Runs the maps from `first` on that have its config file, since maps that run at one time
    /// share the options. Returns where the next group starts.
    std::size_t run_group(std::size_t first) {
        const libmap::Path& config = configs_[first];
        std::size_t last = first;
        while (last < maps_.size() && configs_[last] == config) ++last;
        try {
            if (!configure(config)) return last;
            // A config file that asks for a world takes in the folders below that have their own.
            std::size_t end = maps_.size();
            while (configs_[end - 1] != config) --end;
            if (wants_all(first, end)) {
                batch_.run_together(first, last = end, result_);
            } else {
                batch_.run_apart(first, last);
            }
        } catch (const libmap::Error& error) {
            reporter_.report(error);
            restore_arguments();
        }
        return last;
    }

    void reset_options() {
        config_.reset();
        for (const Option& option : tool_.options) option.reset();
        options_.settings.load.conventions.reset();
    }

    void apply_arguments() {
        arguments_.apply();
        options_.settings.output_optional =
            is_gate(tool_.kind) || (steps_.has_other_output && steps_.has_other_output());
    }

    /// After a bad config file: the arguments still say what is to be reported, and where.
    void restore_arguments() {
        reset_options();
        apply_arguments();
    }

    const Description& tool_;
    SharedOptions& options_;
    const Arguments& arguments_;
    const Steps& steps_;
    Outputs outputs_;
    Reporter reporter_;
    Result result_;
    Batch batch_;
    ConfigFinder finder_;
    std::optional<libmap::Path> config_;  ///< The one in force.
    std::vector<libmap::MapEntry> maps_;
    std::vector<libmap::Path> configs_;  ///< For each map; empty where it has none.
    std::vector<libmap::Error> bad_inputs_;
    bool alone_ = true;
};

/// What the arguments ask to be printed instead of a run; empty if nothing.
std::string asked_text(const Description& tool, const Arguments& arguments,
                       const SharedOptions& options) {
    if (arguments.help) return full_help(tool);
    if (arguments.version) return tool.name + " (Tilewright) " TILEWRIGHT_VERSION "\n";
    if (!arguments.describe.empty()) return describe_tool(tool, arguments.describe);
    arguments.apply();
    return options.explain.empty() ? "" : explain_rule(options.explain);
}

}  // namespace

Tool::Tool(std::string name, std::string summary)
    : description_{.name = std::move(name), .summary = std::move(summary)} {}

Option& Tool::add(Option option) { return description_.options.emplace_back(std::move(option)); }

void Tool::example(std::string command, std::string purpose) {
    description_.examples.push_back({std::move(command), std::move(purpose)});
}

int Tool::run(int argc, char** argv, Kind kind, const Steps& steps) {
    try {
        SharedOptions options;
        description_.kind = kind;
        add_shared_options(description_, options);
        const Arguments arguments =
            parse_arguments(description_, libmap::os::start_program(argc, argv));
        if (const std::string text = asked_text(description_, arguments, options); !text.empty()) {
            print_output(text);
            return exit_done;
        }
        if (kind == Kind::generate && !arguments.inputs.empty()) {
            throw libmap::Error('"' + libmap::utf8(arguments.inputs.front()) +
                                "\" is no option, and no map is read; see --help");
        }
        options.settings.colour = wants_colour(libmap::os::standard_output);
        return Run(description_, options, arguments, steps).execute();
    } catch (const std::exception&) {
        Terminal(description_.name).print(current_error());
        return exit_failed;
    }
}

}  // namespace cli
