#include "libmap/formats/tiled/syntax/xml.hpp"

#include <algorithm>
#include <new>
#include <pugixml.hpp>
#include <span>
#include <vector>

#include "libmap/core/limits.hpp"
#include "libmap/core/text.hpp"

namespace libmap::tiled {
namespace {

/// The offset of the next start or end tag, past comments and the like; the text's length if none.
std::size_t next_tag(std::string_view text, std::size_t at) {
    while ((at = text.find('<', at)) != std::string_view::npos) {
        const std::string_view rest = text.substr(at);
        if (!rest.starts_with("<!") && !rest.starts_with("<?")) return at;
        const char* end = rest.starts_with("<!--") ? "-->" : rest.starts_with("<![") ? "]]>" : ">";
        at = text.find(rest[1] == '?' ? "?>" : end, at + 2);
    }
    return text.size();
}

/// The offset of the `>` of the tag that starts at `at`; the text's length if it has none.
std::size_t end_of_tag(std::string_view text, std::size_t at) {
    for (; at < text.size() && text[at] != '>'; ++at) {
        if (text[at] == '"' || text[at] == '\'')
            at = std::min(text.find(text[at], at + 1), text.size() - 1);
    }
    return at;
}

bool holds_tiles(std::string_view element) { return element == "data" || element == "chunk"; }

pugi::xml_node element_from(pugi::xml_node node) {
    while (!node.empty() && node.type() != pugi::node_element) node = node.next_sibling();
    return node;
}

/// A copy of a map's text without its long lists of tiles. They are most of it, and are read and
/// checked from the original.
class Abridged {
public:
    explicit Abridged(std::string_view text) {
        constexpr std::size_t long_list = 1024;
        std::size_t copied = 0;
        for (std::size_t tag = 0, end = 0; (tag = next_tag(text, end)) < text.size();) {
            // A list keeps its first byte, where pugixml may place an error in the tag.
            const std::size_t list = end_of_tag(text, tag) + 1;
            end = text.find('<', list);
            if (end == std::string_view::npos) break;
            if (end - list < long_list) continue;
            const std::string_view rest = text.substr(tag + 1);
            if (!holds_tiles(rest.substr(0, rest.find_first_of(" \t\r\n>")))) continue;
            copy_ += text.substr(copied, list + 1 - copied);
            copied = end;
            gaps_.push_back({copy_.size(), end - copy_.size()});
        }
        copy_ += text.substr(copied);
    }

    std::span<char> bytes() { return copy_; }

    std::size_t offset_in_original(const char* in_copy) const {
        const auto offset = static_cast<std::size_t>(in_copy - copy_.data());
        return offset + std::prev(std::ranges::upper_bound(gaps_, offset, {}, &Gap::at))->left_out;
    }

private:
    struct Gap {
        std::size_t at = 0;
        std::size_t left_out = 0;  ///< With that of the gaps before.
    };

    std::string copy_;
    std::vector<Gap> gaps_{1};
};

/// pugixml checks and decodes a copy of the text in place. Its pointers into that copy tell where
/// each piece lies in the original.
class XmlReader {
public:
    XmlReader(const Bytes& text, const std::string& file)
        : bytes_(text), text_(text.view()), copy_(text_), file_(file), lines_(text_) {}

    Node read() {
        const auto result = document_.load_buffer_inplace(
            copy_.bytes().data(), copy_.bytes().size(), pugi::parse_default, pugi::encoding_utf8);
        if (result.status == pugi::status_out_of_memory) throw std::bad_alloc();
        const std::size_t offset = offset_of(copy_.bytes().data() + result.offset);
        if (!result) {
            const bool cut = text_.find('>', offset + 1) == std::string_view::npos &&
                             !trim(text_).ends_with("</" + std::string(xml_root_name(text_)) + '>');
            fail(offset, cut ? "the file is cut off in the middle of its XML"
                             : "malformed XML: " + to_lower(result.description()));
        }
        if (const auto nul = text_.find('\0'); nul != std::string_view::npos) {
            fail(nul, "malformed XML: a zero byte");
        }
        const pugi::xml_node root = document_.document_element();
        if (const auto second = element_from(root.next_sibling())) {
            fail(start_of(second), "malformed XML: a second root element");
        }
        check_limits(root, 0);
        return element(root);
    }

private:
    [[noreturn]] void fail(std::size_t offset, const std::string& cause) {
        throw Error({file_, lines_.line_at(offset)}, cause);
    }

