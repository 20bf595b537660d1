#include "tools/common/outputs.hpp"

#include "libmap/core/error.hpp"
#include "libmap/core/hash.hpp"
#include "libmap/core/text.hpp"

namespace cli {
namespace {

/// Some file systems ignore letter case.
std::string plain_name(const libmap::Path& file) {
    return libmap::to_lower(libmap::utf8(file.filename()));
}

}  // namespace

void Outputs::protect(std::span<const libmap::Path> files) {
    const std::scoped_lock lock(mutex_);
    for (const libmap::Path& file : files) {
        if (file != "-" && spellings_.insert(file.native()).second) unseen_.push_back(file);
    }
}

bool Outputs::is_input(const libmap::Path& file) {
    std::error_code absent;
    if (file == "-" || !std::filesystem::is_regular_file(file, absent)) return false;
    const libmap::Path identity = libmap::identity_of(file);
    const std::scoped_lock lock(mutex_);
    for (; !unseen_.empty(); unseen_.pop_back()) {
        const libmap::Path& input = unseen_.back();
        const bool is_link = std::filesystem::is_symlink(input, absent);
        unresolved_.emplace(plain_name(is_link ? libmap::identity_of(input) : input), input);
    }
    while (const auto namesake = unresolved_.extract(plain_name(identity)))
        inputs_.insert(libmap::identity_of(namesake.mapped()));
    return inputs_.contains(identity);
}

void Outputs::refuse_input(const libmap::Path& file) {
    if (is_input(file)) {
        throw libmap::Error({libmap::utf8(file)},
                            "it is an input, and inputs are replaced only with --in-place");
    }
}

bool Outputs::has_written(const libmap::Path& file) {
    const libmap::Path identity = libmap::identity_of(file);
    const std::scoped_lock lock(mutex_);
    return claims_.contains(identity);
}

bool Outputs::claim(const libmap::Path& file, const Claim& claim) {
    std::error_code absent;
    if (file != "-" && std::filesystem::is_character_file(file, absent)) return true;
    const libmap::Path identity = file == "-" ? file : libmap::identity_of(file);
    const std::scoped_lock lock(mutex_);
    const auto [entry, added] = claims_.try_emplace(identity, claim);
    if (added || (claim.hash && claim.hash == entry->second.hash)) return added;
    const std::string& other = entry->second.owner;
    throw libmap::Error(
        {file == "-" ? "<stdout>" : libmap::utf8(file)},
        "two different contents would be written here" +
            (other.empty() || other == claim.owner ? "" : "; the first is from " + other));
}

void Outputs::write(std::span<const libmap::FileContent> files, const std::string& owner,
                    bool in_place) {
    std::vector<libmap::FileContent> needed;
    for (const libmap::FileContent& file : files) {
        // What the run did not change stays as it is now, whoever has saved it since.
        if (in_place && file.replaces == file.bytes && file.bytes.size() > 0) continue;
        // Many maps share the art beside them: touching it would have a build redo them all.
        const bool is_art = &file != files.data() && libmap::extension_of(file.path) == ".png";
        const bool may_stay = in_place || is_art || is_input(file.path);
        if (may_stay && libmap::file_holds(file.path, file.bytes.view())) continue;
        if (!in_place) refuse_input(file.path);
        needed.push_back(file);
    }
    std::erase_if(needed, [&](const libmap::FileContent& file) {
        return !claim(file.path, {owner, libmap::hash_bytes(file.bytes.view())});
    });
    libmap::write_files(needed, in_place);
}

libmap::OutputFile Outputs::open(const libmap::Path& file, const std::string& owner) {
    refuse_input(file);
    claim(file, {owner, std::nullopt});
    return libmap::OutputFile(file);
}

}  // namespace cli
