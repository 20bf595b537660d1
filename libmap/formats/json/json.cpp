#include "libmap/formats/json/json.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <optional>

#include "libmap/core/limits.hpp"
#include "libmap/core/line_counter.hpp"
#include "libmap/core/text.hpp"

namespace libmap::json_syntax {
namespace {

constexpr std::string_view escape_letters = "\"\\/bfnrt";
constexpr std::string_view escaped_characters = "\"\\/\b\f\n\r\t";

/// The code of the escape `\uXXXX` with which `text` starts.
std::optional<unsigned> escaped_code(std::string_view text) {
    unsigned code = 0;
    if (text.size() < 6 || !text.starts_with("\\u")) return std::nullopt;
    const char* end = text.data() + 6;
    if (std::from_chars(text.data() + 2, end, code, 16).ptr != end) return std::nullopt;
    return code;
}

bool is_among(std::string_view key, std::span<const std::string_view> keys) {
    return std::find(keys.begin(), keys.end(), key) != keys.end();
}

class JsonReader {
public:
    JsonReader(const Bytes& text, std::string file, int first_line, const LargeArrays& large)
        : bytes_(text),
          text_(text.view()),
          file_(std::move(file)),
          lines_(text_, first_line),
          large_(large) {}

    Json read() {
        Json root = value({}, 0);
        while (at_ < text_.size() && is_blank(text_[at_])) ++at_;
        if (at_ < text_.size()) fail("the end of the file");
        return root;
    }

private:
    Place place() { return {file_, lines_.line_at(at_)}; }

    [[noreturn]] void fail(std::string_view expected) {
        if (at_ >= text_.size())
            throw Error(place(), "the file is cut off in the middle of its JSON");
        throw Error(place(), fmt::format("malformed JSON: expected {}", expected));
    }

    char peek() {
        while (at_ < text_.size() && is_blank(text_[at_])) ++at_;
        if (at_ >= text_.size()) fail("more");
        return text_[at_];
    }

    bool take(char mark) {
        if (peek() != mark) return false;
        ++at_;
        return true;
    }

    std::string_view string() {
        if (!take('"')) fail("a name in double quotes");
        const std::size_t start = at_;
        for (; at_ < text_.size() && text_[at_] != '"'; ++at_) {
            if (text_[at_] != '\\' || escaped_code(text_.substr(at_))) continue;
            ++at_;
            if (at_ == text_.size() || escape_letters.find(text_[at_]) == std::string_view::npos) {
                fail(R"(a known escape; a backslash is written \\)");
            }
        }
        if (at_++ == text_.size()) fail("a quote");
        return text_.substr(start, at_ - 1 - start);
    }

    void word(Json& json) {
        const std::size_t end = std::min(text_.find_first_of(",]} \t\r\n", at_), text_.size());
        const std::string_view word = text_.substr(at_, end - at_);
        if (word == "true" || word == "false") {
            json.kind = Json::Kind::boolean;
        } else if (is_json_number(word)) {
            json.kind = Json::Kind::number;
        } else if (word != "null") {
            fail("a value");
        }
        json.text = bytes_.slice(word);
        at_ = end;
    }

    /// Takes a flat array of numbers as one text.
    bool numbers(Json& json) {
        const std::size_t end = text_.find(']', at_);
        if (end == std::string_view::npos) return false;
        const std::string_view list = text_.substr(at_, end - at_);
        for (const char mark : {'[', '{', '"'}) {
            if (list.find(mark) != std::string_view::npos) return false;
        }
        json.kind = Json::Kind::numbers;
        json.text = bytes_.slice(list);
        at_ = end + 1;
        return true;
    }

    /// Takes an array as one text, having only paired its brackets.
    void array_as_text(Json& json) {
        const std::size_t start = at_;
        for (std::size_t depth = 1; depth > 0;) {
            if (peek() == '"') {
                string();
            } else if (const char mark = text_[at_++]; mark == '[' || mark == ']') {
                depth += mark == '[' ? 1 : -1;
            }
        }
        json.kind = Json::Kind::numbers;
        json.text = bytes_.slice(text_.substr(start, at_ - 1 - start));
    }

    void items(Json& json, int depth) {
        // Each level of a map's nesting takes two of JSON's, and its own structure a few more.
        constexpr int plain_depth = 12;
        const int nesting = (depth - plain_depth) / 2;
        if (nesting > limits::nesting.most) limits::nesting.check(nesting, place());
        const bool keyed = json.kind == Json::Kind::object;
        const char closer = keyed ? '}' : ']';
        if (take(closer)) return;
        do {
            peek();
            const char* start = &text_[at_];
            const std::string_view key = keyed ? string() : std::string_view();
            if (keyed && !take(':')) fail("a colon");
            const bool folds =
                !keyed && *start == '{' && !skimming_ && is_among(json.key, large_.of_objects);
            Json item = folds ? folded_object(depth + 1) : value(key, depth + 1);
            item.start = start;
            if (!skimming_) json.items.push_back(std::move(item));
        } while (take(','));
        if (!take(closer)) fail(fmt::format("a comma or {}", closer));
        json.items.shrink_to_fit();
    }

    Json folded_object(int depth) {
        skimming_ = true;
        Json json = value({}, depth);
        skimming_ = false;
        json.text = bytes_.slice(json.source);
        json.unfold = [text = json.text, line = json.line, large = large_] {
            return JsonReader(text, "", line, large).read();
        };
        return json;
    }

