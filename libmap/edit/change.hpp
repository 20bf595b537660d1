#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "libmap/edit/scene_index.hpp"

namespace libmap {

/// One step of editing, which can be taken back. Commands see the scene as a constant and alter it
/// only through the functions here, so none can forget to record what it does. What is kept grows
/// with what changed, not with the map.
class Change {
public:
    /// `scene` must outlive the change, and be altered only by changes while they are in use.
    /// Changes of one scene share its index.
    Change(Scene& scene, std::shared_ptr<editing::SceneIndex> index)
        : scene_(&scene), index_(std::move(index)) {}
    explicit Change(Scene& scene) : Change(scene, std::make_shared<editing::SceneIndex>(scene)) {}

    const Scene& scene() const { return *scene_; }
    editing::SceneIndex& index() const { return *index_; }
    bool empty() const { return toggles_.empty(); }
    /// About how many bytes the record takes.
    std::size_t memory() const { return memory_; }

    /// Lets `edit` alter the cells and tiles in `area`, give the scene cells, replace or add
    /// tilesets, and append layers. What it did is recorded even if it throws.
    void within(CellRect area, const std::function<void(Scene&)>& edit);
    /// The same, but `edit` sees only the objects and buildings in the `Vicinity` of `area`.
    void nearby(CellRect area, const std::function<void(Scene&)>& edit);

    /// Puts `item` at `position` of the list `items_of<T>`. A position past the end appends.
    template <class T>
    void put(std::size_t position, T item, std::size_t layer = 0);
    /// Takes the items at these rising positions out of that list.
    template <class T>
    void erase(std::vector<std::size_t> positions, std::size_t layer = 0);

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

    /// Takes the items at `positions` out of a list if it holds none, and puts them back if it
    /// does.
    template <class T>
    Toggle presence(std::vector<std::size_t> positions, std::vector<T> held, std::size_t layer);

    Scene* scene_;
    std::shared_ptr<editing::SceneIndex> index_;
    std::vector<Toggle> toggles_;
    std::size_t memory_ = 0;
};

template <class T>
Change::Toggle Change::presence(std::vector<std::size_t> positions, std::vector<T> held,
                                std::size_t layer) {
    return [index = index_.get(), positions = std::move(positions), held = std::move(held),
            layer](Scene& scene) mutable {
        editing::ListIndex& list = index->of<T>(layer);
        std::vector<T>& items = editing::items_of<T>(scene, layer);
        if (held.empty()) {
            list.erasing(positions);
            held = editing::take_out(items, positions);
        } else {
            editing::put_in(items, positions, std::exchange(held, {}));
            list.inserted(positions);
        }
    };
}

template <class T>
void Change::put(std::size_t position, T item, std::size_t layer) {
    const std::vector<T>& items = editing::items_of<T>(*scene_, layer);
    if (position >= items.size()) {
        apply(presence<T>({items.size()}, {std::move(item)}, layer), sizeof(T));
    } else if (items[position] != item) {
        apply(
            [index = index_.get(), position, held = std::move(item), layer](Scene& scene) mutable {
                index->of<T>(layer).replace(position, [&] {
                    std::swap(editing::items_of<T>(scene, layer)[position], held);
                });
            },
            sizeof(T));
    }
}

template <class T>
void Change::erase(std::vector<std::size_t> positions, std::size_t layer) {
    const std::size_t bytes = positions.size() * sizeof(T);
    if (bytes > 0) apply(presence<T>(std::move(positions), {}, layer), bytes);
}

}  // namespace libmap
