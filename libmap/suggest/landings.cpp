#include <algorithm>
#include <bit>
#include <cmath>

#include "libmap/meaning/regions.hpp"
#include "libmap/suggest/doors.hpp"
#include "libmap/suggest/hints.hpp"

namespace libmap::suggest {
namespace {

bool is_part(std::string_view word) { return word.starts_with('{'); }

/// The word that gives y where this one gives x; empty if it does not look as if it did.
std::vector<std::string> partners_of(const std::string& word) {
    std::vector<std::string> partners;
    if (is_part(word))
        return {word.substr(0, word.size() - 1) + static_cast<char>(word.back() + 1)};
    for (const auto& [x, y] :
         {std::pair("x", "y"), {"x", "z"}, {"column", "row"}, {"col", "row"}}) {
        for (std::size_t at = word.find(x); at != std::string::npos; at = word.find(x, at + 1))
            partners.push_back(std::string(word).replace(at, std::string_view(x).size(), y));
    }
    return partners;
}

/// Tries every word of some doors as a place, and every pair as numbers.
class LandingSearch {
public:
    LandingSearch(const Evidence& evidence, const DoorKind& kind) : evidence_(evidence) {
        for (const Door& door : kind.doors) {
            doors_between_[{door.thing->map, door.target}].push_back(door.thing);
            own_.insert(door.thing);
        }
    }

    /// The best first.
    std::vector<Landing> readings(std::span<const Door* const> doors) {
        tried_.clear();
        given_.clear();
        for (const Door* door : doors) {
            for (const auto& [word, value] : door->words) {
                ++given_[word];
                try_place(*door, word, value);
                if (const auto point = parse_pair(value)) try_numbers(*door, {word}, *point);
                try_pairs(*door, word, value);
            }
        }
        std::vector<Landing> readings;
        for (auto& [key, landing] : tried_) {
            landing.given = given_[landing.words[0]];
            judge(landing);
            if (landing.score > 0) readings.push_back(std::move(landing));
        }
        std::ranges::stable_sort(readings, std::greater(), &Landing::score);
        return readings;
    }

private:
    using Index =
        std::unordered_map<std::string, std::vector<std::pair<std::string, const Thing*>>>;

    void try_pairs(const Door& door, const std::string& word, const std::string& value) {
        const auto x = parse_number(value);
        for (const std::string& partner : x ? partners_of(word) : std::vector<std::string>()) {
            const std::string* other = door.word(partner);
            const auto point = other != nullptr ? parse_pair(value + ',' + *other) : std::nullopt;
            if (!point) continue;
            try_numbers(door, {word, partner}, *point);
            if (is_part(word)) try_numbers(door, {partner, word}, {point->y, point->x});
        }
    }

    void try_numbers(const Door& door, const std::vector<std::string>& words, PlanePoint point) {
        const Scene& target = *evidence_.scenes[door.target];
        const TilePos tile{static_cast<int>(std::floor(point.x)),
                           static_cast<int>(std::floor(point.y))};
        for (const LandingForm form : {LandingForm::tile, LandingForm::pixel}) {
            if (form == LandingForm::tile && !target.bounds.contains(tile)) continue;
            const CellPos cell = form == LandingForm::tile
                                     ? cells_of(target.projection, tile).corner()
                                     : cell_at(target.projection, point);
            if (!cell_bounds(target).contains(cell)) continue;
            const auto known = tried_.try_emplace({form, words, "", Sort{}}, Landing{form, words});
            count(known.first->second, door, {cell.x, cell.y, 1, 1});
        }
    }

    void try_place(const Door& door, const std::string& word, const std::string& value) {
        if (parse_bool(value) && !parse_number(value)) return;
        const Index& index = index_of(door.target);
        const auto found = index.find(to_lower(value));
        constexpr std::size_t most_namesakes = 16;
        if (found == index.end() || found->second.size() > most_namesakes) return;
        std::set<std::pair<std::string, Sort>> counted;
        for (const auto& [field, place] : found->second) {
            if (place == door.thing) continue;
            // Of several with one name the first counts, unless a selector passes it over.
            for (const Sort& sort : {Sort{}, sort_of(*place, field)}) {
                if (!counted.emplace(field, sort).second) continue;
                Landing fresh{LandingForm::place, {word}, field};
                if (sort != Sort{}) fresh.place_sorts = {sort};
                Landing& landing =
                    tried_.try_emplace({fresh.form, fresh.words, field, sort}, fresh).first->second;
                landing.places.push_back(place);
                count(landing, door, place->cells);
            }
        }
    }

    const Index& index_of(int map) {
        const auto [known, is_new] = indexes_.try_emplace(map);
        if (!is_new) return known->second;
        for (const Thing& thing : evidence_.things[map]) {
            if (thing.object == nullptr) continue;
            const auto add = [&](std::string_view field, std::string_view value) {
                if (!value.empty() && field.find_first_of("{}") == std::string_view::npos)
                    known->second[to_lower(value)].emplace_back(to_lower(field), &thing);
            };
            add("object.name", thing.name());
            add("object.class", thing.type);
            add("object.id", std::to_string(thing.object->id));
            for (const Property& property : *thing.properties)
                add(property.name, trim(property.value));
        }
        return known->second;
    }

