// The only file that includes CLI11, which is slow to compile.

#include "tools/common/arguments.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <map>

#include "libmap/core/text.hpp"

namespace cli {
namespace {

[[noreturn]] void refuse_option(const Description& tool, const std::string& word) {
    std::vector<std::string> names{"--help", "--version"};
    for (const Option& option : tool.options) names.push_back(option.long_name());
    const std::string name = word.substr(0, word.find('='));
    const std::string hint = libmap::did_you_mean(name, names);
    throw libmap::Error("unknown option " + name + (hint.empty() ? "; see --help" : hint));
}

/// To the parser, an option whose value may be left out is a flag, which takes one only after "=".
void join_optional_values(const Description& tool, std::vector<std::string>& words) {
    for (std::size_t i = 0; i + 1 < words.size() && words[i] != "--"; ++i) {
        const auto takes_next = [&](const Option& option) {
            return option.is_value && option.long_name() == words[i] &&
                   !words[i + 1].starts_with('-') && option.is_value(words[i + 1]);
        };
        if (std::none_of(tool.options.begin(), tool.options.end(), takes_next)) continue;
        words[i] += '=' + words[i + 1];
        words.erase(words.begin() + i + 1);
    }
}

}  // namespace

bool Arguments::has(const Option& option) const {
    return std::any_of(values.begin(), values.end(),
                       [&](const Value& value) { return value.option == &option; });
}

void Arguments::apply() const {
    for (const auto& [option, text] : values) {
        if (option->excluded != nullptr && has(*option->excluded)) {
            throw libmap::Error(option->long_name() + " and " + option->excluded->long_name() +
                                " exclude each other");
        }
        try {
            option->apply(text);
            if (option->implies != nullptr) *option->implies = true;
        } catch (const libmap::Error& error) {
            throw libmap::Error(option->long_name() + ": " + error.what());
        }
    }
}

Arguments parse_arguments(const Description& tool, std::vector<std::string> words) {
    CLI::App app;
    app.set_help_flag();
    app.allow_extras();
    app.allow_windows_style_options(false);
    const auto declare = [&](const std::string& names, bool is_flag) {
        CLI::Option* declared =
            is_flag ? app.add_flag(names) : app.add_option(names)->type_size(1)->expected(1);
        return declared->multi_option_policy(CLI::MultiOptionPolicy::TakeAll)
            ->allow_extra_args(false);
    };
    const CLI::Option* help = declare("-h,--help", true);
    const CLI::Option* version = declare("--version", true);
    const CLI::Option* describe = declare("--describe", false);
    std::map<const CLI::Option*, const Option*> ours;
    for (const Option& option : tool.options)
        ours[declare(option.names, option.value_name.empty() || option.is_value)] = &option;

    join_optional_values(tool, words);
    std::reverse(words.begin(), words.end());
    try {
        app.parse(words);
    } catch (const CLI::ArgumentMismatch& error) {
        const std::string cause = error.what();
        throw libmap::Error(cause.substr(0, cause.find(':')) + " needs a value");
    } catch (const CLI::Error& error) {
        throw libmap::Error(error.what());
    }

    Arguments arguments{.help = help->count() > 0, .version = version->count() > 0};
    if (describe->count() > 0) arguments.describe = describe->results().back();
    std::map<const CLI::Option*, std::size_t> taken;
    for (const CLI::Option* given : app.parse_order()) {
        if (!ours.contains(given) || taken[given] == given->results().size()) continue;
        arguments.values.push_back({ours[given], given->results()[taken[given]++]});
    }
    bool only_files = false;
    for (const std::string& word : app.remaining()) {
        if (!only_files && word == "--") {
            only_files = true;
        } else if (!only_files && word.size() > 1 && word.starts_with('-')) {
            refuse_option(tool, word);
        } else if (word.empty()) {
            throw libmap::Error("an input's name is empty");
        } else {
            arguments.inputs.push_back(libmap::path_from_utf8(word));
        }
    }
    return arguments;
}

}  // namespace cli