    /// Counts the items of the array that starts here, before any memory is spent on them.
    void count_objects() {
        int depth = 0;
        bool quoted = false;
        for (std::size_t i = at_; i < text_.size() && depth >= 0; ++i) {
            const char c = text_[i];
            if (c == '\\') ++i;
            if (c == '"') quoted = !quoted;
            if (quoted) continue;
            if (c == '{' && depth == 0) ++objects_;
            depth += c == '{' || c == '[' ? 1 : c == '}' || c == ']' ? -1 : 0;
        }
        if (objects_ > limits::objects.most) limits::objects.check(objects_, place());
    }

    Json value(std::string_view key, int depth) {
        const char first = peek();
        const std::size_t start = at_;
        Json json{.line = lines_.line_at(at_), .key = key};
        if (first == '"') {
            json.kind = Json::Kind::string;
            json.text = bytes_.slice(string());
        } else if (take('{')) {
            json.kind = Json::Kind::object;
            items(json, depth);
        } else if (!take('[')) {
            word(json);
        } else if (is_among(key, large_.as_text)) {
            array_as_text(json);
        } else if (!is_among(key, large_.of_numbers) || !numbers(json)) {
            if (is_among(key, large_.of_objects)) count_objects();
            json.kind = Json::Kind::array;
            items(json, depth);
        }
        json.source = text_.substr(start, at_ - start);
        return json;
    }

    const Bytes& bytes_;
    std::string_view text_;
    std::string file_;
    LineCounter lines_;
    LargeArrays large_;
    std::size_t at_ = 0;
    std::int64_t objects_ = 0;
    bool skimming_ = false;  ///< Items are checked but not kept.
};

}  // namespace

const Json* Json::find(std::string_view name) const {
    for (const Json& item : items) {
        if (item.key == name) return &item;
    }
    return nullptr;
}

MemberIndex::MemberIndex(const Json& object) : object_(object) {
    constexpr std::size_t most_scanned = 32;
    if (object.items.size() <= most_scanned) return;
    for (const Json& item : object.items) by_key_.emplace(item.key, &item);
}

const Json* MemberIndex::find(std::string_view name) const {
    if (by_key_.empty()) return object_.find(name);
    const auto found = by_key_.find(name);
    return found != by_key_.end() ? found->second : nullptr;
}

std::string Json::value() const { return kind == Kind::null ? "" : json_unescape(text.view()); }

Json& Json::add(std::string_view name, Json item) {
    item.key = name;
    return items.emplace_back(std::move(item));
}

Json json_string(std::string_view text) {
    const bool valid = is_valid_utf8(text);  // Anything else is taken for Latin-1.
    std::string escaped;
    escaped.reserve(text.size());
    for (const char c : text) {
        const auto byte = static_cast<unsigned char>(c);
        if (byte >= 0x20 && c != '"' && c != '\\' && (valid || byte < 0x80)) {
            escaped += c;
        } else if (const auto known = escaped_characters.find(c); known != std::string_view::npos) {
            (escaped += '\\') += escape_letters[known];
        } else {
            escaped += fmt::format("\\u{:04x}", byte);
        }
    }
    return {.kind = Json::Kind::string, .text = Bytes(std::move(escaped))};
}

std::string json_unescape(std::string_view text) {
    std::string plain;
    for (auto at = text.find('\\'); at < text.size() && at + 1 < text.size();
         at = text.find('\\')) {
        plain += text.substr(0, at);
        text.remove_prefix(at);
        std::optional<unsigned> code = escaped_code(text);
        if (!code) {
            const auto known = escape_letters.find(text[1]);
            plain += known == std::string_view::npos ? text[1] : escaped_characters[known];
            text.remove_prefix(2);
            continue;
        }
        text.remove_prefix(6);
        if (const auto low = escaped_code(text); *code >> 10 == 0x36 && low && *low >> 10 == 0x37) {
            code = 0x10000 + ((*code & 0x3FF) << 10 | (*low & 0x3FF));
            text.remove_prefix(6);
        }
        const bool half_a_pair = *code >> 11 == 0x1B;
        append_utf8(plain, half_a_pair ? 0xFFFD : *code);
    }
    return plain.append(text);
}

bool is_json_number(std::string_view text) {
    const auto take = [&](std::string_view marks) {
        const bool found = !text.empty() && marks.find(text.front()) != std::string_view::npos;
        if (found) text.remove_prefix(1);
        return found;
    };
    const auto digits = [&] {
        const std::size_t length = text.size();
        while (!text.empty() && text.front() >= '0' && text.front() <= '9') text.remove_prefix(1);
        return text.size() < length;
    };
    take("-");
    if (!take("0") && !digits()) return false;
    if (take(".") && !digits()) return false;
    if (take("eE")) {
        take("+-");
        if (!digits()) return false;
    }
    return text.empty();
}

Json parse_json(const Bytes& text, const std::string& file, const LargeArrays& large) {
    return JsonReader(text, file, 1, large).read();
}

std::vector<std::string_view> json_top_keys(std::string_view head) {
    std::vector<std::string_view> keys;
    if (!trim(head).starts_with('{')) return keys;
    int depth = 0;
    std::string_view last_string;
    for (std::size_t at = 0; at < head.size(); ++at) {
        const char c = head[at];
        if (c == '"') {
            const std::size_t start = ++at;
            while (at < head.size() && head[at] != '"') at += head[at] == '\\' ? 2 : 1;
            last_string = head.substr(start, at - start);
        } else if (c == ':' && depth == 1) {
            keys.push_back(last_string);
        }
        depth += c == '{' || c == '[' ? 1 : c == '}' || c == ']' ? -1 : 0;
    }
    return keys;
}

}  // namespace libmap::json_syntax
