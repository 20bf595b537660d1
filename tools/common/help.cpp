#include "tools/common/help.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "libmap/core/text.hpp"
#include "tools/common/all_rules.hpp"

namespace cli {
namespace {

constexpr std::size_t help_width = 80;

std::string replaced(std::string_view text, std::string_view characters, std::string_view prefix) {
    std::string out;
    for (const char c : text) {
        if (characters.find(c) != std::string_view::npos) out += prefix;
        out += c;
    }
    return out;
}

/// `text` after `start`, in lines that are indented to `column`.
std::string wrapped(std::string start, std::size_t column, std::string_view text) {
    std::string out;
    if (!start.empty() && start.size() + 2 > column) out = std::exchange(start, "") + '\n';
    start.resize(column, ' ');
    for (const std::string_view word : libmap::split(text, ' ')) {
        if (start.size() > column && start.size() + 1 + word.size() > help_width) {
            out += std::exchange(start, std::string(column, ' ')) + '\n';
        }
        start.append(start.size() > column ? " " : "") += word;
    }
    return out + start + '\n';
}

std::string usage_of(const Description& tool) {
    return tool.name + (tool.kind == Kind::generate ? " [OPTIONS]" : " [MAP...] [OPTIONS]");
}

std::string_view inputs_of(const Description& tool) {
    return tool.kind == Kind::generate
               ? ""
               : "A MAP is a file, a folder of maps, a Tiled .world, or - for standard input, "
                 "which is also read when no MAP is given.";
}

constexpr std::string_view exit_codes =
    "Exit 0: done, no error found. Exit 1: the map has errors. Exit 2: the tool could not do its "
    "job.";

std::vector<std::string> names_of(const Option& option) {
    const auto names = libmap::split(option.names, ',');
    return {names.begin(), names.end()};
}

std::string signature_of(const Option& option) {
    const std::string value = option.is_value ? '[' + option.value_name + ']' : option.value_name;
    return libmap::join(names_of(option), ", ") + (value.empty() ? "" : ' ' + value);
}

/// The option's help, with what its declaration adds.
std::string purpose_of(const Option& option) {
    std::string text = option.help;
    const bool named = std::all_of(
        option.choices.begin(), option.choices.end(),
        [&](const std::string& choice) { return text.find(choice) != std::string::npos; });
    if (!named) text += " [" + libmap::join(option.choices, ", ") + ']';
    return option.repeats && text.find("repeat") == std::string::npos ? text + " (repeatable)"
                                                                      : text;
}

/// The tool's options, and the two that the parser itself knows.
std::vector<Option> listed_options(const Description& tool) {
    std::vector<Option> options(tool.options.begin(), tool.options.end());
    options.push_back({.names = "--version", .help = "Print the version", .heading = "General"});
    options.push_back({.names = "-h,--help", .help = "Print this help", .heading = "General"});
    return options;
}

std::vector<std::string> completions_of(const Option& option) {
    std::vector<std::string> words = option.choices;
    if (option.value_name != "RULE") return words;
    for (const libmap::Rule* rule : all_rules()) words.emplace_back(rule->name);
    return words;
}

std::string man_page(const Description& tool) {
    const auto roff = [](std::string_view text) { return "\\&" + replaced(text, "\\-", "\\"); };
    std::string page = fmt::format(
        ".TH {} 1 \"\" \"Tilewright {}\" \"Tilewright Manual\"\n.SH NAME\n{} \\- {}\n.SH "
        "SYNOPSIS\n{}\n.PP\n{}\n",
        tool.name, TILEWRIGHT_VERSION, tool.name, tool.summary, roff(usage_of(tool)),
        roff(inputs_of(tool)));
    page += ".SH OPTIONS\n";
    std::string heading = Option().heading;
    for (const Option& option : listed_options(tool)) {
        if (option.heading != heading) page += ".SS " + (heading = option.heading) + '\n';
        page += fmt::format(".TP\n\\fB{}\\fR\n{}\n", roff(signature_of(option)),
                            roff(purpose_of(option)));
    }
    page += ".SH EXAMPLES\n";
    for (const auto& [command, purpose] : tool.examples) {
        page += fmt::format(".TP\n\\fB{}\\fR\n{}\n", roff(command), roff(purpose));
    }
    return page + ".SH EXIT STATUS\n" + roff(exit_codes) +
           "\n.SH FILES\n.TP\ntilewright.toml\nThe nearest one, upward from each map, sets "
           "options.\n";
}

std::string bash_completion(const Description& tool) {
    std::string cases;
    std::vector<std::string> all_names;
    for (const Option& option : listed_options(tool)) {
        const auto names = names_of(option);
        all_names.insert(all_names.end(), names.begin(), names.end());
        if (option.value_name.empty()) continue;
        const auto words = completions_of(option);
        const std::string offer = words.empty() ? "" : "words='" + libmap::join(words, " ") + '\'';
        cases += fmt::format("        {}) {} ;;\n", libmap::join(names, "|"), offer);
    }
    return fmt::format(R"(_tilewright_{0}() {{
    local current=${{COMP_WORDS[COMP_CWORD]#=}} previous=${{COMP_WORDS[COMP_CWORD-1]}} words=
    [[ $previous == = ]] && previous=${{COMP_WORDS[COMP_CWORD-2]}}
    case $previous in
{1}        *) [[ $current == -* ]] && words='{2}' ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}}
complete -o default -F _tilewright_{0} {0}
)",
                       tool.name, cases, libmap::join(all_names, " "));
}

