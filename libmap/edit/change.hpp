#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "libmap/scene/scene.hpp"

namespace libmap {

/// One step of editing, which can be taken back. Commands see the scene as a constant and alter it
/// only through the functions here, so none can forget to record what it does. What is kept grows
/// with what changed, not with the map.
class Change {
public:
    /// `scene` must outlive the change, and be altered only by changes while they are in use.
    explicit Change(Scene& scene) : scene_(&scene) {}

    const Scene& scene() const { return *scene_; }
    bool empty() const { return toggles_.empty(); }
    /// About how many bytes the record takes.
    std::size_t memory() const { return memory_; }

    /// Lets `edit` alter the cells and tiles in `area`, give the scene cells, replace or add
    /// tilesets, and append layers and buildings. What it did is recorded even if it throws.
    void within(CellRect area, const std::function<void(Scene&)>& edit);

    /// Puts `item` at `index` of one of the scene's lists. An index past the end appends; no item
    /// removes. `list` is a pointer to a member, or a function that finds the list in a scene.
    template <class T, class List>
    void put(List list, std::size_t index, std::optional<T> item);

    /// Cuts or extends all the grids; the top left corner must stay. What is new is empty and open.
    void set_bounds(TileRect bounds);

    /// These two must alternate, and see the scene as the other left it.
    void undo();
    void redo();

private:
    /// Exchanges a part of the scene with what it holds, so calling it again takes that back.
    using Toggle = std::function<void(Scene&)>;
    class Snapshot;

    /// Notes something that has been done.
    void record(Toggle toggle, std::size_t bytes);
    void apply(Toggle toggle, std::size_t bytes);

    /// Takes the item at `index` out of a list if it holds none, and puts it back if it does.
    template <class T, class List>
    static Toggle presence(List list, std::size_t index, std::optional<T> held);

    Scene* scene_;
    std::vector<Toggle> toggles_;
    std::size_t memory_ = 0;
};

template <class T, class List>
Change::Toggle Change::presence(List list, std::size_t index, std::optional<T> held) {
    return [list, index, held = std::move(held)](Scene& scene) mutable {
        std::vector<T>& items = std::invoke(list, scene);
        const auto at = items.begin() + static_cast<std::ptrdiff_t>(index);
        if (held) {
            items.insert(at, std::move(*held));
            held.reset();
        } else {
            held = std::move(*at);
            items.erase(at);
        }
    };
}

template <class T, class List>
void Change::put(List list, std::size_t index, std::optional<T> item) {
    const std::vector<T>& items = std::invoke(list, *scene_);
    if (!item || index >= items.size()) {
        apply(presence(list, std::min(index, items.size()), std::move(item)), sizeof(T));
    } else if (items[index] != *item) {
        apply([list, index, held = std::move(*item)](
                  Scene& scene) mutable { std::swap(std::invoke(list, scene)[index], held); },
              sizeof(T));
    }
}

}  // namespace libmap
