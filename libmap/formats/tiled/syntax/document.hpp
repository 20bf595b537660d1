#pragma once

#include "libmap/core/text.hpp"
#include "libmap/formats/tiled/syntax/translate.hpp"

namespace libmap::tiled {

enum class Syntax : std::uint8_t { xml, json };

/// A map, tileset or template, as a tree that can be changed and written back.
struct Document {
    Node root;
    Syntax syntax = Syntax::xml;
    DecodedText source;   ///< What the nodes' views are of; empty if the document is new.
    Dropped foreign;      ///< What a JSON file has that the tree does not.
    std::string charset;  ///< What XML declares, unless that is UTF-8.
    Bytes bytes;          ///< The file as it was read.
};

/// Reads XML or JSON, whichever `bytes` is. Throws unless it holds a `root`: "map", "tileset" or
/// "template".
Document parse_document(const Bytes& bytes, const std::string& file, std::string_view root);

/// The line end to use in what is added to a document, when it is written in that syntax.
std::string_view newline_of(const Document& document, Syntax syntax);

/// The file's bytes. In the syntax that was read, they differ only where the tree was changed; in
/// the other, `dropped` gets what could not be carried over.
std::string print_document(const Document& document, Syntax syntax, Dropped& dropped);

}  // namespace libmap::tiled
