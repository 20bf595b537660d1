#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "libmap/formats/io.hpp"

// The files that say which maps and scripts a server loads. Paths in them start at its root.
namespace libmap::ragnarok {

/// The name of a map or the path of a script, with the line that lists it.
struct Listed {
    std::string text;
    Place place;
};

/// The entries of a list and of those that it includes, in order, each once, without those that
/// it removes. It may be in rAthena's syntax or in Hercules's. Faults go in the journal.
std::vector<Listed> read_list(const Path& root, const Path& file, const Bytes& bytes,
                              Journal& journal);

/// The names in a map_index.txt.
std::set<std::string> read_map_index(const Path& file, Journal& journal);

/// The text of a file that a list names, noted in the journal; or else a finding there.
std::optional<Bytes> read_listed(const Path& root, const Listed& listed, Journal& journal);

}  // namespace libmap::ragnarok
