#pragma once

#include <bit>
#include <vector>

#include "libmap/nav/search/cost.hpp"

namespace libmap::nav {

/// A priority queue that sorts only into buckets of costs, and so takes constant time. Costs may
/// not run further ahead of the last one taken than the span given; one that falls behind it joins
/// its bucket. Within a bucket, the last item in is the first out.
template <class Item>
class BucketQueue {
public:
    /// Empties the queue, in time that depends only on its last use. Buckets will be
    /// 2^`width_bits` wide, from `lowest` on.
    void start(Cost lowest, Cost span, int width_bits) {
        for (; size_ > 0; ++current_) {
            seek();
            for (auto i = head(); i != 0; i = entries_[i].next) --size_;
            head() = 0;
            mark_empty();
        }
        const auto buckets = std::bit_ceil(static_cast<std::size_t>(span >> width_bits) + 128);
        if (heads_.size() < buckets) {
            heads_.resize(buckets);
            used_.resize(buckets / 64);
        }
        mask_ = buckets - 1;
        width_bits_ = width_bits;
        current_ = lowest >> width_bits;
        entries_.resize(1);
    }

    bool empty() const { return size_ == 0; }

    void push(Cost cost, Item item) {
        const std::size_t slot = std::max(cost >> width_bits_, current_) & mask_;
        entries_.push_back({item, heads_[slot]});
        heads_[slot] = static_cast<std::uint32_t>(entries_.size() - 1);
        used_[slot / 64] |= std::uint64_t{1} << slot % 64;
        ++size_;
    }

    /// The queue must not be empty.
    Item pop() {
        if (head() == 0) seek();
        const Entry& entry = entries_[head()];
        head() = entry.next;
        mark_empty();
        --size_;
        return entry.item;
    }

    /// Where the bucket of the last item taken begins.
    Cost floor() const { return current_ << width_bits_; }

private:
    struct Entry {
        Item item;
        std::uint32_t next;  ///< 0 at the end of a bucket.
    };

    std::uint32_t& head() { return heads_[current_ & mask_]; }

    void mark_empty() {
        const std::size_t slot = current_ & mask_;
        used_[slot / 64] ^= std::uint64_t{heads_[slot] == 0} << slot % 64;
    }

    /// Moves on to the first bucket that holds something.
    void seek() {
        while (used_[(current_ & mask_) / 64] >> (current_ & 63) == 0)
            current_ = (current_ | 63) + 1;
        current_ += std::countr_zero(used_[(current_ & mask_) / 64] >> (current_ & 63));
    }

    std::vector<std::uint32_t> heads_;  ///< A ring of buckets.
    std::vector<std::uint64_t> used_;   ///< A bit for each that is not empty.
    std::vector<Entry> entries_;
    std::size_t size_ = 0;
    std::size_t mask_ = 0;
    Cost current_ = 0;
    int width_bits_ = 0;
};

}  // namespace libmap::nav
