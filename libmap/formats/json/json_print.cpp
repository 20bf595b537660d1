#include <algorithm>
#include <unordered_map>

#include "libmap/formats/json/json.hpp"

namespace libmap::json_syntax {
namespace {

bool same_json(const Json& a, const Json& b) {
    return a.kind == b.kind && a.text == b.text &&
           std::equal(
               a.items.begin(), a.items.end(), b.items.begin(), b.items.end(),
               [](const Json& x, const Json& y) { return x.key == y.key && same_json(x, y); });
}

Json unfolded(const Json& json) { return json.unfold ? json.unfold() : json; }

void print_item(const Json& item, bool keyed, const std::string& line_start, std::string& out) {
    if (keyed) ((out += '"') += item.key) += "\":";
    print_json(item, line_start, out);
}

/// Writes the items of a container anew, with the blanks and commas that its source has.
class ItemSplicer {
public:
    ItemSplicer(const Json& container, std::string& out) : container_(container), out_(out) {
        out_ += container.source.front();
    }

    /// An item of the source, changed from `before` to `after` unless those are null.
    void keep(const Json& item, const Json* before, const Json* after) {
        out_ += gap_before(&item - container_.items.data());
        out_.append(item.start, end_of(item) - item.source.size());
        if (after == nullptr) {
            out_ += item.source;
        } else {
            splice_json(item, before != nullptr ? *before : item, *after, out_);
        }
    }

    void insert(const Json& item) {
        out_ += gap_before(container_.items.size() - 1);
        print_item(item, container_.kind == Json::Kind::object, line_start(out_), out_);
    }

    void finish() { out_.append(end_of(container_.items.back()), end_of(container_)); }

    /// The line end and indentation of the line that is being written.
    static std::string line_start(std::string_view out) {
        // A longer one means that the file has no layout.
        constexpr std::size_t longest_line = 400;
        out.remove_prefix(out.size() - std::min(out.size(), longest_line));
        std::size_t start = out.rfind('\n');
        if (start == std::string_view::npos) return "";
        const std::size_t end = out.find_first_not_of(" \t", start + 1);
        if (start > 0 && out[start - 1] == '\r') --start;
        return std::string(out.substr(start, end - start));
    }

private:
    static const char* end_of(const Json& json) { return json.source.data() + json.source.size(); }

    std::string gap_before(std::size_t index) {
        const std::vector<Json>& items = container_.items;
        std::string opening(container_.source.data() + 1, items.front().start);
        if (written_++ == 0) return opening;
        if (items.size() == 1) return ',' + opening;
        index = std::max<std::size_t>(index, 1);
        return {end_of(items[index - 1]), items[index].start};
    }

    const Json& container_;
    std::string& out_;
    std::size_t written_ = 0;
};

void splice_object(const Json& source, const Json& before, const Json& after, std::string& out) {
    const MemberIndex in_source(source);
    const MemberIndex in_before(before);
    const MemberIndex in_after(after);
    ItemSplicer splicer(source, out);
    for (const Json& member : source.items) {
        const Json* old = in_before.find(member.key);
        const Json* wanted = in_after.find(member.key);
        if (old == nullptr || wanted != nullptr) splicer.keep(member, old, wanted);
    }
    for (const Json& member : after.items) {
        const Json* old = in_before.find(member.key);
        const bool changed = old == nullptr || !same_json(*old, member);
        if (changed && in_source.find(member.key) == nullptr) splicer.insert(member);
    }
    splicer.finish();
}

void splice_array(const Json& source, const Json& before, const Json& after, std::string& out) {
    std::unordered_map<const char*, std::pair<const Json*, const Json*>> known;
    for (const Json& item : source.items) known[item.source.data()].first = &item;
    for (const Json& item : before.items) known[item.source.data()].second = &item;
    ItemSplicer splicer(source, out);
    for (const Json& item : after.items) {
        const auto [written, old] = known[item.source.data()];
        if (written != nullptr) {
            splicer.keep(*written, old, &item);
        } else {
            splicer.insert(item);
        }
    }
    splicer.finish();
}

}  // namespace

void print_json(const Json& value, const std::string& line_start, std::string& out) {
    if (value.unfold) {
        print_json(value.unfold(), line_start, out);
        return;
    }
    if (!value.is_container()) {
        const std::string_view marks = value.kind == Json::Kind::string    ? "\"\""
                                       : value.kind == Json::Kind::numbers ? "[]"
                                                                           : "";
        out += marks.substr(0, 1);
        out += value.kind == Json::Kind::null ? "null" : value.text.view();
        out += marks.substr(marks.size() / 2);
        return;
    }
    const bool keyed = value.kind == Json::Kind::object;
    const bool flat = line_start.empty() || value.items.empty() ||
                      (!keyed && !value.items.front().is_container());
    const std::string inner = flat ? "" : line_start + ' ';
    out += keyed ? '{' : '[';
    for (const Json& item : value.items) {
        if (&item != value.items.data()) out += ',';
        out += inner;
        print_item(item, keyed, inner, out);
    }
    if (!flat) out += line_start;
    out += keyed ? '}' : ']';
}

void splice_json(const Json& source, const Json& before, const Json& after, std::string& out) {
    if (same_json(before, after)) {
        out += source.source;
    } else if (source.unfold || after.unfold) {
        splice_json(unfolded(source), unfolded(before), unfolded(after), out);
    } else if (source.kind != after.kind || source.items.empty() || after.items.empty()) {
        print_json(after, after.is_container() ? ItemSplicer::line_start(out) : "", out);
    } else if (source.kind == Json::Kind::object) {
        splice_object(source, before, after, out);
    } else {
        splice_array(source, before, after, out);
    }
}

}  // namespace libmap::json_syntax
