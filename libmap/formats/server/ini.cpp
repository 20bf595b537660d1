#include "libmap/formats/server/ini.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "libmap/core/error.hpp"

namespace libmap::server {
namespace {

bool is_line_end(char c) { return c == '\n' || c == '\r'; }

/// Like `trim`, but an empty result still points into `text`.
std::string_view without_blanks(std::string_view text) {
    // Files from DOS editors end in Ctrl-Z, and files saved from a buffer in zeros.
    const auto blank = [](char c) { return c == ' ' || c == '\t' || c == '\0' || c == '\x1A'; };
    while (!text.empty() && blank(text.front())) text.remove_prefix(1);
    while (!text.empty() && blank(text.back())) text.remove_suffix(1);
    return text;
}

/// The text before the Ctrl-Z or zeros that it ends in, past which a server does not read.
std::string_view before_end_mark(std::string_view text) {
    using namespace std::string_view_literals;
    const std::size_t last = text.find_last_not_of(" \t\r\n\0\x1A"sv);
    return text.substr(0,
                       text.find_first_of("\0\x1A"sv, last == std::string_view::npos ? 0 : last));
}

/// Windows reads a value in double quotes without them.
std::string_view value_in(std::string_view text) {
    text = without_blanks(text);
    const bool quoted =
        text.size() >= 2 && text.front() == '"' && text.find('"', 1) == text.size() - 1;
    return quoted ? text.substr(1, text.size() - 2) : text;
}

/// The piece of a text, up to a later place in that text.
std::string_view extended(std::string_view piece, const char* end) { return {&piece.front(), end}; }

/// Removes the first line from `text`, and returns it with its end.
std::string_view take_line(std::string_view& text) {
    std::size_t end = std::find_if(text.begin(), text.end(), is_line_end) - text.begin();
    end += text.substr(end).starts_with("\r\n") ? 2 : 1;
    const auto line = text.substr(0, end);
    text.remove_prefix(line.size());
    return line;
}

/// The line up to its comment or end. No second byte of a GBK character is a semicolon.
std::string_view content_of(std::string_view line) {
    const auto stops = [](char c) { return c == ';' || is_line_end(c); };
    return line.substr(0, std::find_if(line.begin(), line.end(), stops) - line.begin());
}

/// An order in which names that differ only in letter case are equal.
bool name_before(std::string_view a, std::string_view b) {
    if (a.size() != b.size()) return a.size() < b.size();
    const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c; };
    return std::lexicographical_compare(a.begin(), a.end(), b.begin(), b.end(),
                                        [&](char x, char y) { return lower(x) < lower(y); });
}

template <class T>
void mark_repeats(std::vector<T>& items) {
    std::vector<T*> order;
    order.reserve(items.size());
    for (T& item : items) order.push_back(&item);
    std::stable_sort(order.begin(), order.end(),
                     [](const T* a, const T* b) { return name_before(a->name, b->name); });
    for (std::size_t i = 1; i < order.size(); ++i) {
        order[i]->repeated = !name_before(order[i - 1]->name, order[i]->name);
    }
}

template <class T>
const T* find_named(const std::vector<T>& items, std::string_view name) {
    for (const T& item : items) {
        if (item.name.size() == name.size() && equal_ignoring_case(item.name, name)) return &item;
    }
    return nullptr;
}

std::vector<IniSection> parse_sections(std::string_view text) {
    std::vector<IniSection> sections;
    for (int number = 1; !text.empty(); ++number) {
        const auto line = take_line(text);
        const auto content = content_of(line);
        const auto start = without_blanks(content);
        const auto equals = content.find('=');
        if (start.starts_with('[')) {
            // The last bracket, since a GBK character may end in that byte too.
            sections.push_back(
                {without_blanks(start.substr(1, start.rfind(']') - 1)), line, number});
        } else if (equals != std::string_view::npos && !sections.empty() &&
                   !start.starts_with('#')) {
            IniSection& section = sections.back();
            section.keys.push_back({without_blanks(content.substr(0, equals)),
                                    value_in(content.substr(equals + 1)), line, number});
            section.text = extended(section.text, line.data() + line.size());
        }
    }
    for (IniSection& section : sections) mark_repeats(section.keys);
    mark_repeats(sections);
    return sections;
}

}  // namespace

const IniKey* IniSection::find(std::string_view key) const { return find_named(keys, key); }

const IniSection* IniFile::find(std::string_view section) const {
    return find_named(sections, section);
}

