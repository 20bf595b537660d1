#pragma once

#include <bit>
#include <cstdint>
#include <utility>
#include <vector>

namespace libmap {

/// A key of 128 bits.
struct WideKey {
    std::uint64_t first = 0;
    std::uint64_t second = 0;

    friend bool operator==(WideKey, WideKey) = default;
    constexpr WideKey operator~() const { return {~first, ~second}; }
};

// Knuth's multiplicative hashing, whose top bits are the well-mixed ones.
constexpr std::uint64_t spread(std::uint64_t key) { return key * 0x9E3779B97F4A7C15ULL; }
constexpr std::uint64_t spread(WideKey key) {
    return spread(key.first) + key.second * 0xC2B2AE3D27D4EB4FULL;
}

/// A hash table in one array, for loops in which `std::unordered_map` would take most of the time.
/// Unlike there, the order of entries is the same with every standard library. `Key` is an unsigned
/// number or a `WideKey`, and no key may have all its bits set.
template <class Key, class Value>
class HashTable {
public:
    std::size_t size() const { return size_; }

    /// Null if the key is absent. Pointers and references last until the table changes.
    const Value* find(Key key) const {
        const Slot& slot = slots_[slot_for(key)];
        return slot.key == key ? &slot.value : nullptr;
    }
    Value* find(Key key) { return const_cast<Value*>(std::as_const(*this).find(key)); }

    /// Adds the key, with a default value, if it is absent.
    Value& operator[](Key key) {
        if (2 * (size_ + 1) > slots_.size()) grow();
        Slot& slot = slots_[slot_for(key)];
        if (slot.key != key) {
            slot = {key, Value{}};
            ++size_;
        }
        return slot.value;
    }

    void erase(Key key) {
        if (const std::size_t at = slot_for(key); slots_[at].key == key) vacate(at);
    }

    /// Erases the entries for which `test(value)` holds. It may see an entry twice.
    template <class Test>
    void erase_if(const Test& test) {
        for (std::size_t at = 0; at < slots_.size(); ++at) {
            while (slots_[at].key != vacant && test(slots_[at].value)) vacate(at);
        }
    }

    void clear() {
        for (Slot& slot : slots_) slot.key = vacant;
        size_ = 0;
    }

    /// Calls `visit(key, value)` for each entry.
    template <class Visit>
    void for_each(const Visit& visit) const {
        for (const Slot& slot : slots_) {
            if (slot.key != vacant) visit(slot.key, slot.value);
        }
    }

private:
    static constexpr Key vacant = ~Key{};

    struct Slot {
        Key key = vacant;
        Value value{};
    };

    std::size_t mask() const { return UINT64_MAX >> shift_; }
    std::size_t home_of(Key key) const { return spread(key) >> shift_; }
    /// The slot that holds the key, or the vacant one where it belongs.
    std::size_t slot_for(Key key) const {
        std::size_t at = home_of(key);
        while (slots_[at].key != key && slots_[at].key != vacant) at = (at + 1) & mask();
        return at;
    }

    /// Later entries of the run move up into the hole, so that no search stops short of them.
    void vacate(std::size_t hole) {
        for (auto at = (hole + 1) & mask(); slots_[at].key != vacant; at = (at + 1) & mask()) {
            if (((at - home_of(slots_[at].key)) & mask()) < ((at - hole) & mask())) continue;
            slots_[hole] = slots_[at];
            hole = at;
        }
        slots_[hole].key = vacant;
        --size_;
    }

    void grow() {
        const auto old = std::exchange(slots_, std::vector<Slot>(2 * slots_.size()));
        --shift_;
        for (const Slot& slot : old) {
            if (slot.key != vacant) slots_[slot_for(slot.key)] = slot;
        }
    }

    std::vector<Slot> slots_ = std::vector<Slot>(16);
    int shift_ = 64 - 4;  ///< Leaves as many bits of a hash as it takes to number the slots.
    std::size_t size_ = 0;
};

}  // namespace libmap
