#include "libmap/meaning/word_tally.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "libmap/core/text.hpp"

namespace libmap {
namespace {

bool is_asked_for(std::string_view property, const Conventions& conventions) {
    for (const RegionEntry& entry : conventions.regions) {
        for (const Template* text :
             {&entry.map, &entry.landing, &entry.place_name, &entry.beside, &entry.script}) {
            for (const Template::Piece& piece : text->pieces) {
                if (piece.is_word && equal_ignoring_case(piece.text, property)) return true;
            }
        }
    }
    return false;
}

/// Whether a pattern matched the object, or it supplies any word of the entry's target.
bool looks_like_door(const RegionEntry& entry, const Subject& subject) {
    if (!entry.match.empty()) return true;
    for (const Template* text : {&entry.map, &entry.landing}) {
        for (const std::string& word : words_to_supply(*text)) {
            if (word_value(word, subject)) return true;
        }
    }
    return false;
}

/// Whether another entry makes a portal of the object, which explains the words that it has.
bool is_other_entrys_door(const RegionEntry& entry, const Subject& subject) {
    const auto& entries = subject.scene.conventions->regions;
    return std::any_of(entries.begin(), entries.end(), [&](const RegionEntry& other) {
        return &other != &entry && other.kind == RegionKind::portal && other.objects &&
               holds(*other.objects, subject) && fill(other.map, subject) &&
               fill(other.landing, subject);
    });
}

/// Calls `visit(Subject)` for each object that the selector holds for; for all, if there is none.
template <class Visit>
void for_each_chosen_object(const Scene& scene, const std::optional<Selector>& selector,
                            const Visit& visit) {
    for (const LayerView& view : layer_views(scene)) {
        for (const Object& object : view.layer->objects) {
            const Subject subject = Subject::of(scene, view, object);
            if (!selector || holds(*selector, subject)) visit(subject);
        }
    }
}

}  // namespace

std::vector<std::string> words_to_supply(const Template& text) {
    std::vector<std::string> words;
    for (const Template::Piece& piece : text.pieces) {
        if (piece.is_word &&
            std::count(fixed_words().begin(), fixed_words().end(), piece.text) == 0)
            words.push_back(piece.text);
    }
    return words;
}

void WordTally::add(const Scene& scene) {
    const std::scoped_lock lock(mutex_);
    ask(scene.conventions->map_name, Role::map_name, scene, nullptr);
    for (const RegionEntry& entry : scene.conventions->regions) {
        if (entry.builtin || entry.kind != RegionKind::portal) continue;
        ask(entry.place_name, Role::place_name, scene, &entry);
        ask(entry.beside, Role::side, scene, &entry);
        if (entry.tiles) continue;  // Tiles may supply what no object does.
        ask(entry.map, Role::target, scene, &entry);
        ask(entry.landing, Role::target, scene, &entry);
    }
}

void WordTally::ask(const Template& text, Role role, const Scene& scene, const RegionEntry* entry) {
    for (const std::string& name : words_to_supply(text)) {
        Word& word = words_[{text.place.file, text.place.line, name}];
        if (word.supplied) continue;
        word.role = role;
        bool chosen = false;
        const auto consider = [&](const Subject& subject, const Captures& captures) {
            chosen = true;
            word.supplied |= word_value(name, subject, captures).has_value();
            for (const Property& property : subject.properties()) {
                if (!is_asked_for(property.name, *scene.conventions))
                    word.spare.insert(property.name);
            }
            for (const auto& group : captures.words) {
                if (!is_asked_for(group.first, *scene.conventions)) word.spare.emplace(group.first);
            }
        };
        if (role == Role::map_name) {
            consider(Subject{scene}, {});
        } else if (role != Role::target) {
            for_each_chosen_object(scene, entry->places,
                                   [&](const Subject& subject) { consider(subject, {}); });
        } else {
            for_each_chosen_object(scene, entry->objects, [&](const Subject& subject) {
                if (word.supplied) return;
                for (const Captures& captures : captures_in(entry->match, subject)) {
                    if (!word_value(name, subject, captures) &&
                        is_other_entrys_door(*entry, subject))
                        continue;
                    consider(subject, captures);
                    word.doors += looks_like_door(*entry, subject) ? 1 : 0;
                }
            });
        }
        word.maps += chosen ? 1 : 0;
    }
}

void WordTally::judge(bool whole_game) const {
    // One door that lacks a word may itself be at fault. Places and sides are rare by nature.
    constexpr int enough_doors = 2;
    constexpr int enough_maps = 10;
    for (const auto& [key, word] : words_) {
        if (word.supplied || word.maps == 0) continue;
        const auto& [file, line, name] = key;
        std::vector<std::string> spare(word.spare.begin(), word.spare.end());
        std::string hint = did_you_mean(name, spare);
        const bool is_common = word.role == Role::target || word.role == Role::map_name;
        // No place need have a side, so it takes a property that may have been meant.
        const bool is_due = whole_game && (word.role != Role::side || !spare.empty());
        if (hint.empty() && !is_due && word.doors < enough_doors &&
            (!is_common || word.maps < enough_maps)) {
            continue;
        }
        if (constexpr std::size_t most_listed = 8; hint.empty() && !spare.empty()) {
            spare.resize(std::min(spare.size(), most_listed));
            hint = "; there are " + join(spare, ", ");
        }
        throw Error(
            {file, line},
            fmt::format("nothing supplies {{{}}}: no {} has that property{}", name,
                        word.role == Role::map_name ? "map" : "object that the entry chooses",
                        hint));
    }
}

}  // namespace libmap
