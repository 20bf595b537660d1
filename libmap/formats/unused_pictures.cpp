#include "libmap/formats/unused_pictures.hpp"

#include <algorithm>
#include <set>

#include "libmap/core/file.hpp"
#include "libmap/core/text.hpp"
#include "libmap/formats/scene/chunks.hpp"
#include "libmap/formats/tiled/write/picture_files.hpp"

namespace libmap {
namespace {

constexpr std::size_t hash_digits = 16;

/// The HASH of each "-HASH.png" in a text.
void add_picture_hashes(std::string_view text, std::set<std::string>& hashes) {
    for (std::size_t end = text.find(".png", hash_digits + 1); end != std::string_view::npos;
         end = text.find(".png", end + 1)) {
        const std::string_view hash = text.substr(end - hash_digits, hash_digits);
        if (text[end - hash_digits - 1] == '-' &&
            hash.find_first_not_of("0123456789abcdef") == std::string_view::npos)
            hashes.emplace(hash);
    }
}

void add_mentioned_hashes(const Path& file, std::set<std::string>& hashes) {
    const Bytes bytes = read_file(file);
    if (bytes.view().starts_with(scene_file::magic)) {
        for (const scene_file::Chunk& chunk : scene_file::read_chunks(bytes, utf8(file)))
            add_picture_hashes(chunk.content.view(), hashes);
        return;
    }
    add_picture_hashes(bytes.view(), hashes);
    if (bytes.view().find(std::string_view(".\0p\0n\0g", 7)) == std::string_view::npos) return;
    // Names are ASCII, so UTF-16 needs only its zeros left out.
    std::string narrow(bytes.view());
    std::erase(narrow, '\0');
    add_picture_hashes(narrow, hashes);
}

/// Sorted. Links are followed, and each folder is read once.
std::vector<Path> files_below(const Path& top) {
    namespace fs = std::filesystem;
    std::vector<Path> files;
    std::vector<Path> folders{top};
    std::set<Path> seen;
    while (!folders.empty()) {
        const Path folder = std::move(folders.back());
        folders.pop_back();
        if (!seen.insert(identity_of(folder)).second) continue;
        std::error_code failure;
        for (fs::directory_iterator entry(folder, failure);
             !failure && entry != fs::directory_iterator(); entry.increment(failure)) {
            std::error_code broken_link;
            if (entry->is_regular_file(broken_link)) files.push_back(entry->path());
            if (entry->is_directory(broken_link) && entry->path().filename() != ".git")
                folders.push_back(entry->path());
        }
        if (failure) throw Error({utf8(folder)}, "cannot read the folder: " + failure.message());
    }
    std::sort(files.begin(), files.end());
    return files;
}

}  // namespace

UnusedPictures find_unused_pictures(const Path& folder) {
    // What a link leads to outside may be used from anywhere.
    const std::string inside = utf8(identity_of(folder) / "");
    std::vector<std::pair<Path, std::string>> pictures;
    std::set<std::string> mentioned;
    for (const Path& file : files_below(folder)) {
        std::set<std::string> own;
        add_picture_hashes(utf8(file.filename()), own);
        if (extension_of(file) != ".png") {
            // A game engine's note on a picture, such as NAME.png.import, is no use of it.
            if (own.empty()) add_mentioned_hashes(file, mentioned);
        } else if (own.size() == 1 && utf8(identity_of(file)).starts_with(inside)) {
            pictures.emplace_back(file, *own.begin());
        }
    }
    UnusedPictures unused;
    for (const auto& [file, hash] : pictures) {
        if (mentioned.contains(hash)) continue;
        (tiled::is_named_after_its_pixels(file) ? unused.untouched : unused.painted_over)
            .push_back(file);
    }
    return unused;
}

}  // namespace libmap
