#include "libmap/edit/editor.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <limits>

#include "libmap/core/text.hpp"
#include "libmap/edit/commands.hpp"
#include "libmap/edit/palette.hpp"
#include "libmap/edit/selection.hpp"
#include "libmap/edit/things.hpp"
#include "libmap/meaning/declare.hpp"

namespace libmap {
namespace {

using editing::ArtKind;

struct EditCommand {
    CommandHelp help;
    void (*run)(editing::Context&);
};

constexpr std::array<EditCommand, 14> edit_commands{{
    {{"paint", "TERRAIN AREA [layer=NAME]", "Paint terrain, with its transitions"}, editing::paint},
    {{"wall", "AREA [style=NAME] [layer=NAME]", "Build walls, joined and blocking"}, editing::wall},
    {{"unwall", "AREA [layer=NAME]", "Take walls away, and open their cells"}, editing::unwall},
    {{"intgrid", "VALUE AREA [layer=NAME]", "Set an LDtk IntGrid value; 0 erases"},
     editing::intgrid},
    {{"block", "AREA", "Close cells to walkers and fliers"}, editing::block},
    {{"open", "AREA", "Open cells to walkers and fliers"}, editing::open},
    {{"walk", "on|off AREA", "Open or close cells to walkers"}, editing::walk},
    {{"fly", "on|off AREA", "Open or close cells to fliers"}, editing::fly},
    {{"height", "N AREA", "Set the height, from -128 to 127"}, editing::height},
    {{"add", "KIND [NAME] X,Y[,W,H] [KEY=VALUE]...", "Add a building, region or entity"},
     editing::add},
    {{"move", "THING X,Y[,W,H]", "Move one, or give a region a new rectangle"}, editing::move},
    {{"set", "THING KEY=VALUE...", "Set name, id, script, to, patrol or a property"}, editing::set},
    {{"remove", "THING | [KIND] in X,Y,W,H", "Remove one, or all in a rectangle"}, editing::remove},
    {{"resize", "WxH", "Cut or extend the map at the right and the bottom"}, editing::resize},
}};

constexpr std::array<CommandHelp, 5> editor_commands{{
    {"undo", "[N]", "Take back the last command, or N"},
    {"redo", "[N]", "Do again what was taken back"},
    {"history", "", "List the commands that can be undone and redone"},
    {"list", "[KIND] [in X,Y,W,H]", "List regions, entities and buildings"},
    {"art", "", "List the terrains, wall styles and buildings at hand"},
}};

std::string art_text(const Scene& scene, const EditOptions& options) {
    constexpr std::array titles{"terrains", "walls", "buildings"};
    std::string text;
    for (const ArtKind kind : {ArtKind::terrain, ArtKind::wall, ArtKind::building}) {
        const auto names = art_names(scene, options, kind);
        text += fmt::format("{}: {}\n", titles[static_cast<int>(kind)],
                            names.empty() ? "none" : printable(join(names, ", ")));
    }
    return text;
}

std::string list_text(Arguments& arguments, editing::SceneIndex& index) {
    const std::string kind = editing::read_kind(arguments);
    std::string text;
    for (const editing::Handle& thing :
         editing::things_in(index, kind, editing::read_scope(arguments))) {
        const CellRect r = thing.cells;
        const auto size = r.area() > 1 ? fmt::format(",{},{}", r.width, r.height) : "";
        text += fmt::format("{} {}\n", printable(thing.title()),
                            r.empty() ? "is unplaced" : fmt::format("at {},{}{}", r.x, r.y, size));
    }
    return text;
}

const EditCommand& command_named(const std::string& name, const EditOptions& options) {
    for (const EditCommand& command : edit_commands) {
        if (command.help.name == name) return command;
    }
    std::vector<std::string> names = options.other_commands;
    for (const CommandHelp& help : Editor::commands()) names.emplace_back(help.name);
    const std::string hint = did_you_mean(name, names);
    throw Error(
        fmt::format("unknown command \"{}\"{}", name, hint.empty() ? "; `help` lists them" : hint));
}

}  // namespace

struct Editor::Step {
    std::string line;
    Change change;
    std::size_t revision = 0;
};

Editor::Editor(Scene& scene, EditOptions options)
    : scene_(scene),
      options_(std::move(options)),
      index_(std::make_shared<editing::SceneIndex>(scene)) {
    scene_.conventions =
        with_short_forms(scene_.conventions, options_.collision_layer, {}, options_.property_names);
}

Editor::Editor(Editor&& other) noexcept = default;

Editor::~Editor() = default;

std::size_t Editor::revision() const { return done_ == 0 ? 0 : steps_[done_ - 1].revision; }

EditReply Editor::run(std::string_view line) {
    Arguments arguments(line);
    if (arguments.done()) return {};
    const std::string name = to_lower(arguments.word("a command"));
    if (name == "undo" || name == "redo") {
        const int count =
            arguments.done() ? 1 : arguments.number("a count", 1, std::numeric_limits<int>::max());
        arguments.finish();
        return travel(name == "undo", count);
    }
    if (name == "list" || name == "art" || name == "history") {
        std::string text = name == "list"  ? list_text(arguments, *index_)
                           : name == "art" ? art_text(scene_, options_)
                                           : history();
        arguments.finish();
        return {std::move(text)};
    }

    const EditCommand& command = command_named(name, options_);
    EditReply reply;
    Change change(scene_, index_);
    try {
        editing::Context context{arguments, change, options_, reply};
        command.run(context);
        arguments.finish();
    } catch (...) {
        change.undo();
        throw;
    }
    // A command that changed nothing is a step too: a script can count on its `undo`s.
    const std::size_t new_revision = change.empty() ? revision() : ++last_revision_;
    steps_.erase(steps_.begin() + static_cast<std::ptrdiff_t>(done_), steps_.end());
    steps_.push_back({std::string(trim(line)), std::move(change), new_revision});
    ++done_;
    return reply;
}

EditReply Editor::travel(bool back, std::size_t count) {
    const char* verb = back ? "undo" : "redo";
    const std::size_t possible = back ? done_ : steps_.size() - done_;
    if (possible == 0) throw Error(fmt::format("there is nothing to {}", verb));
    if (count > possible)
        throw Error(fmt::format("only {} to {}", counted(possible, "command"), verb));
    for (std::size_t i = 0; i < count; ++i) {
        if (back) {
            steps_[--done_].change.undo();
        } else {
            steps_[done_++].change.redo();
        }
    }
    return {};
}

std::string Editor::history() const {
    std::string text;
    for (std::size_t i = 0; i < steps_.size(); ++i) {
        text += fmt::format("{:4}  {}{}\n", i + 1, printable(steps_[i].line),
                            i < done_ ? "" : "  (undone)");
    }
    return text;
}

std::size_t Editor::history_memory() const {
    std::size_t bytes = 0;
    for (const Step& step : steps_) bytes += sizeof step + step.line.size() + step.change.memory();
    return bytes;
}

std::vector<CommandHelp> Editor::commands() {
    std::vector<CommandHelp> all;
    all.reserve(edit_commands.size() + editor_commands.size());
    for (const EditCommand& command : edit_commands) all.push_back(command.help);
    all.insert(all.end(), editor_commands.begin(), editor_commands.end());
    return all;
}

}  // namespace libmap
