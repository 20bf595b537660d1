#include "libmap/edit/list_index.hpp"

#include <algorithm>

#include "libmap/core/hash.hpp"
#include "tests/support/support.hpp"

using namespace libmap;

TEST_CASE("an index finds what a search of the list finds, while items come and go") {
    using editing::KeyKind;
    Random random(5);
    const auto any_box = [&] {
        const int longest = random.below(8) == 0 ? 300 : 6;
        return CellRect{random.between(-90, 90), random.between(-90, 90),
                        random.between(1, longest), random.between(1, longest)};
    };
    std::vector<CellRect> boxes;
    editing::ListIndex index(0, [&](std::size_t i, KeyKind key_kind) {
        return key_kind == KeyKind::place ? editing::place_key(boxes[i]) : boxes[i].width;
    });
    for (int round = 0; round < 400; ++round) {
        const bool adds = boxes.size() < 40;
        // Always using the second place soon uses up the room between two labels.
        std::vector<std::size_t> positions;
        for (std::size_t i = 0; i < boxes.size() + (adds ? 1 : 0); ++i) {
            if (i == 1 || boxes.empty() || random.below(9) == 0) positions.push_back(i);
        }
        std::vector<CellRect> expected = boxes;
        if (adds) {
            std::vector<CellRect> added;
            for (const std::size_t i : positions)
                expected.insert(expected.begin() + i, added.emplace_back(any_box()));
            editing::put_in(boxes, positions, added);
            index.inserted(positions);
        } else {
            for (auto i = positions.size(); i-- > 0;)
                expected.erase(expected.begin() + positions[i]);
            index.erasing(positions);
            editing::take_out(boxes, positions);
        }
        REQUIRE((boxes == expected));
        index.replace(0, [&] { boxes[0] = any_box(); });

        const CellRect area = any_box();
        const auto near = index.near(area);
        std::vector<std::size_t> three_wide;
        for (std::size_t i = 0; i < boxes.size(); ++i) {
            if (boxes[i].width == 3) three_wide.push_back(i);
            if (!intersect(area, boxes[i]).empty()) CHECK(std::ranges::binary_search(near, i));
        }
        CHECK((index.having(KeyKind::number, 3) == three_wide));
        CHECK((index.highest(KeyKind::number) ==
               std::ranges::max(boxes, {}, &CellRect::width).width));
    }
}
