#include "tools/common/depfile.hpp"

#include <set>

namespace cli {
namespace {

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

}  // namespace

std::string depfile_text(std::span<const Dependency> dependencies) {
    std::string text;
    std::set<std::string> all_sources;
    for (const Dependency& dependency : dependencies) {
        text += make_word(dependency.target) + ':';
        std::set<std::string> listed;
        for (const libmap::Path& source : dependency.sources) {
            const std::string word = make_word(source);
            if (source != "-" && source != dependency.target && listed.insert(word).second)
                text += " \\\n  " + word;
        }
        text += '\n';
        all_sources.merge(listed);
    }
    // With a rule of its own, a source that was deleted does not stop Make.
    for (const std::string& source : all_sources) text += source + ":\n";
    return text;
}

}  // namespace cli
