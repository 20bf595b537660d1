#include "libmap/core/equal_bytes.hpp"

#include <doctest/doctest.h>

#include <vector>

using namespace libmap;

TEST_CASE("the first byte that differs is found at every place and length") {
    for (std::size_t length = 0; length <= 100; ++length) {
        const std::vector<char> plain(length, 'a');
        CHECK(equal_bytes(plain.data(), plain.data(), length) == length);
        for (std::size_t place = 0; place < length; ++place) {
            std::vector<char> other = plain;
            other[place] = other.back() = 'b';
            CHECK(equal_bytes(plain.data(), other.data(), length) == place);
        }
    }
}

TEST_CASE("a value that differs only in its last byte ends a run") {
    std::vector<std::uint32_t> values(40, 7);
    CHECK(repeats_of_first<std::uint32_t>(values) == 39);
    values[21] |= 1U << 31;
    CHECK(repeats_of_first<std::uint32_t>(values) == 20);
    CHECK(repeats_of_first(std::span<const std::uint32_t>(values).last(1)) == 0);
}