    std::size_t offset_of(const char* in_copy) const { return copy_.offset_in_original(in_copy); }
    std::size_t start_of(pugi::xml_node node) const { return offset_of(node.name()) - 1; }
    std::string_view between(std::size_t from, std::size_t to) const {
        return text_.substr(from, to - from);
    }
    std::size_t past(char mark, std::size_t from) const {
        return std::min(text_.find(mark, from), text_.size() - 1) + 1;
    }

    void check_limits(pugi::xml_node node, int depth) {
        // Room for a map, a layer and an object's properties. Groups are counted exactly later.
        constexpr int plain_depth = 8;
        if (std::string_view(node.name()) == "object") ++objects_;
        if (depth - plain_depth > limits::nesting.most || objects_ > limits::objects.most) {
            const Place place{file_, lines_.line_at(start_of(node))};
            limits::nesting.check(depth - plain_depth, place);
            limits::objects.check(objects_, place);
        }
        for (auto child = element_from(node.first_child()); !child.empty();
             child = element_from(child.next_sibling())) {
            check_limits(child, depth + 1);
        }
    }

    /// Returns the offset past the start tag.
    std::size_t read_head(pugi::xml_node from, Node& node) {
        std::size_t at = start_of(from) + 1;
        node.name = text_.substr(at, std::string_view(from.name()).size());
        at += node.name.size();
        node.attributes.reserve(std::distance(from.attributes_begin(), from.attributes_end()));
        for (const pugi::xml_attribute attribute : from.attributes()) {
            const std::size_t value = offset_of(attribute.value());
            const std::size_t end = past(text_[value - 1], value);
            const std::size_t name_length = std::string_view(attribute.name()).size();
            node.attributes.push_back({text_.substr(offset_of(attribute.name()), name_length),
                                       attribute.value(), between(at, end)});
            at = end;
        }
        refuse_repeated_attribute(node);
        node.head_end = between(at, past('>', at));
        return at + node.head_end.size();
    }

    /// pugixml lets this through; Tiled does not, and neither value is the safer guess.
    void refuse_repeated_attribute(const Node& node) {
        names_.clear();
        for (const Attribute& attribute : node.attributes) names_.push_back(attribute.name);
        std::sort(names_.begin(), names_.end());
        const auto twice = std::adjacent_find(names_.begin(), names_.end());
        if (twice == names_.end()) return;
        throw Error({file_, node.line},
                    "malformed XML: the attribute " + std::string(*twice) + " is given twice");
    }

    /// Keeps what stands between `at` and `end` but for the last blanks, and returns where those
    /// begin.
    std::size_t read_gap(std::size_t at, std::size_t end, Node& parent) const {
        std::size_t first = at;
        while (first < end && is_blank(text_[first])) ++first;
        if (first == end) return at;
        while (is_blank(text_[end - 1])) --end;
        parent.children.push_back({.source = between(first, end), .lead = between(at, first)});
        return end;
    }

    std::size_t read_children(pugi::xml_node first, std::size_t at, Node& parent) {
        parent.children.reserve(std::distance(first.parent().begin(), first.parent().end()));
        for (auto child = first; !child.empty(); child = element_from(child.next_sibling())) {
            const std::size_t start = start_of(child);
            at = read_gap(at, start, parent);
            Node& node = parent.children.emplace_back(element(child));
            node.lead = between(at, start);
            at = start + node.source.size();
        }
        return read_gap(at, next_tag(text_, at), parent);
    }

