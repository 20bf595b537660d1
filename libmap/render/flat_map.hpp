#pragma once

#include <cstdint>
#include <vector>

namespace libmap {

/// A hash table from two words to a number, for loops in which `std::unordered_map` would take most
/// of the time. It cannot be iterated, so no output depends on its order.
class FlatMap {
public:
    struct Key {
        std::uint64_t first = 0;
        std::uint64_t second = 0;

        friend bool operator==(Key, Key) = default;
    };
    static constexpr std::uint32_t absent = UINT32_MAX;

    std::size_t size() const { return size_; }

    std::uint32_t find(Key key) const { return slots_[position(key)].value; }

    /// `key` must be new, and `value` not `absent`.
    void insert(Key key, std::uint32_t value) {
        if (2 * ++size_ > slots_.size()) grow();
        slots_[position(key)] = {key, value};
    }

private:
    struct Slot {
        Key key;
        std::uint32_t value = absent;
    };

    std::size_t position(Key key) const {
        const std::uint64_t hash =
            key.first * 0x9E3779B97F4A7C15ULL + key.second * 0xC2B2AE3D27D4EB4FULL;
        std::size_t at = hash >> shift_;
        while (slots_[at].value != absent && slots_[at].key != key) {
            at = (at + 1) & (UINT64_MAX >> shift_);
        }
        return at;
    }

    void grow() {
        std::vector<Slot> old(4 * slots_.size());
        old.swap(slots_);
        shift_ -= 2;
        for (const Slot& slot : old) {
            if (slot.value != absent) slots_[position(slot.key)] = slot;
        }
    }

    std::vector<Slot> slots_ = std::vector<Slot>(64);
    int shift_ = 64 - 6;  ///< Leaves as many bits of a hash as it takes to number the slots.
    std::size_t size_ = 0;
};

}  // namespace libmap
