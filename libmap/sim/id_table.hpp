#pragma once

#include <bit>
#include <cstdint>
#include <utility>
#include <vector>

namespace libmap::sim {

/// A hash table from 32-bit ids, in one array. Nearly all of a simulation's time goes into such
/// look-ups, and unlike in the standard tables, the order of entries is the same everywhere.
template <class Value>
class IdTable {
public:
    std::size_t size() const { return size_; }

    /// Null if the id is absent. Pointers and references last until the table changes.
    const Value* find(std::uint32_t id) const {
        const Slot& slot = slots_[slot_for(id)];
        return slot.id == id ? &slot.value : nullptr;
    }
    Value* find(std::uint32_t id) { return const_cast<Value*>(std::as_const(*this).find(id)); }

    /// Adds the id, with a default value, if it is absent.
    Value& operator[](std::uint32_t id) {
        if (4 * (size_ + 1) > 3 * slots_.size()) grow();
        Slot& slot = slots_[slot_for(id)];
        if (slot.id != id) {
            slot = {id, Value{}};
            ++size_;
        }
        return slot.value;
    }

    void erase(std::uint32_t id) {
        if (const std::size_t at = slot_for(id); slots_[at].id == id) vacate(at);
    }

    /// Erases the entries for which `test(value)` holds. It may see an entry twice.
    template <class Test>
    void erase_if(const Test& test) {
        for (std::size_t at = 0; at < slots_.size(); ++at) {
            while (slots_[at].id != vacant && test(slots_[at].value)) vacate(at);
        }
    }

    void clear() {
        for (Slot& slot : slots_) slot.id = vacant;
        size_ = 0;
    }

    /// Calls `visit(id, value)` for each entry.
    template <class Visit>
    void for_each(const Visit& visit) const {
        for (const Slot& slot : slots_) {
            if (slot.id != vacant) visit(slot.id, slot.value);
        }
    }

private:
    static constexpr std::uint32_t vacant = 0xFFFFFFFF;  ///< Cannot be an id.

    struct Slot {
        std::uint32_t id = vacant;
        Value value{};
    };

    std::size_t mask() const { return slots_.size() - 1; }
    std::size_t home_of(std::uint32_t id) const {
        return (id * 0x9E3779B9U) >> (32 - std::countr_zero(slots_.size()));
    }
    /// The slot that holds the id, or the vacant one where it belongs.
    std::size_t slot_for(std::uint32_t id) const {
        std::size_t at = home_of(id);
        while (slots_[at].id != id && slots_[at].id != vacant) at = (at + 1) & mask();
        return at;
    }

    /// Later entries of the run move up into the hole, so that no search stops short of them.
    void vacate(std::size_t hole) {
        for (auto at = (hole + 1) & mask(); slots_[at].id != vacant; at = (at + 1) & mask()) {
            if (((at - home_of(slots_[at].id)) & mask()) < ((at - hole) & mask())) continue;
            slots_[hole] = slots_[at];
            hole = at;
        }
        slots_[hole].id = vacant;
        --size_;
    }

    void grow() {
        const auto old = std::exchange(slots_, std::vector<Slot>(2 * slots_.size()));
        for (const Slot& slot : old) {
            if (slot.id != vacant) slots_[slot_for(slot.id)] = slot;
        }
    }

    std::vector<Slot> slots_ = std::vector<Slot>(16);
    std::size_t size_ = 0;
};

}  // namespace libmap::sim
