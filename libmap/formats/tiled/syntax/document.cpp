#include "libmap/formats/tiled/syntax/document.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "libmap/formats/tiled/syntax/xml.hpp"
#include "libmap/formats/tiled/syntax/xml_charset.hpp"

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

bool same_content(const Node& a, const Node& b) {
    const auto same_attribute = [](const Attribute& x, const Attribute& y) {
        return x.name == y.name && x.value == y.value;
    };
    return a.name == b.name && a.text == b.text &&
           std::equal(a.attributes.begin(), a.attributes.end(), b.attributes.begin(),
                      b.attributes.end(), same_attribute) &&
           std::equal(a.children.begin(), a.children.end(), b.children.begin(), b.children.end(),
                      same_content);
}

/// Both arguments must outlive the value.
Json folded(const Node& object, Dropped& dropped) {
    return {.kind = Json::Kind::object, .source = object.source, .unfold = [&object, &dropped] {
                return element_to_json(object, dropped);
            }};
}

/// Calls `visit` for each layer of a map or group, at any depth.
template <class Value, class Visit>
void for_json_layers(Value& holder, const Visit& visit) {
    for (Value& member : holder.items) {
        if (member.key != "layers") continue;
        for (Value& layer : member.items) {
            visit(layer);
            for_json_layers(layer, visit);
        }
    }
}

/// The size that a layer with chunks has in `before` was worked out from them, and the file may say
/// another. So a layer that loses its chunks has its size written whatever `before` says.
void forget_sizes_from_chunks(Json& before, const Json& after) {
    std::set<const char*> plain;
    for_json_layers(after, [&](const Json& layer) {
        if (layer.find("chunks") == nullptr) plain.insert(layer.source.data());
    });
    for_json_layers(before, [&](Json& layer) {
        if (layer.find("chunks") == nullptr || !plain.contains(layer.source.data())) return;
        std::erase_if(layer.items,
                      [](const Json& member) { return is_listed(member.key, " width height "); });
    });
}

/// Objects are read again one at a time, and only those that differ are translated.
void append_changed_json(const Document& document, std::string& out) {
    const Bytes& text = document.source.text;
    Dropped kept;
    const auto read_again = [&](std::string_view object) {
        return from_json(parse_json(text.slice(object), ""), "object", kept);
    };
    const auto fold_as_read = [&](const Node& object) -> Json {
        return {.kind = Json::Kind::object,
                .text = text.slice(object.source),
                .source = object.source,
                .unfold = [&, source = object.source] {
                    return element_to_json(read_again(source), kept);
                }};
    };
    const auto fold_as_it_is = [&](const Node& object) {
        Json json = folded(object, kept);
        if (!object.source.empty() && same_content(object, read_again(object.source)))
            json.text = text.slice(object.source);
        return json;
    };
    const Json source = parse_json(text, "");
    Json before = to_json(outline_from_json(source, document.root.name), fold_as_read, kept);
    const Json after = to_json(document.root, fold_as_it_is, kept);
    forget_sizes_from_chunks(before, after);
    splice_json(source, before, after, out);
}

}  // namespace

Document parse_document(const Bytes& bytes, const std::string& file, std::string_view root) {
    Document document{.source = decode_text(bytes, file), .bytes = bytes};
    if (document.source.encoding == TextEncoding::plain)
        document.charset = declared_charset(bytes.view());
    if (!document.charset.empty()) document.source.text = from_charset(bytes, document.charset);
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
        if (document.charset.empty()) return encode_text(std::move(out), document.source.encoding);
        return out == text ? std::string(document.bytes.view()) : to_charset(out, document.charset);
    }
    if (syntax == Syntax::xml) {
        dropped.insert(document.foreign.begin(), document.foreign.end());
        out += "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";
        print_xml(document.root, "\n", out);
    } else {
        if (has_comments_around_root(document)) dropped.insert("comments");
        const auto fold = [&](const Node& object) { return folded(object, dropped); };
        print_json(to_json(document.root, fold, dropped), "\n", out);
    }
    out += '\n';
    return out;
}

}  // namespace libmap::tiled
