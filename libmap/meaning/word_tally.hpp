#pragma once

#include <map>
#include <mutex>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "libmap/meaning/subject.hpp"

namespace libmap {

/// The words of a template that a thing's own properties or a pattern must supply.
std::vector<std::string> words_to_supply(const Template& text);

/// Finds the words of a config's templates that nothing in a run supplies. Such a slip would
/// otherwise turn every door into a mere place, and leave nothing to check.
class WordTally {
public:
    /// May be called from several threads. It costs next to nothing once every word has been seen.
    void add(const Scene& scene);

    /// Throws an `Error` at the template of a word that nothing supplied, if the maps show that to
    /// be a slip. A few maps may rightly lack a word; `whole_game` says that these are all of them.
    void judge(bool whole_game) const;

private:
    enum class Role : std::uint8_t { target, place_name, side, map_name };

    /// What was seen of one word.
    struct Word {
        bool supplied = false;
        Role role = Role::target;
        int maps = 0;                 ///< Those with something that might have supplied it.
        int doors = 0;                ///< Objects that have the rest of what makes a portal.
        std::set<std::string> spare;  ///< Their properties for which no template asks.
    };

    void ask(const Template& text, Role role, const Scene& scene, const RegionEntry* entry);

    std::mutex mutex_;
    std::map<std::tuple<std::string, int, std::string>, Word> words_;  ///< By file, line and text.
};

}  // namespace libmap
