#pragma once

#include <string>
#include <string_view>
#include <vector>

// The last resort where nothing says what a terrain, wall or building is: the words of its name.

namespace libmap {

/// The words of "Stone_wall2", "stoneWall" or "stonewall", in lower case. Letters that run together
/// are parted only after a common qualifier, such as stone or dark, so "Defence" is one word.
std::vector<std::string> words_of(std::string_view name);

/// Whether a word is one of `nouns`, or its plural. They are in lower case, with blanks between.
bool is_one_of(std::string_view word, std::string_view nouns);

/// Whether any word of the name is one of `nouns`.
bool has_word(std::string_view name, std::string_view nouns);

}  // namespace libmap
