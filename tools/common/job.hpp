#pragma once

#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

#include "libmap/core/file.hpp"
#include "libmap/formats/map_list.hpp"
#include "libmap/meaning/settle.hpp"
#include "libmap/scene/assets.hpp"

namespace cli {

using Json = nlohmann::ordered_json;

class Outputs;

/// What the options of every tool came to.
struct Settings {
    libmap::Path output;   ///< `-o`
    libmap::Path out_dir;  ///< `--out-dir`
    std::string format;    ///< `--format`
    bool in_place = false;
    bool output_optional = false;  ///< With none of those, nothing is written.
    bool check = false;
    bool json = false;
    bool quiet = false;
    bool colour = false;  ///< Standard output is a terminal that wants colour.
    int threads = 1;
    libmap::LoadOptions load;
    std::shared_ptr<const libmap::Assets> assets;  ///< From `--assets`; null without it.
};

/// What a gate looked at.
struct Checked {
    std::size_t maps = 0;
    std::size_t portals = 0;
    std::size_t landings = 0;  ///< Portals whose landing was tested against their target's cells.
    std::size_t starts = 0;
    std::size_t spawns = 0;
    bool as_world = false;
};

/// What a tool has to say about one map, or about the whole run. It is printed in input order,
/// however the work was spread over cores.
class Result {
public:
    Result(const Settings& run_settings, Outputs& outputs);

    const Settings& settings;
    libmap::Findings findings;
    /// Lines for people, with names passed through `printable`. They go to standard output, or to
    /// standard error if a scene or picture goes there; `--json` and `--quiet` drop them.
    std::string text;
    libmap::Journal journal;  ///< Add to `files` what the tool reads itself, for the depfile.
    Checked checked;
    bool failed = false;  ///< Exit 1, even without an error among the findings.

    /// The fields of this map's entry under `--json`; for the run, those of the top level.
    Json& json();

    /// Reads a file other than a map, and notes it for the depfile.
    libmap::Bytes read(const libmap::Path& file);
    /// Writes a file other than the scene. Refuses to replace an input, or what another map wrote.
    void write(const libmap::Path& file, std::string bytes);
    /// The same, for a file and its companions.
    void write(std::span<const libmap::FileContent> files);
    /// The same, for content that is written piece by piece. The caller commits it.
    libmap::OutputFile open(const libmap::Path& file);

    libmap::Path first_output;  ///< The depfile's target, unless a scene is written.
    bool used_standard_output = false;

private:
    void prepare(const libmap::Path& file);

    Outputs* outputs_;
    std::shared_ptr<Json> json_;
};

/// One map on its way through a tool.
class Job : public Result {
public:
    using Result::Result;

    libmap::MapEntry entry;
    libmap::Scene scene;
    libmap::AsLoaded as_loaded;
    libmap::Bytes input;            ///< What `entry.file` held…
    libmap::FileStamp input_stamp;  ///< …and its stamp just before. Unset if a change is no matter.
    std::vector<std::string> layers_without_cells;  ///< Their names, if the map has no cells.
    std::string format;                             ///< The name of the input's format.
    int threads = 1;                                ///< This map's share of the cores.
    bool alone = true;      ///< It is the run's only map, and was not found in a folder.
    bool repaired = false;  ///< A checker changed the scene: keep that in place, errors or not.
    bool discard = false;   ///< Write no scene.
    std::string what_would_change;  ///< Lines that `--check` prints if the map would change.

    /// The map in messages: its file, or `FILE#NAME` if it shares that.
    std::string name() const;
    /// The file that the map came from, even through a pipe.
    std::string file_name() const;
    /// What that file calls the map; empty if the map has it to itself.
    const std::string& name_in_file() const;
    /// The map's own name, or else its file's stem.
    std::string map_name() const;

    /// The names of the layers and groups that block cells, which pictures of faults leave out.
    std::vector<std::string> collision_layers() const;

    /// Where a drawing tool's picture goes: `-o`, or the map's place under `--out-dir` with this
    /// extension, or "-".
    libmap::Path output_path(std::string_view extension) const;

    /// Where an option such as `--picture PATH` puts this map's file: at `path` if the map is
    /// alone, else at its place under the folder `path`, with this extension.
    libmap::Path side_path(const libmap::Path& path, std::string_view extension) const;

private:
    bool has_input_file() const { return !entry.file.empty() && entry.file != "-"; }
    /// The map's place under `folder`, with this extension.
    libmap::Path path_under(const libmap::Path& folder, std::string_view extension) const;
};

}  // namespace cli
