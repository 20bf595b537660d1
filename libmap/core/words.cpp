#include "libmap/core/words.hpp"

#include <algorithm>

#include "libmap/core/text.hpp"

namespace libmap {
namespace {

/// What artists write before a noun with no break. Of two that start alike, the longer is first.
constexpr std::string_view qualifiers =
    "dark light deep shallow dry wet tall low high old big small long short black white red green "
    "blue grey gray brown stone brick wooden wood iron metal rock sand dirt mud snow ice lava "
    "grass cobble castle city town cave dungeon garden farm pine palm oak apple";

/// A shorter rest is an ending, as in "sandy" or "woods".
constexpr std::size_t shortest_noun = 3;

void add_parted(std::vector<std::string>& words, std::string_view letters) {
    static const std::vector<std::string_view> starts = split(qualifiers, ' ');
    const std::string lower = to_lower(letters);
    std::string_view rest = lower;
    const auto leads = [&](std::string_view start) { return rest.starts_with(start); };
    for (;;) {
        const auto start = std::find_if(starts.begin(), starts.end(), leads);
        if (start == starts.end() || rest.size() < start->size() + shortest_noun) break;
        words.emplace_back(*start);
        rest.remove_prefix(start->size());
    }
    if (!rest.empty()) words.emplace_back(rest);
}

}  // namespace

std::vector<std::string> words_of(std::string_view name) {
    const auto is_small = [](char c) { return c >= 'a' && c <= 'z'; };
    std::vector<std::string> words;
    std::size_t start = 0;
    for (std::size_t i = 0; i < name.size(); ++i) {
        const bool capital = name[i] >= 'A' && name[i] <= 'Z';
        if (is_small(name[i]) || (capital && (i == 0 || !is_small(name[i - 1])))) continue;
        add_parted(words, name.substr(start, i - start));
        start = capital ? i : i + 1;
    }
    add_parted(words, name.substr(start));
    return words;
}

bool is_one_of(std::string_view word, std::string_view nouns) {
    const std::vector<std::string_view> list = split(nouns, ' ');
    return std::any_of(list.begin(), list.end(), [&](std::string_view noun) {
        if (!word.starts_with(noun)) return false;
        const std::string_view ending = word.substr(noun.size());
        return ending.empty() || ending == "s" || (ending == "es" && noun.ends_with('h'));
    });
}

bool has_word(std::string_view name, std::string_view nouns) {
    const std::vector<std::string> words = words_of(name);
    return std::any_of(words.begin(), words.end(),
                       [&](const std::string& word) { return is_one_of(word, nouns); });
}

}  // namespace libmap
