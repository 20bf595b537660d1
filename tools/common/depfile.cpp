#include "tools/common/depfile.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "libmap/core/hash.hpp"

namespace cli {
namespace {

namespace fs = std::filesystem;

bool names_file(const libmap::Path& path) { return !path.empty() && path != "-"; }

/// A file's name as one word of a rule. Make has no way to quote some characters, so those become
/// the wildcard `?`, which finds the file all the same.
std::string make_word(const libmap::Path& file) {
    const std::string name = libmap::utf8(file);
    const std::size_t drive = libmap::utf8(file.root_name()).size();
    std::string word = name.starts_with('~') ? "./" : name.substr(0, drive);
    for (const char c : name.substr(drive)) {
        if (static_cast<unsigned char>(c) < ' ' ||
            std::string_view(";=|%\\*[").find(c) != std::string_view::npos) {
            word += '?';
            continue;
        }
        if (c == ' ' || c == '#' || c == ':') word += '\\';
        word.append(c == '$' ? 2 : 1, c);
    }
    if (word.ends_with(')') || word.ends_with('&')) word.back() = '?';
    return word;
}

/// Whether both Make and Ninja can be told this name.
bool can_be_quoted(const libmap::Path& file) {
    return make_word(file).find_first_of("?'\"`&^<>") == std::string::npos;
}

class DepfileText {
public:
    DepfileText(libmap::Path depfile, std::span<const libmap::Path> targets)
        : depfile_(std::move(depfile)) {
        // The build tool writes there too, so it would never look finished.
        const auto lies_here = [](const libmap::Path& file) {
            return names_file(file) &&
                   libmap::identity_of(file).parent_path() == libmap::identity_of(".");
        };
        builds_here_ =
            lies_here(depfile_) || std::any_of(targets.begin(), targets.end(), lies_here);
    }

    void add_rule(std::span<const libmap::Path> targets, std::span<const libmap::Path> sources) {
        for (const libmap::Path& target : targets)
            text_ += (&target == targets.data() ? "" : " ") + make_word(target);
        text_ += ':';
        const std::set<libmap::Path> own(targets.begin(), targets.end());
        std::set<std::string_view> listed;
        for (const libmap::Path& source : sources) {
            if (source == "-" || own.contains(source)) continue;
            const auto [known, is_new] = words_.try_emplace(source);
            if (is_new) known->second = source_word(source);
            if (!known->second.empty() && listed.insert(known->second).second)
                text_ += " \\\n  " + known->second;
        }
        text_ += '\n';
    }

    /// With a rule of its own, a source that was deleted does not stop Make.
    std::string finish() {
        std::set<std::string> words;
        for (const auto& [source, word] : words_) {
            if (!word.empty()) words.insert(word);
        }
        for (const std::string& word : words) text_ += word + ":\n";
        return std::move(text_);
    }

    const std::vector<libmap::Path>& folders() const { return folders_; }

private:
    /// Empty if the source is left out.
    std::string source_word(const libmap::Path& source) {
        std::error_code absent;
        const bool is_folder = fs::is_directory(source, absent);
        if (is_folder && builds_here_ && fs::equivalent(source, ".", absent)) return {};
        if (is_folder) folders_.push_back(source);
        // The slash keeps a folder apart from a phony target of the same name.
        const libmap::Path name = is_folder ? source / "" : source;
        return make_word(can_be_quoted(name) ? name : link_to(source));
    }

    /// A symlink with a plain name, in a hidden folder beside the depfile; or else the file itself.
    libmap::Path link_to(const libmap::Path& file) const {
        std::error_code failure;
        const libmap::Path folder = depfile_.parent_path() / ".tilewright-links";
        if (!fs::is_regular_file(depfile_, failure) && fs::exists(depfile_, failure)) return file;
        if (depfile_ == "-" || !can_be_quoted(folder)) return file;
        fs::create_directories(folder, failure);
        const std::string target = libmap::relative_reference(file, folder);
        const libmap::Path link = folder / fmt::format("{:016x}", libmap::hash_bytes(target));
        fs::create_symlink(libmap::path_from_utf8(target), link, failure);
        return fs::is_symlink(link, failure) ? link : file;
    }

    libmap::Path depfile_;
    bool builds_here_ = false;
    std::string text_;
    std::map<libmap::Path, std::string> words_;
    std::vector<libmap::Path> folders_;
};

/// Writing into a searched folder makes that newer than what was written.
void date_after(std::span<const libmap::Path> targets, std::span<const libmap::Path> folders) {
    std::error_code failure;
    auto newest = fs::file_time_type::min();
    for (const libmap::Path& folder : folders)
        newest = std::max(newest, fs::last_write_time(folder, failure));
    newest = std::min(newest, fs::file_time_type::clock::now());
    for (const libmap::Path& target : targets) {
        if (fs::is_regular_file(target, failure) && fs::last_write_time(target, failure) < newest)
            fs::last_write_time(target, newest, failure);
    }
}

}  // namespace

void write_depfile(const libmap::Path& depfile, std::vector<Dependency> maps, Result& run) {
    // What no map's own output depends on goes to the run's output, or else to the depfile itself.
    Dependency rest{names_file(run.first_output) ? run.first_output : depfile, {}};
    bool needs_rest = maps.empty();
    std::vector<Dependency> rules;
    const auto add_sources = [](Dependency& to, const std::vector<libmap::Path>& more) {
        to.sources.insert(to.sources.end(), more.begin(), more.end());
    };
    for (Dependency& map : maps) {
        add_sources(rest, map.sources);
        if (!names_file(map.target)) {
            needs_rest = true;
        } else if (!rules.empty() && rules.back().target == map.target) {  // Maps of one file.
            add_sources(rules.back(), map.sources);
        } else {
            rules.push_back(std::move(map));
        }
    }
    if (needs_rest) rules.push_back(std::move(rest));

    std::vector<libmap::Path> targets;
    targets.reserve(rules.size());
    for (const Dependency& rule : rules) targets.push_back(rule.target);
    DepfileText text(depfile, targets);
    if (rules.size() == 1) add_sources(rules.front(), run.journal.files);
    for (const Dependency& rule : rules) text.add_rule({&rule.target, 1}, rule.sources);
    // Said once for all, since in a world it is every map.
    if (rules.size() > 1 && !run.journal.files.empty()) text.add_rule(targets, run.journal.files);
    run.write(depfile, text.finish());
    if (!run.settings.in_place) date_after(targets, text.folders());
}

}  // namespace cli
