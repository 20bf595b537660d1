#pragma once

#include <string>
#include <vector>

#include "libmap/core/file.hpp"

namespace fuzz {

/// A temporary folder for an input's files. Some small pictures are always in it: tiles.png, which
/// has 4×4 tiles of 8 pixels, and the sheets, walls and buildings of a folder of assets.
class Workspace {
public:
    Workspace();
    Workspace(const Workspace&) = delete;
    Workspace& operator=(const Workspace&) = delete;
    ~Workspace();

    const libmap::Path& root() const { return root_; }
    /// Whether the path, which need not exist, leads into the folder.
    bool holds(const libmap::Path& path) const;

    /// An input is several files if it has lines like `@@ cave.tsx`, each starting the file of that
    /// name. Writes those, and returns what comes before the first.
    libmap::Bytes unpack(const libmap::Bytes& input);
    /// Writes a file until `clear`. False if it would lie outside, or in place of a picture.
    bool write(const libmap::Path& path, std::string_view content);
    void clear();

private:
    void add_picture(const std::string& name, int width, int height);

    libmap::Path root_;
    std::vector<libmap::Path> pictures_;
    std::vector<libmap::Path> written_;
};

/// A copy with no room to spare behind it, so that a sanitizer sees any read past its end.
libmap::Bytes exact_copy(std::string_view bytes);

}  // namespace fuzz