IniFile parse_ini(const Bytes& bytes, std::string name, const std::string& encoding) {
    const DecodedText content = decode_text(bytes, name);
    const auto text = content.text.view();
    const bool unicode = content.encoding != TextEncoding::plain;
    const Charset charset(unicode ? "UTF-8" : encoding.empty() ? guess_charset(text) : encoding);
    if (!encoding.empty()) charset.check();
    const auto first_zero = text.find('\0');
    if (first_zero != std::string_view::npos && !without_blanks(text.substr(first_zero)).empty()) {
        throw Error({name}, fmt::format("not an INI file: byte {} is zero", first_zero));
    }
    return {std::move(name), content, charset, parse_sections(before_end_mark(text))};
}

std::optional<int> number_after(std::string_view prefix, std::string_view name) {
    if (name.size() <= prefix.size() || name.size() > prefix.size() + 9 ||
        !equal_ignoring_case(name.substr(0, prefix.size()), prefix)) {
        return std::nullopt;
    }
    int number = 0;
    for (const char digit : name.substr(prefix.size())) {
        if (digit < '0' || digit > '9') return std::nullopt;
        number = number * 10 + (digit - '0');
    }
    return number;
}

bool fits_ini(std::string_view key, std::string_view value) {
    const auto plain = [](std::string_view text) {
        return value_in(content_of(text)) == text && text.find('\0') == std::string_view::npos;
    };
    return plain(key) && plain(value) && !key.empty() && key.find('=') == std::string_view::npos &&
           !key.starts_with('[') && !key.starts_with('#');
}

IniEditor::IniEditor(const IniFile& file) : file_(file) {
    auto text = file.content.text.view();
    const auto first = take_line(text);
    if (first.ends_with("\r\n")) line_end_ = "\r\n";
    if (first.ends_with('\r')) line_end_ = "\r";
}

std::string IniEditor::encoded(std::string_view text) const {
    auto bytes = file_.charset.from_utf8(text);
    if (!bytes) {
        throw Error({file_.name},
                    fmt::format("\"{}\" cannot be written in {}; --encoding sets another",
                                printable(text), file_.charset.name()));
    }
    return std::move(*bytes);
}

std::string IniEditor::line_of(const IniField& field) const {
    return fmt::format("{}={}{}", encoded(field.key), encoded(field.value), line_end_);
}

void IniEditor::set(const IniSection& section, const IniField& field) {
    if (const IniKey* key = section.find(encoded(field.key))) {
        splices_.push_back({key->value, encoded(field.value)});
    } else {
        splices_.push_back({section.text.substr(section.text.size()), line_of(field), true});
    }
}

void IniEditor::set(std::string_view section, const IniField& field) {
    if (const IniSection* found = file_.find(section)) {
        set(*found, field);
    } else if (last_appended_ == section) {
        appended_ += line_of(field);
    } else {
        append(section, {field});
    }
}

void IniEditor::erase(const IniSection& section, std::string_view key) {
    const std::string name = file_.charset.from_utf8(key).value_or(std::string(key));
    for (const IniKey& candidate : section.keys) {
        if (equal_ignoring_case(candidate.name, name)) splices_.push_back({candidate.text});
    }
}

void IniEditor::erase(const IniSection& section) {
    const auto text = file_.content.text.view();
    const char* end = section.text.data() + section.text.size();
    end = std::find_if_not(end, text.data() + text.size(), is_line_end);
    splices_.push_back({extended(section.text, end)});
}

void IniEditor::rename(const IniSection& section, std::string name) {
    splices_.push_back({section.name, std::move(name)});
}

void IniEditor::append(std::string_view section, const std::vector<IniField>& fields) {
    if (!appended_.empty()) appended_ += line_end_;
    appended_ += fmt::format("[{}]{}", section, line_end_);
    for (const IniField& field : fields) appended_ += line_of(field);
    last_appended_ = section;
}

Bytes IniEditor::finish() {
    std::stable_sort(splices_.begin(), splices_.end(), [](const Splice& a, const Splice& b) {
        return std::tuple(a.old.data(), a.old.size(), a.starts_line) <
               std::tuple(b.old.data(), b.old.size(), b.starts_line);
    });
    const auto whole = file_.content.text.view();
    const auto text = before_end_mark(whole);
    std::string out;
    const auto start_line = [&] {
        if (!out.empty() && !is_line_end(out.back())) out += line_end_;
    };
    const char* done = text.data();
    for (const Splice& splice : splices_) {
        if (splice.old.data() < done) continue;  // Within something that was erased.
        out.append(done, splice.old.data() - done);
        if (splice.starts_line) start_line();
        out += splice.text;
        done = splice.old.data() + splice.old.size();
    }
    out.append(done, text.data() + text.size());
    if (!appended_.empty()) {
        start_line();
        if (!out.empty() && !out.ends_with(fmt::format("{0}{0}", line_end_))) out += line_end_;
        out += appended_;
    }
    out += whole.substr(text.size());
    return Bytes(encode_text(std::move(out), file_.content.encoding));
}

}  // namespace libmap::server