std::string zsh_completion(const Description& tool) {
    std::string script = "#compdef " + tool.name + "\n\n_arguments -s";
    for (const Option& option : listed_options(tool)) {
        const auto words = completions_of(option);
        std::string value;
        if (!option.value_name.empty()) {
            const std::string files = option.value_name == "DIR" ? "_files -/"
                                      : option.is_path           ? "_files"
                                                                 : " ";
            value = fmt::format(":{}:{}", replaced(option.value_name, ":", "\\"),
                                words.empty() ? files : '(' + libmap::join(words, " ") + ')');
        }
        for (const std::string& name : names_of(option)) {
            // No shell expands a ~ behind "=", so only names are completed there.
            const bool joins = !words.empty() && name.starts_with("--");
            const std::string spec =
                fmt::format("{}{}{}[{}]{}", option.repeats ? "*" : "", name, joins ? "=" : "",
                            replaced(option.help, "[]:\\", "\\"), value);
            script += " \\\n  \"" + replaced(spec, "\"$`\\", "\\") + '"';
        }
    }
    return script + (tool.kind == Kind::generate ? "\n" : " \\\n  '*:map:_files'\n");
}

std::string markdown_table(const Description& tool) {
    const auto cell = [](std::string_view text) { return replaced(text, "|<", "\\"); };
    std::string table =
        fmt::format("## {}\n\n{}\n\n| Option | Meaning |\n|---|---|\n", tool.name, tool.summary);
    std::vector<std::string> shared;
    for (const Option& option : tool.options) {
        if (option.heading == Option().heading) {
            table += fmt::format("| `{}` | {} |\n", replaced(signature_of(option), "|", "\\"),
                                 cell(purpose_of(option)));
        } else if (option.heading == "Output") {
            shared.push_back('`' + option.long_name() + '`');
        }
    }
    return table + "\nIts output options: " + libmap::join(shared, ", ") + ".\n";
}

std::string markdown_rules() {
    std::string table = "| Rule | Default | What is wrong | Why it matters |\n|---|---|---|---|\n";
    for (const libmap::Rule* rule : all_rules()) {
        table += fmt::format("| `{}` | {} | {} | {} |\n", rule->name, name_of(rule->severity),
                             replaced(rule->summary, "|<", "\\"), replaced(rule->why, "|<", "\\"));
    }
    return table;
}

std::string examples_of(const Description& tool) {
    std::string text = "\nExamples:\n";
    for (const auto& [command, purpose] : tool.examples)
        text += "  " + command + '\n' + wrapped("", 6, purpose);
    return text;
}

std::string introduction_of(const Description& tool) {
    std::string text =
        wrapped("", 0, tool.name + ": " + tool.summary) + "\nUsage: " + usage_of(tool) + '\n';
    return inputs_of(tool).empty() ? text : text + wrapped("", 0, inputs_of(tool));
}

}  // namespace

std::string short_help(const Description& tool) {
    return introduction_of(tool) + examples_of(tool) + "\n`" + tool.name +
           " --help` lists the options.\n";
}

std::string full_help(const Description& tool) {
    std::string text = introduction_of(tool);
    std::string heading;
    for (const Option& option : listed_options(tool)) {
        if (option.heading != heading) text += '\n' + (heading = option.heading) + ":\n";
        text += wrapped("  " + signature_of(option), 26, purpose_of(option));
    }
    return text + examples_of(tool) + '\n' + wrapped("", 0, exit_codes);
}

std::string explain_rule(const std::string& name) {
    if (name != "all") {
        const libmap::Rule& rule = rule_named(name);
        return fmt::format("{} ({} by default)\n\n{}\n{}", rule.name, name_of(rule.severity),
                           wrapped("", 2, rule.summary), wrapped("", 2, rule.why));
    }
    std::string text;
    for (const libmap::Rule* rule : all_rules()) {
        text +=
            wrapped(fmt::format("{:24}{}", rule->name, name_of(rule->severity)), 33, rule->summary);
    }
    return text;
}

std::string describe_tool(const Description& tool, const std::string& form) {
    if (form == "man") return man_page(tool);
    if (form == "bash") return bash_completion(tool);
    if (form == "zsh") return zsh_completion(tool);
    if (form == "markdown") return markdown_table(tool);
    if (form == "rules") return markdown_rules();
    throw libmap::Error("--describe takes man, bash, zsh, markdown or rules");
}

}  // namespace cli
