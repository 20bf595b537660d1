// A tool for tests, over the smallest format that has many maps in a file:
//
//   shelf
//   NAME ROW     one line for each map, whose one row of cells is . (open) and # (blocked)
//
// `shelf open` opens each map's first cell, `shelf gate` reports it if it is blocked, `shelf draw`
// writes the map's name as its picture, and `shelf load FILE#NAME...` uses the library alone.

#include <fmt/core.h>

#include <map>

#include "libmap/core/text.hpp"
#include "libmap/formats/rules.hpp"
#include "tools/common/tool.hpp"

namespace {

using namespace libmap;

struct ShelfLine {
    int number = 0;
    std::string_view row;
};

struct Shelf {
    std::vector<MapEntry> maps;
    std::map<std::string, ShelfLine, std::less<>> lines;
};

Shelf parse_shelf(const Bytes& bytes, const std::string& file) {
    Shelf shelf;
    const auto lines = split_lines(bytes.view());
    for (int i = 1; i < std::ssize(lines); ++i) {
        const auto words = split(lines[i], ' ');
        if (words.size() != 2) throw Error({file, i + 1}, "a name and a row are needed");
        shelf.maps.push_back({.name = std::string(words[0])});
        shelf.lines.emplace(words[0], ShelfLine{i + 1, words[1]});
    }
    return shelf;
}

std::shared_ptr<const Shelf> shelf_of(const Input& input) {
    return input.parsed<Shelf>([&] {
        fmt::print(stderr, "parsing {}\n", input.name());
        return parse_shelf(input.bytes, input.name());
    });
}

std::vector<MapEntry> list_shelf(const Input& input) {
    if (!input.bytes.view().ends_with('\n')) {
        input.journal.findings.push_back(
            make_finding(rules::count_mismatch, {input.name()}, "the last line has no end"));
    }
    return shelf_of(input)->maps;
}

Scene read_shelf(const Input& input) {
    const ShelfLine line = shelf_of(input)->lines.find(input.map)->second;
    if (line.row.find_first_not_of(".#") != std::string_view::npos)
        throw Error({input.name(), line.number}, "a cell is neither . nor #");
    Scene scene{.bounds = {0, 0, static_cast<int>(line.row.size()), 1}};
    scene.cells = Cells(cell_bounds(scene));
    for (int x = 0; x < scene.bounds.width; ++x) {
        scene.cells.walk_blocked().set({x, 0}, line.row[x] == '#');
        scene.cells.fly_blocked().set({x, 0}, line.row[x] == '#');
    }
    scene.sources.push_back({"shelf", input.path, input.bytes});
    return scene;
}

std::vector<FileContent> write_shelf(std::span<const Scene* const> scenes, const Output& output) {
    const Bytes& bytes = find_source(*scenes.front(), "shelf")->bytes;
    const Shelf shelf = parse_shelf(bytes, "");
    std::string text(bytes.view());
    for (const Scene* scene : scenes) {
        const auto start = shelf.lines.at(scene->name).row.data() - bytes.view().data();
        for (int x = 0; x < scene->bounds.width; ++x)
            text[start + x] = scene->cells.walkable({x, 0}) ? '.' : '#';
    }
    return {{output.path, Bytes(std::move(text))}};
}

Match match_shelf(const Probe& probe) {
    return probe.head.starts_with("shelf\n") ? Match::by_content : Match::no;
}

const Format shelf_format{.name = "shelf",
                          .extension = ".shelf",
                          .match = match_shelf,
                          .list = list_shelf,
                          .read = read_shelf,
                          .write_back = write_shelf};

void open_first_cell(cli::Job& job) {
    job.scene.cells.walk_blocked().set({0, 0}, false);
    job.scene.cells.fly_blocked().set({0, 0}, false);
}

void check_first_cell(cli::Job& job) {
    if (job.scene.cells.walkable({0, 0})) return;
    job.findings.push_back(
        make_finding(rules::bad_number, Place{}, "the first cell is blocked", CellPos{}));
    job.findings.back().severity = Severity::error;
}

/// Loads the maps, then saves each where it came from with its last cell blocked.
int load_and_save(std::span<char*> paths) try {
    const LoadOptions options{.cache = make_cache()};
    std::vector<Scene> scenes;
    for (const char* path : paths) scenes.push_back(load_scene(path, options));
    for (Scene& scene : scenes) {
        scene.cells.walk_blocked().set({scene.bounds.width - 1, 0}, true);
        save_scene(scene, scene.file);
    }
    return 0;
} catch (const Error& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 2;
}

}  // namespace

int main(int argc, char** argv) {
    if (argc < 2) return 2;
    add_format(shelf_format);
    const std::string_view verb = argv[1];
    if (verb == "load") return load_and_save(std::span(argv, argc).subspan(2));
    cli::Tool tool("shelf", "Work on the first cell of each map.");
    if (verb == "open") return tool.run(argc - 1, argv + 1, cli::Kind::transform, open_first_cell);
    if (verb == "gate") return tool.run(argc - 1, argv + 1, cli::Kind::check, check_first_cell);
    return tool.run(argc - 1, argv + 1, cli::Kind::draw,
                    [](cli::Job& job) { job.write(job.output_path(".png"), job.map_name()); });
}
