#include "libmap/formats/tiled/syntax/document.hpp"

#include <fmt/core.h>

#include "libmap/formats/tiled/syntax/xml.hpp"

namespace libmap::tiled {
namespace {

/// What a JSON file holds. Old ones do not say so.
std::string json_root_name(const Json& json) {
    if (const Json* type = json.find("type")) return type->value();
    if (json.find("layers") != nullptr) return "map";
    return json.find("tilewidth") != nullptr ? "tileset" : "";
}

bool keeps_source(const Document& document, Syntax syntax) {
    return document.syntax == syntax && !document.root.source.empty();
}

bool has_comments_around_root(const Document& document) {
    const std::string_view text = document.source.text.view();
    const std::string_view root = document.root.source;
    if (root.empty()) return false;
    const auto start = static_cast<std::size_t>(root.data() - text.data());
    return text.find("<!--") < start ||
           text.find("<!--", start + root.size()) != std::string_view::npos;
}

void append_changed_json(const Document& document, std::string& out) {
    Dropped kept;
    const Json source = parse_json(document.source.text, "");
    const Json before = to_json(from_json(source, document.root.name, kept), kept);
    splice_json(source, before, to_json(document.root, kept), out);
}

}  // namespace

Document parse_document(const Bytes& bytes, const std::string& file, std::string_view root) {
    Document document{.source = decode_text(bytes, file)};
    const std::string_view text = trim(document.source.text.view());
    std::string found;
    if (text.starts_with('{')) {
        const Json json = parse_json(document.source.text, file);
        found = json_root_name(json);
        document.syntax = Syntax::json;
        document.root = from_json(json, root, document.foreign);
    } else if (text.starts_with('<')) {
        document.root = parse_xml(document.source.text, file);
        found = document.root.name;
    } else {
        throw Error({file}, text.empty()
                                ? "the file is empty"
                                : fmt::format("not a Tiled {}: it is neither XML nor JSON", root));
    }
    if (found == root) return document;
    const bool tiled = is_listed(found, " map tileset template world ");
    throw Error({file, document.root.line},
                tiled ? fmt::format("this is a Tiled {}, not a {}", found, root)
                      : fmt::format("not a Tiled {}, but some other {}", root,
                                    document.syntax == Syntax::xml ? "XML" : "JSON"));
}

std::string_view newline_of(const Document& document, Syntax syntax) {
    if (!keeps_source(document, syntax)) return "\n";
    const std::string_view text = document.source.text.view();
    const std::size_t first = text.find_first_of("\r\n");
    if (first == std::string_view::npos || text[first] == '\n') return "\n";
    return text.substr(first).starts_with("\r\n") ? "\r\n" : "\r";
}

std::string print_document(const Document& document, Syntax syntax, Dropped& dropped) {
    const std::string_view text = document.source.text.view();
    const std::string_view root = document.root.source;
    std::string out;
    out.reserve(text.size() + text.size() / 4);
    if (keeps_source(document, syntax)) {
        const auto start = static_cast<std::size_t>(root.data() - text.data());
        out += text.substr(0, start);
        if (syntax == Syntax::xml) {
            print_xml(document.root, newline_of(document, syntax), out);
        } else {
            append_changed_json(document, out);
        }
        out += text.substr(start + root.size());
        return encode_text(std::move(out), document.source.encoding);
    }
    if (syntax == Syntax::xml) {
        dropped.insert(document.foreign.begin(), document.foreign.end());
        out += "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";
        print_xml(document.root, "\n", out);
    } else {
        if (has_comments_around_root(document)) dropped.insert("comments");
        print_json(to_json(document.root, dropped), "\n", out);
    }
    out += '\n';
    return out;
}

}  // namespace libmap::tiled
