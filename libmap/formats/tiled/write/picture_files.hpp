#pragma once

#include <map>
#include <vector>

#include "libmap/core/file.hpp"
#include "libmap/image/picture.hpp"

namespace libmap {
class Cache;
}

namespace libmap::tiled {

/// Gives pictures that are no file a PNG in one folder. Its name is made from its pixels, so maps
/// share equal art, and a file never changes under a map that uses it.
class PictureFiles {
public:
    PictureFiles(Path folder, Cache& cache) : folder_(std::move(folder)), cache_(cache) {}

    /// A file that shows the picture, or a part of it, with no key colour or rectangle to apply.
    /// A new one's name starts with the `label` that was first given for those pixels.
    Path plain_file(const Picture& picture, std::string_view label, PixelRect part = {});

    /// The files that are yet to be written.
    const std::vector<FileContent>& files() const { return files_; }

private:
    Path folder_;
    Cache& cache_;
    std::map<std::uint64_t, Path> by_hash_;
    std::vector<FileContent> files_;
};

/// Whether a picture is one of those files, and nobody has painted over it. Throws an `Error` if it
/// cannot be read.
bool is_named_after_its_pixels(const Path& file);

}  // namespace libmap::tiled