    Node element(pugi::xml_node from) {
        const std::size_t start = start_of(from);
        Node node{.line = lines_.line_at(start)};
        std::size_t at = read_head(from, node);
        if (!node.head_end.ends_with("/>")) {
            const pugi::xml_node first = element_from(from.first_child());
            std::size_t search_from = at;
            if (holds_tiles(node.name) && from.child("chunk").empty()) {
                // There may be millions of <tile> elements: they stay text.
                for (auto tile = first; !tile.empty(); tile = element_from(tile.next_sibling())) {
                    if (!element_from(tile.next_sibling()).empty()) continue;
                    search_from = start_of(tile) + element(tile).source.size();
                }
                node.text = bytes_.slice(between(at, next_tag(text_, search_from)));
                search_from = at + node.text.size();
            } else if (!first.empty()) {
                search_from = at = read_children(first, at, node);
            } else if (!from.first_child().empty()) {
                std::string text;
                for (const pugi::xml_node piece : from.children()) text += piece.value();
                node.text = Bytes(std::move(text));
            }
            node.tail = between(at, past('>', next_tag(text_, search_from)));
            at += node.tail.size();
        }
        node.source = between(start, at);
        return node;
    }

    const Bytes& bytes_;
    std::string_view text_;
    Abridged copy_;
    const std::string& file_;
    LineCounter lines_;
    pugi::xml_document document_;
    std::vector<std::string_view> names_;  ///< Of one element's attributes.
    std::int64_t objects_ = 0;
};

class XmlPrinter {
public:
    XmlPrinter(std::string_view newline, std::string& out) : newline_(newline), out_(out) {}

    /// `line_start` is the line end and the indentation that stand before the element.
    void print(const Node& node, const std::string& line_start) {
        if (node.name.empty()) {
            out_ += node.source;
            return;
        }
        (out_ += '<') += node.name;
        for (const Attribute& attribute : node.attributes) print(attribute);

        const bool had_children =
            !node.tail.empty() && node.tail.data() != &node.head_end.back() + 1;
        const bool was_closed = node.head_end.ends_with("/>");
        if (node.children.empty() && node.text.size() == 0 && (node.tail.empty() || had_children)) {
            out_ += was_closed ? node.head_end : "/>";
            return;
        }
        out_ += was_closed || node.head_end.empty() ? ">" : node.head_end;
        print_children(node, line_start);
        if (!node.tail.empty()) {
            out_ += node.tail;
            return;
        }
        if (!node.children.empty()) {
            out_ += line_start;
        } else if (holds_tiles(node.name)) {
            out_ += node.text.view();
        } else {
            print_escaped(node.text.view(), newline_);
        }
        ((out_ += "</") += node.name) += '>';
    }

private:
    void print_children(const Node& node, const std::string& line_start) {
        if (node.children.empty()) return;
        std::string inner = line_start + ' ';
        for (const Node& child : node.children) {
            const auto line_end = child.lead.find_last_of("\r\n");
            if (line_end == std::string_view::npos) continue;
            inner = std::string(newline_).append(child.lead.substr(line_end + 1));
            break;
        }
        for (const Node& child : node.children) {
            out_ += child.lead.data() != nullptr ? child.lead : inner;
            print(child, inner);
        }
    }

    void print(const Attribute& attribute) {
        if (!attribute.source.empty()) {
            out_ += attribute.source;
            return;
        }
        ((out_ += ' ') += attribute.name) += "=\"";
        print_escaped(attribute.value, "&#10;");
        out_ += '"';
    }

    void print_escaped(std::string_view text, std::string_view line_end) {
        for (std::size_t at = 0; at < text.size();) {
            const std::size_t end = std::min(text.find_first_of("\n\r\t", at), text.size());
            out_ += escape_markup(text.substr(at, end - at));
            if (end == text.size()) break;
            out_ += text[end] == '\n' ? line_end : text[end] == '\r' ? "&#13;" : "&#9;";
            at = end + 1;
        }
    }

    std::string_view newline_;
    std::string& out_;
};

}  // namespace

Node parse_xml(const Bytes& text, const std::string& file) { return XmlReader(text, file).read(); }

std::string_view xml_root_name(std::string_view head) {
    if (!trim(head).starts_with('<')) return {};
    const std::string_view name = head.substr(std::min(next_tag(head, 0) + 1, head.size()));
    return name.substr(0, name.find_first_of(" \t\r\n/>"));
}

void print_xml(const Node& root, std::string_view newline, std::string& out) {
    XmlPrinter(newline, out).print(root, std::string(newline));
}

}  // namespace libmap::tiled
