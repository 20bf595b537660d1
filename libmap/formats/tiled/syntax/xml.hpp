#pragma once

#include <string>
#include <string_view>

#include "libmap/formats/tiled/syntax/node.hpp"

namespace libmap::tiled {

/// The root element. Throws an `Error` with the line if `text` is no XML or is past a limit.
Node parse_xml(const Bytes& text, const std::string& file);

/// The name of the root element, from the start of a file; empty if that is no XML.
std::string_view xml_root_name(std::string_view head);

/// Appends an element: as it was read wherever it is unchanged, otherwise as Tiled would write it.
void print_xml(const Node& root, std::string_view newline, std::string& out);

}  // namespace libmap::tiled
