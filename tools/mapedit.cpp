#include "tools/common/tool.hpp"
#include "tools/mapedit/script.hpp"

int main(int argc, char** argv) {
    cli::Tool tool{"mapedit", "Edit a map by commands or at a prompt, with undo and redo."};
    mapedit::ScriptOptions options;
    tool.option("-e,--execute", options.commands, "Run a command; `help` lists them")
        .value("COMMAND")
        .configurable = false;
    tool.option("--script", options.script,
                "Run the commands in FILE (- is standard input), after those of -e")
        .configurable = false;
    tool.option("--seed", options.seed, "For the choice among a terrain's variants");
    tool.example("mapedit town.tmx --in-place", "Edit at a prompt");
    tool.example("mapedit town.map -e 'block 41,17' -e 'open 3,4,2,2' -o new.map",
                 "Change some cells");
    tool.example(
        "mapedit isle.scene -e 'paint sand brush 40,40 5' -e 'wall outline 60,60,12,8' | "
        "bake-minimap -o isle.png",
        "Paint, build, and look");
    tool.example("mapedit maps/ --script gates.txt --in-place", "Run one script on every map");

    mapedit::ScriptRunner runner(options);
    return tool.run(argc, argv, cli::Kind::transform,
                    cli::Steps{.start =
                                   [&](cli::Result& run, std::span<const libmap::Path> inputs) {
                                       runner.load(run, inputs);
                                       return true;
                                   },
                               .each = [&](cli::Job& job) { runner.edit(job); },
                               .finish = [&](cli::Job& job) { runner.commit(job); },
                               .adds_art = true});
}
