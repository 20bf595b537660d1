#include "tools/mapedit/session.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "libmap/art/builtin.hpp"
#include "libmap/core/text.hpp"
#include "libmap/formats/format.hpp"
#include "libmap/image/codec.hpp"
#include "libmap/render/overlay_names.hpp"
#include "libmap/render/render.hpp"
#include "libmap/report/terminal_map.hpp"

namespace mapedit {
namespace {

using namespace libmap;

constexpr std::array<CommandHelp, 6> session_commands{{
    {"show", "[X,Y[,W,H]]", "Print the cells, with a grid and coordinates"},
    {"picture", "FILE.png [X,Y,W,H] [size=N] [overlay=A,B]", "Draw the map"},
    {"save", "[FILE]", "Write the map to the output, or to FILE"},
    {"help", "", "List the commands"},
    {"quit", "", "Write the output, if one was named, and leave"},
    {"abort", "", "Leave without writing"},
}};

constexpr std::string_view terms_help = R"(
Positions and sizes are in cells. Painting and walls take the whole tile that a cell is in.
AREA   X,Y | X,Y,W,H | outline X,Y,W,H | line X,Y X,Y... | brush X,Y RADIUS | fill X,Y
KIND   building NAME | trigger | portal | spawn | start | monster | npc | patrol
THING  [KIND] NUMBER | [KIND] NAME
)";

std::string help_text() {
    auto commands = Editor::commands();
    commands.insert(commands.end(), session_commands.begin(), session_commands.end());
    std::string text;
    for (const CommandHelp& command : commands) {
        text += fmt::format("{:<7} {:<42} {}\n", command.name, command.arguments, command.summary);
    }
    return text.append(terms_help);
}

/// The built-in art; on a grid that it was not drawn for, only its walls.
Assets built_in_palette(const Projection& grid) {
    Assets assets = builtin_assets();
    if (assets.projection == grid) return assets;
    return {.projection = grid, .walls = builtin_wall_styles(grid)};
}

EditOptions edit_options(const cli::Job& job, std::uint64_t seed) {
    EditOptions options{.seed = seed};
    options.palette = [assets = job.settings.assets,
                       grid = job.scene.projection]() mutable -> const Assets& {
        if (!assets) assets = std::make_shared<const Assets>(built_in_palette(grid));
        return *assets;
    };
    for (const CommandHelp& command : session_commands)
        options.other_commands.emplace_back(command.name);
    return options;
}

Overlays overlays_named(std::string_view names) {
    Overlays overlays;
    for (const auto name : split(names, ',')) {
        const auto* found =
            std::find_if(std::begin(named_overlays), std::end(named_overlays),
                         [&](const auto& entry) { return equal_ignoring_case(entry.first, name); });
        if (found == std::end(named_overlays)) {
            throw Error(fmt::format("there is no overlay \"{}\"; the overlays are {}", name,
                                    join(overlay_names(), ", ")));
        }
        overlays.*found->second = true;
    }
    return overlays;
}

/// As much of the map around a cell as fits a terminal.
CellRect window_around(CellPos cell, CellRect map) {
    const Size size{std::min(map.width, 60), std::min(map.height, 30)};
    return {std::clamp(cell.x - size.width / 2, map.x, map.right() - size.width),
            std::clamp(cell.y - size.height / 2, map.y, map.bottom() - size.height), size.width,
            size.height};
}

Path typed_path(std::string_view word) {
    if (word.empty() || word == "-") throw Error("expected the name of a file");
    return resolve_path({}, word);
}

}  // namespace

bool has_output_file(const cli::Settings& settings) {
    return settings.in_place || !settings.out_dir.empty() ||
           (!settings.output.empty() && settings.output != "-");
}

Session::Session(cli::Job& job, std::uint64_t seed, bool colour)
    : job_(job), colour_(colour), editor_(job.scene, edit_options(job, seed)) {}

Outcome Session::run(std::string_view line) {
    Arguments arguments(line);
    Outcome outcome;
    if (arguments.take("show")) {
        outcome.reply.text = show(arguments);
    } else if (arguments.take("picture")) {
        outcome.files.push_back(picture(arguments));
    } else if (arguments.take("save")) {
        outcome = save(arguments);
    } else if (arguments.take("help")) {
        return {{help_text()}};
    } else if (arguments.take("quit") || arguments.take("exit")) {
        outcome.quit = true;
    } else if (arguments.take("abort")) {
        outcome.quit = outcome.abandon = true;
    } else {
        return {editor_.run(line)};
    }
    arguments.finish();
    return outcome;
}

std::string Session::show(Arguments& arguments) const {
    const CellRect map = cell_bounds(job_.scene);
    const bool whole = arguments.done();
    const CellRect asked = whole ? CellRect{map.x, map.y, 0, 0} : arguments.cell_or_rectangle();
    if (!map.contains(asked.corner()))
        throw Error(fmt::format("cell {} is outside the map", to_string(asked.corner())));
    const bool small = map.width <= 100 && map.height <= 64;
    const CellRect part = whole && small  ? map
                          : asked.empty() ? window_around(asked.corner(), map)
                                          : intersect(asked, map);
    std::string text = terminal_map(
        job_.scene, {.part = part, .colour = colour_, .coordinates = true, .grid = 10});
    if (whole && part != map) {
        text += fmt::format("the map has {}x{} cells; `show X,Y` shows another part\n", map.width,
                            map.height);
    }
    return text;
}

FileContent Session::picture(Arguments& arguments) const {
    const Path file = typed_path(arguments.word("the name of a .png file"));
    if (extension_of(file) != ".png") throw Error("the picture's name must end in .png");
    RenderOptions options{.size = 1024, .threads = job_.threads};
    if (!arguments.done()) {
        options.crop = arguments.cell_or_rectangle();
        if (options.crop->empty())
            options.crop = window_around(options.crop->corner(), cell_bounds(job_.scene));
    }
    if (const auto size = arguments.setting("size")) {
        const auto pixels = parse_integer(*size).value_or(0);
        if (pixels < 1 || pixels > 8192)
            throw Error("the size is a number of pixels from 1 to 8192");
        options.size = static_cast<int>(pixels);
    }
    if (const auto names = arguments.setting("overlay")) options.overlays = overlays_named(*names);
    return {file, Bytes(encode_png(render_scene(job_.scene, options).image))};
}

Outcome Session::save(Arguments& arguments) const {
    const cli::Settings& settings = job_.settings;
    if (arguments.done()) {
        if (has_output_file(settings)) return {.to_output = true};
        throw Error("`save` needs a file's name, unless mapedit is started with -o or --in-place");
    }
    const Path file = typed_path(arguments.word("the name of a file"));
    if (settings.in_place && identity_of(file) == identity_of(job_.entry.file))
        return {.to_output = true};
    const Format* format = format_for_extension(file);
    Journal journal;
    auto files = encode_scene(job_.scene, format ? *format : format_named(job_.format), file,
                              settings.load, journal);
    return {.reply = {.findings = std::move(journal.findings)},
            .files = std::move(files),
            .saves = true};
}

}  // namespace mapedit
