#pragma once

#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "libmap/scene/assets.hpp"

namespace libmap {

namespace editing {
class SceneIndex;
}

struct EditOptions {
    /// Terrains, wall styles and buildings that the map may take on. It is called only when a name
    /// is not the map's own, since drawing or loading art takes time. May be empty.
    std::function<const Assets&()> palette;
    std::uint64_t seed = 0;  ///< For the choice among a terrain's variants.
    /// Commands that the caller runs itself, to be suggested and completed with the editor's.
    std::vector<std::string> other_commands;
    // As in `LoadOptions`. They are not needed for a scene that was read with them.
    std::map<std::string, std::string> property_names;
    std::string collision_layer;
};

/// What a command has to say.
struct EditReply {
    std::string text;  ///< Whole lines, safe for a terminal.
    Findings findings;
};

struct CommandHelp {
    std::string_view name;
    std::string_view arguments;
    std::string_view summary;
};

/// Runs the commands of docs/tools/mapedit.md on a scene, and keeps all their history.
class Editor {
public:
    /// `scene` must outlive the editor, and nothing else may alter it meanwhile.
    explicit Editor(Scene& scene, EditOptions options = {});
    Editor(Editor&& other) noexcept;
    ~Editor();

    const Scene& scene() const { return scene_; }

    /// Runs one line, which may be blank or a comment. If it throws an `Error`, nothing has
    /// changed.
    EditReply run(std::string_view line);

    /// Names the scene's present state: an edit changes it, and undoing that brings it back.
    std::size_t revision() const;
    /// About how many bytes the history takes.
    std::size_t history_memory() const;

    static std::vector<CommandHelp> commands();
    /// The words that could follow these, which start a command.
    std::vector<std::string> completions(std::span<const std::string> words) const;

private:
    struct Step;

    EditReply travel(bool back, std::size_t count);
    std::string history() const;

    Scene& scene_;
    EditOptions options_;
    std::vector<Step> steps_;
    std::size_t done_ = 0;  ///< The steps after these have been undone.
    std::size_t last_revision_ = 0;
    std::shared_ptr<editing::SceneIndex> index_;
};

}  // namespace libmap