    void count(Landing& landing, const Door& door, CellRect cells) const {
        const Scene& target = *evidence_.scenes[door.target];
        const CellPos middle = Thing{.cells = cells}.middle();
        ++landing.found;
        landing.cells.emplace_back(door.target, middle);
        landing.open += target.cells.walkable(middle) ? 1 : 0;
        // One comes out beside the door that leads back, in nearly every game.
        const CellRect near = cells.grown(3 * target.projection.cells_per_tile);
        const auto back = doors_between_.find({door.target, door.thing->map});
        if (back == doors_between_.end()) return;
        landing.near_back += std::ranges::any_of(back->second, [&](const Thing* other) {
            return other != door.thing && !intersect(other->cells, near).empty();
        });
    }

    /// Leaves the score at 0 for a reading that chance would explain.
    void judge(Landing& landing) const {
        const std::string& word = landing.words[0];
        const bool hinted = is_part(word) || hints_at(word, Hint::target) ||
                            hints_at(word, Hint::place) || hints_at(word, Hint::arrival) ||
                            hints_at(word, Hint::door);
        const bool leads_back = 10 * landing.near_back >= 3 * landing.found;
        const bool is_place = landing.form == LandingForm::place;
        const bool by_name = landing.place_field == "object.name";
        const bool is_own_word = !word.starts_with("object.") && word != "map.name";
        if (2 * landing.found < landing.given ||
            (is_place && !leads_back && !(is_own_word && hinted && by_name)) ||
            (!is_place && !leads_back && !hinted && word.size() > 1) ||
            (word == "object.class" && landing.place_field == word))
            return;
        const auto real = [](std::size_t count) { return static_cast<double>(count); };
        // The small factors only order readings that the maps support alike.
        landing.score = (real(landing.found) + real(landing.open) + 2 * real(landing.near_back)) *
                        (hinted && is_own_word ? 1.2 : 1) * (by_name ? 1.05 : 1) *
                        (landing.form == LandingForm::tile ? 1.1 : 1) *
                        (landing.place_sorts.empty() ? 1 : 0.99);
        if (landing.words.size() == 2 && is_part(word) && word > landing.words[1])
            landing.score *= 0.8;
        if (!is_place) return;
        const bool at_doors =
            2 * std::ranges::count_if(landing.places,
                                      [&](const Thing* place) { return own_.contains(place); }) >
            std::ssize(landing.places);
        if (at_doors) landing.score *= 0.85;
        if (is_own_word) return;
        // Doors that name each other's maps find each other, whatever the game does.
        landing.score *= 10 * landing.found < 9 * landing.given ? 0 : at_doors ? 0.2 : 0.7;
    }

    const Evidence& evidence_;
    std::set<const Thing*> own_;
    std::map<std::pair<int, int>, std::vector<const Thing*>> doors_between_;
    std::map<int, Index> indexes_;
    std::map<std::string, std::size_t> given_;
    std::map<std::tuple<LandingForm, std::vector<std::string>, std::string, Sort>, Landing> tried_;
};

/// A place that is itself a door may give the side on which one lands clear of it.
void find_side(Landing& landing, const DoorKind& kind) {
    std::set<const Thing*> doors;
    for (const Door& door : kind.doors) doors.insert(door.thing);
    std::map<std::string, int> votes;
    for (const Thing* place : landing.places) {
        for (const Property& property : *place->properties) {
            const auto sides = parse_sides(property.value);
            const bool is_side = sides && std::has_single_bit(*sides);
            const bool may_be_facing = !hints_at(property.name, Hint::leaving);
            votes[to_lower(property.name)] += !is_side                                  ? -100
                                              : doors.contains(place) || !may_be_facing ? 1
                                                                                        : -1;
        }
    }
    const auto best =
        std::ranges::max_element(votes, {}, [](const auto& vote) { return vote.second; });
    if (best != votes.end() && best->second > 0) landing.beside = best->first;
}

}  // namespace

void find_landings(const Evidence& evidence, DoorKind& kind) {
    kind.landings.clear();
    kind.runners_up.clear();
    std::vector<const Door*> doors;
    for (const Door& door : kind.doors) {
        if (door.target >= 0) doors.push_back(&door);
    }
    LandingSearch search(evidence, kind);
    constexpr std::size_t most_landings = 3;
    while (!doors.empty() && kind.landings.size() < most_landings) {
        std::vector<Landing> readings = search.readings(doors);
        // Where most doors say where they land, the others lack it, and that is a fault to report.
        std::erase_if(readings, [&](const Landing& reading) {
            if (kind.landings.empty()) return 4 * reading.found < doors.size();
            return reading.words[0] == "map.name" || reading.words[0].starts_with("object.");
        });
        if (readings.empty()) return;
        Landing& best = kind.landings.emplace_back(std::move(readings.front()));
        if (best.form == LandingForm::place) find_side(best, kind);
        const auto other =
            std::find_if(readings.begin() + 1, readings.end(), [&](const Landing& l) {
                return l.form != best.form || l.words != best.words ||
                       l.place_field != best.place_field;
            });
        if (other != readings.end()) kind.runners_up.push_back(std::move(*other));
        std::erase_if(doors,
                      [&](const Door* door) { return door->word(best.words[0]) != nullptr; });
    }
}

}  // namespace libmap::suggest
