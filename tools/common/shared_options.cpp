#include "tools/common/shared_options.hpp"

#include <algorithm>
#include <array>

#include "libmap/core/parallel.hpp"
#include "libmap/formats/format.hpp"
#include "tools/common/all_rules.hpp"

namespace cli {
namespace {

using libmap::Error;
using libmap::Severity;

/// Adds options under one heading of the help.
struct Group {
    Description& tool;
    std::string heading;
    bool configurable;

    Option& operator()(Option option) const {
        option.heading = heading;
        option.configurable = configurable;
        return tool.options.emplace_back(std::move(option));
    }
    template <class T>
    Option& operator()(std::string names, T& target, std::string help) const {
        return (*this)(make_option(std::move(names), target, std::move(help)));
    }
};

void add_output_options(Description& tool, SharedOptions& values) {
    const Group add{tool, "Output", false};
    Settings& settings = values.settings;
    const std::size_t first = tool.options.size();
    if (tool.kind != Kind::inspect) {
        add("-o,--output", settings.output,
            is_gate(tool.kind) ? "Pass the map on to FILE (- is standard output) if it has no error"
                               : "Write to FILE; - is standard output");
        add("--out-dir", settings.out_dir, "Write into DIR, keeping relative paths").value("DIR");
    }
    const bool changes_maps = tool.kind == Kind::transform || tool.kind == Kind::repair;
    if (changes_maps || tool.kind == Kind::check) {
        add("--in-place", settings.in_place,
            changes_maps ? "Replace each input that changed"
                         : "Pass each map on to its own file, which only --assets can change");
    }
    if (tool.kind != Kind::inspect && tool.kind != Kind::draw) {
        std::vector<std::string> names;
        for (const libmap::Format* format : libmap::all_formats()) {
            if (format->can_write()) names.emplace_back(format->name);
        }
        add("--format", settings.format, "Write this format, whatever the extension")
            .one_of(std::move(names));
    }
    for (std::size_t i = first; i < tool.options.size(); ++i) {
        tool.options[i].needs("an output", [kind = tool.kind](const Settings& given) {
            return wants_output(given, kind);
        });
    }
    if (changes_maps) {
        add("--check", settings.check, "Write nothing; exit 1 if a map would change");
    }
    add("--depfile", values.depfile, "List every file read, for Make or Ninja");
}

void add_reading_options(Description& tool, SharedOptions& values) {
    const Group add{tool, "Input", true};
    libmap::LoadOptions& load = values.settings.load;
    add("--assets", values.assets, "A folder of terrain sheets, walls and buildings").value("DIR");
    if (tool.kind != Kind::generate) {
        add("--collision-layer", load.collision_layers,
            "A layer that blocks cells; may be a glob (default: collision)");
        add("--encoding", load.encoding, "Of a server's INI files, such as gbk (default: guessed)");
    }
    add("--config", values.config, "Use FILE instead of the nearest tilewright.toml").configurable =
        false;
}

void add_finding_options(Description& tool, SharedOptions& values) {
    const Group add{tool, "Findings", false};
    const auto add_level = [&](std::string name, std::optional<Severity> level, std::string help) {
        add({.names = std::move(name),
             .help = std::move(help),
             .value_name = "RULE",
             .repeats = true,
             .splits = true,
             .set =
                 [&values, level](const std::string& rule) {
                     values.severities[std::string(rule_named(rule).name)] = level;
                 },
             .reset = [&values] { values.severities.clear(); }});
    };
    add("--json", values.settings.json, "Print one JSON object on standard output");
    add("--sarif", values.sarif, "Write the findings as SARIF 2.1.0");
    add_level("--allow", std::nullopt, "Switch a rule off");
    add_level("--warn", Severity::warning, "Make a rule a warning");
    add_level("--deny", Severity::error, "Make a rule an error");
    add("--baseline", values.baseline, "Hide the findings recorded in FILE").configurable = true;
    add("--write-baseline", values.write_baseline,
        "Record today's findings in FILE instead of reporting them");
    add("--explain", values.explain, "Say why a rule matters; `all` lists the rules").value("RULE");
}

}  // namespace

void add_shared_options(Description& tool, SharedOptions& values) {
    values.settings.threads = libmap::core_count();
    values.settings.load.cache = libmap::make_cache();

    add_output_options(tool, values);
    add_reading_options(tool, values);
    add_finding_options(tool, values);
    const Group add{tool, "General", false};
    add("-j,--jobs", values.settings.threads, "Use N cores (default: all)")
        .range(1, 1024)
        .configurable = true;
    add("-q,--quiet", values.settings.quiet, "Print only errors");
}

bool wants_output(const Settings& settings, Kind kind) {
    if (settings.check || kind == Kind::inspect) return false;
    return !settings.output_optional || settings.in_place || !settings.output.empty() ||
           !settings.out_dir.empty();
}

bool writes_to_standard_output(const Settings& settings, Kind kind) {
    if (!wants_output(settings, kind)) return false;
    if (!settings.output.empty()) return settings.output == "-";
    return settings.out_dir.empty() && !settings.in_place;
}

void check_shared_options(const SharedOptions& values, Kind kind) {
    const Settings& settings = values.settings;
    const std::array places{!settings.output.empty(), !settings.out_dir.empty(), settings.in_place};
    if (std::count(places.begin(), places.end(), true) > 1) {
        throw Error("-o, --out-dir and --in-place exclude each other");
    }
    const std::array users{writes_to_standard_output(settings, kind), settings.json,
                           values.sarif == "-", values.write_baseline == "-",
                           values.depfile == "-"};
    if (std::count(users.begin(), users.end(), true) <= 1) return;
    if (!users[0] || !settings.json)
        throw Error("only one result can go to standard output; send the others to files");
    throw Error(std::string("--json and the ") + (kind == Kind::draw ? "picture" : "scene") +
                " cannot share standard output; name a file with -o" +
                (kind == Kind::transform ? ", or use --check" : ""));
}

}  // namespace cli
