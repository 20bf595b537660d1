#include "libmap/formats/ragnarok/lists.hpp"

#include <fmt/core.h>

#include <list>
#include <map>

#include "libmap/core/limits.hpp"
#include "libmap/core/text.hpp"
#include "libmap/formats/format.hpp"
#include "libmap/formats/ragnarok/cursor.hpp"
#include "libmap/formats/rules.hpp"

namespace libmap::ragnarok {
namespace {

class ListReader {
public:
    ListReader(const Path& root, Journal& journal) : root_(root), journal_(journal) {}

    void read(const Path& file, std::string_view text, int depth) {
        limits::nesting.check(depth, {utf8(file)});
        if (!entered_.insert(file.lexically_normal()).second) return;
        Cursor cursor(text);
        for (cursor.skip_space(); !cursor.done(); cursor.skip_space()) {
            const Place place{utf8(file), cursor.line()};
            if (read_item(cursor, place, depth)) continue;
            journal_.findings.push_back(make_finding(
                rules::unreadable_line, place, "this line is no entry of a list, and no include"));
            journal_.findings.back().severity = Severity::warning;  // rAthena passes over it.
            cursor.skip(cursor.rest_of_line().size());
        }
        if (const auto line = cursor.unclosed_comment()) {
            journal_.findings.push_back(make_finding(rules::unreadable_line, {utf8(file), *line},
                                                     "this comment is never closed"));
        }
    }

    std::vector<Listed> entries() && {
        if (removed_.contains("all")) return {};
        entries_.remove_if([&](const Listed& entry) { return removed_.contains(entry.text); });
        return {entries_.begin(), entries_.end()};
    }

private:
    /// Hercules has `NAME: ("entry", …)` and `@include "file"`; rAthena has `KEY: value` lines.
    bool read_item(Cursor& cursor, const Place& place, int depth) {
        if (std::string_view("()[],;").find(cursor.peek()) != std::string_view::npos) {
            cursor.skip(1);
            return true;
        }
        if (cursor.peek() == '"') {
            const auto entry = cursor.take_string();
            if (entry && in_removed_list_) removed_.emplace(*entry);
            if (entry && !in_removed_list_) add({std::string(*entry), place});
            return entry.has_value();
        }
        const std::string key = to_lower(cursor.take_word());
        while (cursor.peek() == ' ' || cursor.peek() == '\t') cursor.skip(1);
        if (key == "@include") {
            const auto file = cursor.peek() == '"' ? cursor.take_string() : std::nullopt;
            if (file) include({std::string(*file), place}, depth);
            return file.has_value();
        }
        if (cursor.peek() != ':' && cursor.peek() != '=') return false;
        cursor.skip(1);
        if (key.ends_with("_list") || key.ends_with("_removed")) {
            in_removed_list_ = key.find("_removed") != std::string::npos;
            return true;
        }
        const std::string_view value = cursor.rest_of_line();
        cursor.skip(value.size());
        return obey(key, {std::string(before_comment(value)), place}, depth);
    }

    bool obey(std::string_view key, Listed value, int depth) {
        const bool adds = key == "npc" || key == "map";
        const bool removes = key == "delnpc" || key == "delmap";
        if (value.text.empty() || !(adds || removes || key == "import")) return false;
        if (key == "import") {
            include(value, depth);
        } else if (value.text == (adds ? "clear" : "all")) {
            entries_.clear();
            positions_.clear();
        } else if (adds) {
            add(std::move(value));
        } else if (const auto node = positions_.extract(value.text)) {
            entries_.erase(node.mapped());
        }
        return true;
    }

    void add(Listed entry) {
        const auto [position, is_new] = positions_.try_emplace(entry.text);
        if (is_new) position->second = entries_.insert(entries_.end(), std::move(entry));
    }

    void include(const Listed& file, int depth) {
        const Path path = resolve_path(root_, printable(file.text));
        // A server's build makes the folders for local changes, so a fresh checkout lacks them.
        std::error_code absent;
        if (path.parent_path().filename() == "import" && !std::filesystem::exists(path, absent))
            return;
        if (const auto text = read_listed(root_, file, journal_))
            read(path, text->view(), depth + 1);
    }

    const Path& root_;
    Journal& journal_;
    std::set<Path> entered_;
    std::list<Listed> entries_;
    std::map<std::string, std::list<Listed>::iterator> positions_;
    std::set<std::string> removed_;  ///< Hercules removes these wherever they are listed.
    bool in_removed_list_ = false;
};

}  // namespace

std::vector<Listed> read_list(const Path& root, const Path& file, const Bytes& bytes,
                              Journal& journal) {
    ListReader reader(root, journal);
    reader.read(file, decode_text(bytes, utf8(file)).text.view(), 0);
    return std::move(reader).entries();
}

std::set<std::string> read_map_index(const Path& file, Journal& journal) {
    journal.files.push_back(file);
    const Bytes text = decode_text(read_file(file), utf8(file)).text;
    std::set<std::string> names;
    for (std::string_view line : split_lines(text.view())) {
        line = before_comment(line);
        if (!line.empty()) names.insert(map_name_of(line.substr(0, line.find_first_of(" \t"))));
    }
    return names;
}

std::optional<Bytes> read_listed(const Path& root, const Listed& listed, Journal& journal) {
    const std::string name = printable(listed.text);
    std::string cause = "does not exist";
    try {
        const auto file = find_asset(root, name, listed.place, journal);
        std::error_code absent;
        if (file && std::filesystem::is_regular_file(*file, absent))
            return decode_text(read_file(*file), utf8(*file)).text;
        if (file) cause = "is no file";
    } catch (const Error& error) {
        cause = "is unreadable: " + error.cause();
    }
    journal.findings.push_back(
        make_finding(rules::missing_file, listed.place, fmt::format(R"("{}" {})", name, cause)));
    return std::nullopt;
}

}  // namespace libmap::ragnarok
