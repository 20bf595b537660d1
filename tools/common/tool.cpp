#include "tools/common/tool.hpp"

#include <set>

#include "libmap/core/system.hpp"
#include "libmap/formats/sheets/sheets.hpp"
#include "tools/common/batch.hpp"
#include "tools/common/config.hpp"
#include "tools/common/help.hpp"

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
        const libmap::Path first = arguments_.inputs.empty() ? "-" : arguments_.inputs.front();
        if (configure(config_for(first))) {
            check_shared_options(options_, tool_.kind);
            if (lacks_input()) {
                print_output(short_help(tool_));
                return exit_failed;
            }
            run_maps();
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

    /// Sets the options from this config file and the arguments. False if the tool has done its
    /// job.
    bool configure(const libmap::Path& config) {
        if (config_ == config) return true;
        config_ = config;
        for (const Option& option : tool_.options) option.reset();
        options_.settings.load.property_names.clear();
        if (!config.empty()) {
            result_.journal.files.push_back(config);
            apply_config(config, tool_, arguments_, options_);
        }
        arguments_.apply();
        options_.settings.output_optional =
            tool_.kind == Kind::check || (steps_.has_other_output && steps_.has_other_output());
        reporter_.load_baseline(result_);
        options_.settings.assets = nullptr;
        if (!options_.assets.empty()) {
            options_.settings.assets = std::make_shared<const libmap::Assets>(
                libmap::read_assets(options_.assets, options_.settings.load, result_.journal));
        }
        const bool goes_on = !steps_.start || steps_.start(result_, arguments_.inputs);
        outputs_.protect(result_.journal.files);
        return goes_on;
    }

    /// The maps that the inputs stand for, each once. An input that has none is reported.
    std::vector<libmap::MapEntry> list_inputs() {
        if (tool_.kind == Kind::generate) return {libmap::MapEntry{}};
        if (arguments_.inputs.empty()) return {{.file = "-"}};
        std::vector<libmap::MapEntry> maps;
        for (const libmap::Path& input : arguments_.inputs) {
            try {
                const auto found = libmap::list_maps(input, result_.journal);
                if (found.empty()) throw libmap::Error({libmap::utf8(input)}, "it holds no maps");
                maps.insert(maps.end(), found.begin(), found.end());
            } catch (const libmap::Error& error) {
                reporter_.report(error);
            }
        }
        std::set<libmap::Path> seen;
        std::erase_if(maps, [&](const libmap::MapEntry& map) {
            return arguments_.inputs.size() > 1 &&
                   !seen.insert(std::filesystem::absolute(map.file).lexically_normal()).second;
        });
        return maps;
    }

    void run_maps() {
        const std::vector<libmap::MapEntry> maps = list_inputs();
        const auto& inputs = arguments_.inputs;
        batch_.plan(maps, inputs.empty() || (inputs.size() == 1 && maps.size() == 1 &&
                                             maps[0].file == inputs[0]));
        try {
            if (steps_.wants_all && steps_.wants_all(maps)) {
                batch_.run_together(result_);
            } else {
                run_by_config(maps);
            }
        } catch (const std::exception&) {
            reporter_.report(current_error());
        }
    }

    /// Options are shared by the maps that run at one time, so those must have one config file.
    void run_by_config(const std::vector<libmap::MapEntry>& maps) {
        const auto config_of = [&](std::size_t index) {
            return config_for(maps[index].file.empty() ? "-" : maps[index].file);
        };
        for (std::size_t first = 0, last = 0; first < maps.size(); first = last) {
            const libmap::Path config = config_of(first);
            while (last < maps.size() && config_of(last) == config) ++last;
            try {
                if (configure(config)) batch_.run_apart(first, last);
            } catch (const libmap::Error& error) {
                reporter_.report(error);
                restore_arguments();
            }
        }
    }

    /// After a bad config file: the arguments still say what is to be reported, and where.
    void restore_arguments() {
        config_.reset();
        for (const Option& option : tool_.options) option.reset();
        arguments_.apply();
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
    std::optional<libmap::Path> config_;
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
