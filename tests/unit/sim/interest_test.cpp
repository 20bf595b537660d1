#include "libmap/sim/interest.hpp"

#include "tests/unit/sim/fixtures.hpp"

using namespace libmap;

namespace {

using Ids = std::vector<ActorId>;

/// Actors 0 to 4, each in the area of that number in one row.
InterestAreas row_of_five() {
    InterestAreas areas(ScreenGrid(test::field({0, 0, 125, 10})));
    for (int actor = 0; actor < 5; ++actor) {
        areas.apply({static_cast<ActorId>(actor), std::nullopt, PixelPos{800 * actor + 5, 5}});
    }
    return areas;
}

}  // namespace

TEST_CASE("an event on the spot goes to the areas around the actor, and to the actor") {
    InterestAreas areas = row_of_five();
    Audience audience;
    areas.apply({2, PixelPos{1605, 5}, PixelPos{1605, 5}}, audience);
    CHECK(audience.listeners == Ids{1, 2, 3});
    CHECK(audience.announced_to.empty());
    CHECK(audience.told_of.empty());
}

TEST_CASE("who crosses into an area meets the areas that have just become adjacent") {
    InterestAreas areas = row_of_five();
    Audience audience;
    areas.apply({2, PixelPos{2399, 5}, PixelPos{2400, 5}}, audience);
    CHECK(audience.listeners == Ids{1, 2, 3});
    CHECK(audience.announced_to == Ids{4});
    CHECK(audience.told_of == Ids{4});
    CHECK(areas.actors_in({2, 0}).empty());
    CHECK(areas.actors_in({3, 0}).size() == 2);
}

TEST_CASE("a move that cannot be is refused, and changes nothing") {
    InterestAreas areas = row_of_five();
    CHECK(test::error_of([&] { areas.apply({0, PixelPos{5, 5}, PixelPos{-1, 5}}); }) ==
          "actor 0 would be off the map at pixel (-1,5)");
    CHECK(test::error_of([&] { areas.apply({0, PixelPos{805, 5}, PixelPos{5, 5}}); }) ==
          "actor 0 is not in the area of pixel (805,5)");
    CHECK(areas.actors_in({0, 0}).size() == 1);
}
